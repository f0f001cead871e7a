"""The multiplier that sums products, with a reducer for each of some special primes."""

from dataclasses import dataclass
from functools import partial

from migen import Cat, Module, Mux, Signal

from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.unit import Timing, UnitPort
from litepair.gateware.logic import Expression, any_of, one_hot
from litepair.gateware.units.prime.limbs.multiplier import (
    QUEUE_DEPTH,
    MultiplierLogic,
    SumOfProducts,
    most_under_way,
    reducing,
)
from litepair.gateware.units.prime.limbs.plan import LOAD, Plan
from litepair.gateware.units.prime.limbs.trips import Trip
from litepair.gateware.units.prime.reducers.plan import GUARD_BITS, reduction_by
from litepair.gateware.units.prime.reducers.reducer import Reducer, is_loaded
from litepair.gateware.units.prime.wide_sum import Addends


@dataclass(frozen=True, kw_only=True)
class ReducingSumOfProducts(SumOfProducts):
    """Gives the same results, and sooner while one of `primes` is loaded with its fewest limbs."""

    primes: tuple[int, ...]

    def timing_with(self, operation: Operation, digits: int, modulus: int) -> Timing:
        if operation.writes and modulus in self.primes:
            reduction = reduction_by(modulus)
            if reduction.plan.limbs == digits:
                return reducing(
                    reduction.plan, trips=reduction.trips, done_cycle=reduction.done_cycle
                )
        return self.timing(operation, digits)

    def build(self, port: UnitPort) -> Module:
        return _ReducingLogic(self, port)


class _ReducingLogic(MultiplierLogic):
    def __init__(self, unit: ReducingSumOfProducts, port: UnitPort) -> None:
        self._primes = unit.primes
        for each in map(reduction_by, unit.primes):
            waiting = partial(most_under_way, each.plan, trips=each.trips)
            assert waiting(cycles=each.done_cycle - each.plan.done_cycle) <= QUEUE_DEPTH
            while waiting(cycles=each.done_cycle - LOAD) > self.tag_depth:
                self.tag_depth *= 2
        self._cut_short = {
            kind: Signal(name="cut_short", reset_less=True) for kind in (Trip.FIRST, Trip.SECOND)
        }
        super().__init__(unit.datapath, port, self._cut_short)

    def _kept_until(self, upper_half: Signal, ending: Signal) -> tuple[Signal, Signal]:
        trips, reducers = self.trips, self._reducers()
        guards = one_hot(*((trips.uses(plan), self._guard_bits(plan)) for plan in trips.plans))
        kept = self.wire("kept", GUARD_BITS + len(upper_half), Cat(guards, upper_half))
        self._addend = self.wire("addend", len(kept), any_of(*(x.addend for x in reducers)))
        reduced = self.strobes("reduced", any_of(*(x.next_ends for x in reducers)), 1)[-1]
        return kept, self.wire("ending", 1, ending | reduced)

    def _last_addends(self, difference: Addends) -> Addends:
        kept, addend, is_special = difference.x, self._addend, self._cut_short[Trip.SECOND]
        guards = self.wire("guard_sum", GUARD_BITS + 1, kept[:GUARD_BITS] + addend[:GUARD_BITS])
        return difference._replace(
            x=kept[GUARD_BITS:],
            y=Mux(is_special, addend[GUARD_BITS:], difference.y),
            carry=~is_special | guards[-1],
        )

    def _reducers(self) -> list[Reducer]:
        reducers, is_active = [], {}
        for prime in self._primes:
            reduction = reduction_by(prime)
            loaded = is_loaded(self, prime, self._modulus) & self.trips.uses(reduction.plan)
            is_active[prime] = active = self.register("active", 1, loaded)
            reducers.append(Reducer(reduction, self.trips, self.columns, active=active))
        self.submodules += reducers
        for trips, flag in enumerate(self._cut_short.values(), start=1):
            quick = (x for prime, x in is_active.items() if reduction_by(prime).trips <= trips)
            self.sync += flag.eq(any_of(0, *quick))
        return reducers

    def _guard_bits(self, plan: Plan) -> Expression:
        """Return the top of a sum's lower half, when its upper half shows."""
        place = 2 * plan.limbs - 1
        bits = self.columns.bits_of(place)[-GUARD_BITS:]
        for _ in range(plan.half_cycle(place), plan.done_cycle):
            bits = self.register("guard", GUARD_BITS, bits)
        return bits
