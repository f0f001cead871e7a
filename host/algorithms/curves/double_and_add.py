"""Double-and-add, in any coordinates and on any curve.

It skips additions, so its time shows the scalar: no protocol may give it a secret. It needs
0 <= k < order, and a point of that order.
"""

from collections.abc import Sequence
from typing import Any, Protocol, Self

from litepair.host.algebra.curve import NamedCurve
from litepair.host.algebra.field import Bits, Element, Word, repeat, when


class Point(Protocol):
    """A point in some coordinate system, as double-and-add needs it.

    An addition may start from infinity, but not from the other point or its negative.
    """

    @classmethod
    def infinity(cls, like: Element) -> Self:
        """Return the point at infinity, with the evaluator of `like`."""

    def double(self, curve: Any) -> Self: ...
    def add(self, x: Element, y: Element, curve: Any) -> Self:
        """Return the sum with the affine point (x, y)."""

    def affine(self) -> tuple[Element, Element]:
        """Return x and y, which are both 0 for infinity."""


# The multiple so far, and the unread bits of each integer that the digits come from.
Walk = tuple[Point, tuple[Bits, ...]]


def double_and_add(kind: type[Point], curve: NamedCurve, words: Sequence[Word]) -> list[Word]:
    """Take the words k, x and y, and return the affine k * (x, y), working in points of `kind`."""
    k, x, y = words[0], words[1].to_element(), words[2].to_element()
    length = curve.order.bit_length()
    start: Walk = kind.infinity(x), (k.to_bits(length),)
    point, _ = repeat(length, _binary_step, start, x, y, curve)
    return [coordinate.to_word() for coordinate in point.affine()]


def _binary_step(walk: Walk, x: Element, y: Element, curve: NamedCurve) -> Walk:
    point, (scalar,) = walk
    (bit,), rest = scalar.take(1)
    doubled: Walk = point.double(curve), (rest,)
    return when(bit, add_step, doubled, x, y, curve)


def add_step(walk: Walk, x: Element, y: Element, curve: NamedCurve) -> Walk:
    """Add (x, y) to the multiple so far, and leave the unread bits as they are."""
    return walk[0].add(x, y, curve), walk[1]
