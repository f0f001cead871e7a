"""The hardware of one special prime's reduction."""

from itertools import groupby
from operator import and_

from migen import C, Cat, If, Signal

from litepair.gateware.logic import Expression, Logic, tree
from litepair.gateware.units.prime.limbs.columns import Columns
from litepair.gateware.units.prime.limbs.trips import Trip, Trips
from litepair.gateware.units.prime.reducers.additions import Bits, Held, Load
from litepair.gateware.units.prime.reducers.plan import Reduction

_COMPARED_BITS = 16


def is_loaded(logic: Logic, prime: int, modulus: Signal) -> Signal:
    """Return whether the modulus is this prime. It is right within six cycles of a change."""
    spans = (slice(at, at + _COMPARED_BITS) for at in range(0, len(modulus), _COMPARED_BITS))
    alike = [modulus[x] == (prime >> x.start) % (1 << _COMPARED_BITS) for x in spans]
    while len(alike := [logic.register("is_special", 1, each) for each in alike]) > 1:
        alike = [tree(and_, alike[at : at + 4]) for at in range(0, len(alike), 4)]
    return alike[0]


class Reducer(Logic):
    """`addend` is the reduction's in the cycle after `next_ends`.

    All its registers are zero unless it is `active`. So they neither switch nor keep an operand.
    """

    def __init__(
        self, reduction: Reduction, trips: Trips, columns: Columns, *, active: Signal
    ) -> None:
        self._trips, self._active = trips, active
        self._strobes: dict[int, Signal] = {}
        self._registers: list[Signal] = []
        for place, load in enumerate(reduction.loads):
            self._registers.append(self._loaded(load) if load else columns.halves[place])
        self.addend = self._value(reduction.addend)
        self.next_ends = trips.at(Trip.FIRST, reduction.done_cycle - 1) & active

    def _loaded(self, load: Load) -> Signal:
        first, *others = map(self._value, load.plus)
        total = sum(others, start=first)
        for each in load.minus:
            total -= self._value(each)
        if load.cycle not in self._strobes:
            due = self._trips.at(Trip.FIRST, load.cycle - 1) & self._active
            self._strobes[load.cycle] = self.register("reducing", 1, due)
        register = Signal(len(first), name="reduction", reset_less=True)
        self.sync += If(~self._active, register.eq(0)).Elif(
            self._strobes[load.cycle], register.eq(total)
        )
        return register

    def _value(self, bits: Bits) -> Signal:
        def run_of(at: int) -> tuple[int, int]:
            bit = bits[at]
            return (bit.register, bit.place - at) if isinstance(bit, Held) else (-1, at)

        parts: list[Expression] = []
        for _, places in groupby(range(len(bits)), run_of):
            first, *rest = (bits[at] for at in places)
            if isinstance(first, Held):
                parts.append(
                    self._registers[first.register][first.place : first.place + 1 + len(rest)]
                )
            else:
                parts.append(C(first, 1))
        return self.wire("term", len(bits), Cat(*parts))
