"""A weighted mix of operations on one engine, as one row."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from litepair.host.netlist.activity import Activity
from litepair.host.sweep.outcomes import Measured, NotRun, Outcome
from litepair.host.sweep.subject import Run, Subject
from litepair.host.sweep.subjects.on_core import CoreSubject


@dataclass(frozen=True, kw_only=True)
class Mix(Subject):
    """One run of the mix is each part, as many times as its weight says."""

    parts: tuple[CoreSubject, ...]
    weights: tuple[float, ...]
    operation: str = "mix"

    is_in_soc = True

    @property
    def curve_name(self) -> str:
        terms = zip(self.weights, self.parts, strict=True)
        return " + ".join(f"{weight:g} {x.operation} {x.curve_name}" for weight, x in terms)

    @property
    def parameters(self) -> dict[str, Any]:
        return self.parts[0].engine.parameters

    @property
    def netlist(self) -> object:
        return Mix, self.parts[0].netlist

    @property
    def board_obstacle(self) -> str:
        return "a board measures one operation at a time"

    @property
    def vivado_obstacle(self) -> str:
        return "Vivado's power is for one operation"

    @classmethod
    def measure(cls, runs: Sequence[Run[Any]]) -> list[Outcome]:
        return [
            _weighed(
                CoreSubject.measure([replace(run, subject=part) for part in run.subject.parts]),
                run.subject.weights,
            )
            for run in runs
        ]


def _weighed(outcomes: Sequence[Outcome], weights: Sequence[float]) -> Outcome:
    if failure := next((each for each in outcomes if isinstance(each, NotRun)), None):
        return failure
    parts = [each for each in outcomes if isinstance(each, Measured)]
    return replace(
        parts[0],
        cycles=[sum(fmean(x.cycles) * weight for x, weight in zip(parts, weights, strict=True))],
        verified=all(each.verified for each in parts),
        variable_time=False,
        details={"fallback": max(int(each.details.get("fallback", 0)) for each in parts)},
        zero_delay=_summed((each.zero_delay for each in parts), weights),
        unit_delay=_summed((each.unit_delay for each in parts), weights),
        totals=[],
    )


def _summed(activities: Iterable[Activity], weights: Sequence[float]) -> Activity:
    total: Activity = {}
    for activity, weight in zip(activities, weights, strict=True):
        for part, counts in activity.items():
            own = total.setdefault(part, {})
            for name, count in counts.items():
                own[name] = own.get(name, 0) + weight * count
    return total
