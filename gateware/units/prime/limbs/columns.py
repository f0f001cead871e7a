"""Turns the sums of a trip's passes into the limbs of the whole sum of products."""

from collections.abc import Callable, Iterable, Sequence

from migen import Cat, If, Signal

from litepair.gateware.engine.datapath import LIMB_BITS
from litepair.gateware.logic import Logic, any_of
from litepair.gateware.units.prime.limbs.accumulators import HIGH_BITS, Accumulators
from litepair.gateware.units.prime.limbs.plan import PRODUCT_CYCLE, Plan
from litepair.gateware.units.prime.limbs.trips import Trip, Trips

_SIGNED_LIMB = (HIGH_BITS + 1, True)


class Columns(Logic):
    """`limbs` show as `Plan.limb_cycle` says, each with its signed carry above its 133 bits.

    Column k adds up the passes that make the sum of a[i] * b[j] over i + j = k. Its high part then
    joins the low part of column k + 1, and the carries move up by a limb in each cycle.
    """

    def __init__(self, trips: Trips, sums: Accumulators) -> None:
        self._trips, self._sums = trips, sums
        count = 2 * trips.widest.limbs
        lows, highs = zip(*map(self._column, range(count - 1)), strict=True)
        self.limbs = [self.register("limb", LIMB_BITS, lows[0], enable=self._before(0))]
        first, second = self._before(1), self._in(lambda plan: [plan.limb_cycle(1)])
        for place in range(1, count):
            high = self.wire("column_high", (HIGH_BITS, True), highs[place - 1])
            joined = self.wire("wide_high", _SIGNED_LIMB, high)
            if place < count - 1:
                joined += self.wire("wide_low", _SIGNED_LIMB, lows[place])
            limb = self.register(
                "joined", _SIGNED_LIMB, joined, enable=second if place > 1 else first
            )
            if place > 1:
                carry = self.wire(
                    "carry", (len(limb) - LIMB_BITS, True), self.limbs[-1][LIMB_BITS:]
                )
                limb = self.register("limb", _SIGNED_LIMB, limb + carry, enable=self._before(place))
            self.limbs.append(limb)

    def _in(self, cycles: Callable[[Plan], Iterable[int]]) -> Signal:
        return self._trips.during("takes", Trip.REDUCING, cycles)

    def _before(self, place: int) -> Signal:
        return self._in(lambda plan: [plan.limb_cycle(place) - 1] * (place < 2 * plan.limbs))

    def _column(self, place: int) -> tuple[Signal, Signal]:
        low, carries = self._part(place, self._sums.low, PRODUCT_CYCLE + 1, ())
        high, _ = self._part(place, self._sums.high, PRODUCT_CYCLE + 2, carries)
        return low, high

    def _part(
        self, place: int, value: Signal, cycle: int, carries: Sequence[Signal]
    ) -> tuple[Signal, Sequence[Signal]]:
        """Return a column's low or high part, and the carries out of its latest additions."""
        trips = self._trips

        def last(plan: Plan) -> list[int]:
            return [cycle + at for at in plan.column(place)[-1:]]

        ending = self._in(last)
        if any(len(plan.column(place)) > 1 for plan in trips.plans):
            adding = self._in(lambda plan: [cycle + at for at in plan.column(place)[:-1]])
            running = Signal(len(value), name="running", reset_less=True)
            # The same sum twice, as a register that shares a carry chain lies a slow wire from it.
            # The strobes keep synthesis from merging them, and are never high together.
            so_far, total = (
                self.wire("total", len(value) + 2, Cat(carry, running) + Cat(strobe, value))
                for carry, strobe in zip(carries or (ending, 0), (adding, ending), strict=True)
            )
            carries = [self.register("column_carry", 1, each[-1]) for each in (so_far, total)]
            clearing = trips.clearing(Trip.REDUCING, last)
            self.sync += If(clearing, running.eq(0)).Elif(adding, running.eq(so_far[1:-1]))
            value = total[1:-1]
        column = Signal(len(value), name="column", reset_less=True)
        unused = any_of(0, *(trips.uses(plan) for plan in trips.plans if not plan.column(place)))
        self.sync += If(unused, column.eq(0)).Elif(ending, column.eq(value))
        return column, carries
