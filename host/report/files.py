"""Reads and writes the result files, without losing earlier ones or leaving half of one."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from filelock import FileLock

from litepair.host.errors import InputError
from litepair.host.flow.progress import note
from litepair.host.flow.user_folder import set_aside
from litepair.host.inputs import read_json, validate
from litepair.host.report.contents import Report
from litepair.host.report.page.sweep import to_html
from litepair.host.report.spreadsheet import to_csv
from litepair.host.sweep.results import Results

RESULTS, SPREADSHEET, PAGE = "results.json", "results.csv", "report.html"
MAX_RESULTS_BYTES = 128 << 20
_OTHER_OUTPUTS = (".html", ".csv", ".svg")


def load_results(place: Path) -> Results:
    """Read a results file, or the one in a folder."""
    path = place / RESULTS if place.is_dir() else place
    data = read_json(path, limit=MAX_RESULTS_BYTES)
    if not isinstance(data, dict) or "format" not in data:
        raise InputError(f"{path}: not a {RESULTS} of LitePair's")
    if data["format"] != 1:
        raise InputError(f"{path}: format = {data['format']!r}: this LitePair reads format 1")
    return validate(Results, data, path)


def places_with_results(places: Sequence[Path]) -> list[Path]:
    """Drop repeats, and what `results/*` also matches: other commands' folders and pictures."""
    distinct = list({place.resolve(): place for place in places}.values())
    others = [place for place in distinct if _is_other_output(place)]
    if others == distinct:
        return distinct  # Loading them gives the error.
    for place in others:
        note(f"Left out {place}, which holds no {RESULTS}.")
    return [place for place in distinct if place not in others]


def _is_other_output(place: Path) -> bool:
    if place.is_dir():
        return not (place / RESULTS).exists()
    return place.is_file() and place.suffix in _OTHER_OUTPUTS


def save_results(
    results: Results, report: Report, folder: Path, beside: Mapping[str, str | None] = {}
) -> list[Path]:
    """Write the JSON, the CSV, the page and the texts `beside` them, and return their paths.

    Earlier files that differ are set aside together, with those that `beside` has no text for.
    """
    texts = {
        **beside,
        PAGE: to_html(report),
        SPREADSHEET: to_csv(results),
        RESULTS: results.model_dump_json(indent=2) + "\n",
    }
    return _save(texts, folder)[::-1]


def save_page(report: Report, folder: Path) -> Path:
    """Write the HTML page alone, setting aside an earlier one that differs, and return its path."""
    return save_text(PAGE, to_html(report), folder)


def save_text(name: str, text: str, folder: Path) -> Path:
    """Write a file whole, setting aside an earlier one that differs, and return its path."""
    return _save({name: text}, folder)[0]


def _save(texts: Mapping[str, str | None], folder: Path) -> list[Path]:
    """Files take their names in the order given, once all are whole on the disk."""
    contents = {folder / name: text.encode() for name, text in texts.items() if text is not None}
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        try:
            for path, data in contents.items():
                _write_through(_draft(path), data)
            existing = [path for name in reversed([*texts]) if (path := folder / name).exists()]
            if any(path.read_bytes() != contents.get(path) for path in existing):
                archive = set_aside(folder, [path.name for path in existing])
                note(f"What was here differs, and is now in {archive}")
            for path in contents:
                _draft(path).replace(path)
        finally:
            for path in contents:
                _draft(path).unlink(missing_ok=True)
    return list(contents)


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


def _write_through(path: Path, data: bytes) -> None:
    try:
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path.parent)) from None
