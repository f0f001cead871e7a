"""Which of a block's values may be a fence, and which of them suits each balanced select.

A *family* is the values that selects and sums tie together: a table's entries, say, and all the
copies that its selects make. If one value passes beside a family at two of its stages, the wires
switch alike both times, and one trace shows which candidate was copied.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from litepair.gateware.engine.operations import ADD, FOLD, NEGATE, SELECT, SHIFT, SUBTRACT, XOR
from litepair.host.compiler.balanced_select import BALANCED_SELECT
from litepair.host.compiler.graph import Compute, Constant, Node, Role
from litepair.host.compiler.scheduling.timetable import Slot

# The bits of their results can resemble those of their operands.
_LINEAR = (ADD, SUBTRACT, NEGATE, FOLD, XOR, SHIFT, SELECT, BALANCED_SELECT)
_Meeting = tuple[Node, Node]  # A family, named by a member, and its stage.


class FenceValues:
    """`leaving` are the values that the block hands on."""

    def __init__(self, slots: Mapping[Compute, Slot], leaving: Iterable[Node]) -> None:
        families = _families(slots)
        selected = {families[x] for x in slots if x.operation is BALANCED_SELECT}
        self._selected = {x: family for x, family in families.items() if family in selected}
        # What another block did with a value is not known, so only a product makes one unrelated.
        fresh: set[Node] = set()
        for task in sorted(slots, key=lambda task: slots[task].cycle):
            if task.operation not in _LINEAR or fresh.intersection(_passing(task)):
                fresh.add(task)
        usable = fresh - {*leaving, *self._selected}
        self._met = {x: set[_Meeting]() for x in usable if x.role is Role.ELEMENT}
        self._last_used = dict.fromkeys(self._met, -1)
        self._before, self._after = (defaultdict[Compute, set[_Meeting]](set) for _ in range(2))
        for first, second in _neighbours(slots):
            self._before[second] |= self._meetings(first)
            self._after[first] |= self._meetings(second)
        for task in slots:
            for value in self._met.keys() & _passing(task):
                self._met[value] |= self._before[task] | self._after[task]

    def __contains__(self, value: Node) -> bool:
        return value in self._met

    def take(self, values: list[Node], select: Compute, cycle: int, *, opens: bool) -> Node:
        """Return the one that has met the fence's neighbours least, or else rested longest."""
        meetings = self._meetings(select) | (self._before if opens else self._after)[select]

        def cost(value: Node) -> tuple[int, int, int]:
            earlier = self._met[value]
            clashes = sum(x[0] is y[0] and x[1] is not y[1] for x in meetings for y in earlier)
            return clashes, len(meetings - earlier), self._last_used[value]

        best = min(values, key=cost)
        self._met[best] |= meetings
        self._last_used[best] = cycle
        return best

    def _meetings(self, task: Compute) -> set[_Meeting]:
        stage = task.operands[2] if task.operation is BALANCED_SELECT else task
        return {(self._selected[x], stage) for x in _passing(task) if x in self._selected}


def _passing(task: Compute) -> tuple[Node, ...]:
    """Return the values that it moves along wide wires."""
    operands = task.inputs[: sum(field in task.operation.reads for field in "ab")]
    return task, *(each for each in operands if not isinstance(each, Constant))


def _families(tasks: Iterable[Compute]) -> dict[Node, Node]:
    members: dict[Node, list[Node]] = {}
    for task in tasks:
        for value in _passing(task) if task.operation in _LINEAR else (task,):
            own, other = (members.setdefault(each, [each]) for each in (task, value))
            if own is not other:
                other += own
                members |= dict.fromkeys(own, other)
    return {value: family[0] for value, family in members.items()}


def _neighbours(slots: Mapping[Compute, Slot]) -> Iterator[tuple[Compute, Compute]]:
    """Yield those that follow each other on the read ports, in a unit or on the write port."""
    issued = sorted(slots, key=lambda task: slots[task].cycle)
    yield from pairwise(issued)
    yield from pairwise(sorted(issued, key=lambda task: slots[task].route.opcode.unit))
    yield from pairwise(sorted(issued, key=lambda task: slots[task].ready))
