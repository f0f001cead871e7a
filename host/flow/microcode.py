"""Compiles a design's programs, through the cache."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from litepair.gateware.engine.datapath import PrimeDatapath
from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.ternary_operations import MILLER
from litepair.host.algebra.curve import Curve, PairingCurve
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algebra.program import Program
from litepair.host.algebra.supersingular import BinaryEtaCurve, TernaryEtaCurve
from litepair.host.algorithms.eta.programs import PIPELINE_STEP, binary_loop, pipeline_entry
from litepair.host.algorithms.pairing.programs import ate_loop
from litepair.host.algorithms.pairing.splitting import Costs
from litepair.host.algorithms.protected.programs import program_with
from litepair.host.algorithms.registry import program_of
from litepair.host.compiler.compile import compile_program, supports
from litepair.host.compiler.image import EntryPoint, Image
from litepair.host.design import Design, Engine
from litepair.host.engines import defences_of
from litepair.host.errors import CompileError
from litepair.host.flow.cache import surviving_deletion
from litepair.host.flow.derived import derived, derived_without_plugins
from litepair.host.flow.progress import step
from litepair.host.operations.catalogue import BUILT_IN_PROGRAMS
from litepair.host.operations.entries import has_only_built_in_code
from litepair.host.operations.task import Task

_ENTRIES = TypeAdapter(dict[str, EntryPoint])


@dataclass(frozen=True)
class Installed:
    """An image, and the place among the design's engines of the one that runs it."""

    engine: int  # The first, if the image is split among several.
    image: Image
    base: int = 0  # The word of the program memory at which the firmware loads it.


def program_for_engine(curve: Curve, program_name: str, engine: Engine) -> Program:
    """Return it with the engine's defences, or with entries for a Miller stage or a split loop."""
    program = program_with(curve, program_name, defences_of(engine))
    if program_name != "pairing":
        return program
    if isinstance(curve, TernaryEtaCurve) and InstructionTable(engine.spec).offering(MILLER):
        return replace(program, entries={**program.entries, PIPELINE_STEP: pipeline_entry(curve)})
    if engine.engines == 1 or not isinstance(curve, BinaryEtaCurve | PairingCurve):
        return program
    loop = ate_loop(curve) if isinstance(curve, PairingCurve) else binary_loop(curve)
    try:
        probe = compiled(curve, loop.probe(program), engine.spec)
        costs = loop.costs({name: entry.cycles for name, entry in probe.entries.items()})
    except CompileError:  # The program itself then says what it needs.
        costs = Costs(before=0, own=1, after=0)
    return loop.split(program, loop.partition(engine.engines, costs))


@surviving_deletion
def compiled(curve: Curve, program: Program, spec: EngineSpec) -> Image:
    """Like `compile_program`, through the cache."""

    def build(folder: Path) -> None:
        with step(f"Compiling {program.name}"):
            image = compile_program(program, spec)
        stored = {key: value for key, value in asdict(image).items() if key != "spec"}
        (folder / "image.json").write_text(json.dumps(stored))

    subject = curve, program.name, list(program.entries), spec
    name = program.name.removeprefix(f"{curve.name}_")
    if name in BUILT_IN_PROGRAMS and has_only_built_in_code(curve):
        folder = derived_without_plugins("microcode", (subject, _timings(spec, program)), build)
    else:
        folder = derived("microcode", subject, build)
    stored = json.loads((folder / "image.json").read_text())
    entries = _ENTRIES.validate_python(stored.pop("entries"))
    code, constants = tuple(stored.pop("code")), tuple(stored.pop("constants"))
    return Image(spec=spec, code=code, constants=constants, entries=entries, **stored)


def _timings(spec: EngineSpec, program: Program) -> list[object]:
    """Return all that the compiler learns from the units, some of which may be a plug-in's."""
    table, datapath = InstructionTable(spec), spec.datapath
    digits = modulus = 0
    if isinstance(datapath, PrimeDatapath) and isinstance(field := program.field, PrimeField):
        digits, modulus = datapath.digits_for(field.bits), field.modulus
    return [
        (each.unit, each.operation.name, each.operation.reads, table.timing(each, digits, modulus))
        for each in table.opcodes.values()
    ]


def install(design: Design, curve: Curve, program_name: str) -> Installed:
    """Compile a program for the first of the design's engines that can hold the most of it."""
    field = program_of(curve, program_name).field
    is_built_in = program_name in BUILT_IN_PROGRAMS
    owner = curve.name if is_built_in else f"{program_name} on {curve.name}"
    problem = CompileError(f"this design has no engine for the field of {owner}")
    candidates = []
    for index, engine in enumerate(design.slots):
        if supports(engine.spec, curve.field if is_built_in else field):
            try:
                image = compiled(
                    curve, program_for_engine(curve, program_name, engine), engine.spec
                )
                # The firmware itself keeps users' words from such an entry of their own programs.
                if is_built_in and any(entry.variable_time for entry in image.entries.values()):
                    raise CompileError(f"{image.name} branches on data, so it would leak secrets")
                candidates.append(Installed(index, image))
            except CompileError as error:
                problem = error
    if not candidates:
        raise problem
    return min(candidates, key=lambda each: each.image.form)


def install_task(design: Design, task: Task) -> Installed:
    """Assemble a task for the first engine that runs it. The design must have one."""
    index, spec = next(each for each in enumerate(design.specs) if task.runs_on(each[1]))
    return Installed(index, task.assemble(spec))
