"""The columns that the terminal and the HTML report show, and how each figure was obtained."""

from collections.abc import Iterable
from typing import NamedTuple

from litepair.host.sweep.results import Row


class Column(NamedTuple):
    key: str
    title: str
    number_format: str = ""

    def text(self, row: Row) -> str:
        value = getattr(row, self.key)
        if isinstance(value, bool):
            return "yes" if value else "NO"
        return "-" if value is None else format(value, self.number_format)


_COLUMNS = (
    Column("design", "design"),
    Column("luts", "LUTs", ","),
    Column("dsps", "DSPs", ","),
    Column("brams", "RAMs", "g"),
    Column("clock_mhz", "MHz", "g"),
    Column("fmax_mhz", "routed MHz", ".1f"),
    Column("cycles", "cycles", ","),
    Column("time_us", "time µs", ",.0f"),
    Column("power_mw", "power mW", ",.1f"),
    Column("energy_uj", "energy µJ", ",.1f"),
    Column("ep_product", "EP mJ·mW", ",.2f"),
    Column("power_source", "power is"),
    Column("verified", "verified"),
)

METHOD = (
    "Area is the core's alone, synthesised by Yosys. Cycles are simulated on that netlist, whose"
    " answer is checked. The clock is assumed, not routed. Power and energy are estimates from"
    " zero-delay toggle counts, static power included; absolute values may be off by 2x to 3x."
    " Nothing is measured."
)


def columns_for(rows: list[Row]) -> list[Column]:
    return [c for c in _COLUMNS if any(getattr(row, c.key) is not None for row in rows)]


def comparable_groups(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """Group rows, under a title, by what they must share to be compared."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(f"{row.operation} {row.curve} on {row.target}", []).append(row)
    return groups
