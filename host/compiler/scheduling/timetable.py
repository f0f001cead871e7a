"""Which cycles of the issue slot, the write port and each unit are taken."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from litepair.gateware.engine.isa import InstructionTable, Opcode
from litepair.gateware.engine.operations import SELECT, SUBTRACT, XOR, Operation
from litepair.host.compiler.balanced_select import BALANCED_SELECT
from litepair.host.errors import CompileError


@dataclass(frozen=True)
class Route:
    """One unit's way of doing an operation."""

    opcode: Opcode
    latency: int
    claims: int  # Bit i: the unit is claimed i cycles after issue.
    stage_claims: int
    period: int
    writes: bool
    # The cycles between the three instructions of a balanced select, or else 0.
    spacing: int = 0
    # With that, the code of a subtraction that takes the same time on the same unit, if any.
    neutral_code: int | None = None

    @property
    def starts(self) -> range:
        """The cycles, from the first, in which its instructions issue."""
        return range(0, 2 * self.spacing + 1, self.spacing or 1)

    def balanced(self, issue_cycles: int, differences: Sequence["Route"]) -> "Route":
        """Return the route of a balanced select, from that of a plain one."""
        spacing = max(issue_cycles, self.claims.bit_length(), self.stage_claims.bit_length())
        alike = (x.opcode for x in differences if replace(x, opcode=self.opcode) == self)
        thrice = 1 | 1 << spacing | 1 << 2 * spacing
        return replace(
            self,
            latency=self.latency + 2 * spacing,
            claims=self.claims * thrice,
            stage_claims=self.stage_claims * thrice,
            spacing=spacing,
            neutral_code=next((x.code for x in alike if x.unit == self.opcode.unit), None),
        )


class Machine:
    """The instruction table at one digit count and modulus, in the form that scheduling needs."""

    def __init__(self, table: InstructionTable, digits: int, modulus: int = 0) -> None:
        self.table = table
        self._routes: dict[str, list[Route]] = {}
        for opcode in table.opcodes.values():
            timing = table.timing(opcode, digits, modulus)
            route = Route(
                opcode=opcode,
                latency=timing.latency,
                claims=sum(1 << at for at in timing.claims),
                stage_claims=sum(1 << at for at in timing.stage_claims),
                period=timing.period,
                writes=opcode.operation.writes,
            )
            self._routes.setdefault(opcode.operation.name, []).append(route)
        if selects := self._routes.get(SELECT.name):
            differences = [x for each in (SUBTRACT, XOR) for x in self._routes.get(each.name, ())]
            balanced = [each.balanced(table.issue_cycles, differences) for each in selects]
            self._routes[BALANCED_SELECT.name] = balanced
        self._latencies = {
            name: min(x.latency for x in each) for name, each in self._routes.items()
        }

    def routes(self, operation: Operation) -> list[Route]:
        """Raises CompileError if there is none."""
        if operation.name not in self._routes:
            raise CompileError(f"no unit of this engine can do `{operation.name}`")
        return self._routes[operation.name]

    def latency(self, operation: Operation) -> int:
        """Return that of its quickest route."""
        self.routes(operation)
        return self._latencies[operation.name]


@dataclass(frozen=True)
class Slot:
    """When an operation issues, when it has read its registers, and on which unit it runs."""

    cycle: int
    last_read: int
    route: Route

    @property
    def ready(self) -> int:
        """The first cycle in which another operation can read the result."""
        return self.cycle + self.route.latency

    @property
    def write_cycle(self) -> int:
        """The cycle in which its register is first written."""
        return self.ready - 1 - 2 * self.route.spacing


class Timetable:
    """The bookings of one block, whose cycles count from 0."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._issues: set[int] = set()
        self._writes: set[int] = set()
        self._units = [0] * len(machine.table.spec.units)
        self._stages = [0] * len(self._units)
        self._phases: dict[int, int] = {}  # Of each unit that has a period.
        self._accumulating_until = [0] * len(self._units)
        # By cycle, the unit of each closing fence that no balanced select has opened with yet.
        self._fences: dict[int, int] = {}

    def free_from(self, cycle: int) -> int:
        """Return the first cycle from this one on in which something more may issue."""
        while cycle in self._issues and cycle not in self._fences:
            cycle += 1
        return cycle

    def book(self, operation: Operation, cycle: int) -> Slot | None:
        """Take the resources to issue an operation in this very cycle, if they are free."""
        for route in self._machine.routes(operation):
            if slot := self._book(route, cycle):
                return slot
        return None

    def book_run(self, operations: Sequence[Operation], cycle: int) -> list[Slot] | None:
        """Book operations that hand sums on: the first in this cycle, the rest soon after it.

        They stay on one unit, whose accumulators are theirs until the last.
        """
        if len(operations) == 1:
            return [slot] if (slot := self.book(operations[0], cycle)) else None
        for route in self._machine.routes(operations[0]):
            unit = route.opcode.unit
            if cycle >= self._accumulating_until[unit] and (slot := self._book(route, cycle)):
                slots = [slot]
                for operation in operations[1:]:
                    (route,) = (x for x in self._machine.routes(operation) if x.opcode.unit == unit)
                    while not (slot := self._book(route, cycle := cycle + route.period)):
                        pass
                    slots.append(slot)
                self._accumulating_until[unit] = cycle
                return slots
        return None

    def _book(self, route: Route, cycle: int) -> Slot | None:
        unit, claims = route.opcode.unit, route.claims << cycle
        # The cycles that an earlier select has already booked for the opening fence.
        shared = route.spacing if route.spacing and self._fences.get(cycle) == unit else 0
        own = -1 << cycle + shared
        if self._units[unit] & claims & own:  # Most tries end here.
            return None
        stage_claims = route.stage_claims << cycle
        last_fence = cycle + 2 * route.spacing
        issuing = range(cycle + shared, last_fence + self._machine.table.issue_cycles)
        writing = [cycle + route.latency - at for at in route.starts] if route.writes else []
        if shared:
            writing.pop()
        if (
            self._stages[unit] & stage_claims & own
            or not self._issues.isdisjoint(issuing)
            or not self._writes.isdisjoint(writing)
            or (route.period > 1 and not self._is_in_phase(route, cycle))
        ):
            return None
        self._units[unit] |= claims
        self._stages[unit] |= stage_claims
        self._issues.update(range(cycle, issuing.stop))
        if route.spacing:
            self._fences.pop(cycle, None)
            self._fences[last_fence] = unit
        self._writes.update(writing)
        if route.period > 1:
            self._phases[unit] = cycle % route.period
        return Slot(cycle, issuing[-1], route)

    def _is_in_phase(self, route: Route, cycle: int) -> bool:
        """A busy unit keeps its phase. An idle one may take any that no busy one has."""
        busy = {unit: x for unit, x in self._phases.items() if self._units[unit] >> cycle}
        phase = cycle % route.period
        if route.opcode.unit in busy:
            return busy[route.opcode.unit] == phase
        return phase not in busy.values()

    def book_earliest(self, operation: Operation, cycle: int) -> Slot:
        """Book an operation in this cycle or the first later one that has room."""
        while (slot := self.book(operation, cycle)) is None:
            cycle += 1
        return slot
