"""Turns the sums of a trip's passes into the half limbs of the whole sum of products."""

from collections.abc import Callable, Iterable

from migen import Cat, If, Signal

from litepair.gateware.logic import Expression, Logic, any_of
from litepair.gateware.units.prime.limbs.accumulators import QUARTER_BITS, Accumulators
from litepair.gateware.units.prime.limbs.core import HALF_BITS
from litepair.gateware.units.prime.limbs.plan import PRODUCT_CYCLE, Plan
from litepair.gateware.units.prime.limbs.trips import Trip, Trips

# Of a lower and an upper half, with room for the signed carry out of each.
_JOINED_BITS = QUARTER_BITS[2] + 3, QUARTER_BITS[3] + 1


class Columns(Logic):
    """`halves` show as `Plan.half_cycle` says, each with its signed carry above its own bits.

    Column k adds up the passes that make the sum of a[i] * b[j] over i + j = k. Its upper two
    quarters then join the lower two of column k + 1.
    """

    def __init__(self, trips: Trips, sums: Accumulators) -> None:
        self._trips, self._sums = trips, sums
        count = 2 * trips.widest.limbs
        terms: list[list[Signal]] = [[] for _ in range(2 * count)]
        for column in range(count - 1):
            for place, quarter in enumerate(self._column(column), start=2 * column):
                terms[place].append(quarter)
        self.halves: list[Signal] = []
        for place, each in enumerate(terms):
            self.halves.append(self._joined(place, each))

    def bits_of(self, place: int) -> Expression:
        """Return a half without its carry."""
        return self.halves[place][: HALF_BITS[place % 2]]

    def _in(self, cycles: Callable[[Plan], Iterable[int]]) -> Signal:
        return self._trips.during("takes", Trip.REDUCING, cycles)

    def _joined(self, place: int, terms: list[Signal]) -> Signal:
        if place > 2:  # Those below have one term, and so no carry.
            carry = self.halves[-1][HALF_BITS[(place - 1) % 2] :]
            terms = [*terms, self.wire("carry", (len(carry), True), carry)]
        bits = _JOINED_BITS[place % 2]
        first, *others = (self.wire("term", bits, term) for term in terms)
        due = self._in(lambda plan: [plan.half_cycle(place) - 1] if place < 4 * plan.limbs else [])
        return self.register("half", bits, sum(others, start=first), enable=due)

    def _column(self, place: int) -> list[Signal]:
        quarters, carry = [], 0
        for cycle, value in enumerate(self._sums.quarters, start=PRODUCT_CYCLE + 1):
            quarter, carry = self._quarter(place, value, cycle, carry)
            quarters.append(quarter)
        return [*quarters[:-1], self.wire("top", (len(quarter), True), quarter)]

    def _quarter(
        self, place: int, value: Signal, cycle: int, carry: Expression
    ) -> tuple[Signal, Expression]:
        """Return a quarter of a column, and the carry out of its latest addition."""
        trips = self._trips

        def last(plan: Plan) -> list[int]:
            return [cycle + at for at in plan.column(place)[-1:]]

        if any(len(plan.column(place)) > 1 for plan in trips.plans):
            adding = self._in(lambda plan: [cycle + at for at in plan.column(place)[:-1]])
            running = Signal(len(value), name="running", reset_less=True)
            total = self.wire("total", len(value) + 2, Cat(carry, running) + Cat(1, value))
            value, carry = total[1:-1], self.register("column_carry", 1, total[-1])
            clearing = trips.clearing(Trip.REDUCING, last)
            self.sync += If(clearing, running.eq(0)).Elif(adding, running.eq(value))
        column = Signal(len(value), name="column", reset_less=True)
        unused = any_of(0, *(trips.uses(plan) for plan in trips.plans if not plan.column(place)))
        self.sync += If(unused, column.eq(0)).Elif(self._in(last), column.eq(value))
        return column, carry
