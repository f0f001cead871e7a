"""The compiler's passes, in order."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace

from litepair.gateware.engine.datapath import BinaryDatapath, PrimeDatapath, TernaryDatapath
from litepair.gateware.engine.isa import Instruction, InstructionTable
from litepair.gateware.engine.operations import MODULUS, QUOTIENT
from litepair.gateware.engine.spec import CALL_DEPTH, EngineSpec
from litepair.host.algebra.finite_field import BinaryField, FiniteField, PrimeField, TernaryField
from litepair.host.algebra.program import Program
from litepair.host.compiler.allocator import Allocation, allocate
from litepair.host.compiler.assembler import assemble_routine, cycles_from
from litepair.host.compiler.binary_tracer import BinaryTracer
from litepair.host.compiler.dependencies import TaskGraph
from litepair.host.compiler.frames import Block, OutOfRegistersError, lay_out
from litepair.host.compiler.graph import Constant, Node, Routine, branching_routines, callers_first
from litepair.host.compiler.image import EntryPoint, Image
from litepair.host.compiler.prime_tracer import PrimeTracer
from litepair.host.compiler.ranges import bound_ranges
from litepair.host.compiler.scheduler import schedule
from litepair.host.compiler.ternary_tracer import TernaryTracer
from litepair.host.compiler.timetable import Machine
from litepair.host.errors import CompileError

# Look-ahead, in operations. Wide windows find more overlap, narrow ones need fewer registers.
WINDOWS = (1024, 256, 128, 96, 64, 48, 32, 16, 8, 1)

Placed = dict[Routine, list[tuple[Block, Allocation]]]


@dataclass(frozen=True, kw_only=True)
class _Traced:
    entries: list[Routine]
    digits: int = 0
    modulus_operands: tuple[Constant, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Compilation:
    """An image, with the schedules behind it."""

    image: Image
    entries: list[Routine]
    placed: Placed
    machine: Machine


def supports(spec: EngineSpec, field: FiniteField) -> bool:
    if isinstance(field, PrimeField):
        return type(spec.datapath) is PrimeDatapath and field.bits <= spec.datapath.bits
    if isinstance(field, TernaryField):
        return isinstance(spec.datapath, TernaryDatapath) and astuple(field) == astuple(
            spec.datapath.trinomial
        )
    return spec.datapath == BinaryDatapath(polynomial=field.polynomial)


def compile_program(program: Program, spec: EngineSpec) -> Image:
    return compile_in_detail(program, spec).image


def compile_in_detail(program: Program, spec: EngineSpec) -> Compilation:
    """Compile the best of a program's forms that fits. Failing that, say what the least needs."""
    if not supports(spec, program.field):
        raise CompileError(f"{program.name} needs an engine for another field")
    problems: list[CompileError] = []
    for form, entries in enumerate((program.entries, *program.fallbacks)):
        try:
            compilation = _compile(replace(program, entries=entries), spec)
        except CompileError as problem:
            problems.append(problem)
            continue
        image = replace(compilation.image, form=form, shortfall=str(problems[0]) if form else "")
        return replace(compilation, image=image)
    raise problems[-1]


def _compile(program: Program, spec: EngineSpec) -> Compilation:
    traced = _trace(program, spec)
    if max(map(_call_depth, traced.entries)) > CALL_DEPTH:
        raise CompileError(f"{program.name} nests calls deeper than {CALL_DEPTH}")
    machine = Machine(InstructionTable(spec), traced.digits)
    constants = _constants_of(traced)
    try:
        placed = _place(traced.entries, machine, constants, spec.registers, WINDOWS)
    except OutOfRegistersError:
        needed = _registers_needed(traced.entries, machine, constants)
        raise CompileError(
            f"{program.name} needs {needed} registers, and the engine has {spec.registers}"
        ) from None

    code, addresses = _link(placed, traced, machine, _at_top(constants, spec.registers))
    if len(code) > spec.program_words:
        raise CompileError(
            f"{program.name} needs {len(code)} program words,"
            f" and the engine has {spec.program_words}"
        )
    image = Image(
        name=program.name,
        spec=spec,
        code=tuple(map(machine.table.encode, code)),
        constants=tuple(constant.value for constant in constants),
        entries={
            routine.name: EntryPoint(
                address=addresses[routine],
                code_end=min(
                    (a for a in addresses.values() if a > addresses[routine]), default=len(code)
                ),
                inputs=len(routine.parameters),
                outputs=len(routine.results),
                cycles=cycles_from(code, addresses[routine], {}),
                variable_time=bool(branching_routines(routine)),
            )
            for routine in traced.entries
        },
    )
    return Compilation(image=image, entries=traced.entries, placed=placed, machine=machine)


