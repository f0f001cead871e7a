"""Works through a sweep's points, keeping each outcome as soon as it is known."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, Executor, as_completed
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, Self

from litepair.host.errors import InputError
from litepair.host.flow.cache import digest
from litepair.host.flow.derived import Reads
from litepair.host.flow.progress import countdown, note
from litepair.host.flow.tools.external import CXX
from litepair.host.netlist.targets import Flow
from litepair.host.plugins import LOADED
from litepair.host.sweep.outcomes import Measured, NotRun, Outcome, recall, remember
from litepair.host.sweep.plan import Plan
from litepair.host.sweep.points import Point
from litepair.host.sweep.pool import OpenPool
from litepair.host.sweep.ranking import finalists
from litepair.host.sweep.results import Results
from litepair.host.sweep.rows import record_of, to_row, to_skipped
from litepair.host.sweep.subject import Run
from litepair.host.sweep.sweep_file import DEFAULT_REPEATS
from litepair.host.sweep.worker import (
    OTHER_SOURCES,
    Batch,
    environment,
    in_own_process,
    plugin_copies,
)

AnyRun = Run[Any]
# A batch is the unit of work and of loss, so it is kept to some minutes.
MAX_BATCH_RUNS = 16


@dataclass(frozen=True, kw_only=True)
class RemainingWork:
    """What a sweep still has to do."""

    points: int
    skipped: int
    cached: int
    netlists: int
    repeat_netlists: int  # A bound, until every point has run and the leaders are known.


def _kind(run: AnyRun) -> object:
    """Runs of one kind need the same tools."""
    return type(run.subject), run.flow.target


def _netlists(runs: Iterable[AnyRun]) -> int:
    return len({repr((run.subject.netlist, run.flow)) for run in runs if run.subject.netlist})


def _batches(runs: Mapping[str, AnyRun]) -> Iterator[dict[str, AnyRun]]:
    groups: dict[str, list[tuple[str, AnyRun]]] = {}
    for key, run in runs.items():
        groups.setdefault(repr((run.subject.batch, run.flow)), []).append((key, run))
    for group in groups.values():
        for first in range(0, len(group), MAX_BATCH_RUNS):
            yield dict(group[first : first + MAX_BATCH_RUNS])


def _seeds(repeats: int | None) -> range:
    return range(1 + (DEFAULT_REPEATS if repeats is None else repeats))


class Runner(AbstractContextManager["Runner"]):
    """Runs a plan's points, taking from the cache those that were run before.

    It opens its pool only when there is work to do, and closes it at the end of the `with` block.
    """

    def __init__(
        self,
        plan: Plan,
        *,
        route: bool,
        open_pool: OpenPool,
        remote: bool,
    ) -> None:
        if route and "ecp5" not in plan.coefficients:
            raise InputError("--route needs --target ecp5, the only one that nextpnr routes here")
        for plugin in LOADED.values():
            if remote and not plugin.is_portable:
                raise InputError(
                    f"{plugin.path.name} cannot be sent to a cluster: keep each unit's Verilog in"
                    " its folder, or in one below"
                )
        self._plan, self._route, self._open_pool, self._remote = plan, route, open_pool, remote
        self._points = plan.points
        self._environments: dict[object, str] = {}
        self._outcomes: dict[str, Outcome] = {}
        self._stack = ExitStack()
        self._pool: Executor | None = None
        self._tools = self._versions()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def remaining_work(self, repeats: int | None) -> RemainingWork:
        """Count the work that `run` would do, and do none."""
        runs = [self._keyed(point, 0) for point in self._points]
        missing = self._missing(runs)
        return RemainingWork(
            points=len(self._points) + len(self._plan.skipped),
            skipped=len(self._plan.skipped),
            cached=sum(key not in missing for key, _ in runs),
            netlists=_netlists(missing.values()),
            repeat_netlists=_netlists(self._missing_repeats(repeats)),
        )

    def _missing_repeats(self, repeats: int | None) -> list[AnyRun]:
        """Return the repeats of the leading rows or, until those are known, of every point."""
        runs = [[self._keyed(point, seed) for seed in _seeds(repeats)] for point in self._points]
        leaders = runs
        missing = self._missing(run for each in runs for run in each)
        if not any(each[0][0] in missing for each in runs):
            rows, measured = [], []
            for point, each in zip(self._points, runs, strict=True):
                outcomes = enumerate(self._outcomes.get(key) for key, _ in each)
                done = {seed: x for seed, x in outcomes if isinstance(x, Measured)}
                if 0 in done:
                    rows.append(to_row(point, done, self._plan))
                    measured.append(each)
            leaders = [measured[at] for at in finalists(rows, unopposed=bool(repeats))]
        return [run for each in leaders for key, run in each[1:] if key in missing]

    def outcomes(self, title: str) -> list[Outcome]:
        """Run each point once. `title` names the work in progress messages."""
        return [outcome for (outcome,) in self._carry_out(self._points, [0], title)]

    def run(self, repeats: int | None) -> Results:
        """Run every point, then synthesise the leaders again.

        Unless a number of `repeats` is asked for, a row with no rival is spared them.
        """
        plan = self._plan
        points, rows, skipped = [], [], list(plan.skipped)
        entries: dict[str, dict[str, Any]] = {}
        for point, outcome in zip(self._points, self.outcomes("Points"), strict=True):
            if isinstance(outcome, Measured):
                points.append(point)
                rows.append(to_row(point, {0: outcome}, plan))
                for key, table in point.subject.sweep_entries(outcome).items():
                    entries.setdefault(key, {}).update(table)
            else:
                skipped.append(to_skipped(point, outcome))

        seeds, repeated = _seeds(repeats), set[int]()
        # A repeat can disqualify a leader, and then the next row needs its own.
        while leaders := sorted(set(finalists(rows, unopposed=bool(repeats))) - repeated):
            repeated.update(leaders)
            again = self._carry_out([points[at] for at in leaders], seeds, "Repeats")
            for at, outcomes in zip(leaders, again, strict=True):
                runs = {seed: x for seed, x in enumerate(outcomes) if isinstance(x, Measured)}
                rows[at] = to_row(points[at], runs, plan)
                failures = (each for each in outcomes if isinstance(each, NotRun))
                skipped += (to_skipped(points[at], each, "in a repeat, ") for each in failures)
        return Results(
            tools=self._tools, sweeps=[record_of(plan, rows, entries)], rows=rows, skipped=skipped
        )

    def _run_of(self, point: Point, seed: int) -> AnyRun:
        routed = self._route and point.target == "ecp5"
        flow = Flow(target=point.target, seed=seed, route_mhz=point.clock_mhz if routed else None)
        seeds = self._plan.file.operand_seeds
        label = point.label + (", whole SoC" if point.subject.scope == "soc" else "")
        return Run(subject=point.subject, flow=flow, operand_seeds=seeds, label=label)

    def _environment(self, run: AnyRun) -> str:
        if (kind := _kind(run)) not in self._environments:
            self._environments[kind] = environment(run)
        return self._environments[kind]

    def _keyed(self, point: Point, seed: int) -> tuple[str, AnyRun]:
        run = self._run_of(point, seed)
        return run.key(self._environment(run)), run

    def _missing(self, runs: Iterable[tuple[str, AnyRun]]) -> dict[str, AnyRun]:
        missing = {}
        for key, run in dict(runs).items():
            if outcome := self._outcomes.get(key) or recall(key):
                self._outcomes[key] = outcome
            else:
                missing[key] = run
        return missing

    def _carry_out(
        self, points: Sequence[Point], seeds: Sequence[int], title: str
    ) -> list[list[Outcome]]:
        runs = [[self._keyed(point, seed) for seed in seeds] for point in points]
        if missing := self._missing(run for each in runs for run in each):
            self._pool = self._pool or self._stack.enter_context(self._open_pool())
            self._work_through(self._pool, missing, title)
        return [[self._outcomes[key] for key, _ in each] for each in runs]

    def _work_through(self, pool: Executor, runs: dict[str, AnyRun], title: str) -> None:
        futures, copies = {}, plugin_copies() if self._remote else {}
        for keyed in _batches(runs):
            members = list(keyed.values())
            batch = Batch(
                runs=members,
                environments=[self._environment(run) for run in members],
                plugins=list(LOADED),
                copies=copies,
            )
            futures[pool.submit(in_own_process, batch)] = keyed, batch
        with countdown(title, len(runs)) as advance:
            for future in as_completed(futures):
                keyed, batch = futures[future]
                try:
                    outcomes, reads = future.result()
                except (Exception, CancelledError) as error:  # A cluster can lose a batch.
                    outcomes, reads = batch.failed(f"{type(error).__name__}: {error}")
                if reads.own != reads.now().own:
                    outcomes, reads = batch.failed(OTHER_SOURCES)
                for key, outcome in zip(keyed, outcomes, strict=True):
                    self._keep(key, outcome, reads)
                advance(len(keyed), batch.runs[0].label)

    def _keep(self, key: str, outcome: Outcome, reads: Reads) -> None:
        self._outcomes[key] = outcome
        try:
            remember(key, outcome, reads)
        except OSError as error:
            note(f"warning: a point is in the results but not in the cache: {error.strerror}")

    def _versions(self) -> dict[str, str]:
        """Finding every tool now spares a failure an hour in."""
        tools = {"litepair": version("litepair"), CXX.name: CXX.version()}
        runs = (self._run_of(point, 0) for point in self._points)
        for run in {_kind(run): run for run in runs}.values():
            tools |= run.subject.tools(run.flow)
        for target, values in self._plan.coefficients.items():
            tools[f"{target} coefficients"] = f"{values.part} {digest(values)[:8]}"
        return tools
