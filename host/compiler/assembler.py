"""Turns allocated blocks into microcode words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from litepair.gateware.engine.isa import JUMP_WAIT, TEST_WAIT, WAIT_BITS, Control, Instruction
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
        length, call = allocation.schedule.length, block.call
        if call and call.conditional:
            code += _tested(allocation, flag_register=len(call.arguments))
        else:
            # The last results land while the jump that follows is being taken.
            code += _straight_line(allocation, until=length - JUMP_CYCLES)
        if call is None:
            code.append(Instruction(Control.RETURN, JUMP_WAIT))
            continue
        jump, target = (
            Control.CALL_IF if call.conditional else Control.CALL,
            addresses[call.routine],
        )
        code.append(Instruction(jump, JUMP_WAIT, target=target, repeats=call.times - 1))
    return code


def _tested(allocation: Allocation, *, flag_register: int) -> Iterator[Instruction]:
    """Yield a block and the test that ends it, as early as its flag and its last issue allow."""
    waits = [allocation.schedule.length - JUMP_CYCLES - (1 + TEST_WAIT)]
    for task, slot in allocation.schedule.slots.items():
        is_flag = allocation.registers[task] == flag_register
        waits.append(slot.ready if is_flag else slot.last_read + 1)
    yield from _straight_line(allocation, until=max(waits))
    yield Instruction(Control.TEST, TEST_WAIT, c=flag_register)


def _straight_line(allocation: Allocation, *, until: int) -> Iterator[Instruction]:
    timeline = sorted(allocation.schedule.slots.items(), key=lambda item: item[1].cycle)
    cycles = [*(slot.cycle for _, slot in timeline), until]
    for (task, slot), following in zip(timeline, cycles[1:], strict=False):
        fields = {"c": task.shift, "d": allocation.registers[task]}
        for name, operand in zip(task.operation.reads, task.operands, strict=False):
            fields[name] = allocation.registers[operand]
        instruction = Instruction(slot.route.opcode.code, **fields)
        yield from lasting(instruction, following - slot.cycle)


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
