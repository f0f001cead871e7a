"""Tells the builds in progress which files are being read for them.

Python's audit events would see every file unasked, but a hook cannot be removed, and makes Migen
more than twice as slow. So only a process that loads a plug-in pays for one.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

Listener = Callable[[Path], None]
_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Call `listener` with each file that this thread notes within the block."""
    token = _listeners.set((*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(token)


def note_reads(*paths: Path) -> None:
    """Count files, or the listings of folders, as inputs of whatever is being built."""
    for listener in _listeners.get():
        for path in paths:
            listener(path)
