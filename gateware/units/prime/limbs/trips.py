"""The multiplier's control: strobes that follow each trip, and the signals made from them."""

from collections.abc import Callable, Iterable, Mapping
from enum import Flag, auto

from migen import Mux, Signal

from litepair.gateware.engine.datapath import LimbDatapath
from litepair.gateware.logic import Expression, Logic, any_of
from litepair.gateware.units.prime.limbs.plan import LOAD, Plan


class Trip(Flag):
    """The kinds of trip."""

    KEPT = auto()  # Its sum goes to an accumulator.
    FIRST = auto()  # Its sum T is to be reduced.
    SECOND = auto()  # q = T * (-1/p), of which the low half counts.
    THIRD = auto()  # -q * p, whose low half is T's.
    ISSUED = KEPT | FIRST
    FED_BACK = SECOND | THIRD
    REDUCING = FIRST | FED_BACK
    ANY = KEPT | REDUCING


def _next_load(plan: Plan) -> list[int]:
    return [plan.trip_distance + LOAD]


class Trips(Logic):
    """Knows how long ago each trip started.

    `issues` has the strobes of KEPT, FIRST and ISSUED. `limbs` is read when `loading` pulses.
    `cut_short` says, for FIRST and SECOND, when a reduction makes no trip after that one.
    """

    def __init__(
        self,
        datapath: LimbDatapath,
        issues: Mapping[Trip, Expression],
        *,
        limbs: Signal,
        loading: Signal,
        cut_short: Mapping[Trip, Signal],
    ) -> None:
        self.plans = [Plan(count) for count in range(datapath.min_digits, datapath.digits + 1)]
        self.widest = self.plans[-1]
        flags = [self.register("uses", 1, limbs == x.limbs, enable=loading) for x in self.plans]
        self._in_force = dict(zip(self.plans, flags, strict=True))
        self._loads = dict(issues)
        self._chains: dict[Trip, list[Signal]] = {}
        for before, after in ((Trip.FIRST, Trip.SECOND), (Trip.SECOND, Trip.THIRD)):
            self._loads[after] = self._due(before, cut_short)
        # These steer whole operands, so they are not left to a tree of gates.
        again = self._due(Trip.FIRST | Trip.SECOND, cut_short)
        self._loads |= {Trip.FED_BACK: again, Trip.ANY: issues[Trip.ISSUED] | again}

    def _due(self, kinds: Trip, cut_short: Mapping[Trip, Signal]) -> Signal:
        """Return the strobe that loads the trip which follows one of these."""
        going_on = (Mux(cut_short.get(x, 0), 0, self.before(x, _next_load)) for x in kinds)
        return self.strobes("due", any_of(*going_on), 1)[-1]

    def uses(self, plan: Plan) -> Expression:
        """Return whether this is the loaded modulus's plan."""
        return self._in_force[plan] if len(self.plans) > 1 else 1

    def at(self, kinds: Trip, cycle: int) -> Signal:
        """Return whether a trip of these kinds started so many cycles ago."""
        if kinds not in self._chains:
            parts = [kinds] if kinds in self._loads else kinds
            self._chains[kinds] = [self.wire("trip", 1, any_of(*map(self._loads.get, parts)))]
        chain = self._chains[kinds]
        while len(chain) <= cycle - LOAD:
            chain.append(self.strobes("trip", chain[-1], 1)[-1])
        return chain[cycle - LOAD]

    def during(self, name: str, kinds: Trip, cycles: Callable[[Plan], Iterable[int]]) -> Signal:
        """Return a register that is high in these cycles of such trips."""
        return self.strobes(name, self.before(kinds, cycles), 1)[-1]

    def clearing(self, kinds: Trip, cycles: Callable[[Plan], Iterable[int]]) -> Signal:
        """As `during`, but also high after a reset, which then need not reach what this clears."""
        strobe = Signal(name="clearing", reset=1)
        self.sync += strobe.eq(self.before(kinds, cycles))
        return strobe

    def before(self, kinds: Trip, cycles: Callable[[Plan], Iterable[int]]) -> Expression:
        """Return whether the next cycle is one of these."""
        due = (
            self.uses(plan) & any_of(0, *(self.at(kinds, cycle - 1) for cycle in cycles(plan)))
            for plan in self.plans
        )
        return any_of(*due)
