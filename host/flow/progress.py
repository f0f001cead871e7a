"""Says what a long step is doing, on standard error."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

_console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def note(message: str) -> None:
    _console.print(message)


@contextmanager
def step(description: str) -> Iterator[None]:
    """Show a running clock on a terminal; in a log, print a line at the start."""
    if not _console.is_terminal:
        note(f"{description} ...")
        yield
        return
    started = time.monotonic()
    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
    with Progress(*columns, console=_console, transient=True, redirect_stdout=False) as progress:
        progress.add_task(description)
        yield
    note(f"{description}: {time.monotonic() - started:.0f} s")
