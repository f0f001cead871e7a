"""The per-user cache of build products, keyed by the contents of all that they depend on."""

import json
import os
import shutil
from collections.abc import Callable, Iterable
from hashlib import file_digest, sha256
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

MANIFEST = "manifest.json"


def cache_root() -> Path:
    return Path(os.environ.get("LITEPAIR_CACHE") or user_cache_path("litepair")).absolute()


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:20]


def files_digest(paths: Iterable[Path]) -> str:
    """Digest the names and contents of some files, wherever they lie."""
    return digest(sorted((path.name, _file_hash(path)) for path in paths))


def cached(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """Return the folder that `build` fills, building it if it is absent or damaged.

    If `build` fails, what it wrote stays until the next attempt, so that its logs can be read.
    """
    folder = cache_root() / kind / key
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not _is_intact(folder):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            (folder / MANIFEST).write_text(json.dumps(_contents(folder)))
    return folder


def find_cached(kind: str, key: str) -> Path | None:
    """Return a finished, undamaged folder, if there is one."""
    folder = cache_root() / kind / key
    return folder if _is_intact(folder) else None


def _is_intact(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / MANIFEST).read_text()) == _contents(folder))
    except (OSError, ValueError):
        return False


def _contents(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {str(path.relative_to(folder)): _file_hash(path) for path in files}


def _file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
