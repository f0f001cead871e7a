"""Whether one row's lead over another survives everything that was assumed."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import cache
from itertools import product
from math import sqrt
from typing import NamedTuple

from litepair.host.netlist.timing import TOLERANCE
from litepair.host.sweep.results import STATIC, Row, Synthesis

FACTORS = (0.5, 2)
# The ECP5's static power is known only for 85 °C, and a cool chip draws far less.
COOL_ECP5_SHARE = 0.1
# A measured time includes the driver, whose cycles depend on the caches and the DRAM's refresh.
_TIME_SLACK = 1.005
# Assumed, for what one measurement cannot show: a shunt's tolerance, and a change of temperature.
_POWER_SLACK = 1.01
# The factor, either way, by which a clock limit may be off. Netlists within 1% in area have been
# routed 9% apart.
_LIMIT_ERRORS = {"estimated": TOLERANCE, "routed": sqrt(1.09)}
_SENSOR_KEYS = {"sensor", "shunt_mohm", "gain", "divider"}
# Equal figures that were reached by different arithmetic must stay equal.
_ROUNDING = 1 + 1e-9


class Metric(NamedTuple):
    """A product of powers of area, time and power. Less is better."""

    title: str
    of_row: Callable[[Row], float | None]
    area: int = 0
    time: int = 0
    power: int = 0

    @property
    def needs_clock(self) -> bool:
        """Whether the figure depends on the clock, as all do but area alone."""
        return bool(self.time or self.power)


class Doubt(Enum):
    """Why a lead is no win."""

    NARROW = "the lead is within the uncertainty"
    CLOCKS = "the lead rests on their different clocks"
    LIMITS = "the lead is within the error of a clock limit"
    NEAR_MISS = "it is not ranked, but misses its clock by less than the estimate's error"
    STATIC = "the lead is lost at a tenth of the static power"
    BLOCKS = "the lead rests on what DSPs and RAMs count as"
    PRICES = "they were priced with different coefficients"
    WIRES = "only one of them has its wires priced by their routed length"
    TOOLS = "they were synthesised with different tools"
    SENSORS = "they were measured with different sensors or settings"
    MACROS = "the lowest has more RAM, whose energy is not counted"


class _Scenario(NamedTuple):
    unit_delay: bool = False
    changed: str = ""  # The coefficient, or kind of block, that `factor` multiplies.
    factor: float = 1
    static_share: float = 1
    scarcest: bool = False  # Area is that of the one resource that the row takes most of.


class Contest:
    """Tries the first of some estimated rows, which are ranked by a metric, against the others."""

    def __init__(self, order: Sequence[Row], metric: Metric) -> None:
        self._leader, self._metric = order[0], metric
        self._leaders_worst = cache(lambda *case: self._bounds(self._leader, *case)[1])

        # A row that was synthesised once is allowed the widest spread that any other showed.
        nominal = ([_value(row, x, metric, _Scenario(), 1) for x in row.syntheses] for row in order)
        self._margin = max(max(values) / min(values) if min(values) else 1 for values in nominal)

        self._usual, self._cool, self._weights = [_Scenario()], [], []
        if metric.power:
            names = dict.fromkeys(name for row in order for name in row.syntheses[0].zero_delay_mw)
            changes = [("", 1.0), *product(names, FACTORS)]
            self._usual = [_Scenario(glitches, *x) for glitches in (False, True) for x in changes]
        if metric.power and self._leader.target == "ecp5":
            others = (each for each in self._usual if each.changed != STATIC)
            self._cool = [each._replace(static_share=COOL_ECP5_SHARE) for each in others]
        if metric.area:
            blocks = product(self._leader.block_areas, FACTORS)
            self._weights = [_Scenario(changed=name, factor=factor) for name, factor in blocks]

    def doubt(self, rival: Row) -> Doubt | None:
        """Return None if the leader beats the rival whatever is assumed."""
        leader, metric = self._leader, self._metric
        if doubt := _difference_in_method(leader, rival, metric):
            return doubt
        every = [*self._usual, *self._cool, *self._weights]
        trials = [
            (Doubt.NARROW, self._usual, [(1.0, 1.0)]),
            (Doubt.STATIC, self._cool, [(1.0, 1.0)]),
            (Doubt.BLOCKS, self._weights, [(1.0, 1.0)]),
        ]
        if metric.needs_clock:
            trials.append((Doubt.CLOCKS, every, list(_common_clocks(leader, rival))))
            trials.append((Doubt.LIMITS, every, list(_limit_errors(leader, rival))))
        for doubt, scenarios, speeds in trials:
            for scenario, (ours, theirs) in product(scenarios, speeds):
                best, _ = self._bounds(rival, scenario, theirs)
                if best <= self._leaders_worst(scenario, ours) * _ROUNDING:
                    return doubt
        if metric.area and self._is_behind_in_scarcest(rival, [x for *_, xs in trials for x in xs]):
            return Doubt.BLOCKS
        if metric.power and (leader.ram_bits or 0) > (rival.ram_bits or 0):
            return Doubt.MACROS
        return None

    def extremes(self) -> tuple[float, float]:
        """Return the least and the greatest factor by which the cases move the leader's figure."""
        leader = self._leader
        speeds = {1, *_clock_range(leader)} if self._metric.needs_clock else {1}
        cases = product([*self._usual, *self._cool, *self._weights], speeds)
        values = [value for case in cases for value in self._bounds(leader, *case)]
        own = _value(leader, leader.syntheses[0], self._metric, _Scenario(), 1)
        return (min(values) / own, max(values) / own) if own else (1, 1)

    def _is_behind_in_scarcest(self, rival: Row, speeds: Sequence[tuple[float, float]]) -> bool:
        """Whether the leader loses when area is counted in the part's scarcest resource.

        That resource says how many copies a part holds. To be equal in it is no loss.
        """
        if self._leader.target == "asic":
            return False

        def value(row: Row, speed: float) -> float:
            return _value(row, row.syntheses[0], self._metric, _Scenario(scarcest=True), speed)

        return any(
            value(self._leader, ours) > value(rival, theirs) * _ROUNDING for ours, theirs in speeds
        )

    def _bounds(self, row: Row, scenario: _Scenario, speed: float) -> tuple[float, float]:
        values = [_value(row, each, self._metric, scenario, speed) for each in row.syntheses]
        slack = self._margin if len(values) == 1 else 1
        if row.spread and self._metric.time and row.cycles:  # Two standard errors of the mean.
            slack *= 1 + 2 * row.spread.cycles_deviation / sqrt(row.spread.scalars) / row.cycles
        return min(values) / slack, max(values) * slack


