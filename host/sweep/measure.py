"""Carries out a batch of runs that share a netlist."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeVar

import numpy as np

from litepair.gateware.bus.layout import Status, Step
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.unit import Unit
from litepair.host.algebra.curve import Curve
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.formulas import find_formula
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.compiler.image import EntryPoint, Image, operand_words
from litepair.host.errors import BuildError, CompileError, LitePairError
from litepair.host.flow.baseline import run_in_software
from litepair.host.flow.core_bench import Bench, JobResult
from litepair.host.flow.core_sources import core_sources, unit_sources
from litepair.host.flow.microcode import compiled, microcode
from litepair.host.flow.transcripts import transcript_of
from litepair.host.plugins import describe_failure
from litepair.host.power.activity import CYCLES_SLOT, totals
from litepair.host.power.interpreter import MAX_LANES, Windows, one_after_another, run_core
from litepair.host.power.targets import Flow, Mapped, map_design
from litepair.host.power.unit_bench import (
    COUNTED_PRODUCTS,
    InterpretedUnit,
    check_unit,
    run_products,
)
from litepair.host.protocols.recorder import Job
from litepair.host.protocols.samples import PROTOCOLS
from litepair.host.sweep.bare_field import BareField
from litepair.host.sweep.points import FIELDMUL
from litepair.host.sweep.runs import Measured, NotRun, Outcome, Run

T = TypeVar("T")


@dataclass(frozen=True)
class _Lane:
    """One job, on a core of its own."""

    bench: Bench
    point: EntryPoint
    outputs: list[int]  # What the built-in algorithm gives, on integers.

    def verifies(self, job: JobResult) -> bool:
        limit = self.point.cycles
        on_time = job.cycles <= limit if self.point.variable_time else job.cycles == limit
        return on_time and job.outputs == self.outputs


@dataclass(frozen=True)
class Prepared:
    lanes: list[_Lane]
    form: int
    jobs: int = 1  # Of one operation. The lanes hold these for each set of operands in turn.

    @property
    def variable_time(self) -> bool:
        return any(lane.point.variable_time for lane in self.lanes)

    @property
    def details(self) -> dict[str, int]:
        return {"fallback": self.form}

    def by_operation(self, by_lane: Sequence[T]) -> list[Sequence[T]]:
        return [by_lane[at : at + self.jobs] for at in range(0, len(by_lane), self.jobs)]

    def verifies(self, jobs: Sequence[JobResult]) -> bool:
        """Judge each lane's last job. Raises if one did not run to its end."""
        if stopped := [job.status for job in jobs if job.status is not Status.DONE]:
            raise BuildError(f"the job ended with status {stopped[0].name}")
        return all(lane.verifies(job) for job, lane in zip(jobs, self.lanes, strict=True))


def measure(runs: Sequence[Run]) -> list[Outcome]:
    """Return an outcome for each run, whatever goes wrong with it or with the others."""
    if runs[0].engine is None:
        return [guarded(_in_software, run) for run in runs]
    engine, spec = runs[0].engine, runs[0].engine.spec
    if runs[0].operation == FIELDMUL:
        return [guarded(_bare_products, x, engine.multiplier_for(x.curve.field)) for x in runs]

    prepared = [guarded(prepare, run, spec) for run in runs]
    ready = [each for each in prepared if isinstance(each, Prepared)]
    results = guarded(_on_the_core, runs[0], spec, ready) if ready else []
    outcomes = iter([results] * len(ready) if isinstance(results, NotRun) else results)
    return [each if isinstance(each, NotRun) else next(outcomes) for each in prepared]


def guarded(function: Callable[..., T], *arguments: object) -> T | NotRun:
    try:
        return function(*arguments)
    except LitePairError as error:
        return NotRun(reason=str(error), failed=not isinstance(error, CompileError))
    except Exception as error:  # A plug-in can raise anything.
        return NotRun(reason=describe_failure(error), failed=True)


def prepare(run: Run, spec: EngineSpec) -> Prepared:
    assert not isinstance(run.curve, BareField)
    if run.operation in PROTOCOLS:
        return _prepare_protocol(run.operation, run.curve, spec, run.operand_seeds[0])
    workload = WORKLOADS[run.operation]
    formula = find_formula(run.operation, run.curve, **run.formula)
    image = compiled(run.curve, formula.program(run.curve), spec)
    point, lanes = image.entries[workload.entry], []
    for seed in run.operand_seeds if point.variable_time else run.operand_seeds[:1]:
        sample = workload.sample(run.curve, seed)
        job = Job(workload.program, workload.entry, formula.recode(sample.inputs), sample.outputs)
        lanes.append(_lane(image, job, run.curve, seed))
    return Prepared(lanes, image.form)


