"""Which cycles of the issue slot, the write port and each unit are taken."""

from dataclasses import dataclass

from litepair.gateware.engine.isa import InstructionTable, Opcode
from litepair.gateware.engine.operations import Operation
from litepair.host.errors import CompileError


@dataclass(frozen=True)
class Route:
    """One unit's way of doing an operation."""

    opcode: Opcode
    latency: int
    claims: int  # Bit i: the unit is claimed i cycles after issue.
    stage_claims: int


class Machine:
    """The instruction table at one digit count, in the form that scheduling needs."""

    def __init__(self, table: InstructionTable, digits: int) -> None:
        self.table = table
        self._routes: dict[str, list[Route]] = {}
        for opcode in table.opcodes.values():
            timing = table.timing(opcode, digits)
            masks = (sum(1 << at for at in each) for each in (timing.claims, timing.stage_claims))
            route = Route(opcode, timing.latency, *masks)
            self._routes.setdefault(opcode.operation.name, []).append(route)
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
        return self.ready - 1


class Timetable:
    """The bookings of one block, whose cycles count from 0."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._issues: set[int] = set()
        self._writes: set[int] = set()
        self._units = [0] * len(machine.table.spec.units)
        self._stages = [0] * len(self._units)

    def book(self, operation: Operation, cycle: int) -> Slot | None:
        """Take the resources to issue an operation in this very cycle, if they are free."""
        issuing = range(cycle, cycle + self._machine.table.issue_cycles)
        if not self._issues.isdisjoint(issuing):
            return None
        for route in self._machine.routes(operation):
            unit, claims = route.opcode.unit, route.claims << cycle
            stage_claims = route.stage_claims << cycle
            taken = self._units[unit] & claims or self._stages[unit] & stage_claims
            if not taken and cycle + route.latency not in self._writes:
                self._units[unit] |= claims
                self._stages[unit] |= stage_claims
                self._issues.update(issuing)
                self._writes.add(cycle + route.latency)
                return Slot(cycle, issuing[-1], route)
        return None

    def book_earliest(self, operation: Operation, cycle: int) -> Slot:
        """Book an operation in this cycle or the first later one that has room."""
        while (slot := self.book(operation, cycle)) is None:
            cycle += 1
        return slot
