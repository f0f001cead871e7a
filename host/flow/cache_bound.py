"""Keeps the cache within its limit, sparing what is in use and what LitePair did not put there.

An entry is a folder ROOT/KIND/KEY. A process that uses one holds a shared lock on one byte of the
file ROOT/KIND/.litepair until it ends. That takes one descriptor for any number of entries.
"""

import fcntl
import math
import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from random import SystemRandom

from filelock import FileLock

from litepair.host.errors import InputError

LIMIT_VARIABLE = "LITEPAIR_CACHE_GB"
DEFAULT_LIMIT_GB = 10
GIGABYTE = 10**9
_PRUNING_STEP = 0.01  # Of the limit.
_MARKER = ".litepair"
_NAME = re.compile(r"\w+/[0-9a-f]{20}|tables/[0-9a-f]{12}")  # The second is release 0.1.0's.

# A process never conflicts with its own locks, so its threads consult `_held` in their place.
_mutex = threading.Lock()
_held: set[Path] = set()
_descriptors: dict[Path, int] = {}


@dataclass(frozen=True)
class Entry:
    """One folder of the cache, with the size and the time of last use that pruning goes by."""

    folder: Path
    size: int  # In bytes of disk.
    last_used: float


def limit_bytes() -> int:
    """Return the size above which the entries that were used longest ago are removed."""
    text = os.environ.get(LIMIT_VARIABLE) or str(DEFAULT_LIMIT_GB)
    with suppress(ValueError):
        if 0 <= (limit := float(text) * GIGABYTE) < math.inf:
            return round(limit)
    raise InputError(f"{LIMIT_VARIABLE} = {text!r}: must be a number of gigabytes, such as 2.5")


def hold(folder: Path) -> None:
    """Keep an entry, which need not exist yet, from being pruned while this process lives."""
    with _mutex:
        _lock(folder, fcntl.LOCK_SH)
        _held.add(folder.resolve())


def make_room_for(folder: Path, limit: int) -> None:
    """Prune the cache for a new entry, on average whenever it has grown by `_PRUNING_STEP`.

    Measuring the whole cache is slow. Drawing lots spares the processes a count that they share.
    """
    if _disk_bytes(folder) >= SystemRandom().uniform(0, limit * _PRUNING_STEP):
        prune(folder.parents[1], limit)


def entries(root: Path) -> list[Entry]:
    """Return LitePair's entries, the one that was used longest ago first."""
    found = []
    for folder in (each for kind in _subfolders(root) for each in _subfolders(kind)):
        with suppress(OSError):  # Another process has just removed it.
            if _is_ours(folder):
                found.append(Entry(folder, _disk_bytes(folder), folder.stat().st_mtime))
    return sorted(found, key=lambda entry: entry.last_used)


def prune(root: Path, limit: int) -> list[Entry]:
    """Remove entries until the others take at most `limit` bytes, and return those removed."""
    present, removed = entries(root), []
    excess = sum(entry.size for entry in present) - limit
    for entry in present:
        if (excess > 0 or not limit) and _remove_if_idle(entry.folder):
            removed.append(entry)
            excess -= entry.size
    return removed


def _disk_bytes(folder: Path) -> int:
    blocks = 0
    for parent, _, files in os.walk(folder):
        for name in (".", *files):
            with suppress(FileNotFoundError):  # A build's scratch file.
                blocks += Path(parent, name).lstat().st_blocks
    return 512 * blocks


def _subfolders(folder: Path) -> Iterator[Path]:
    """Links are not followed: they lead out of the cache."""
    with suppress(OSError):
        yield from (path for path in folder.iterdir() if path.is_dir() and not path.is_symlink())


def _is_ours(folder: Path) -> bool:
    """The cache's folder may hold anything else too, so a likely name is not enough."""
    signs = folder.parent / _MARKER, folder.with_suffix(".lock")
    is_named_so = _NAME.fullmatch(f"{folder.parent.name}/{folder.name}")
    return bool(is_named_so) and any(map(Path.is_file, signs))


def _remove_if_idle(folder: Path) -> bool:
    build_lock = folder.with_suffix(".lock")
    # Either lock is refused with an OSError, and an entry that may not be removed gives one too.
    with _mutex, suppress(OSError):
        if folder.resolve() in _held:
            return False
        _lock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        try:
            with FileLock(build_lock, timeout=0):
                shutil.rmtree(folder)
                build_lock.unlink()
            return True
        finally:
            _lock(folder, fcntl.LOCK_UN)
    return False


def _lock(folder: Path, operation: int) -> None:
    # Closing any descriptor of a file drops all of a process's locks on it, so each stays open.
    marker = folder.parent.resolve() / _MARKER
    if marker in _descriptors and not os.fstat(_descriptors[marker]).st_nlink:
        os.close(_descriptors.pop(marker))
    if marker not in _descriptors:
        _descriptors[marker] = os.open(marker, os.O_RDWR | os.O_CREAT, 0o666)
    byte = int.from_bytes(sha256(folder.name.encode()).digest()[:7])
    fcntl.lockf(_descriptors[marker], operation, 1, byte)