def _prepare_protocol(operation: str, curve: Curve, spec: EngineSpec, seed: int) -> Prepared:
    """Its jobs run side by side, each on the operands that the model gave it."""
    jobs = transcript_of(operation, curve, seed).jobs
    images = {name: microcode(curve, name, spec) for name in {job.program for job in jobs}}
    for job in jobs:
        if job.entry not in images[job.program].entries:
            raise CompileError(f"in full, {images[job.program].shortfall}")
    lanes = [_lane(images[job.program], job, curve, seed) for job in jobs]
    return Prepared(lanes, max(image.form for image in images.values()), len(jobs))


def _lane(image: Image, job: Job, curve: Curve, seed: int) -> _Lane:
    spec, noise = image.spec, Random(seed)
    bench, point = Bench(spec), image.entries[job.entry]
    # Zeroed registers would toggle less than those of a core that has been working.
    leftovers = [noise.randrange(curve.field.size) for _ in range(spec.registers)]
    warm_up = Step.LOAD_REGISTERS, bench.place(operand_words(spec, leftovers)), 0, spec.registers
    bench.add_steps([warm_up, *bench.loading(image, job.entry, job.inputs)])
    bench.add_run(point)
    return _Lane(bench, point, job.outputs)


def _checked_unit(unit: Unit, run: Run, flow: Flow) -> Mapped:
    mapped = map_design(unit_sources(unit), flow, f"unit {unit.kind}")
    check_unit(unit, mapped.lowered.circuit, run.curve.field)
    return mapped


def _on_the_core(run: Run, spec: EngineSpec, programs: Sequence[Prepared]) -> list[Outcome]:
    for unit in dict.fromkeys(spec.units):
        if not type(unit).__module__.startswith("litepair."):
            _checked_unit(unit, run, Flow(target=run.flow.target))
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
    return _measured(
        mapped,
        list(map(one_after_another, program.by_operation([windows for _, windows in results]))),
        verified=program.verifies([jobs[-1] for jobs, _ in results]),
        variable_time=program.variable_time,
        details=program.details,
    )


def _bare_products(run: Run, unit: Unit) -> Measured:
    mapped = _checked_unit(unit, run, run.flow)
    netlist = InterpretedUnit(mapped.lowered.circuit)
    products = run_products(unit, netlist, run.curve.field, run.operand_seeds[0])
    return _measured(
        mapped,
        [products.counted],
        operations=COUNTED_PRODUCTS,
        verified=True,  # A wrong product raises.
        details={"latency": products.latency},
    )


def _measured(
    mapped: Mapped,
    windows: Sequence[Windows],
    *,
    operations: int = 1,
    verified: bool,
    variable_time: bool = False,
    details: dict[str, int],
) -> Measured:
    weigh = mapped.lowered.weights.apply
    zero_delay = [each.busy.zero_delay / operations for each in windows]
    return Measured(
        cycles=[float(counts[CYCLES_SLOT]) for counts in zero_delay],
        verified=verified,
        variable_time=variable_time,
        details=details,
        area=mapped.lowered.area,
        leakage_mw=mapped.lowered.leakage_mw,
        fmax_mhz=mapped.fmax_mhz,
        zero_delay=weigh(np.mean(zero_delay, axis=0)),
        unit_delay=weigh(np.mean([x.busy.unit_delay for x in windows], axis=0) / operations),
        idle=weigh(windows[0].idle.zero_delay),
        totals=[totals(weigh(counts)) for counts in zero_delay],
    )


def _in_software(run: Run) -> Measured:
    assert not isinstance(run.curve, BareField)
    workload = WORKLOADS[run.operation]
    program = programs_for(run.curve)[workload.program]
    sample = workload.sample(run.curve, run.operand_seeds[0])
    with TemporaryDirectory() as folder:
        cycles, outputs = run_in_software(
            program, workload.entry, sample.inputs, outputs=len(sample.outputs), folder=Path(folder)
        )
    return Measured(cycles=[cycles], verified=outputs == sample.outputs)
