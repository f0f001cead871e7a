"""The subjects that run jobs on a whole core, and how a batch of them runs on its netlist."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from litepair.gateware.engine.unit import Unit
from litepair.host.algebra.curve import Curve
from litepair.host.algebra.finite_field import FiniteField
from litepair.host.design import Trial
from litepair.host.flow.core.bench import Bench, JobResult
from litepair.host.flow.core.sources import core_sources, unit_sources
from litepair.host.netlist.activity import CYCLES_SLOT, totals
from litepair.host.netlist.interpreter import MAX_LANES, Windows, in_schedule, run_core
from litepair.host.netlist.targets import Flow, Mapped, map_design
from litepair.host.netlist.unit_bench import check_unit
from litepair.host.netlist.unit_check import users_units
from litepair.host.sweep.outcomes import Measured, NotRun, Outcome, guarded
from litepair.host.sweep.subject import Run
from litepair.host.sweep.subjects.lanes import Prepared
from litepair.host.sweep.subjects.on_design import DesignSubject


@dataclass(frozen=True, kw_only=True)
class CoreSubject(DesignSubject):
    """A subject that runs jobs on a whole core. The firmware can run it too, as `bench`."""

    is_in_soc = True

    @property
    def netlist(self) -> object:
        return self.engine.spec

    @abstractmethod
    def prepare(self, seeds: range) -> Prepared:
        """Compile it, and lay out its jobs with the answers that they must give."""

    @classmethod
    def measure(cls, runs: Sequence[Run[Any]]) -> list[Outcome]:
        prepared = [guarded(run.subject.prepare, run.operand_seeds) for run in runs]
        ready = [each for each in prepared if isinstance(each, Prepared)]
        results = guarded(_on_the_core, runs[0], ready) if ready else []
        outcomes = iter([results] * len(ready) if isinstance(results, NotRun) else results)
        return [each if isinstance(each, NotRun) else next(outcomes) for each in prepared]

    @property
    def board_obstacle(self) -> str:
        return ""

    @property
    def vivado_obstacle(self) -> str:
        return (
            "Vivado's project holds one engine; set engines = 1" if self.engine.engines > 1 else ""
        )

    @property
    @abstractmethod
    def commands(self) -> list[str]:
        """What a board's profile must list for it."""

    @property
    def curves(self) -> list[Curve]:
        """The curves that a board's firmware must know for it."""
        return []

    @property
    def payload_bits(self) -> int | None:
        """What one operation works through, if it has a size of its own."""
        return None

    def trial(self, seeds: range) -> Trial | None:
        """Return what a board's firmware must hold for it, beside its own programs."""
        return None


def checked_unit(unit: Unit, field: FiniteField, flow: Flow) -> Mapped:
    """Synthesise a unit alone. Raises BuildError unless it then works in the field."""
    mapped = map_design(unit_sources(unit), flow, f"unit {unit.kind}")
    check_unit(unit, mapped.lowered.circuit, field)
    return mapped


def _on_the_core(run: Run[CoreSubject], programs: Sequence[Prepared]) -> list[Outcome]:
    spec = run.subject.engine.spec
    for unit in users_units(spec):
        checked_unit(unit, run.subject.finite_field, Flow(target=run.flow.target))
    mapped = map_design(core_sources(spec), run.flow, run.label)
    results = _run_lanes(mapped, [lane.bench for program in programs for lane in program.lanes])
    return [
        guarded(_summarise, mapped, each, [next(results) for _ in each.lanes]) for each in programs
    ]


def _run_lanes(
    mapped: Mapped, benches: Sequence[Bench]
) -> Iterator[tuple[list[JobResult], Windows]]:
    for first in range(0, len(benches), MAX_LANES):
        yield from run_core(mapped.lowered.circuit, benches[first : first + MAX_LANES])


def _summarise(
    mapped: Mapped, program: Prepared, results: Sequence[tuple[list[JobResult], Windows]]
) -> Measured:
    operations = program.by_operation([windows for _, windows in results])
    return measured_on(
        mapped,
        [in_schedule(jobs, program.at_once, program.engines) for jobs in operations],
        engines=program.engines,
        verified=program.verifies([jobs[-1] for jobs, _ in results]),
        variable_time=program.variable_time,
        details=program.details,
        payload_bits=program.payload_bits,
    )


def measured_on(
    mapped: Mapped,
    windows: Sequence[Windows],
    *,
    operations: int = 1,
    engines: int = 1,
    verified: bool,
    variable_time: bool = False,
    details: Mapping[str, int | str],
    payload_bits: int | None = None,
) -> Measured:
    """Weigh each set of operands' counts, which are of so many `operations` and `engines`."""
    weigh = partial(mapped.lowered.weights.apply, copies=engines)
    zero_delay = [each.busy.zero_delay / operations for each in windows]
    return Measured(
        cycles=[float(counts[CYCLES_SLOT] / engines) for counts in zero_delay],
        verified=verified,
        variable_time=variable_time,
        details=dict(details),
        payload_bits=payload_bits,
        area=mapped.lowered.area.times(engines),
        leakage_mw=mapped.lowered.leakage_mw * engines,
        fmax_mhz=mapped.fmax_mhz,
        fmax_source=mapped.fmax_source,
        zero_delay=weigh(np.mean(zero_delay, axis=0)),
        unit_delay=weigh(np.mean([x.busy.unit_delay for x in windows], axis=0) / operations),
        idle=weigh(windows[0].idle.zero_delay),
        totals=[totals(weigh(counts)) for counts in zero_delay],
    )
