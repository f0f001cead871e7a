"""Which rows may be compared, and whether a lead is large enough to name a winner."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from litepair.host.sweep.leads import Contest, Doubt, Metric, measured_doubt, measured_slack
from litepair.host.sweep.results import Row

# The leader by each metric and the runner-up are synthesised again.
FINALISTS = 2

METRICS = {
    "power": Metric("least power", lambda row: row.power_mw, power=1),
    "energy": Metric("least energy", lambda row: row.energy_uj, time=1, power=1),
    "ep": Metric("best energy-power product", lambda row: row.ep_product, time=1, power=2),
    "at": Metric("best area-time product", lambda row: row.equivalent_at_product, area=1, time=1),
    "area": Metric("least area", lambda row: row.equivalent_area, area=1),
    "time": Metric("least time", lambda row: row.time_us, time=1),
}


class Basis(NamedTuple):
    """What rows must share to be ranked together."""

    operation: str
    curve: str
    target: str
    scope: str
    source: str | None
    by_vivado: bool
    part: str | None  # Where a real chip, or Vivado's model of it, adds power of its own.

    @staticmethod
    def of(row: Row) -> "Basis":
        by_vivado = row.vivado is not None
        part = row.part if by_vivado or row.measurement else None
        return Basis(
            row.operation, row.curve, row.target, row.scope, row.power_source, by_vivado, part
        )


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """How one group of rows ranks by one metric, and what keeps the first from winning."""

    metric: str
    ranked: list[Row]  # Best first.
    doubts: list[tuple[Row, Doubt]]  # The rows that the first does not beat in every scenario.
    tested: bool  # The first was synthesised more than once, or that would change nothing.
    reaches_clock: bool = True  # The first is known to, or the metric does not depend on it.
    # The least and the greatest factor by which what was assumed moves the first's figure.
    extremes: tuple[float, float] | None = None

    @property
    def level(self) -> list[Row]:
        """The rows that count as level with the first, since its lead over them is in doubt."""
        return [row for row, _ in self.doubts]

    @property
    def winner(self) -> Row | None:
        """The first row, or None if its lead is untested or in doubt, or its clock is unproven."""
        return self.ranked[0] if self.tested and self.reaches_clock and not self.doubts else None


def groups(rows: Iterable[Row]) -> dict[Basis, list[Row]]:
    """Split rows into those that may be ranked together, keeping their order."""
    grouped: dict[Basis, list[Row]] = {}
    for row in rows:
        grouped.setdefault(Basis.of(row), []).append(row)
    return grouped


def ranked(rows: Iterable[Row], metric: str) -> list[Row]:
    """Return the rows that are right, can be built and have this figure, best first."""
    figure = METRICS[metric].of_row
    eligible = (row for row in rows if row.verified and not row.flags and figure(row) is not None)
    return sorted(eligible, key=lambda row: figure(row) or 0)


def finalists(rows: Sequence[Row], *, unopposed: bool = False) -> list[int]:
    """Return the places of the rows whose spread over syntheses decides a verdict.

    With `unopposed`, also those that have no rival here, and may meet one in a comparison.
    """
    chosen: set[int] = set()
    for group in groups(rows).values():
        for metric in METRICS:
            order = ranked(group, metric)
            if len(order) >= (1 if unopposed else 2) and _needs_repeats(order[0], metric):
                chosen.update(map(id, order[:FINALISTS]))
    return [index for index, row in enumerate(rows) if id(row) in chosen]


def _needs_repeats(row: Row, metric: str) -> bool:
    """An estimated limit's error is allowed for anyway, and is wider than its spread."""
    return metric != "time" or (row.at_limit and row.fmax_source != "estimated")


def verdict(rows: Sequence[Row], metric: str) -> Verdict | None:
    """Judge one group. There is no verdict on fewer than two rows."""
    if len(order := ranked(rows, metric)) < 2:
        return None
    leader, formula = order[0], METRICS[metric]
    if all(row.measurement for row in order):
        # A sensor's model draws a made-up current.
        if formula.area or (formula.power and leader.power_source == "simulated"):
            return None
        doubts = [(x, doubt) for x in order[1:] if (doubt := measured_doubt(leader, x, formula))]
        slack = measured_slack(leader, formula)
        extremes = 1 / slack, slack
        return Verdict(metric=metric, ranked=order, doubts=doubts, tested=True, extremes=extremes)
    if not all(row.syntheses for row in order):
        return Verdict(metric=metric, ranked=order, doubts=[], tested=False)

    contest = Contest(order, formula)
    doubts = [(row, doubt) for row in order[1:] if (doubt := contest.doubt(row))]
    # An estimate's error must not decide a verdict by taking a rival out of it.
    near_misses = (row for row in rows if row.verified and row.syntheses and row.may_reach_clock)
    doubts += ((row, Doubt.NEAR_MISS) for row in near_misses if contest.doubt(row))
    return Verdict(
        metric=metric,
        ranked=order,
        doubts=doubts,
        tested=len(leader.syntheses) > 1 or not _needs_repeats(leader, metric),
        reaches_clock=leader.fmax_mhz is not None or not formula.needs_clock,
        extremes=contest.extremes(),
    )


def pareto_front(points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """Return the points that no other beats in both coordinates, from left to right."""
    front, lowest = [], inf
    for x, y in sorted(points):
        if y < lowest:
            front.append((x, lowest := y))
    return front
