"""The columns that the terminal and the HTML report show, and how each figure was obtained."""

from collections.abc import Iterable
from typing import NamedTuple

from litepair.host.sweep.results import Results, Row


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
    Column("clock_mhz", "MHz", ".3g"),
    Column("cycles", "cycles", ","),
    Column("time_us", "time µs", ",.0f"),
    Column("power_mw", "power mW", ",.1f"),
    Column("energy_uj", "energy µJ", ",.1f"),
    Column("ep_product", "EP mJ·mW", ",.2f"),
    Column("power_source", "power is"),
    Column("verified", "verified"),
)


def method_of(results: Results) -> str:
    """Say how each figure in these results was obtained."""
    rows = results.rows
    cores = [row for row in rows if row.luts is not None]
    statements = (
        (cores, "Area is the core's alone, synthesised by Yosys."),
        (
            any(row.activity for row in cores),
            "Cycles are simulated on that netlist, whose answer is checked.",
        ),
        (
            any(not row.activity for row in cores),
            "Cycles are simulated on the RTL, whose answer is checked.",
        ),
        (any(row.fmax_mhz is None for row in cores), "The clock is assumed, not routed."),
        (
            any(row.fmax_mhz for row in cores),
            "The clock is routed by nextpnr, for the core alone on an ECP5 85F of speed grade 6.",
        ),
        (
            any(row.power_source == "estimated" for row in rows),
            "Power and energy are estimates from toggle counts with zero delay, static power"
            " included; absolute values may be off by 2x to 3x.",
        ),
        (
            len(cores) < len(rows),
            "Software is the same algorithm in plain C, simulated on the SoC's VexRiscv.",
        ),
        (True, "Nothing is measured."),
    )
    return " ".join(statement for applies, statement in statements if applies)


def columns_for(rows: list[Row]) -> list[Column]:
    return [c for c in _COLUMNS if any(getattr(row, c.key) is not None for row in rows)]


def comparable_groups(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """Group rows, under a title, by what they must share to be compared."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(f"{row.operation} {row.curve} on {row.target}", []).append(row)
    return groups
