"""Where a compiled entry's cycles go, block by block."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from litepair.gateware.engine.operations import Operation
from litepair.host.compiler.assembler import cycle_of_jump
from litepair.host.compiler.compile import Compilation
from litepair.host.compiler.graph import Routine, run_counts
from litepair.host.compiler.scheduling.allocator import Allocation
from litepair.host.compiler.scheduling.frames import Block
from litepair.host.compiler.scheduling.timetable import Machine, Slot


class Reason(StrEnum):
    """What the issue slot does in a cycle."""

    ISSUING = "issuing"
    UNIT = "unit busy"  # An operation is ready, and every unit that can do it is taken.
    OPERANDS = "operands"  # Every operation left waits for a result.
    PORT = "port"  # An operation is ready, and a register-file port is taken when it needs it.
    REGISTERS = "registers"  # An operation could start, and is held back to save registers.
    DRAIN = "drain"  # The block's last results are on their way, or a jump is being taken.


@dataclass(frozen=True, kw_only=True)
class BlockProfile:
    """One pass through a block, with the jump that ends it."""

    routine: str
    runs: int
    slots: list[tuple[Operation, Slot]]
    timeline: list[Reason]
    registers: int  # In use here, with the constants and what callers have saved.

    @property
    def cycles(self) -> int:
        return len(self.timeline)

    def unit_cycles(self) -> Counter[int]:
        """Return how many cycles each unit is claimed for."""
        claimed: Counter[int] = Counter()
        for _, slot in self.slots:
            claimed[slot.route.opcode.unit] += slot.route.claims.bit_count()
        return claimed


@dataclass(frozen=True, kw_only=True)
class RoutineProfile:
    """A routine's blocks. Routines of one name, such as pages, are numbered from the second."""

    name: str
    runs: int
    blocks: list[BlockProfile]

    @property
    def total_cycles(self) -> int:
        return self.runs * sum(block.cycles for block in self.blocks)


def profile(compilation: Compilation, entry: str) -> list[RoutineProfile]:
    """Return the routines that an entry runs, those that take the most cycles first."""
    names: Counter[str] = Counter()
    routines = []
    for routine, runs in run_counts(compilation.pages[entry]).items():
        names[routine.name] += 1
        name = routine.name + (f"#{names[routine.name]}" if names[routine.name] > 1 else "")
        routines.append(_routine(compilation, routine, name, runs))
    return sorted(routines, key=lambda each: -each.total_cycles)


def _routine(compilation: Compilation, routine: Routine, name: str, runs: int) -> RoutineProfile:
    blocks = [
        BlockProfile(
            routine=name,
            runs=runs,
            slots=[(task.operation, slot) for task, slot in allocation.schedule.slots.items()],
            timeline=_timeline(block, allocation, compilation.machine),
            registers=_registers(block, allocation, compilation.image.spec.registers),
        )
        for block, allocation in compilation.placed[routine]
    ]
    return RoutineProfile(name=name, runs=runs, blocks=blocks)


def _registers(block: Block, allocation: Allocation, total: int) -> int:
    used = {*allocation.registers.values(), *block.exit}
    return total - block.ceiling + sum(register < block.ceiling for register in used)


def _timeline(block: Block, allocation: Allocation, machine: Machine) -> list[Reason]:
    slots, table = allocation.schedule.slots, machine.table
    timeline = [Reason.DRAIN] * (cycle_of_jump(block, allocation, table) + table.jump_cycles)
    pending = sorted(slots, key=lambda task: slots[task].cycle)
    ready = {
        task: max((slots[x].ready for x in task.operands if x in slots), default=0)
        for task in slots
    }
    claimed: Counter[int] = Counter()
    staged: Counter[int] = Counter()
    writes: set[int] = set()

    def reason(operation: Operation, cycle: int, gap: int) -> Reason:
        free = [
            route
            for route in machine.routes(operation)
            if not claimed[route.opcode.unit] & route.claims << cycle
            and not staged[route.opcode.unit] & route.stage_claims << cycle
        ]
        if not free:
            return Reason.UNIT
        collides = operation.writes and all(cycle + route.latency in writes for route in free)
        blocked = gap < table.issue_cycles or collides
        return Reason.PORT if blocked else Reason.REGISTERS

    start = 0
    for index, task in enumerate(pending):
        slot = slots[task]
        for cycle in range(start, slot.cycle):
            waiting = {each.operation for each in pending[index:] if ready[each] <= cycle}
            reasons = {reason(operation, cycle, slot.cycle - cycle) for operation in waiting}
            order = (Reason.UNIT, Reason.PORT, Reason.REGISTERS)
            timeline[cycle] = next((each for each in order if each in reasons), Reason.OPERANDS)
        start = slot.last_read + 1
        timeline[slot.cycle : start] = [Reason.ISSUING] * (start - slot.cycle)
        claimed[slot.route.opcode.unit] |= slot.route.claims << slot.cycle
        staged[slot.route.opcode.unit] |= slot.route.stage_claims << slot.cycle
        if task.operation.writes:
            writes.add(slot.ready)
    return timeline
