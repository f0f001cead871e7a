"""Ties the programs that LitePair starts to its own life, however that ends."""

import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from typing import Any

GRACE_SECONDS = 2  # For a program to remove its temporary files, before it is killed.
# Nothing is written to its input, so `read` returns only when this process has died.
_WATCHER = (
    "trap '' HUP TERM TSTP; read line;"
    f" kill -s TERM 0; kill -s CONT 0; sleep {GRACE_SECONDS}; kill -s KILL 0"
)
_groups: set[int] = set()


@contextmanager
def started(command: Sequence[str], **options: Any) -> Iterator[Popen[bytes]]:
    """Start a program, with Popen's options, that ends with this block or with this process.

    So does all that it starts in turn, as make starts compilers.
    """
    with _watched_group() as group, Popen(command, process_group=group, **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(group, signal.SIGTERM)
                with suppress(TimeoutExpired):
                    process.wait(GRACE_SECONDS)
                process.kill()


@contextmanager
def _watched_group() -> Iterator[int]:
    command = ["/bin/sh", "-c", _WATCHER]
    with Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0) as watcher:
        _groups.add(watcher.pid)
        try:
            yield watcher.pid
        finally:
            _groups.discard(watcher.pid)
            os.killpg(watcher.pid, signal.SIGKILL)


def collect_less_often() -> None:
    """Make garbage collection rarer, or it keeps searching the compiler's millions of nodes."""
    gc.set_threshold(100_000)


def handle_signals() -> None:
    """Make SIGTERM an exception, so that all is tidied up, and let Ctrl-Z reach the groups."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    signal.signal(signal.SIGTSTP, _suspend)


def _suspend(number: int, frame: object) -> None:
    _signal_groups(signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTSTP)  # This returns when the process is continued.
    signal.signal(signal.SIGTSTP, _suspend)
    _signal_groups(signal.SIGCONT)


def _signal_groups(number: int) -> None:
    for group in list(_groups):
        with suppress(ProcessLookupError):
            os.killpg(group, number)
