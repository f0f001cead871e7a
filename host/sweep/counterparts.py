"""Finds the estimate that belongs to a board's measurement."""

from collections.abc import Sequence
from math import isclose

from litepair.host.sweep.results import Row


def estimate_of(measured: Row, rows: Sequence[Row]) -> Row | None:
    """Return LitePair's own row for the same engine doing the same work, at any clock.

    A whole SoC's comes first, since that is what the sensor sees. Of several alike it is the last
    before the measured row, which is its own sweep's if that has one.
    """
    if not measured.measurement or not measured.parameters:
        return None
    subject = measured.operation, measured.curve, measured.target
    place = next((index for index, row in enumerate(rows) if row is measured), len(rows))
    matches = (
        row
        for row in (*reversed(rows[:place]), *rows[place:])
        if row.activity
        and row.verified
        and (row.operation, row.curve, row.target) == subject
        and measured.parameters.items() <= row.parameters.items()
        and isclose(_engine_cycles(row), measured.measurement.engine_cycles, rel_tol=0.02)
    )
    return min(matches, key=lambda row: row.scope != "soc", default=None)


def _engine_cycles(row: Row) -> float:
    """A row's own `cycles` may include the loading of pages, which a board's count leaves out."""
    return float(row.parameters.get("engine_cycles", row.cycles))
