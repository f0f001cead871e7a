"""Caches what Python code makes, by that code and by the files that it turned out to read.

Which files a build reads is known only afterwards: LitePair's harnesses, presets and C, and
whatever a plug-in opens as it works. So each entry lists them. If they have changed, their new
state leads on to another key, and no entry is ever replaced.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from litepair.host.flow.cache import cached, digest, find_cached, surviving_deletion
from litepair.host.flow.sources import own_digest, source_digest
from litepair.host.plugins import LOADED
from litepair.host.plugins.origins import ROOT, is_own, state_of
from litepair.host.plugins.watch import LATE_READS, Read, state_now
from litepair.host.reads import listening, note_reads

_READS = "reads.json"


@dataclass(frozen=True)
class Reads:
    """The files that a build read, each with a hash of what it held."""

    own: list[Read]  # LitePair's files, named from its root.
    late: list[Read]  # All that plug-ins have read since they loaded, as they may remember it.
    plugins: list[str]  # A copy of one elsewhere would read the files beside that copy.

    @staticmethod
    def of(own: Iterable[Read], late: Iterable[Read]) -> "Reads":
        """Put them in order, so that equal reads compare equal."""
        late = sorted(late)
        return Reads(sorted(own), late, list(map(str, LOADED)) if late else [])

    def now(self) -> "Reads":
        """Return what reading the same files would give now."""
        own = {(name, state_of(ROOT / name)) for name, _ in self.own}
        return Reads.of(own, {(name, state_now(name)) for name, _ in self.late})

    def adopt(self) -> None:
        """Count these files as read by the builds in progress, which use what came of them."""
        LATE_READS.update(self.late)
        note_reads(*(ROOT / name for name, _ in self.own))


_FILE = TypeAdapter(Reads)


def derived(kind: str, subject: object, build: Callable[[Path], None], *modules: str) -> Path:
    """Return the folder that `build` fills for a subject, which its repr must identify.

    The code that counts is `build`'s module, any further `modules`, and all that they import.
    """
    return cached_with_reads(
        kind, digest(subject, source_digest(build.__module__, *modules)), build
    )


def derived_without_plugins(
    kind: str, subject: object, build: Callable[[Path], None], *modules: str
) -> Path:
    """Like `derived`, for a build that runs no user's code and reads no file.

    An edit to a plug-in then leaves it in the cache.
    """
    return cached(kind, digest(subject, own_digest(build.__module__, *modules)), build)


@surviving_deletion
def cached_with_reads(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """Like `cached`, but build again if a file that `build` read has changed."""
    is_new = False

    def build_and_list(folder: Path) -> None:
        nonlocal is_new
        with recording() as reads:
            build(folder)
        (folder / _READS).write_bytes(_FILE.dump_json(reads()))
        is_new = True

    while True:
        folder = cached(kind, key, build_and_list)
        if is_new or not (change := _change(folder)):
            return folder
        key = digest(key, change)


def find_with_reads(kind: str, key: str) -> Path | None:
    """Return what `cached_with_reads` would, if that takes no build."""
    while (folder := find_cached(kind, key)) and (change := _change(folder)):
        key = digest(key, change)
    return folder


@contextmanager
def recording() -> Iterator[Callable[[], Reads]]:
    """Give a function that returns what the block has read."""
    own: set[Read] = set()

    def note(path: Path) -> None:
        if is_own(path := Path(os.path.normpath(path))):
            own.add((str(path.relative_to(ROOT)), state_of(path)))

    with listening(note):
        yield lambda: Reads.of(own, LATE_READS)


def _change(folder: Path) -> Reads | None:
    """Return the state of an entry's files if it is new. Otherwise they count as read again."""
    then = _FILE.validate_json((folder / _READS).read_bytes())
    if (now := then.now()) != then:
        return now
    then.adopt()
    return None
