"""Runs a search in rounds, each of which takes the most promising candidates through the flow."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from math import inf, log
from typing import NamedTuple, cast

from litepair.host.flow.progress import note
from litepair.host.report.units import kind_in_words
from litepair.host.search.goal import Figures, Goal, Standing
from litepair.host.search.model import Known, Model
from litepair.host.search.proposals import Proposals, score
from litepair.host.search.scheduled import Schedule, Scheduled
from litepair.host.search.space import Space
from litepair.host.search.workload import Candidate, Workload
from litepair.host.sweep.outcomes import Measured, NotRun, Outcome
from litepair.host.sweep.plan import Plan
from litepair.host.sweep.points import Point
from litepair.host.sweep.rows import to_row
from litepair.host.sweep.runner import Runner
from litepair.host.sweep.subject import Subject
from litepair.host.sweep.sweep_file import SweepFile, Target

OpenRunner = Callable[[Plan], AbstractContextManager[Runner]]

# The factor by which the model may be too high: before it has a row, and after.
_FIRST_OPTIMISM, _LATER_OPTIMISM = 1.15, 1.02
# A candidate is synthesised if its predicted metric is below the best row's times such a factor.
# The model is far surer of an engine with the same multipliers as a row, so that must be better.
_WORTH_TRYING, _WORTH_REFINING = 1.2, 0.99
_LEAST_EACH_ROUND = 2


class Tried(NamedTuple):
    """A candidate that was synthesised, as a point at its best clock. A failure has no standing."""

    candidate: Candidate
    point: Point
    standing: Standing | None


@dataclass(frozen=True, kw_only=True)
class Exploration:
    """What a search synthesised, and what it only looked at."""

    tried: list[Tried]
    axes: list[str]
    compiled: int
    too_small: int
    too_large: int
    # The most promising that were left, with the standings that the model predicts.
    left: list[tuple[str, Standing]]


def _multipliers(candidate: Candidate) -> object:
    engine = candidate.engine
    return engine.spec.units[0], engine.multipliers, engine.engines, engine.divider


class Search:
    """Its course depends only on its arguments, so a second run finds the first in the cache."""

    def __init__(
        self, workload: Workload, goal: Goal, open_runner: OpenRunner, *, seed: int, jobs: int
    ) -> None:
        self._workload, self._goal = workload, goal
        self._open_runner, self._jobs = open_runner, jobs
        self._space = Space(workload)
        self._proposals = Proposals(self._space, goal, self._compile, seed)
        known = self._space.known_engines()
        self._designs = {Candidate(engine).netlist: name for name, engine in known.items()}
        self._known_engines = [Candidate(engine) for engine in known.values()]
        self._tried: list[Tried] = []
        self._known: list[Known] = []

    def run(self, budget: int) -> Exploration:
        """Synthesise at most `budget` netlists."""
        proposals, model = self._proposals, self._model()
        by_size = sorted(self._known_engines, key=lambda x: self._area_excess(x, model))
        proposals.add(x for x in by_size if x is by_size[0] or not self._area_excess(x, model))
        proposals.start_from(self._space.starts([x.engine for x in by_size]), model)
        while (done := len(self._netlists())) < budget:
            proposals.explore(model, self._optimism())
            count = min(budget - done, max(_LEAST_EACH_ROUND, done // 2))
            if not (chosen := self._choose(model, count)):
                break
            self._synthesise(chosen, f"Up to netlist {done + len(chosen)} of at most {budget}")
            model = self._model()
        return Exploration(
            tried=self._tried,
            axes=list(self._space.axes),
            compiled=len(proposals.compiled) + len(proposals.too_small),
            too_small=len(proposals.too_small),
            too_large=len(proposals.too_large - proposals.compiled.keys()),
            left=[(self._label(each), standing) for each, standing in self._promising(model, 1)],
        )

    def plan(self, points: Sequence[Point], file: SweepFile | None = None) -> Plan:
        """Return the sweep of some points."""
        prices = self._goal.prices
        return Plan(
            name=f"search-{self._workload.name}",
            file=file or SweepFile(),
            points=list(points),
            coefficients={prices.target: prices},
        )

    def _model(self) -> Model:
        prices = self._goal.prices
        static_mw = self._known[0].figures.static_mw if self._known else prices.static_mw
        return Model(self._known, prices.target, static_mw)

    def _optimism(self) -> float:
        return _LATER_OPTIMISM if self._known else _FIRST_OPTIMISM

    def _area_excess(self, candidate: Candidate, model: Model) -> float:
        return self._goal.area_excess(model.area(candidate.engine, _FIRST_OPTIMISM))

    def _netlists(self) -> set[str]:
        return {each.candidate.netlist for each in self._tried}

    def _promising(self, model: Model, optimism: float) -> list[tuple[Candidate, Standing]]:
        """Return the best formula of each netlist that has not been made, the best first."""
        made, best = self._netlists(), dict[str, tuple[Candidate, Standing]]()
        standings = (
            (each, self._goal.standing(model.figures(each.engine, schedule, optimism)))
            for each, schedule in self._proposals.compiled.values()
            if each.netlist not in made
        )
        for each, standing in sorted(standings, key=lambda item: score(item[1])):
            best.setdefault(each.netlist, (each, standing))
        return list(best.values())

    def _choose(self, model: Model, count: int) -> list[Candidate]:
        """One place goes to a known design that may be the best, so that the search beats them."""
        promising = self._promising(model, self._optimism())
        best = min((score(each.standing) for each in self._tried if each.standing), default=inf)
        bar = min([best, *(score(x) for _, x in promising[:1])]) + log(_WORTH_TRYING)
        known = (
            each
            for each, standing in self._promising(model, _FIRST_OPTIMISM)
            if each.netlist in self._designs and score(standing) < bar
        )
        seen = {_multipliers(each.candidate) for each in self._tried}
        others = (
            each
            for each, standing in promising
            if score(standing) - best
            < log(_WORTH_REFINING if _multipliers(each) in seen else _WORTH_TRYING)
        )
        # Engines that differ only in their adders and memories would teach the model the same.
        chosen: dict[object, Candidate] = {}
        for each in (*[*known][: max(1, count // 2)], *others):
            chosen.setdefault(_multipliers(each), each)
        return list(chosen.values())[:count]

    def _synthesise(self, chosen: Sequence[Candidate], title: str) -> None:
        """Each netlist also runs the firmware's formula, since a design file can name no other."""
        both = {x.key: x for each in chosen for x in (each, Candidate(each.engine))}
        self._proposals.add(both.values())
        compiled = [self._proposals.compiled[x] for x in both if x in self._proposals.compiled]
        slowest = min(self._goal.clocks_mhz)
        points = [self._point(x, self._workload.subject(x), slowest) for x, _ in compiled]
        for (each, schedule), point, outcome in zip(
            compiled, points, self._run(points, title), strict=True
        ):
            standing = None
            if isinstance(outcome, Measured) and outcome.verified:
                figures = Figures.of(to_row(point, {0: outcome}, self.plan([])))
                self._known.append(Known(each.engine, schedule, figures))
                standing = self._goal.standing(figures)
                point = self._point(each, point.subject, standing.clock_mhz)
            self._tried.append(Tried(each, point, standing))

    def _compile(self, candidates: Sequence[Candidate]) -> list[Schedule | None]:
        weights = tuple(task.weight for task in self._workload.tasks)
        subjects = (
            Scheduled(parts=tuple(self._workload.parts(x)), weights=weights, group=at % self._jobs)
            for at, x in enumerate(candidates)
        )
        points = [self._point(*each, 0) for each in zip(candidates, subjects, strict=True)]
        outcomes = self._run(points, "Compiling candidates")
        for point, outcome in zip(points, outcomes, strict=True):
            if isinstance(outcome, NotRun) and outcome.failed:
                note(f"warning: left out {point.label}: {outcome.reason}")
        return [Schedule.of(each) if isinstance(each, Measured) else None for each in outcomes]

    def _run(self, points: Iterable[Point], title: str) -> list[Outcome]:
        with self._open_runner(self.plan(list(points))) as runner:
            return runner.outcomes(title)

    def _point(self, candidate: Candidate, subject: Subject, clock_mhz: float) -> Point:
        target = cast(Target, self._goal.prices.target)
        return Point(
            label=self._label(candidate), subject=subject, target=target, clock_mhz=clock_mhz
        )

    def _label(self, candidate: Candidate) -> str:
        engine, formula = candidate
        stated = engine.model_dump(
            exclude_defaults=True, exclude={"field", "bits", "degree", "defences", "multiplier"}
        )
        stated |= {"reducers": len(stated["reducers"])} if "reducers" in stated else {}
        words = [
            kind_in_words(engine.multiplier),
            *(f"{key}={str(x).lower()}" for key, x in stated.items()),
        ]
        words = [self._designs[candidate.netlist]] if candidate.netlist in self._designs else words
        return " ".join(
            [*words, *([f"coordinates={formula[0]} method={formula[1]}"] if formula else [])]
        )
