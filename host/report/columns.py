"""The columns that the terminal, the page and the LaTeX table show."""

from collections.abc import Callable, Sequence
from functools import partial
from math import floor, log10
from operator import attrgetter
from typing import Any, NamedTuple

from litepair.host.sweep.counterparts import estimate_of
from litepair.host.sweep.results import Row


def figure(value: float) -> str:
    """Write a number with three significant digits, or as a whole number if that has more."""
    decimals = max(0, 2 - floor(log10(abs(value)))) if value else 0
    return f"{value:,.{decimals}f}"


class Column(NamedTuple):
    """A table's column: its heading, and how to get and to write its value for a row."""

    title: str
    value: Callable[[Row], Any]
    number: Callable[[Any], str] | None = None  # How to write it, unless it is text.

    def text(self, row: Row) -> str:
        """Return a row's cell, which is a dash if it has no value."""
        value = self.value(row)
        return "-" if value is None else (self.number or str)(value)


def why_unranked(row: Row) -> str:
    """Return what keeps a row out of the verdicts, or nothing."""
    answer = "its answer was not checked" if row.measurement else "it gave a wrong answer"
    return "; ".join(row.flags if row.verified else [answer, *row.flags])


def _notes(row: Row) -> str | None:
    notes = list(row.flags)
    if row.clock_mhz and row.scope in ("core", "soc") and not row.at_limit:
        notes.append("clock assumed")
    if row.fmax_source:
        notes.append(f"limit {row.fmax_source}")
    if row.sampling:
        notes.append(f"sampled in {row.sampling.windows} windows")
    if row.soc_overflows:
        notes.append(f"with the SoC it needs {' and '.join(row.soc_overflows)}")
    if row.measurement and row.measurement.within_noise:
        notes.append("the rise above idle is within the noise")
    if run := row.vivado:
        notes.append(
            f"Vivado {run.version}, {run.confidence.lower()} confidence,"
            f" {run.nets_matched:.0%} of nets matched"
        )
    return "; ".join(notes) or None


def _verified(row: Row) -> str:
    """A board refuses to measure a wrong answer, but knows the answers of `bench` alone."""
    return "yes" if row.verified else "unchecked" if row.measurement else "NO"


def _plain(title: str, key: str, number: Callable[[Any], str] = figure) -> Column:
    return Column(title, attrgetter(key), number)


_WHOLE = "{:,}".format
SUBJECT_COLUMNS = tuple(Column(key, attrgetter(key)) for key in ("operation", "curve"))
# What most readers came for is first, since the last columns may be off their screen.
_COLUMNS = (
    Column("design", attrgetter("design")),
    _plain("LUTs", "luts", _WHOLE),
    _plain("gates", "gates", _WHOLE),
    _plain("DSPs", "dsps", _WHOLE),
    _plain("RAMs", "brams", "{:g}".format),
    _plain("RAM bits", "ram_bits", _WHOLE),
    _plain("clock MHz", "clock_mhz", "{:.4g}".format),
    _plain("cycles", "cycles", _WHOLE),
    Column("latency", lambda row: row.parameters.get("latency"), _WHOLE),
    Column("± cycles", lambda row: row.spread and row.spread.cycles_deviation, "{:,.0f}".format),
    _plain("time µs", "time_us"),
    _plain("power mW", "power_mw"),
    _plain("energy µJ", "energy_uj"),
    Column("± µJ", lambda row: row.measurement and row.measurement.spread_uj, figure),
    Column("sampling-error µJ", lambda row: row.sampling and row.sampling.error_uj, figure),
    _plain("EP mJ·mW", "ep_product"),
    _plain("Mbit/s", "throughput_mbps"),
    _plain("bit/s per area", "throughput_per_area"),
    _plain("nJ/bit", "energy_nj_per_bit"),
    _plain("dynamic mW", "dynamic_mw"),
    _plain("+glitches mW", "unit_delay_dynamic_mw"),
    Column("idle mW", lambda row: row.measurement and row.idle_mw, figure),
    _plain("dynamic µJ", "dynamic_uj"),
    _plain("limit MHz", "fmax_mhz", "{:.4g}".format),
    Column("fits with-SoC", lambda row: {True: "yes", False: "no", None: None}[row.fits_with_soc]),
    _plain("equivalent area", "equivalent_area", _WHOLE),
    _plain("AT area·s", "at_product"),
    _plain("AT equivalent·s", "equivalent_at_product"),
    Column("verified", _verified),
    Column("notes", _notes),
)


def change_columns(earlier: Callable[[Row], Row | None]) -> list[Column]:
    """Return columns of relative change from a baseline. `earlier` finds a row's counterpart."""

    def change(key: str, row: Row) -> float | None:
        now, before = getattr(row, key), getattr(earlier(row), key, None)
        return now / before - 1 if now is not None and before else None

    keys = {
        "area": "equivalent_area",
        "cycles": "cycles",
        "power": "power_mw",
        "energy": "energy_uj",
    }
    keys["dynamic-energy"] = "dynamic_uj"
    percent = "{:+.1%}".format
    return [Column(f"{title} change", partial(change, key), percent) for title, key in keys.items()]


def above_idle_columns(rows: Sequence[Row]) -> list[Column]:
    """Return columns of energy above idle, where a measurement and an estimate can be compared."""

    def estimated(row: Row) -> float | None:
        estimate = estimate_of(row, rows)
        return estimate.above_idle_uj if estimate else None

    def covered(row: Row) -> str | None:
        estimate = estimate_of(row, rows)
        return "whole SoC" if estimate and estimate.scope == "soc" else None

    return [
        Column("above-idle µJ", lambda row: row.measurement and row.above_idle_uj, figure),
        Column("estimated above-idle µJ", estimated, figure),
        Column("estimate covers", covered),
    ]


def columns_for(rows: Sequence[Row], extra: Sequence[Column] = ()) -> list[Column]:
    """Return the columns that some row has a value for. `extra` ones go before the last two."""
    every = (*_COLUMNS[:-2], *extra, *_COLUMNS[-2:])
    return [column for column in every if any(column.value(row) is not None for row in rows)]
