"""Chooses what passes before and after each balanced select, once registers are allocated.

A select that was given noise has for its fences values that lie in the registers anyway: unrelated
products where there are any, and else the noise. Other selects have zeros.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from math import inf

from litepair.gateware.engine.isa import Instruction
from litepair.host.compiler.balanced_select import Opening, openings_of
from litepair.host.compiler.fence_values import FenceValues
from litepair.host.compiler.graph import Compute, Constant, Node, Role
from litepair.host.compiler.scheduling.allocator import Allocation
from litepair.host.compiler.scheduling.frames import Block


@dataclass
class _Stay:
    """A value's time in its register."""

    value: Node
    written: float = -inf
    ready: float = -inf
    needed_until: float = -inf


class Fences:
    """Ask for the fences of a block's balanced selects in the order of their issue."""

    def __init__(self, block: Block, allocation: Allocation, issue_cycles: int) -> None:
        self._registers, self._slots = allocation.registers, allocation.schedule.slots
        self._issue_cycles = issue_cycles
        tasks = sorted(self._slots, key=lambda task: self._slots[task].cycle)
        self._openings = openings_of(tasks)
        self._stays = _stays(block, allocation) if self._openings else {}
        self._values = FenceValues(self._slots if self._openings else {}, block.exit.values())

    def opening(self, task: Compute, select: Instruction) -> Instruction:
        slot, kind = self._slots[task], self._openings[task]
        zero, value = self._registers[task.inputs[-2]], self._value(task, slot.cycle, opens=True)
        fence = replace(select, a=value, b=value)
        if kind is Opening.CLEARING:
            return replace(fence, c=zero)
        if kind is Opening.NEUTRAL and slot.route.neutral_code is not None:
            return replace(fence, code=slot.route.neutral_code, c=1)  # 2v - v, or v xor v.
        return fence

    def closing(self, task: Compute, select: Instruction) -> Instruction:
        slot = self._slots[task]
        zero, sink = (self._registers[each] for each in task.inputs[-2:])
        # The next block may begin with nothing running that would cover the flag's wire.
        if task is next(reversed(self._openings)):
            select = replace(select, c=zero)
        # Constants are not wiped, so only a zero may go to the sink.
        if (spare := self._spare(slot.ready - 1)) is None or not _has_noise(task):
            return replace(select, a=zero, b=zero, d=sink)
        value = self._value(task, slot.cycle + 2 * slot.route.spacing, opens=False)
        self._stays[spare].append(_Stay(Node(Role.BITS), slot.ready - 1))
        return replace(select, a=value, b=value, d=spare)

    def _value(self, task: Compute, cycle: int, *, opens: bool) -> int:
        """Return the register that a fence reads."""
        noise = task.inputs[-3]
        if not _has_noise(task):
            return self._registers[task.inputs[-2]]
        stays = (self._stay(each, cycle + self._issue_cycles - 1) for each in self._stays)
        values = [x.value for x in stays if x and x.ready <= cycle and x.value in self._values]
        value = self._values.take(values, task, cycle, opens=opens) if values else noise
        return self._registers[value]

    def _spare(self, cycle: int) -> int | None:
        """Return a register that may be overwritten in this cycle, if possible without a fence."""
        spares = {
            register: stay.value in self._values
            for register in self._stays
            if (stay := self._stay(register, cycle)) and stay.needed_until < cycle
        }
        return min(spares, key=spares.__getitem__, default=None)

    def _stay(self, register: int, cycle: int) -> _Stay | None:
        begun = (each for each in self._stays[register] if each.written <= cycle)
        return max(begun, key=lambda each: each.written, default=None)


def _has_noise(select: Compute) -> bool:
    return not isinstance(select.inputs[-3], Constant)


def _stays(block: Block, allocation: Allocation) -> dict[int, list[_Stay]]:
    """Return those of each register that the block uses, constants apart."""
    stays = {x: _Stay(x) for x in allocation.registers if not isinstance(x, Constant)}
    for task, slot in allocation.schedule.slots.items():
        if task in stays:
            stays[task].written, stays[task].ready = slot.write_cycle, slot.ready
        for stay in (stays[each] for each in task.inputs if each in stays):
            stay.needed_until = max(stay.needed_until, slot.last_read)
    by_register = defaultdict[int, list[_Stay]](list)
    for value, stay in sorted(stays.items(), key=lambda item: item[1].written):
        stay.needed_until = max(stay.needed_until, stay.ready)
        by_register[allocation.registers[value]].append(stay)
    for register in block.exit.keys() & by_register.keys():
        by_register[register][-1].needed_until = inf
    return by_register
