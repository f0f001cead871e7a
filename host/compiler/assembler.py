"""Turns allocated blocks into microcode words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from litepair.gateware.engine.isa import (
    TEST_WAIT,
    WAIT_BITS,
    Control,
    Instruction,
    InstructionTable,
)
from litepair.gateware.engine.operations import SHIFT_BITS
from litepair.host.compiler.fences import Fences
from litepair.host.compiler.graph import Role, Routine
from litepair.host.compiler.scheduling.allocator import Allocation
from litepair.host.compiler.scheduling.frames import Block
from litepair.host.compiler.source_lines import SourceLine

MAX_WAIT = (1 << WAIT_BITS) - 1
_TEST_CYCLES = 1 + TEST_WAIT


class Assembled(NamedTuple):
    """An instruction, with what a listing or a trace says about it."""

    instruction: Instruction
    source: SourceLine | None
    role: Role | None = None  # Of its result.


def assemble_routine(
    routine: Routine,
    blocks: Sequence[tuple[Block, Allocation]],
    addresses: Mapping[Routine, int],
    table: InstructionTable,
) -> Iterator[Assembled]:
    """Assemble one routine, whose callees already have their addresses."""
    for block, allocation in blocks:
        jump_cycle, call = cycle_of_jump(block, allocation, table), block.call
        # The copies that end a block belong to its call, or to the routine's definition.
        source = (call and call.source) or routine.source
        fences = Fences(block, allocation, table.issue_cycles)
        if call and call.conditional:
            yield from _straight_line(allocation, fences, source, until=jump_cycle - _TEST_CYCLES)
            yield Assembled(Instruction(Control.TEST, TEST_WAIT, c=len(call.arguments)), source)
        else:
            yield from _straight_line(allocation, fences, source, until=jump_cycle)
        if call is None:
            jump = Instruction(Control.RETURN, table.jump_wait)
        else:
            code, target = (
                Control.CALL_IF if call.conditional else Control.CALL,
                addresses[call.routine],
            )
            jump = Instruction(code, table.jump_wait, target=target, repeats=call.times - 1)
        yield Assembled(jump, source)


def cycle_of_jump(block: Block, allocation: Allocation, table: InstructionTable) -> int:
    """Return the cycle in which a block's closing jump issues."""
    # The last results land while the jump is being taken.
    cycles = [0, allocation.schedule.length - table.jump_cycles]
    if block.call and block.call.conditional:
        # A test comes before the jump, as early as its flag and the last issue allow.
        cycles.append(_TEST_CYCLES)
        for task, slot in allocation.schedule.slots.items():
            is_flag = allocation.registers.get(task) == len(block.call.arguments)
            cycles.append((slot.ready if is_flag else slot.last_read + 1) + _TEST_CYCLES)
    return max(cycles)


def _straight_line(
    allocation: Allocation, fences: Fences, source: SourceLine | None, *, until: int
) -> Iterator[Assembled]:
    timeline = sorted(allocation.schedule.slots.items(), key=lambda item: item[1].cycle)
    cycles = [*(slot.cycle for _, slot in timeline), until]
    for (task, slot), following in zip(timeline, cycles[1:], strict=False):
        fields = {"c": task.mode << SHIFT_BITS | task.shift, "d": allocation.registers.get(task, 0)}
        for name, operand in zip(task.operation.reads.rstrip("s"), task.inputs, strict=False):
            fields[name] = allocation.registers[operand]
        instruction, left = Instruction(slot.route.opcode.code, **fields), following - slot.cycle
        words = list[Instruction]()
        if spacing := slot.route.spacing:
            opening, left = fences.opening(task, instruction), left - 2 * spacing
            words = [replace(each, wait=spacing - 1) for each in (opening, instruction)]
            if left:  # Otherwise the next select's opening fence closes this one.
                instruction = fences.closing(task, instruction)
        for each in (*words, *lasting(instruction, left)):
            yield Assembled(each, task.source or source, task.role)


def lasting(instruction: Instruction, cycles: int) -> Iterator[Instruction]:
    """Yield the instruction, and any no-ops that a wait too long for its field needs."""
    while cycles > 0:
        wait = min(cycles - 1, MAX_WAIT)
        yield replace(instruction, wait=wait)
        instruction, cycles = Instruction(Control.NOP), cycles - 1 - wait


def cycles_from(code: Sequence[Instruction], address: int, known: dict[int, int]) -> int:
    """Return the cycles of the routine at `address`, if every call is taken."""
    if address not in known:
        total = 0
        for instruction in code[address:]:
            total += 1 + instruction.wait
            if instruction.code in (Control.CALL, Control.CALL_IF):
                total += (1 + instruction.repeats) * cycles_from(code, instruction.target, known)
            elif instruction.code == Control.RETURN:
                break
        known[address] = total
    return known[address]
