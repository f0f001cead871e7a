"""Plans a network of pipelined additions, as registers that each load in a fixed cycle.

Every register holds its value for the same few cycles, until the next operands replace it. A wide
sum is cut into carry chains, each of which starts once its own bits and the carry below are there.
A bit that would be gone by then is copied first.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from litepair.gateware.units.prime.wide_sum import SHORT_SEGMENT_BITS

# Any number of terms this narrow are added in one cycle.
_NARROW_BITS = 16


class Held(NamedTuple):
    """A bit of a register. It shows from the cycle `ready`."""

    register: int
    place: int
    ready: int


Bit = Held | int  # An integer is the constant 0 or 1.
Bits = tuple[Bit, ...]  # The lowest first.


class Term(NamedTuple):
    """A number to add or to subtract. `fill` stands for all the bits above its own."""

    bits: Bits
    is_negative: bool = False
    fill: Bit = 0

    @property
    def ready(self) -> int:
        return ready_cycle(self.bits)

    @property
    def start(self) -> int:
        """The lowest bit that may be set."""
        return next((at for at, bit in enumerate(self.bits) if bit != 0), len(self.bits))

    def extended(self, width: int) -> Bits:
        return (self.bits + (self.fill,) * width)[:width]


class Load(NamedTuple):
    """A register that takes sum(plus) - sum(minus) in a cycle. All are as wide as it is."""

    cycle: int
    plus: tuple[Bits, ...]
    minus: tuple[Bits, ...] = ()


def ready_cycle(bits: Sequence[Bit]) -> int:
    """Return the cycle in which the last of these bits first shows."""
    return max((bit.ready for bit in bits if isinstance(bit, Held)), default=0)


class Network:
    """`loads` are its registers, by number. None stands for an input, in the order of declaring."""

    def __init__(self, hold_cycles: int) -> None:
        self.loads: list[Load | None] = []
        self._hold_cycles = hold_cycles
        self._copies: dict[Held, Held] = {}

    def input(self, bits: int, ready: int) -> Bits:
        """Declare a register outside it, and return its bits."""
        return self._new(None, bits, ready)

    def total(self, terms: Sequence[Term], width: int) -> Bits:
        """Return the sum modulo 2^width. The term that is widest must be positive."""
        narrow = [each for each in terms if len(each.bits) <= _NARROW_BITS]
        left = [each for each in terms if each not in narrow]
        left += [self._at_once(narrow)] if len(narrow) > 1 else narrow
        while len(left) > 1:
            left.sort(key=lambda each: (len(each.bits) - each.start, each.ready))
            left[:2] = [self._add(left[0], left[1], width)]
        assert not left[0].is_negative
        return left[0].extended(width)

    def shown(self, bits: Bits, cycle: int) -> Bits:
        """Return the same value, from registers that show it in this cycle."""
        while gone := [x for x in bits if isinstance(x, Held) and self._last_cycle(x) < cycle]:
            for last in sorted({self._last_cycle(each) for each in gone}):
                old = [x for x in gone if self._last_cycle(x) == last and x not in self._copies]
                if old := [*dict.fromkeys(old)]:
                    self._copies.update(zip(old, self._load(last, (tuple(old),)), strict=True))
            newer: dict[Bit, Bit] = {each: self._copies[each] for each in gone}
            bits = tuple(newer.get(each, each) for each in bits)
        return bits

    def _last_cycle(self, bit: Held) -> int:
        return bit.ready + self._hold_cycles - 1

    def _new(self, load: Load | None, bits: int, ready: int) -> tuple[Held, ...]:
        self.loads.append(load)
        return tuple(Held(len(self.loads) - 1, at, ready) for at in range(bits))

    def _load(
        self, cycle: int, plus: tuple[Bits, ...], minus: tuple[Bits, ...] = ()
    ) -> tuple[Held, ...]:
        return self._new(Load(cycle, plus, minus), len(plus[0]), cycle + 1)

    def _summed(self, plus: Sequence[Bits], minus: Sequence[Bits]) -> Bits:
        cycle = max(map(ready_cycle, (*plus, *minus)))
        return self._load(
            cycle, *(tuple(self.shown(each, cycle) for each in side) for side in (plus, minus))
        )

    def _at_once(self, terms: Sequence[Term]) -> Term:
        width = sum(1 << len(each.bits) for each in terms).bit_length() + 1
        plus = [each.extended(width) for each in terms if not each.is_negative]
        minus = [each.extended(width) for each in terms if each.is_negative]
        bits = self._summed(plus or [(0,) * width], minus)
        return Term(bits, fill=bits[-1])

    def _add(self, a: Term, b: Term, limit: int) -> Term:
        a, b = sorted((a, b), key=lambda each: (each.is_negative, each.start))
        subtracts = a.is_negative != b.is_negative
        width = min(limit, max(len(x.bits) + (x.fill == 0) for x in (a, b)) + 1)
        x, y, start = a.extended(width), b.extended(width), b.start
        # All sums are cut at the same places, so that a chain waits for just one of the last sum's.
        step = ceil(limit / ceil(limit / SHORT_SEGMENT_BITS))
        cuts = [start, *(x for x in range(step, width, step) if x > start), width]
        bits = x[:start]
        carry: Bit = 0
        for low, high in pairwise(cuts):
            # The carry enters as an extra low bit, so that this maps to one two-input adder.
            first = (int(not subtracts), *x[low:high], 0)
            second = (carry, *y[low:high], 0)
            sides = ([first], [second]) if subtracts else ([first, second], [])
            _, *part, carry = self._summed(*sides)
            bits += tuple(part)
        return Term(bits, a.is_negative, bits[-1])
