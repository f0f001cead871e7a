"""A select whose switching does not depend on its choice, made of three plain ones.

A wire switches less when a value follows itself. So a plain select shows its choice wherever the
result passes just before or after one of the two candidates: on a read port, in the adder, on
the way back, or in its own register. A balanced one has a fence on each side of it, which is a
select between two copies of an unrelated value, with the same flag. Each wire then goes from that
to the result and on, whichever the result is. Two that are back to back share the fence between.

Its operands are the two candidates, the flag, a value to serve as noise or else zero, a constant
zero, and a constant to which a closing fence of zeros can write. The opening fence overwrites the
result's register.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto

from litepair.gateware.engine.operations import SELECT
from litepair.host.compiler.graph import Compute, Node

BALANCED_SELECT = replace(SELECT, name="balanced_select")


class Opening(Enum):
    """What a select's opening fence is, which depends on the flag of the select before it."""

    # After the same flag, it is a select by that flag too, and no control switches.
    SAME = auto()
    # After another, it is a subtraction, which opens both sides of the adder. Otherwise the
    # controls would switch only if the two flags differed, as the flag's own wire still does.
    NEUTRAL = auto()
    # After what may be the other share of its bit, it is a select whose flag is zero. Otherwise the
    # flag's own wire would switch by that bit.
    CLEARING = auto()


def openings_of(block: Iterable[Compute]) -> dict[Compute, Opening]:
    """Return the opening of each balanced select in a block, which is in the order of issue."""
    flags: dict[Compute, Node] = {}
    steered_by: dict[Node, set[Node]] = {}  # The flags of all the selects that lead to a value.
    related: set[frozenset[Node]] = set()
    for task in block:
        steered_by[task] = {flag for x in task.operands for flag in steered_by.get(x, ())}
        if task.operation is BALANCED_SELECT:
            flags[task] = task.operands[2]
            related |= {frozenset((flags[task], flag)) for flag in steered_by[task]}
            steered_by[task].add(flags[task])

    def opening(before: Node | None, flag: Node) -> Opening:
        if before is flag:
            return Opening.SAME
        return Opening.CLEARING if before is None or {before, flag} in related else Opening.NEUTRAL

    return dict(zip(flags, map(opening, [None, *flags.values()], flags.values()), strict=True))
