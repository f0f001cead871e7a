"""A block as a graph of tasks: its operations, the copies that its exit needs, and their order."""

from heapq import heappop, heappush
from typing import NamedTuple, cast

from litepair.gateware.engine.operations import SHIFT
from litepair.host.compiler.graph import Compute, Node
from litepair.host.compiler.scheduling.frames import Block
from litepair.host.compiler.scheduling.timetable import Machine


class Order(NamedTuple):
    """The second operation reads the first's result, or else only has to issue after it."""

    first: Compute
    second: Compute
    is_read: bool


def copy_of(value: Node) -> Compute:
    """Return an operation that moves a value to another register: a shift by nothing."""
    return Compute(value.role, SHIFT, (value,))


class TaskGraph:
    """`tasks` are in an order that works, and `followers` says what must wait for each.

    The operations of a run, which hand sums on in accumulators, are booked together. The first of
    them stands for all: it alone is in `tasks`, and it waits for the others' operands too.
    """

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
            for operand in dict.fromkeys(task.inputs):
                self.readers.setdefault(operand, []).append(task)

        self.runs: dict[Compute, list[Compute]] = {}
        self.leader: dict[Compute, Compute] = {}
        # The least number of cycles by which each issues after its run's first.
        self.offset: dict[Compute, int] = {}
        for task in tasks:
            leader = self.leader[cast(Compute, task.addend)] if task.addend else task
            run = self.runs.setdefault(leader, [])
            self.offset[task] = len(run) * machine.routes(task.operation)[0].period
            self.leader[task] = leader
            run.append(task)

        # For each run: the operation of its own, and the one of another run, that must follow it.
        self.followers: dict[Compute, list[Order]] = {
            leader: [
                Order(task, reader, is_read=True)
                for task in run
                for reader in self.readers.get(task, ())
            ]
            for leader, run in self.runs.items()
        }
        self._hold_back_overwrites()
        self.tasks = self._in_order(list(self.runs))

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
            for order in followers:
                counts[self.leader[order.second]] += 1
        return counts

    def _hold_back_overwrites(self) -> None:
        """A result that nothing here reads can wait for its register, which saves a late copy."""
        for task, register in self.targets.items():
            if task not in self.readers:
                for reader in self.displaced_readers(register):
                    if self.leader[reader] not in self._reached_from(self.leader[task]):
                        self.followers[self.leader[reader]].append(Order(reader, task, False))

    def _reached_from(self, first: Compute) -> set[Compute]:
        reached, pending = {first}, [first]
        while pending:
            new = {self.leader[x.second] for x in self.followers[pending.pop()]} - reached
            reached |= new
            pending += new
        return reached

    def _in_order(self, tasks: list[Compute]) -> list[Compute]:
        """Return the order closest to the source's in which each task precedes its followers."""
        position = {task: index for index, task in enumerate(tasks)}
        blockers = self.blockers()
        ready = [position[task] for task in tasks if not blockers[task]]
        ordered = []
        while ready:
            ordered.append(tasks[heappop(ready)])
            for order in self.followers[ordered[-1]]:
                follower = self.leader[order.second]
                blockers[follower] -= 1
                if not blockers[follower]:
                    heappush(ready, position[follower])
        return ordered
