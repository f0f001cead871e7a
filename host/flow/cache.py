"""The per-user cache of build products, keyed by the contents of all that they depend on."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from hashlib import file_digest, sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import ParamSpec, TypeVar

from filelock import FileLock
from platformdirs import user_cache_path

from litepair.host.flow.cache_bound import hold, limit_bytes, make_room_for
from litepair.host.reads import note_reads

P = ParamSpec("P")
T = TypeVar("T")

MANIFEST = "manifest.json"
_ATTEMPTS = 4
_IN_USE = ".used"
# For each call that survives deletion: a file of each entry that it has used, and its identity.
_witnesses: ContextVar[tuple[list[tuple[Path, object]], ...]] = ContextVar("witnesses", default=())


def cache_root() -> Path:
    """Return the cache's folder: LITEPAIR_CACHE if that is set, and else the user's default."""
    return Path(os.environ.get("LITEPAIR_CACHE") or user_cache_path("litepair")).absolute()


def digest(*parts: object) -> str:
    """Return a key of 20 hex digits. Each part's `repr` must be the same in every process."""
    return sha256(repr(parts).encode()).hexdigest()[:20]


def files_digest(paths: Iterable[Path]) -> str:
    """Digest files by name and contents. They count as read by the builds in progress."""
    files = list(paths)
    note_reads(*files)
    return digest(sorted((path.name, _file_hash(path)) for path in files))


def surviving_deletion(function: Callable[P, T]) -> Callable[P, T]:
    """Decorate a function to be called again if it fails after an entry that it used was deleted.

    It must ask for its entries itself, and be safe to repeat.
    """

    @wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        for _ in range(_ATTEMPTS - 1):
            used: list[tuple[Path, object]] = []
            token = _witnesses.set((*_witnesses.get(), used))
            try:
                return function(*arguments, **options)
            except Exception:
                if all(then and _identity(path) == then for path, then in used):
                    raise
            finally:
                _witnesses.reset(token)
        return function(*arguments, **options)

    return call


@surviving_deletion
def cached(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """Return the folder that `build` fills, building it if it is absent or damaged.

    It is not pruned while this process lives. If `build` fails, what it wrote stays until the next
    attempt, so that its logs can be read.
    """
    folder, limit = cache_root() / kind / key, limit_bytes()
    with _locked(folder):
        if is_new := not _is_intact(folder):
            _fill(folder, build)
    _use(folder)
    if is_new:
        make_room_for(folder, limit)
    return folder


@contextmanager
def building_in(folder: Path) -> Iterator[None]:
    """Lock and make an entry, ROOT/KIND/KEY, in which an incremental build keeps its state."""
    limit = limit_bytes()
    with _locked(folder):
        folder.mkdir(exist_ok=True)
        (folder / _IN_USE).touch()
        _use(folder, _IN_USE)
        try:
            yield
        finally:
            make_room_for(folder, limit)


def find_cached(kind: str, key: str) -> Path | None:
    """Return a finished, undamaged folder, if there is one."""
    folder = cache_root() / kind / key
    with suppress(OSError):  # There is no such kind yet, or the cache is read-only.
        hold(folder)
    if not _is_intact(folder):
        return None
    _use(folder)
    return folder


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        hold(folder)
        with FileLock(folder.with_suffix(".lock")):
            yield
    except FileNotFoundError:
        _witness(folder)
        raise


def _fill(folder: Path, build: Callable[[Path], None]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    # If this file goes, products may have gone with it, though the build noticed nothing.
    with NamedTemporaryFile(dir=folder, prefix=".building-", delete=False) as file:
        sentinel = Path(file.name)
    try:
        build(folder)
        contents = _contents(folder)
        sentinel.unlink()
    except Exception:
        _witness(sentinel)
        raise
    del contents[sentinel.name]
    (folder / MANIFEST).write_text(json.dumps(contents))


def _use(folder: Path, witness: str = MANIFEST) -> None:
    with suppress(OSError):
        os.utime(folder)  # Pruning goes by this time.
    _witness(folder / witness)


def _witness(path: Path) -> None:
    for used in _witnesses.get():
        used.append((path, _identity(path)))


def _identity(path: Path) -> tuple[int, int] | None:
    """Tell a file from one that was made in its place."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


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
