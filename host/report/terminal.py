"""Sweep results as tables on standard output."""

import textwrap

from rich import box
from rich.console import Console
from rich.table import Table

from litepair.host.report.columns import METHOD, columns_for, comparable_groups
from litepair.host.sweep.results import Results

# Wide enough that no figure is ever cut short, whatever the terminal.
UNLIMITED_WIDTH = 1000


def print_results(results: Results) -> None:
    console = Console(markup=False, highlight=False, emoji=False, width=UNLIMITED_WIDTH)
    for title, rows in comparable_groups(results.rows).items():
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
        columns = columns_for(rows)
        for column in columns:
            heading = column.title.replace(" ", "\n")
            table.add_column(heading, justify="right" if column.number_format else "left")
        for row in rows:
            table.add_row(*(column.text(row) for column in columns))
        console.print(title, style="bold")
        console.print(table)
        console.print()
    for point in results.skipped:
        console.print(f"Skipped {point.design} ({point.operation} {point.curve}): {point.reason}")
    console.print(textwrap.fill(METHOD, 96))