def _trace(program: Program, spec: EngineSpec) -> _Traced:
    field, datapath = program.field, spec.datapath
    if not isinstance(field, PrimeField):
        table = InstructionTable(spec)
        plain = (
            BinaryTracer(table, field)
            if isinstance(field, BinaryField)
            else TernaryTracer(table, field)
        )
        return _Traced(entries=[plain.trace_entry(*item) for item in program.entries.items()])
    assert isinstance(datapath, PrimeDatapath)
    tracer = PrimeTracer(datapath, field, divides=bool(InstructionTable(spec).offering(QUOTIENT)))
    entries = [tracer.trace_entry(*item) for item in program.entries.items()]
    setting = datapath.modulus_setting(field.modulus, tracer.digits)
    return _Traced(
        entries=bound_ranges(entries, tracer).entries,
        digits=tracer.digits,
        modulus_operands=(tracer.raw(field.modulus), tracer.raw(setting)),
    )


def _call_depth(routine: Routine) -> int:
    callees = {call.routine for call in routine.calls()}
    return max((1 + _call_depth(callee) for callee in callees), default=0)


def _constants_of(traced: _Traced) -> list[Constant]:
    used: list[Node] = [*traced.modulus_operands]
    for routine in callers_first(traced.entries):
        used += routine.results
        used += (operand for statement in routine.body for operand in statement.operands)
    return [node for node in dict.fromkeys(used) if isinstance(node, Constant)]


def _at_top(constants: Sequence[Constant], registers: int) -> dict[Node, int]:
    return {node: at for at, node in enumerate(constants, start=registers - len(constants))}


def _place(
    entries: Sequence[Routine],
    machine: Machine,
    constants: Sequence[Constant],
    registers: int,
    windows: Sequence[int],
) -> Placed:
    homes = _at_top(constants, registers)
    return {
        routine: [(block, _best_allocation(block, machine, homes, windows)) for block in blocks]
        for routine, blocks in lay_out(entries, registers - len(constants)).items()
    }


def _best_allocation(
    block: Block, machine: Machine, constants: Mapping[Node, int], windows: Sequence[int]
) -> Allocation:
    graph = TaskGraph(block, machine)
    best: Allocation | None = None
    for window in dict.fromkeys(min(window, len(graph.tasks)) for window in windows):
        candidate = schedule(graph, machine, window=window)
        if best is not None and candidate.length > 1.1 * best.schedule.length:
            break
        with suppress(OutOfRegistersError):
            allocation = allocate(graph, candidate, constants)
            if best is None or allocation.schedule.length < best.schedule.length:
                best = allocation
    if best is None:
        raise OutOfRegistersError
    return best


def _registers_needed(
    entries: Sequence[Routine], machine: Machine, constants: Sequence[Constant]
) -> int:
    """Return the next multiple of 8 with which the narrowest window fits."""
    registers = machine.table.spec.registers // 8 * 8
    while True:
        registers += 8
        with suppress(OutOfRegistersError):
            _place(entries, machine, constants, registers, WINDOWS[-1:])
            return registers


def _link(
    placed: Placed, traced: _Traced, machine: Machine, constants: Mapping[Node, int]
) -> tuple[list[Instruction], dict[Routine, int]]:
    prologue = []
    if traced.modulus_operands:
        a, b = (constants[node] for node in traced.modulus_operands)
        prologue = [
            Instruction(route.opcode.code, machine.table.issue_cycles - 1, a=a, b=b)
            for route in machine.routes(MODULUS)
        ]

    code: list[Instruction] = []
    addresses: dict[Routine, int] = {}
    for routine in reversed(placed):
        addresses[routine] = len(code)
        code += prologue if routine in traced.entries else []
        code += assemble_routine(placed[routine], addresses)
    return code, addresses
