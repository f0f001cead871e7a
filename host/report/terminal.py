"""Tables on standard output."""

import shutil
import sys
import textwrap
from collections.abc import Container, Iterable, Sequence
from itertools import takewhile

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table

from litepair.host.report.contents import Report

# In a pipe or a file, each row stays on one line.
UNLIMITED_WIDTH = 1000
_GAP = 2
PARAGRAPH_WIDTH = 96
NAMED_SKIPS = 3


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: Container[int]
) -> None:
    """Print a table that is never cut short. `text_columns` align left, and the others right.

    If the terminal is too narrow, it comes in parts. Each repeats the leading columns of text.
    """
    cells = [list(row) for row in rows]
    limit = shutil.get_terminal_size().columns if sys.stdout.isatty() else UNLIMITED_WIDTH
    widths = [
        max(map(cell_len, [*heading.split(), *(row[index] for row in cells)]), default=0)
        for index, heading in enumerate(headings)
    ]
    names = list(takewhile(text_columns.__contains__, range(len(headings)))) or [0]
    for part in _parts(widths, names, limit):
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
        for index in part:
            is_text = index in text_columns
            table.add_column(
                headings[index].replace(" ", "\n"),
                justify="left" if is_text else "right",
                no_wrap=not is_text,
                overflow="fold",
            )
        for row in cells:
            table.add_row(*(row[index] for index in part))
        Console(markup=False, highlight=False, emoji=False, width=limit).print(table)
        print()


def _parts(widths: Sequence[int], names: list[int], limit: int) -> list[list[int]]:
    """Return each part's columns. Names that would take over half of the room are wrapped."""
    room = limit - min(sum(widths[index] + _GAP for index in names), limit // 2) + _GAP
    parts, used = [[*names]], 0
    for index in range(len(names), len(widths)):
        if used and used + widths[index] + _GAP > room:
            parts.append([*names])
            used = 0
        parts[-1].append(index)
        used += widths[index] + _GAP
    return parts


def print_report(report: Report) -> None:
    """Print a report without its charts. Its warnings go to standard error."""
    for section in report.sections:
        columns = section.columns
        print(section.title)
        print_table(
            [column.title for column in columns],
            ([column.text(row) for column in columns] for row in section.rows),
            text_columns=[index for index, column in enumerate(columns) if not column.number],
        )
        for finding in section.findings:
            beside = {"Clock": finding.clocks, "Uncertainty": finding.uncertainty}
            remarks = [f"{title}: {text}" for title, text in beside.items() if text]
            print(f"{finding.title}: {finding.text}", *remarks, *finding.claims, sep="\n    ")
        if section.findings:
            print()
    for reason, points in report.skipped.items():
        names = ", ".join(f"{x.design} ({x.operation} {x.curve})" for x in points)
        print(
            f"Skipped {names if len(points) <= NAMED_SKIPS else f'{len(points)} points'}: {reason}"
        )
    print(textwrap.fill(" ".join(report.method), PARAGRAPH_WIDTH))
    if report.published:
        print("\nPublished by others, on other hardware")
        keys = report.published_keys
        rows_of_text = ([getattr(each, key) for key in keys] for each in report.published)
        print_table(keys, rows_of_text, text_columns=range(len(keys)))
    for note in report.notes:
        print(textwrap.fill(note, PARAGRAPH_WIDTH))
    for warning in report.warnings:
        print(f"warning: {warning}", file=sys.stderr)
