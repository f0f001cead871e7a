"""Says what a long step is doing, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    SpinnerColumn,
    TextColumn,
    TimeElapsedColumn,
)

# The first to finish are the quickest, and say little of the others.
_CALLS_BEFORE_AN_ESTIMATE = 3
_console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def note(message: str) -> None:
    """Print a message on standard error, where it does not mix with a command's results."""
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


@contextmanager
def countdown(title: str, total: int) -> Iterator[Callable[[int, str], None]]:
    """Give a function to call with each amount of work done, and what it was."""
    started, done, calls = time.monotonic(), 0, 0
    columns = SpinnerColumn(), TextColumn(title), BarColumn(), MofNCompleteColumn()
    progress = Progress(
        *columns,
        TimeElapsedColumn(),
        console=_console,
        transient=True,
        redirect_stdout=False,
        disable=not _console.is_terminal,
    )
    task = progress.add_task(title, total=total)

    def advance(amount: int, what: str) -> None:
        nonlocal done, calls
        done, calls = done + amount, calls + 1
        progress.advance(task, amount)
        left = (time.monotonic() - started) * (total - done) / done
        estimate = f"{left / 60:.0f} min" if left > 90 else f"{left:.0f} s"
        more = f" and {amount - 1} more" if amount > 1 else ""
        is_known = left and calls >= _CALLS_BEFORE_AN_ESTIMATE
        note(f"[{done}/{total}] {what}{more}" + (f"; about {estimate} left" if is_known else ""))

    note(f"{title}: {total} to run")
    with progress:
        yield advance
