"""Turns allocated blocks into microcode words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from litepair.gateware.engine.isa import JUMP_WAIT, WAIT_BITS, Control, Instruction
from litepair.host.compiler.allocator import Allocation
from litepair.host.compiler.frames import Block
from litepair.host.compiler.graph import Routine

MAX_WAIT = (1 << WAIT_BITS) - 1
JUMP_CYCLES = 1 + JUMP_WAIT


def assemble_routine(
    blocks: Sequence[tuple[Block, Allocation]], addresses: Mapping[Routine, int]
) -> list[Instruction]:
    """Assemble one routine, whose callees already have their addresses."""
    code: list[Instruction] = []
    for block, allocation in blocks:
        code += _straight_line(allocation)
        if block.call is None:
            code.append(Instruction(Control.RETURN, JUMP_WAIT))
        else:
            target, repeats = addresses[block.call.routine], block.call.times - 1
            code.append(Instruction(Control.CALL, JUMP_WAIT, target=target, repeats=repeats))
    return code


def _straight_line(allocation: Allocation) -> Iterator[Instruction]:
    timeline = sorted(allocation.schedule.slots.items(), key=lambda item: item[1].cycle)
    cycles = [slot.cycle for _, slot in timeline]
    # The last results land while the jump that follows is being taken.
    cycles.append(allocation.schedule.length - JUMP_CYCLES)
    for (task, slot), following in zip(timeline, cycles[1:], strict=False):
        fields = {"c": task.shift, "d": allocation.registers[task]}
        for name, operand in zip(task.operation.reads, task.operands, strict=False):
            fields[name] = allocation.registers[operand]
        instruction = Instruction(slot.route.opcode.code, **fields)
        yield from _lasting(instruction, following - slot.cycle)


def _lasting(instruction: Instruction, cycles: int) -> Iterator[Instruction]:
    """Yield the instruction, and any no-ops that a wait too long for its field needs."""
    while cycles > 0:
        wait = min(cycles - 1, MAX_WAIT)
        yield replace(instruction, wait=wait)
        instruction, cycles = Instruction(Control.NOP), cycles - 1 - wait
