"""Sweep results as CSV."""

import csv
import json
from io import StringIO

from litepair.host.sweep.results import Results, Row


def to_csv(results: Results) -> str:
    """Return a heading line and a line for each row, with lists, tables and booleans as JSON."""
    output = StringIO()
    writer = csv.writer(output)
    writer.writerow([*Row.model_fields, *Row.registered, *Row.model_computed_fields])
    writer.writerows(map(cell, row.model_dump().values()) for row in results.rows)
    return output.getvalue()


def cell(value: object) -> object:
    """Return a value as a spreadsheet should get it."""
    if isinstance(value, dict | list | bool):
        return json.dumps(value)
    # A spreadsheet would run such text as a formula.
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return value
