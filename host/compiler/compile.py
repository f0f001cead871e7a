"""The compiler's passes, in order."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace

from litepair.gateware.engine.datapath import BinaryDatapath, PrimeDatapath, TernaryDatapath
from litepair.gateware.engine.isa import Instruction, InstructionTable
from litepair.gateware.engine.operations import MODULUS, QUOTIENT
from litepair.gateware.engine.spec import CALL_DEPTH, MAX_PROGRAM_WORDS, EngineSpec
from litepair.gateware.engine.sum_operations import SUM
from litepair.host.algebra.finite_field import BinaryField, FiniteField, PrimeField, TernaryField
from litepair.host.algebra.program import Program
from litepair.host.compiler.assembler import Assembled, assemble_routine, cycles_from
from litepair.host.compiler.graph import Constant, Routine, branching_routines, run_counts
from litepair.host.compiler.image import EntryPoint, Image, Page
from litepair.host.compiler.inlining import inline_wrappers
from litepair.host.compiler.paging import ConstantPlan, TooLongError, all_resident, paged
from litepair.host.compiler.ranges import bound_ranges
from litepair.host.compiler.scheduling.allocator import Allocation
from litepair.host.compiler.scheduling.dependencies import TaskGraph
from litepair.host.compiler.scheduling.frames import Block, OutOfRegistersError, lay_out
from litepair.host.compiler.scheduling.search import WINDOWS, best_allocation
from litepair.host.compiler.scheduling.timetable import Machine
from litepair.host.compiler.tracing.binary_tracer import BinaryTracer
from litepair.host.compiler.tracing.prime_tracer import PrimeTracer
from litepair.host.compiler.tracing.ternary_tracer import TernaryTracer
from litepair.host.compiler.unrolling import unroll
from litepair.host.errors import CompileError

# On a deep engine, further schedules are tried: so many operations a program, and tries a block.
SEARCHED_OPERATIONS, MAX_TRIES = 120_000, 96
_FIRST_ENTRY_WEIGHT = 8  # It is the commonest.
# For a program with pages: the sixteenths of the registers that are resident, and the window's.
PAGING_SHARES = ((8, 4), (11, 1), (4, 2), (2, 1))

Placed = dict[Routine, list[tuple[Block, Allocation]]]


@dataclass(frozen=True, kw_only=True)
class _Traced:
    entries: list[Routine]
    digits: int = 0
    modulus: int = 0
    modulus_operands: tuple[Constant, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Compilation:
    """An image, with the schedules behind it."""

    image: Image
    pages: Mapping[str, Sequence[Routine]]  # The routines that each entry runs in turn.
    placed: Placed
    machine: Machine
    words: list[Assembled]  # By address.
    spans: dict[Routine, range]  # Of addresses.


def supports(spec: EngineSpec, field: FiniteField) -> bool:
    """Whether the engine can compute in the field, however small its memories are."""
    if isinstance(field, PrimeField):
        return (
            isinstance(datapath := spec.datapath, PrimeDatapath)
            and datapath.field == "prime"
            and field.bits <= datapath.bits
        )
    if isinstance(field, TernaryField):
        return isinstance(spec.datapath, TernaryDatapath) and astuple(field) == astuple(
            spec.datapath.trinomial
        )
    return spec.datapath == BinaryDatapath(polynomial=field.polynomial)


def compile_program(program: Program, spec: EngineSpec) -> Image:
    """Raises CompileError, which says what is lacking, if the engine cannot hold it."""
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
    machine = Machine(InstructionTable(spec), traced.digits, traced.modulus)
    if spec.is_deep:
        inline_wrappers(traced.entries)
        unroll(traced.entries, machine, _spare_words(traced, machine))
        with suppress(CompileError):
            return _fitted(program, traced, machine)
        traced = _trace(program, spec)
    return _fitted(program, traced, machine)


def _spare_words(traced: _Traced, machine: Machine) -> int:
    """Leave a share of the memory for the copies that only allocation will find."""
    spec = machine.table.spec
    with suppress(OutOfRegistersError):
        blocks = (x for each in lay_out(traced.entries, spec.registers).values() for x in each)
        words = sum(len(TaskGraph(block, machine).leader) + 1 for block in blocks)
        return spec.program_words * 15 // 16 - words
    return 0


def _fitted(program: Program, traced: _Traced, machine: Machine) -> Compilation:
    spec = machine.table.spec
    plain = all_resident(traced.entries, traced.modulus_operands)
    needed_words = []
    for plan in _plans(program, traced, plain, spec):
        with suppress(OutOfRegistersError):
            placed = _place(plan, machine, spec.registers, WINDOWS)
            placed = _improved(placed, plan, machine) if spec.is_deep else placed
            words, spans = _link(placed, plan, traced, machine)
            if len(words) <= spec.program_words:
                image = _image(program.name, spec, plan, words, spans)
                return Compilation(
                    image=image,
                    pages=plan.pages,
                    placed=placed,
                    machine=machine,
                    words=words,
                    spans=spans,
                )
            needed_words.append(len(words))
            if plan is plain:  # Pages would only add to them.
                break
    if needed_words:
        raise CompileError(
            f"{program.name} needs {min(needed_words)} program words,"
            f" and the engine has {spec.program_words}"
        )
    raise CompileError(
        f"{program.name} needs {_registers_needed(plain, machine)} registers,"
        f" and the engine has {spec.registers}"
    )


def _plans(
    program: Program, traced: _Traced, plain: ConstantPlan, spec: EngineSpec
) -> Iterator[ConstantPlan]:
    """Pages are for a program that is mostly tables, and has no smaller form to fall back on."""
    yield plain
    may_page = not program.fallbacks and all(x.may_be_paged for x in program.entries.values())
    if not may_page or 2 * len(plain.resident) <= spec.registers:
        return
    for resident, window in PAGING_SHARES:
        with suppress(OutOfRegistersError, TooLongError):
            yield paged(
                traced.entries,
                traced.modulus_operands,
                resident=spec.registers * resident // 16,
                window=spec.registers * window // 16,
                most_operations=MAX_PROGRAM_WORDS,
            )


def _image(
    name: str,
    spec: EngineSpec,
    plan: ConstantPlan,
    words: Sequence[Assembled],
    spans: Mapping[Routine, range],
) -> Image:
    code, entries = [word.instruction for word in words], {}
    for entry, routines in plan.pages.items():
        pages = tuple(
            Page(
                address=spans[routine].start,
                first_constant=plan.ceiling(spec.registers),
                constants=tuple(constant.value for constant in plan.loaded.get(routine, ())),
                cycles=cycles_from(code, spans[routine].start, {}),
            )
            for routine in routines
        )
        entries[entry] = EntryPoint(
            address=pages[0].address,
            code_end=spans[routines[-1]].stop,
            inputs=len(routines[0].parameters),
            outputs=len(routines[-1].results),
            cycles=sum(page.cycles for page in pages),
            variable_time=any(map(branching_routines, routines)),
            pages=pages if any(page.constants for page in pages) else (),
        )
    return Image(
        name=name,
        spec=spec,
        code=tuple(map(InstructionTable(spec).encode, code)),
        constants=tuple(constant.value for constant in plan.resident),
        entries=entries,
    )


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
    offering = InstructionTable(spec).offering
    tracer = PrimeTracer(
        datapath, field, divides=bool(offering(QUOTIENT)), sums_products=bool(offering(SUM))
    )
    entries = [tracer.trace_entry(*item) for item in program.entries.items()]
    setting = datapath.modulus_setting(field.modulus, tracer.digits)
    return _Traced(
        entries=bound_ranges(entries, tracer).entries,
        digits=tracer.digits,
        modulus=field.modulus,
        modulus_operands=(tracer.raw(field.modulus), tracer.raw(setting)),
    )


def _call_depth(routine: Routine) -> int:
    callees = {call.routine for call in routine.calls()}
    return max((1 + _call_depth(callee) for callee in callees), default=0)


def _place(plan: ConstantPlan, machine: Machine, registers: int, windows: Sequence[int]) -> Placed:
    placed = {}
    for routine, blocks in lay_out(plan.roots, plan.ceiling(registers)).items():
        homes = plan.homes(routine, registers)
        placed[routine] = [
            (x, best_allocation(TaskGraph(x, machine), machine, homes, windows=windows))
            for x in blocks
        ]
    return placed


def _improved(placed: Placed, plan: ConstantPlan, machine: Machine) -> Placed:
    """Share a fixed effort among the blocks, by the cycles that each takes in all its runs."""
    runs, registers = run_counts(plan.roots), machine.table.spec.registers
    for routine, count in run_counts(plan.roots[:1]).items():
        runs[routine] += count * (_FIRST_ENTRY_WEIGHT - 1) if count > 1 else 0
    total = sum(runs[x] * each.schedule.length for x in placed for _, each in placed[x])

    def searched(routine: Routine, block: Block, allocation: Allocation) -> Allocation:
        cycles, operations = runs[routine] * allocation.schedule.length, len(block.operations)
        tries = min(MAX_TRIES, SEARCHED_OPERATIONS * cycles // max(1, total * operations))
        if runs[routine] == 1 or not operations or not tries:
            return allocation
        graph, homes = TaskGraph(block, machine), plan.homes(routine, registers)
        return best_allocation(graph, machine, homes, further_tries=tries)

    return {x: [(block, searched(x, block, each)) for block, each in placed[x]] for x in placed}


def _registers_needed(plan: ConstantPlan, machine: Machine) -> int:
    """Return the next multiple of 8 with which the narrowest window fits."""
    registers = machine.table.spec.registers // 8 * 8
    while True:
        registers += 8
        with suppress(OutOfRegistersError):
            _place(plan, machine, registers, WINDOWS[-1:])
            return registers


def _link(
    placed: Placed, plan: ConstantPlan, traced: _Traced, machine: Machine
) -> tuple[list[Assembled], dict[Routine, range]]:
    prologue = []
    if traced.modulus_operands:
        homes = plan.homes(None, machine.table.spec.registers)
        a, b = (homes[node] for node in traced.modulus_operands)
        prologue = [
            Instruction(route.opcode.code, machine.table.issue_cycles - 1, a=a, b=b)
            for route in machine.routes(MODULUS)
        ]

    words: list[Assembled] = []
    addresses: dict[Routine, int] = {}
    spans, roots = {}, set(plan.roots)
    for routine in reversed(placed):
        addresses[routine] = len(words)
        if routine in roots:
            words += (Assembled(each, routine.source) for each in prologue)
        words += assemble_routine(routine, placed[routine], addresses, machine.table)
        spans[routine] = range(addresses[routine], len(words))
    return words, spans
