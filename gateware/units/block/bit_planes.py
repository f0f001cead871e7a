"""Logic on many bytes at once. Plane j holds bit j of every byte, the first byte lowest.

Each gate is then one wide operation, which keeps the Verilog short and its simulation quick.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import and_, xor

from migen import C, Cat, Mux

from litepair.gateware.logic import Expression, Logic, tree

Planes = list[Expression]


class PlaneLogic(Logic):
    """A module that can build logic on planes. Each method gives its result as named wires."""

    def planes(self, name: str, values: Sequence[Expression], lanes: int) -> Planes:
        """Return each value as a wire of `lanes` bits, which is a bit for each byte."""
        return [self.wire(f"{name}{bit}", lanes, value) for bit, value in enumerate(values)]

    def transposed(self, name: str, value: Expression) -> Planes:
        """Return the planes of a value whose first byte is highest."""
        lanes = len(value) // 8
        bits = [Cat(*(value[8 * at + bit] for at in reversed(range(lanes)))) for bit in range(8)]
        return self.planes(name, bits, lanes)

    def xor(self, name: str, *terms: Planes) -> Planes:
        return self.planes(name, [tree(xor, x) for x in zip(*terms, strict=True)], len(terms[0][0]))

    def choose(self, name: str, flag: Expression, if_true: Planes, if_false: Planes) -> Planes:
        choices = [Mux(flag, x, y) for x, y in zip(if_true, if_false, strict=True)]
        return self.planes(name, choices, len(if_true[0]))

    def permuted(self, name: str, planes: Planes, source: Callable[[int], int]) -> Planes:
        """Reorder the bytes. `source` maps each place to the place that its byte comes from."""
        lanes = len(planes[0])
        moved = [Cat(*(plane[source(at)] for at in range(lanes))) for plane in planes]
        return self.planes(name, moved, lanes)

    def mapped(self, name: str, planes: Planes, function: Callable[[int], int]) -> Planes:
        """Apply a function of few bits, as a sum of products. It suits one of low degree."""
        lanes, inputs = len(planes[0]), range(len(planes))
        # Moebius's transform: entry m ends up marking the outputs that have the product m.
        terms = [function(value) for value in range(1 << len(planes))]
        for bit in inputs:
            terms = [x ^ terms[at ^ 1 << bit] if at >> bit & 1 else x for at, x in enumerate(terms)]

        def product(members: int) -> Expression:
            factors = [planes[bit] for bit in inputs if members >> bit & 1]
            return reduce(and_, factors) if factors else C((1 << lanes) - 1, lanes)

        sums = [
            tree(xor, [product(members) for members, x in enumerate(terms) if x >> bit & 1])
            for bit in range(max(terms).bit_length())
        ]
        return self.planes(name, sums, lanes)


def as_bytes(planes: Planes) -> Expression:
    """Undo `transposed`."""
    return Cat(*(plane[at] for at in reversed(range(len(planes[0]))) for plane in planes))


def split(value: Expression) -> Planes:
    """Undo Cat(*planes)."""
    lanes = len(value) // 8
    return [value[bit * lanes : (bit + 1) * lanes] for bit in range(8)]
