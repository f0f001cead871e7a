"""A block as a graph of tasks: its operations, the copies that its exit needs, and their order."""

from heapq import heappop, heappush

from litepair.gateware.engine.operations import SHIFT
from litepair.host.compiler.graph import Compute, Node
from litepair.host.compiler.scheduling.frames import Block
from litepair.host.compiler.scheduling.timetable import Machine


def copy_of(value: Node) -> Compute:
    """Return an operation that moves a value to another register: a shift by nothing."""
    return Compute(value.role, SHIFT, (value,))


class TaskGraph:
    """`tasks` are in an order that works, and `followers` says what must wait for each."""

    def __init__(self, block: Block, machine: Machine) -> None:
        self.block = block
        self.pinned = {r for r, value in block.exit.items() if block.entry.get(r) is value}
        # Where to read each incoming value. If it is in several registers, prefer one that stays.
        by_preference = sorted(block.entry, key=self.pinned.__contains__)
        self.sources = {block.entry[register]: register for register in by_preference}

        # The task that leaves its result in each exit register.
        self.targets: dict[Compute, int] = {}
        computed = set(block.operations)
        tasks = list(block.operations)
        for register, value in block.exit.items():
            if register not in self.pinned:
                if not isinstance(value, Compute) or value not in computed or value in self.targets:
                    value = copy_of(value)
                    tasks.append(value)
                self.targets[value] = register

        self.readers: dict[Node, list[Compute]] = {}
        for task in tasks:
            for operand in dict.fromkeys(task.operands):
                self.readers.setdefault(operand, []).append(task)
        # Each follower, with the least number of cycles between the two issues.
        self.followers = {
            task: dict.fromkeys(self.readers.get(task, ()), machine.latency(task.operation))
            for task in tasks
        }
        self._hold_back_overwrites()
        self.tasks = self._in_order(tasks)

    def displaced_readers(self, register: int) -> list[Compute]:
        """Return the tasks that read what a register held on entry."""
        value = self.block.entry.get(register)
        if value is None or self.sources[value] != register:
            return []
        return self.readers.get(value, [])

    def blockers(self) -> dict[Compute, int]:
        """Return how many tasks each must wait for."""
        counts = dict.fromkeys(self.followers, 0)
        for followers in self.followers.values():
            for follower in followers:
                counts[follower] += 1
        return counts

    def _hold_back_overwrites(self) -> None:
        """A result that nothing here reads can wait for its register, which saves a late copy."""
        for task, register in self.targets.items():
            if task not in self.readers:
                for reader in self.displaced_readers(register):
                    if not self._precedes(task, reader):
                        self.followers[reader].setdefault(task, 1)

    def _precedes(self, first: Compute, second: Compute) -> bool:
        return first is second or any(self._precedes(x, second) for x in self.followers[first])

    def _in_order(self, tasks: list[Compute]) -> list[Compute]:
        """Return the order closest to the source's in which each task precedes its followers."""
        position = {task: index for index, task in enumerate(tasks)}
        blockers = self.blockers()
        ready = [position[task] for task in tasks if not blockers[task]]
        ordered = []
        while ready:
            ordered.append(tasks[heappop(ready)])
            for follower in self.followers[ordered[-1]]:
                blockers[follower] -= 1
                if not blockers[follower]:
                    heappush(ready, position[follower])
        return ordered
