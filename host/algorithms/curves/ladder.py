"""The state of a Montgomery ladder, over any field."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from litepair.host.algebra.field import Bits, Element, Flag

P = TypeVar("P")


@dataclass(frozen=True)
class XZ:
    """The abscissa x/z. Infinity has z = 0."""

    x: Element
    z: Element


@dataclass(frozen=True)
class Ladder(Generic[P]):
    """Two consecutive multiples. The doubled one is the higher if the last bit was 1.

    Their sum is symmetric, so a step only has to choose which one to double.
    """

    doubled: P
    summed: P
    last_bit: Flag
    scalar: Bits

    @staticmethod
    def start(x: Element, scalar: Bits) -> "Ladder[XZ]":
        """Return the multiples 0 and 1 of the point whose abscissa is x."""
        one = x.constant(1)
        return Ladder(XZ(one, x.constant(0)), XZ(x, one), one.is_zero(), scalar)

    def next_bit(self) -> tuple[Flag, Flag, Bits]:
        """Return whether `summed` is the one to double, the bit, and the bits after it."""
        (bit,), rest = self.scalar.take(1)
        return self.last_bit ^ bit, bit, rest

    def low_and_high(self) -> tuple[P, P]:
        """Return k*P and (k + 1)*P, where k is the bits that have been read."""
        return self.last_bit.select((self.summed, self.doubled), (self.doubled, self.summed))
