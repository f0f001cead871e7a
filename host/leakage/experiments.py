"""What `leakage` traces: an operation's jobs that work on a secret, with fresh operands."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial
from random import Random

from litepair.gateware.engine.spec import EngineSpec
from litepair.host.algebra.curve import Curve
from litepair.host.algebra.model import evaluate
from litepair.host.algebra.program import Program
from litepair.host.algorithms.protected.defences import Defences
from litepair.host.algorithms.protected.programs import program_with
from litepair.host.algorithms.workloads import Workload
from litepair.host.compiler.compile import Compilation, compile_in_detail
from litepair.host.compiler.image import Image
from litepair.host.errors import CompileError, InputError
from litepair.host.flow.microcode import compiled
from litepair.host.operations.catalogue import SHORTCUTS
from litepair.host.operations.entries import require_operands
from litepair.host.operations.recorder import Job, Point, Recorder
from litepair.host.operations.task import Task, measured_entry

# From the seeds of a trace's secrets and of all else, to its jobs. Their outputs may be left out.
Draw = Callable[[int, int], list[Job]]


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """An operation on one engine. Every trace has the same programs and entries."""

    spec: EngineSpec
    draw: Draw
    images: dict[str, Image]  # By program.
    compilations: dict[str, Compilation]  # An assembled program has none.
    defences: Defences


class _SecretJobs(Recorder):
    """Keeps only the jobs that take a secret, and spends no time on the others.

    Those answer as they first did. So a public result, such as a signature's r, is the same
    whatever the secret, and is not taken for a leak when a later job reads it.
    """

    def __init__(
        self,
        curve: Curve,
        lacking: Collection[str],
        defences: Defences,
        answers: dict[tuple[str, str], list[int]],
        secret_seed: int,
        seed: int,
    ) -> None:
        super().__init__(curve, seed, lacking, defences)
        self._secrets, self._answers = Random(secret_seed), answers

    def as_secret(self, scalar: int, below: int | None = None) -> int:
        return self._secrets.randrange(1, below or self.curve.order)

    def run(
        self, program: str, entry: str, inputs: Sequence[int], secret: int | None = None
    ) -> list[int]:
        if secret is not None:
            return super().run(program, entry, inputs, secret)
        if (program, entry) not in self._answers:
            whole = program_with(self.curve, program, self.defences)
            self._answers[program, entry] = evaluate(whole, entry, inputs)
        return self._answers[program, entry]

    def guard(self) -> None:
        """No guarded job takes a secret scalar."""

    def confirmed_products(self, multiplier: str, scalars: Sequence[int], point: Point) -> Point:
        self.jobs += self.multiplications(multiplier, scalars, point)
        return point


def of_command(
    work: Callable[[Recorder], object], curve: Curve, spec: EngineSpec, defences: Defences
) -> Experiment:
    """Return the experiment for the jobs that the firmware gives an engine for a command."""
    answers: dict[tuple[str, str], list[int]] = {}

    def draw(lacking: Collection[str], secret_seed: int, seed: int) -> list[Job]:
        recorder = _SecretJobs(curve, lacking, defences, answers, secret_seed, seed)
        work(recorder)
        return recorder.jobs

    def fits(name: str) -> bool:
        try:
            compiled(curve, program_with(curve, name, defences), spec)
        except CompileError:
            return False
        return True

    if not (taken := {job.program for job in draw((), 0, 0)}):
        raise InputError("its secret is a point, and no scalar; `leakage pair` traces a pairing")
    if draw((), 0, 1)[0].secret != draw((), 0, 2)[0].secret:
        raise InputError("its sample must draw the secret with `secret_scalar` or `as_secret`")
    as_built = partial(draw, [name for name in taken & SHORTCUTS if not fits(name)])
    programs = {x.program: program_with(curve, x.program, defences) for x in as_built(0, 0)}
    return _compiled(programs, as_built, spec, defences)


def of_entry(workload: Workload, curve: Curve, program: Program, spec: EngineSpec) -> Experiment:
    """Return that for one entry. All its operands are secret, unless it takes shares."""
    name, entry = workload.entry, program.entries[workload.entry]
    if entry.variable_time:
        raise InputError(f"{name} branches on its operands, so its time already shows them")
    operands = cache(workload.operands)

    def draw(secret_seed: int, seed: int) -> list[Job]:
        if entry.shares is None:
            words = (workload.operands if secret_seed == seed else operands)(curve, secret_seed)
            return [Job(workload.program, name, words, [], words[0] if words else 0)]
        secret = program.field.to_word(Random(secret_seed).randrange(program.field.size))
        shares = entry.shares(secret, Random(f"masks {seed}"))
        words = require_operands(program, name, shares, f"the shares of {program.name}")
        return [Job(workload.program, name, words, [], secret)]

    return _compiled({workload.program: program}, draw, spec, frozenset())


def of_task(task: Task, spec: EngineSpec) -> Experiment:
    """Return that for AES, SHA-512 or RSA, all of whose operands count as secret."""
    image = task.assemble(spec)

    def draw(secret_seed: int, seed: int) -> list[Job]:
        words = task.sample(spec, secret_seed).inputs
        return [Job(task.name, measured_entry(image), words, [], words[0])]

    return Experiment(
        spec=spec, draw=draw, images={task.name: image}, compilations={}, defences=frozenset()
    )


def _compiled(
    programs: dict[str, Program], draw: Draw, spec: EngineSpec, defences: Defences
) -> Experiment:
    compilations = {name: compile_in_detail(each, spec) for name, each in programs.items()}
    images = {name: each.image for name, each in compilations.items()}
    for job in draw(0, 0):
        if job.entry not in images[job.program].entries:
            raise CompileError(f"in full, {images[job.program].shortfall}")
    return Experiment(
        spec=spec, draw=draw, images=images, compilations=compilations, defences=defences
    )
