"""Tables on standard output."""

import textwrap
from collections.abc import Container, Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from litepair.host.report.columns import columns_for, comparable_groups, method_of
from litepair.host.sweep.plan import Plan, Published
from litepair.host.sweep.results import Results

# Wide enough that no figure is ever cut short, whatever the terminal.
UNLIMITED_WIDTH = 1000
PARAGRAPH_WIDTH = 96


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: Container[int]
) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
    for index, heading in enumerate(headings):
        table.add_column(
            heading.replace(" ", "\n"), justify="left" if index in text_columns else "right"
        )
    for row in rows:
        table.add_row(*row)
    Console(markup=False, highlight=False, emoji=False, width=UNLIMITED_WIDTH).print(table)
    print()


def print_results(results: Results, plan: Plan) -> None:
    for title, rows in comparable_groups(results.rows).items():
        columns = columns_for(rows)
        print(title)
        print_table(
            [column.title for column in columns],
            ([column.text(row) for column in columns] for row in rows),
            text_columns=[i for i, column in enumerate(columns) if not column.number_format],
        )
    for point in results.skipped:
        print(f"Skipped {point.design} ({point.operation} {point.curve}): {point.reason}")
    print(textwrap.fill(method_of(results), PARAGRAPH_WIDTH))
    if plan.published:
        print("\nPublished by others, on other hardware")
        keys = list(Published.model_fields)
        rows_of_text = (list(each.model_dump().values()) for each in plan.published)
        print_table(keys, rows_of_text, text_columns=range(len(keys)))
    if plan.note:
        print(textwrap.fill(plan.note, PARAGRAPH_WIDTH))