def _difference_in_method(leader: Row, rival: Row, metric: Metric) -> Doubt | None:
    """Saved rows may come from different sweeps. Only cycles depend on no tool."""
    if metric.power and leader.coefficients_digest != rival.coefficients_digest:
        return Doubt.PRICES
    if metric.power and (leader.fmax_source == "routed") != (rival.fmax_source == "routed"):
        return Doubt.WIRES
    uses_netlist = metric.area or metric.power or leader.at_limit or rival.at_limit
    return Doubt.TOOLS if uses_netlist and leader.synthesis_tools != rival.synthesis_tools else None


def _value(row: Row, run: Synthesis, metric: Metric, scenario: _Scenario, speed: float) -> float:
    """`speed` is a factor on the row's clock."""
    value = (run.time_us / speed) ** metric.time
    if metric.area:
        parts = [run.area, *_scaled(row.block_areas, scenario).values()]
        value *= (max(parts) if scenario.scarcest else sum(parts)) ** metric.area
    if metric.power:
        terms = _scaled(run.unit_delay_mw if scenario.unit_delay else run.zero_delay_mw, scenario)
        static_mw = terms.get(STATIC, 0)
        dynamic_mw = sum(terms.values()) - static_mw
        value *= (static_mw * scenario.static_share + dynamic_mw * speed) ** metric.power
    return float(value)


def _scaled(terms: dict[str, float], scenario: _Scenario) -> dict[str, float]:
    name = scenario.changed
    return terms | {name: terms[name] * scenario.factor} if name in terms else terms


def _common_clocks(leader: Row, rival: Row) -> Iterator[tuple[float, float]]:
    """Yield the factors that bring both rows to either's clock, unless both run at their limits."""
    ours, theirs = leader.clock_mhz, rival.clock_mhz
    if ours and theirs and ours != theirs and not (leader.at_limit and rival.at_limit):
        yield 1, ours / theirs
        yield theirs / ours, 1


def _limit_errors(leader: Row, rival: Row) -> Iterator[tuple[float, float]]:
    """Yield the factors by which the errors of their limits may change the rows' clocks."""
    ours, theirs = _clock_range(leader), _clock_range(rival)
    if _share_a_netlist(leader, rival):
        pairs = set(zip(ours, theirs, strict=True))  # One limit has one error.
    else:
        # A rival gains nothing by failing to reach a clock that was assumed.
        pairs = set(product(ours, theirs if rival.at_limit else [1]))
    yield from pairs - {(1, 1)}


def _clock_range(row: Row) -> tuple[float, float]:
    """Return the least and the greatest factor on a row's clock."""
    error = _LIMIT_ERRORS.get(row.fmax_source or "", 1)
    if row.at_limit:
        return 1 / error, error
    if row.fmax_source == "estimated" and row.fmax_mhz and row.clock_mhz:
        return min(1, row.fmax_mhz / error / row.clock_mhz), 1
    return 1, 1


def _share_a_netlist(one: Row, other: Row) -> bool:
    """Either may be several copies of it, as engines or tiles."""
    in_proportion = (one.luts or 0) * (other.ffs or 0) == (other.luts or 0) * (one.ffs or 0)
    return one.fmax_mhz == other.fmax_mhz and in_proportion


def measured_slack(row: Row, metric: Metric) -> float:
    """Return the factor, either way, by which a measured row's figure may be off."""
    assert row.measurement
    scatter = 3 * row.measurement.spread_uj / sqrt(row.measurement.rounds) / (row.energy_uj or 1)
    slack = _POWER_SLACK + max(scatter, row.measurement.noise_mw / (row.power_mw or 1))
    return float(slack**metric.power * _TIME_SLACK**metric.time)


def measured_doubt(leader: Row, rival: Row, metric: Metric) -> Doubt | None:
    """Return why a lead between two measured rows is in doubt, or None if it holds.

    A lead must be wider than both rows' uncertainty, and than what their clocks could give.
    """
    sensors = [
        row.measurement and row.measurement.model_dump(include=_SENSOR_KEYS)
        for row in (leader, rival)
    ]
    if metric.power and sensors[0] != sensors[1]:  # Each has an offset and a scale of its own.
        return Doubt.SENSORS
    best = (metric.of_row(rival) or 0) / measured_slack(rival, metric)
    worst = (metric.of_row(leader) or 0) * measured_slack(leader, metric)
    if best <= worst:
        return Doubt.NARROW
    # A sensor cannot tell which part of the power follows the clock, so it may be none or all.
    speed = (leader.clock_mhz or 1) / (rival.clock_mhz or 1)
    gain = min(speed**-metric.time, speed ** (metric.power - metric.time))
    return Doubt.CLOCKS if best * gain <= worst else None
