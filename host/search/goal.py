"""What a search is after: its metric, its limits, and the clocks that it may choose from."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from litepair.host.board.choices import Hardware
from litepair.host.board.fit import with_soc
from litepair.host.netlist.area import Area
from litepair.host.netlist.timing import TOLERANCE
from litepair.host.power.energy import RESOURCES, Coefficients
from litepair.host.sweep.area_rule import block_areas
from litepair.host.sweep.ranking import METRICS
from litepair.host.sweep.results import Row


@dataclass(frozen=True, kw_only=True)
class Figures:
    """What is known or predicted of a design, whatever its clock."""

    area: Area
    fmax_mhz: float
    cycles: float
    dynamic_uj: float
    static_mw: float

    @staticmethod
    def of(row: Row) -> "Figures":
        area = Area(**{key: getattr(row, key) for key in (*RESOURCES, "gates", "ram_bits")})
        assert row.fmax_mhz
        return Figures(
            area=area,
            fmax_mhz=row.fmax_mhz,
            cycles=row.cycles,
            dynamic_uj=row.dynamic_uj or 0,
            static_mw=row.static_mw or 0,
        )


class Miss(NamedTuple):
    """A limit that a design is over."""

    what: str
    amount: float
    limit: float

    def __str__(self) -> str:
        return f"{self.amount:,.6g} {self.what}, where the limit is {self.limit:,.6g}"


class Standing(NamedTuple):
    """How a design fares at its best clock. The least is the best, in the order of the fields."""

    excess: float  # The logarithms of the factors by which it is over the limits, added up.
    value: float  # Of the metric.
    area: float  # Its equivalent area.
    clock_mhz: float
    misses: list[Miss]


@dataclass(frozen=True, kw_only=True)
class Goal:
    """With `hardware`, the engine must also leave room for the rest of that board's SoC."""

    metric: str
    prices: Coefficients
    hardware: Hardware | None
    clocks_mhz: Sequence[float]
    # If so, it keeps a margin for the error of an estimated limit. A user's clocks get none.
    chooses_clock: bool
    max_luts: int | None = None
    max_dsps: int | None = None
    max_time_us: float | None = None
    max_power_mw: float | None = None

    def __str__(self) -> str:
        limits = {
            "LUTs": self.max_luts,
            "DSPs": self.max_dsps,
            "µs": self.max_time_us,
            "mW": self.max_power_mw,
        }
        stated = [f"at most {x:,.6g} {unit}" for unit, x in limits.items() if x is not None]
        if not self.chooses_clock:
            stated.append(f"a clock of {' or '.join(f'{x:g}' for x in self.clocks_mhz)} MHz")
        place = self.hardware.board.name if self.hardware else self.prices.target
        text = f"the {METRICS[self.metric].title} on {place}"
        return f"{text}, with {' and '.join(stated)}" if stated else text

    def standing(self, figures: Figures) -> Standing:
        """Choose the clock that meets the limits with the least metric, or comes nearest."""
        ceiling = figures.fmax_mhz / (TOLERANCE if self.chooses_clock else 1)
        reached = [clock for clock in self.clocks_mhz if clock <= ceiling]
        misses = self._area_misses(figures.area)
        if not reached:
            reached = [min(self.clocks_mhz)]
            misses.append(Miss("MHz", reached[0], round(ceiling, 1)))
        # Where the metric does not depend on the clock, the fastest is the most useful.
        standings = (self._at(clock, figures, misses) for clock in sorted(reached, reverse=True))
        return min(standings, key=lambda each: each[:2])

    def area_excess(self, area: Area) -> float:
        """Return the excess that a design has by its area alone."""
        return _excess(self._area_misses(area))

    def equivalent_area(self, area: Area) -> float:
        """Return that of a row with this area."""
        return (area.luts or area.gates or 0) + sum(block_areas(area, self.prices.target).values())

    def _at(self, clock_mhz: float, figures: Figures, of_area: list[Miss]) -> Standing:
        time_us = figures.cycles / clock_mhz
        power_mw = figures.static_mw + 1e3 * figures.dynamic_uj / time_us
        limits = ("µs", time_us, self.max_time_us), ("mW", power_mw, self.max_power_mw)
        misses = of_area + _over(limits)
        metric, area = METRICS[self.metric], self.equivalent_area(figures.area)
        value = area**metric.area * time_us**metric.time * power_mw**metric.power
        return Standing(_excess(misses), value, area, clock_mhz, misses)

    def _area_misses(self, area: Area) -> list[Miss]:
        limits = [("LUTs", area.luts, self.max_luts), ("DSPs", area.dsps, self.max_dsps)]
        if self.hardware:
            whole, chip = with_soc(area, self.prices.target), self.hardware.chip
            limits += (
                (f"{name} with the SoC", getattr(whole, key), getattr(chip, key))
                for key, name in RESOURCES.items()
            )
        elif capacity := self.prices.capacity:
            limits += (
                (x, getattr(area, key), getattr(capacity, key)) for key, x in RESOURCES.items()
            )
        return _over(limits)


def _excess(misses: Sequence[Miss]) -> float:
    """A limit of no DSPs must still tell one DSP from many."""
    return sum(log((each.amount + 1) / (each.limit + 1)) for each in misses)


def _over(limits: Sequence[tuple[str, float | None, float | None]]) -> list[Miss]:
    return [
        Miss(what, amount, limit)
        for what, amount, limit in limits
        if amount is not None and limit is not None and amount > limit
    ]
