"""A multiplier of 135 by 135 bits on 36 DSPs, which takes new operands in every cycle.

Two of Karatsuba's levels lie over nine tiles of four DSPs. With x = x0 + x1*H, and y likewise,

    x*y = x0*y0 + (x0*y0 + x1*y1 + (x0 - x1)*(y1 - y0))*H + x1*y1*H^2.

The differences take a cycle, so their product comes just as the other two have been added. No
register has an enable: while the operands hold, nothing switches.
"""

from typing import NamedTuple

from migen import Cat, Signal

from litepair.gateware.engine.datapath import LIMB_BITS
from litepair.gateware.logic import Expression, Logic
from litepair.gateware.units.prime.limbs.tile import TILE_BITS, Tile

# From the operands to the product's first quarter.
CORE_CYCLES = 7
# The bits of a limb's two halves. Carry chains of a whole limb would limit the clock.
HALF_BITS = (LIMB_BITS + 1) // 2, LIMB_BITS // 2


class _Level(NamedTuple):
    """A product as outer + middle * 2^cut."""

    outer: Signal
    middle: Signal  # A wire, two cycles after the smaller products.
    cut: int


class KaratsubaCore(Logic):
    """`quarters` are the half limbs of x*y, each a cycle after the last. The top one is signed."""

    def __init__(self, x: Signal, y: Signal) -> None:
        outer, middle, cut = self._level(x, y)
        # The second quarter needs only the middle's low bits, and so follows them in their cycle.
        below = LIMB_BITS - cut
        overlap = self.wire("overlap", below + 1, outer[cut:LIMB_BITS] + middle[:below])
        first, second = self.wire("first", cut, outer), self.register("second", below, overlap)
        carry = self.register("low_carry", 1, overlap[-1])
        upper = self.register("upper_outer", len(outer) - LIMB_BITS, outer[LIMB_BITS:])
        rest = self.register("upper_middle", (len(middle) - below, True), middle[below:])
        wide_rest = self.wire("wide_middle", len(upper), rest)
        total = self.wire("upper_sum", len(upper) + 1, Cat(carry, upper) + Cat(1, wide_rest))
        high = self.register("high", len(upper), total[1:])
        top = self.register("top", (len(high) - cut, True), high[cut:])
        self.quarters = [first, second, self.wire("third", cut, high), top]

    def _product(self, x: Signal, y: Signal) -> Signal:
        """Return x*y three cycles later from a tile, or six from a level. x and y are alike."""
        if len(x) + (not x.signed) <= TILE_BITS:
            tile = Tile(x, y)
            self.specials += tile
            return tile.product
        outer, middle, cut = self._level(x, y)
        outer = self.register("late_outer", len(outer), outer)
        middle = self.register("middle", (len(middle), middle.signed), middle)
        wide_middle = self.wire("wide_middle", len(outer) - cut, middle)
        above = self.wire("above", len(wide_middle), outer[cut:] + wide_middle)
        return self.register("product", (len(outer), x.signed), Cat(outer[:cut], above))

    def _level(self, x: Signal, y: Signal) -> _Level:
        cut = (len(x) - 1) // 2
        (x0, x1), (y0, y1) = self._halves(x, cut), self._halves(y, cut)
        shape = (len(x1) + 1, True)
        dx = self.register("dx", shape, self.wire("x0", shape, x0) - self.wire("x1", shape, x1))
        dy = self.register("dy", shape, self.wire("y1", shape, y1) - self.wire("y0", shape, y0))
        low, high, crossed = self._product(x0, y0), self._product(x1, y1), self._product(dx, dy)
        bits = len(x) + 1
        both = self.register("both", bits, self._sum(bits, low, high))
        outer = self.register("outer", 2 * len(x), Cat(low, high))
        middle = self.wire("middle_sum", (bits, x.signed), self._sum(bits, both, crossed))
        return _Level(outer, middle, cut)

    def _halves(self, x: Signal, cut: int) -> tuple[Signal, Signal]:
        return self.wire("lower", cut, x[:cut]), self.wire(
            "upper", (len(x) - cut, x.signed), x[cut:]
        )

    def _sum(self, bits: int, x: Signal, y: Signal) -> Expression:
        return self.wire("x", bits, x) + self.wire("y", bits, y)
