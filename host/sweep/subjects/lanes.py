"""Lays out the jobs of a run, each on a core of its own, with the answers that they must give."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from litepair.gateware.bus.layout import Status, Step
from litepair.gateware.engine.spec import EngineSpec
from litepair.host.algebra.curve import Curve
from litepair.host.algebra.model import evaluate
from litepair.host.algebra.program import Program
from litepair.host.algorithms.eta.programs import BEAT
from litepair.host.algorithms.formulas import find_formula
from litepair.host.algorithms.pairing.splitting import FINISH, JOIN, part_name, parts_of
from litepair.host.algorithms.workloads import WORKLOADS, Sample
from litepair.host.compiler.image import EntryPoint, Image, operand_words
from litepair.host.design import Engine
from litepair.host.errors import BuildError, CompileError
from litepair.host.flow.core.bench import Bench, JobResult
from litepair.host.flow.microcode import compiled, program_for_engine
from litepair.host.flow.transcripts import transcript_of
from litepair.host.protocols.recorder import Job
from litepair.host.protocols.samples import PROTOCOLS
from litepair.host.studies.yardsticks.modexp import Modexp
from litepair.host.studies.yardsticks.task import Task, measured_entry
from litepair.host.sweep.runs import Run
from litepair.host.sweep.subjects.bare_field import BareField

T = TypeVar("T")


@dataclass(frozen=True)
class Lane:
    bench: Bench
    point: EntryPoint
    outputs: list[int]  # What the built-in algorithm gives, on integers.

    def verifies(self, job: JobResult) -> bool:
        limit = self.point.cycles
        on_time = job.cycles <= limit if self.point.variable_time else job.cycles == limit
        return on_time and job.outputs == self.outputs


@dataclass(frozen=True, kw_only=True)
class Prepared:
    lanes: list[Lane]
    jobs: int = 1  # Of one operation. The lanes hold these for each set of operands in turn.
    at_once: int = 1  # So many of its first jobs run together. The rest follow one by one.
    engines: int = 1
    details: dict[str, int] = field(default_factory=dict)
    payload_bits: int | None = None

    @property
    def variable_time(self) -> bool:
        return any(lane.point.variable_time for lane in self.lanes)

    def by_operation(self, by_lane: Sequence[T]) -> list[Sequence[T]]:
        return [by_lane[at : at + self.jobs] for at in range(0, len(by_lane), self.jobs)]

    def verifies(self, jobs: Sequence[JobResult]) -> bool:
        """Judge each lane's last job. Raises if one did not run to its end."""
        if stopped := [job.status for job in jobs if job.status is not Status.DONE]:
            raise BuildError(f"the job ended with status {stopped[0].name}")
        return all(lane.verifies(job) for job, lane in zip(jobs, self.lanes, strict=True))


def prepare(run: Run) -> Prepared:
    curve, engine, seed = run.curve, run.engine, run.operand_seeds[0]
    assert engine
    assert not isinstance(curve, BareField)
    if isinstance(curve, Task):
        return _task(curve, engine.spec, seed)
    if run.operation in PROTOCOLS:
        return _protocol(run.operation, curve, engine, seed)
    workload = WORKLOADS[run.operation]
    formula = find_formula(run.operation, curve, **run.formula)
    program = (
        formula.program(curve)
        if formula.function
        else program_for_engine(curve, workload.program, engine)
    )
    image = compiled(curve, program, engine.spec)
    point, details = image.entries[workload.entry], {"fallback": image.form}

    if BEAT in image.entries:
        jobs = [_beat(program, workload.sample(curve, seed + 1), workload.sample(curve, seed))]
        details["latency"] = point.cycles
    elif JOIN in image.entries:
        jobs = _split(program, workload.sample(curve, seed))
    else:
        lanes = []
        for each in run.operand_seeds if point.variable_time else [seed]:
            sample = workload.sample(curve, each)
            job = Job(program.name, workload.entry, formula.recode(sample.inputs), sample.outputs)
            lanes.append(_lane(image, job, curve, each))
        return Prepared(lanes=lanes, engines=engine.engines, details=details)
    return Prepared(
        lanes=[_lane(image, job, curve, seed) for job in jobs],
        jobs=len(jobs),
        at_once=parts_of(image.entries),
        engines=engine.engines,
        details=details,
    )


def _beat(program: Program, entering: Sample, leaving: Sample) -> Job:
    """Return a beat of a full pipeline."""
    size = len(leaving.outputs)
    miller_value = evaluate(program, BEAT, [0] * size + leaving.inputs)[:size]
    inputs = miller_value + entering.inputs
    return Job(program.name, BEAT, inputs, evaluate(program, BEAT, inputs)[:size] + leaving.outputs)


def _split(program: Program, sample: Sample) -> list[Job]:
    """The last job must give what one engine would."""

    def modelled(entry: str, inputs: list[int]) -> Job:
        return Job(program.name, entry, inputs, evaluate(program, entry, inputs))

    parts = [modelled(part_name(at), sample.inputs) for at in range(parts_of(program.entries))]
    joins, product = [], parts[0].outputs
    for part in parts[1:]:
        joins.append(modelled(JOIN, product + part.outputs))
        product = joins[-1].outputs
    return [*parts, *joins, Job(program.name, FINISH, product, sample.outputs)]


def _protocol(operation: str, curve: Curve, engine: Engine, seed: int) -> Prepared:
    """Its jobs are simulated side by side, each on the operands that the model gave it."""
    jobs = transcript_of(operation, curve, seed).jobs
    programs = {
        name: program_for_engine(curve, name, engine) for name in {job.program for job in jobs}
    }
    images = {name: compiled(curve, program, engine.spec) for name, program in programs.items()}
    for job in jobs:
        if job.entry not in images[job.program].entries:
            raise CompileError(f"in full, {images[job.program].shortfall}")
    return Prepared(
        lanes=[_lane(images[job.program], job, curve, seed) for job in jobs],
        jobs=len(jobs),
        engines=engine.engines,
        details={"fallback": max(image.form for image in images.values())},
    )


def _task(task: Task, spec: EngineSpec, seed: int) -> Prepared:
    image, sample, noise = task.assemble(spec), task.sample(spec, seed), Random(seed)
    job = Job(image.name, measured_entry(image), sample.inputs, sample.outputs)
    leftovers = [noise.getrandbits(spec.datapath.width) for _ in range(spec.registers)]
    return Prepared(
        lanes=[_lane_after(leftovers, image, job)],
        details={"right_to_left": int(task.goes_right_to_left(spec))}
        if isinstance(task, Modexp)
        else {},
        payload_bits=task.payload_bits,
    )


def _lane(image: Image, job: Job, curve: Curve, seed: int) -> Lane:
    noise, field = Random(seed), curve.field
    leftovers = [field.to_word(noise.randrange(field.size)) for _ in range(image.spec.registers)]
    return _lane_after(leftovers, image, job)


def _lane_after(leftovers: Sequence[int], image: Image, job: Job) -> Lane:
    """Zeroed registers would toggle less than those of a core that has been working."""
    spec, bench, point = image.spec, Bench(image.spec), image.entries[job.entry]
    warm_up = Step.LOAD_REGISTERS, bench.place(operand_words(spec, leftovers)), 0, spec.registers
    bench.add_steps([warm_up, *bench.loading(image, job.entry, job.inputs)])
    bench.add_run(point)
    return Lane(bench, point, job.outputs)
