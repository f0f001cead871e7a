"""What a chart's axis can show of a row, with its unit and how it was obtained."""

import json
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from litepair.host.report.columns import figure
from litepair.host.sweep.results import Row

CLOCK = "clock_mhz"
# What a run adds to a row's parameters follows from the others.
_DERIVED = ("fallback", "latency", "engine_cycles", "cycles_per_byte")
Setting = str | int | float


class Quantity(NamedTuple):
    """A figure of a row. A Pareto front needs to know which way is `better`."""

    name: str
    unit: str
    source: str | None
    value: Callable[[Row], float | None]
    better: Literal["less", "more"] | None = "less"

    @property
    def title(self) -> str:
        """What its axis says."""
        title = f"{self.name[0].upper()}{self.name[1:]}{', ' if self.unit else ''}{self.unit}"
        return f"{title} ({self.source})" if self.source else title

    def text(self, row: Row) -> str:
        """Return a row's value with its name and unit."""
        return f"{self.name}: {figure(self.value(row) or 0)} {self.unit}".rstrip()


def quantities(rows: Sequence[Row]) -> dict[str, Quantity]:
    """Return those that some of these rows have, by their keys in a row."""
    power = next((row.power_source for row in rows if row.power_source), None)
    timing = "measured" if power == "measured" else "simulated"
    area = "gate equivalents" if any(row.gates for row in rows) else "LUT equivalents"
    limits = " or ".join(dict.fromkeys(row.fmax_source for row in rows if row.fmax_source))
    described = {
        "energy_uj": ("energy", "µJ", power),
        "dynamic_uj": ("dynamic energy", "µJ", power),
        "energy_nj_per_bit": ("energy per bit", "nJ", power),
        "power_mw": ("power", "mW", power),
        "dynamic_mw": ("dynamic power", "mW", power),
        "idle_mw": ("idle power", "mW", power),
        "ep_product": ("energy-power product", "mJ·mW", power),
        "time_us": ("time", "µs", timing),
        "cycles": ("cycles", "", timing),
        "throughput_mbps": ("throughput", "Mbit/s", timing),
        CLOCK: ("clock", "MHz", None),
        "fmax_mhz": ("clock limit", "MHz", limits),
        "equivalent_area": ("area", area, "synthesised"),
        "equivalent_at_product": ("area-time product", f"{area}·s", None),
        "luts": ("LUTs", "", "synthesised"),
        "gates": ("gates", "", "synthesised"),
        "ffs": ("flip-flops", "", "synthesised"),
        "dsps": ("DSPs", "", "synthesised"),
        "brams": ("RAMs", "", "synthesised"),
    }
    rising = ("throughput_mbps", CLOCK, "fmax_mhz")
    return {
        key: Quantity(*words, attrgetter(key), "more" if key in rising else "less")
        for key, words in described.items()
        if any(getattr(row, key) for row in rows)
    }


def setting(row: Row, key: str) -> Setting | None:
    """Return a row's parameter, or its clock: a number, or text as a sweep file spells it."""
    value: Any = row.clock_mhz if key == CLOCK else row.parameters.get(key)
    is_plain = value is None or type(value) in (str, int, float)
    return value if is_plain else json.dumps(value)


def settings(row: Row) -> dict[str, Setting]:
    """Return what was chosen for a row. A clock is a choice unless it is the row's limit."""
    keys = [key for key in row.parameters if key not in _DERIVED]
    keys += [] if row.at_limit else [CLOCK]
    return {key: value for key in keys if (value := setting(row, key)) is not None}


def spelled(key: str, value: Setting) -> str:
    """Write a setting as a row's name has it."""
    return f"{key}={value:g}" if isinstance(value, float) else f"{key}={value}"


def in_order(values: Sequence[Setting]) -> list[Setting]:
    """Return the distinct values: the numbers rising, and then the texts as they first appear."""
    distinct = dict.fromkeys(values)
    numbers = sorted(each for each in distinct if not isinstance(each, str))
    return [*numbers, *(each for each in distinct if isinstance(each, str))]
