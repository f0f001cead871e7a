"""Writes the result files, without losing earlier ones."""

from itertools import count
from pathlib import Path

from litepair.host.flow.progress import note
from litepair.host.report.page import to_html
from litepair.host.report.spreadsheet import to_csv
from litepair.host.sweep.plan import Plan
from litepair.host.sweep.results import Results


def save(results: Results, folder: Path, plan: Plan) -> list[Path]:
    contents = {
        folder / "results.json": (results.model_dump_json(indent=2) + "\n").encode(),
        folder / "results.csv": to_csv(results).encode(),
        folder / "report.html": to_html(results, plan).encode(),
    }
    for path, data in contents.items():
        _draft(path).write_bytes(data)
    existing = [path for path in contents if path.exists()]
    if any(path.read_bytes() != contents[path] for path in existing):
        _set_aside(existing, folder)
    for path in contents:
        _draft(path).replace(path)
    return list(contents)


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


def _set_aside(paths: list[Path], folder: Path) -> None:
    archive = next(path for n in count(1) if not (path := folder / f"earlier-{n}").exists())
    archive.mkdir()
    for path in paths:
        path.rename(archive / path.name)
    note(f"The results that were here differ, and are now in {archive}")
