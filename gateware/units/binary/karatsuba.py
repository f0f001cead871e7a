"""A whole product in GF(2^m) in every cycle, by Karatsuba's method."""

from math import ceil
from operator import xor

from migen import Cat, Mux, Signal

from litepair.gateware.engine.datapath import BinaryDatapath
from litepair.gateware.logic import Logic, tree
from litepair.gateware.units.binary.polynomial import reduce_polynomial

# Up to here the schoolbook's product takes fewer four-input LUTs.
_SCHOOLBOOK_BITS = 11
# Products of this size are registered, which leaves about as much logic before as after.
_REGISTERED_BITS = 2 * _SCHOOLBOOK_BITS


class PolynomialProduct(Logic):
    """`product` is a wire that shows a * b a cycle after they do."""

    def __init__(self, a: Signal, b: Signal, datapath: BinaryDatapath) -> None:
        self.product = reduce_polynomial(self, self._registered(a, b), datapath)

    def _registered(self, a: Signal, b: Signal) -> Signal:
        if len(a) <= _REGISTERED_BITS:
            return self.register("part", 2 * len(a) - 1, self._at_once(a, b))
        return self._joined([self._registered(*pair) for pair in self._thirds(a, b)])

    def _at_once(self, a: Signal, b: Signal) -> Signal:
        if len(a) > _SCHOOLBOOK_BITS:
            return self._joined([self._at_once(*pair) for pair in self._thirds(a, b)])
        rows = [Mux(a[at], b << at, 0) for at in range(len(a))]
        return self.wire("rows", 2 * len(a) - 1, tree(xor, rows))

    def _thirds(self, a: Signal, b: Signal) -> list[tuple[Signal, Signal]]:
        """Return the factors of the low, the high and the middle product."""
        cut = ceil(len(a) / 2)
        (a0, a1), (b0, b1) = (
            (self.wire("low", cut, x), self.wire("high", len(x) - cut, x[cut:])) for x in (a, b)
        )
        return [
            (a0, b0),
            (a1, b1),
            (self.wire("sum", cut, a0 ^ a1), self.wire("sum", cut, b0 ^ b1)),
        ]

    def _joined(self, products: list[Signal]) -> Signal:
        low, high, middle = products
        outer, cut = Cat(low, 0, high), (len(low) + 1) // 2
        crossed = self.wire("crossed", len(middle), middle ^ low ^ high)
        return self.wire("joined", len(outer), outer ^ crossed << cut)
