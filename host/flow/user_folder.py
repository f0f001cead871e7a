"""Writes generated files into a user's folder, and keeps whatever the user changed there."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path

from pydantic import TypeAdapter

from litepair.host.errors import InputError
from litepair.host.flow.progress import note

# The digest of each file as it was written, which tells an edit from an older version.
RECORD = ".litepair-files.json"
_DIGESTS = TypeAdapter(dict[str, str])
_NAMES_SHOWN = 10


def make_folder(folder: Path) -> None:
    """Make a folder and its parents if need be. Raise InputError if a file has its name."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file, and must be a folder")
    folder.mkdir(parents=True, exist_ok=True)


def write_files(
    folder: Path,
    files: Mapping[str, str | bytes],
    *,
    obsolete: Iterable[str] = (),
    products: Iterable[str] = (),
) -> None:
    """Write contents by relative path, and remove the `obsolete` files that are not among them.

    A file that is not as this function left it moves to `earlier-N` first. So do the `products`
    then, which tools may have made from it. A file that is right already is not touched, and nor
    is anything else in the folder.
    """
    contents = {
        name: x.encode(errors="replace") if isinstance(x, str) else x for name, x in files.items()
    }
    make_folder(folder)
    record = _read_record(folder)
    wanted = {name: _digest(data) for name, data in contents.items()}
    paths = {name: folder / name for name in (*wanted, *obsolete)}
    present = {name: _digest(path.read_bytes()) for name, path in paths.items() if path.is_file()}
    outdated = [name for name in present if present[name] != wanted.get(name)]
    if edited := [name for name in outdated if present[name] != record.get(name)]:
        archive = set_aside(folder, [*edited, *(x for x in products if (folder / x).exists())])
        more = ", ..." if edited[_NAMES_SHOWN:] else ""
        note(f"Kept in {archive}, in case you edited: {', '.join(edited[:_NAMES_SHOWN])}{more}")

    for name in outdated:
        (folder / name).unlink(missing_ok=True)
        del present[name]
    for name in contents.keys() - present.keys():
        make_folder((folder / name).parent)
        (folder / name).write_bytes(contents[name])
    (folder / RECORD).write_bytes(_DIGESTS.dump_json(record | wanted, indent=2))


def set_aside(folder: Path, names: Iterable[str]) -> Path:
    """Move some of a folder's files into a new `earlier-N` inside it, and return that."""
    archive = next(path for n in count(1) if not (path := folder / f"earlier-{n}").exists())
    archive.mkdir()
    for name in names:
        (archive / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).rename(archive / name)
    return archive


def _read_record(folder: Path) -> dict[str, str]:
    """Without a record, every file that differs counts as edited."""
    try:
        return _DIGESTS.validate_json((folder / RECORD).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}


def _digest(data: bytes) -> str:
    """Hash contents whatever their line endings, so that a trip to Windows is not an edit."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()
