"""Gives each value of a scheduled block a register."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from litepair.gateware.engine.operations import SHIFT
from litepair.host.compiler.balanced_select import BALANCED_SELECT
from litepair.host.compiler.graph import Compute, Node
from litepair.host.compiler.scheduling.dependencies import TaskGraph, copy_of
from litepair.host.compiler.scheduling.frames import OutOfRegistersError
from litepair.host.compiler.scheduling.scheduler import Schedule


@dataclass(frozen=True)
class Allocation:
    """A block's schedule, with any copies that allocation added, and the register of each value."""

    schedule: Schedule
    registers: dict[Node, int]


def allocate(graph: TaskGraph, schedule: Schedule, constants: Mapping[Node, int]) -> Allocation:
    """Give each value a register, or raise OutOfRegistersError. This may add copies to `schedule`.

    A register is taken from the cycle of its write to that of its last read, both included.
    """
    targets = _bind_exits(graph, schedule)
    # Dead values serve as fences, and last the longer the more registers take turns.
    if any(task.operation is BALANCED_SELECT for task in schedule.slots):
        with suppress(OutOfRegistersError):
            return _assign(graph, schedule, constants, targets, in_turn=True)
    return _assign(graph, schedule, constants, targets, in_turn=False)


def _assign(
    graph: TaskGraph,
    schedule: Schedule,
    constants: Mapping[Node, int],
    targets: Mapping[Compute, int],
    *,
    in_turn: bool,
) -> Allocation:
    """Take the lowest free register each time, or else the one that was taken longest ago."""
    slots = schedule.slots
    last_read: dict[Node, int] = {}
    for task, slot in slots.items():
        for operand in task.inputs:
            last_read[operand] = max(last_read.get(operand, 0), slot.last_read)

    registers = {**graph.sources, **constants}
    busy_until = {r: -1 for r in range(graph.block.ceiling) if r not in graph.pinned}
    for value, register in graph.sources.items():
        if register in busy_until and value not in constants:
            busy_until[register] = last_read.get(value, -1)
    reserved_from = {register: slots[task].write_cycle for task, register in targets.items()}

    writers = (task for task in slots if task.operation.writes)
    for task in sorted(writers, key=lambda task: slots[task].write_cycle):
        if task in targets:
            registers[task] = targets[task]
            continue
        start = slots[task].write_cycle
        end = last_read.get(task, start)
        for register, busy in busy_until.items():
            if busy < start and end < reserved_from.get(register, inf):
                registers[task], busy_until[register] = register, end
                break
        else:
            raise OutOfRegistersError
        if in_turn:
            busy_until[register] = busy_until.pop(register)
    return Allocation(schedule, registers)


def _bind_exits(graph: TaskGraph, schedule: Schedule) -> dict[Compute, int]:
    """Write results straight to their exit registers; where one is still in use, copy later."""
    targets = {}
    for task, register in graph.targets.items():
        slot = schedule.slots[task]
        readers = graph.displaced_readers(register)
        in_use_until = max((schedule.slots[reader].last_read for reader in readers), default=-1)
        if slot.write_cycle <= in_use_until:
            task = copy_of(task)
            cycle = max(slot.ready, in_use_until)
            schedule.slots[task] = schedule.timetable.book_earliest(SHIFT, cycle)
        targets[task] = register
    return targets
