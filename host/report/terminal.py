"""Tables on standard output."""

import sys
import textwrap
from collections.abc import Container, Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from litepair.host.report.contents import Report

# Wide enough that no figure is ever cut short, whatever the terminal.
UNLIMITED_WIDTH = 1000
PARAGRAPH_WIDTH = 96
NAMED_SKIPS = 3


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: Container[int]
) -> None:
    """Print a table that is never cut short. `text_columns` align left, and the others right."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
    for index, heading in enumerate(headings):
        table.add_column(
            heading.replace(" ", "\n"), justify="left" if index in text_columns else "right"
        )
    for row in rows:
        table.add_row(*row)
    Console(markup=False, highlight=False, emoji=False, width=UNLIMITED_WIDTH).print(table)
    print()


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
