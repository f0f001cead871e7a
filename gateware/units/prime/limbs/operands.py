"""Holds a trip's two operands, and gives the core the limbs or differences of each pass."""

from collections.abc import Callable, Sequence

from migen import Cat, If, Mux, Replicate, Signal

from litepair.gateware.engine.datapath import LIMB_BITS
from litepair.gateware.logic import Expression, Logic
from litepair.gateware.units.prime.limbs.plan import LOAD, Pass, Plan
from litepair.gateware.units.prime.limbs.trips import Trip, Trips


def limbs_of(value: Signal) -> list[Expression]:
    """Cut a register's contents into limbs, the lowest first."""
    return [value[low : low + LIMB_BITS] for low in range(0, len(value), LIMB_BITS)]


class PassOperands(Logic):
    """`x` and `y` show two cycles after their pass. Between trips they hold.

    An issued trip takes `a` and `b`, and is negative if `negative` says so. The others take the
    limbs in `fed_back`, which have no sign, and `constant`.
    """

    def __init__(
        self,
        trips: Trips,
        *,
        a: Signal,
        b: Signal,
        negative: Signal,
        fed_back: Sequence[Signal],
        constant: Signal,
    ) -> None:
        self._trips = trips
        issued, loading = trips.at(Trip.ISSUED, LOAD), trips.at(Trip.ANY, LOAD)
        self._moving = self._in_passes("moving", lambda each, _: True)
        self._subtracts = self._in_passes("subtracts", lambda each, _: each.is_difference)
        places = range(trips.widest.limbs)

        # While nothing is issued, the selects rest on the inputs that seldom change.
        new_a = [Mux(issued, *pair) for pair in zip(limbs_of(a), fed_back, strict=True)]
        new_b = limbs_of(self.wire("new_b", len(b), Mux(issued, b, constant)))
        loads = [issued | trips.at(Trip.FED_BACK, LOAD + place) for place in places]
        held_a, held_b = (
            self._held("a", new_a, loads),
            self._held("b", new_b, [loading] * len(places)),
        )

        self.x = self._difference(
            "a",
            self._chosen(held_a, "upper", places, signed_in=Trip.ISSUED),
            self._chosen(held_a, "lower", places[:-1], signed_in=Trip.ISSUED),
            negated=0,
        )
        is_negative = issued & negative | trips.at(Trip.THIRD, LOAD)
        self.y = self._difference(
            "b",
            self._chosen(held_b, "lower", places, signed_in=Trip.ANY),
            self._chosen(held_b, "upper", places[1:], signed_in=Trip.ANY),
            negated=self.register("negated", 1, is_negative, enable=loading),
        )

    def _in_passes(
        self, name: str, holds: Callable[[Pass, Plan], bool], kinds: Trip = Trip.ANY
    ) -> Signal:
        return self._trips.during(name, kinds, _cycles_of(holds))

    def _held(
        self, name: str, new: Sequence[Expression], loads: Sequence[Expression]
    ) -> list[Signal]:
        return [
            self.register(f"held_{name}", LIMB_BITS, limb, enable=load)
            for limb, load in zip(new, loads, strict=True)
        ]

    def _chosen(self, held: Sequence[Signal], role: str, places: range, signed_in: Trip) -> Signal:
        """Return the limb that has this role in the pass, and so is at one of these places."""

        def select(place: int) -> Signal:
            return self._in_passes(f"takes_{role}", lambda each, _: getattr(each, role) == place)

        chosen = held[places[0]]
        for place in places[1:]:
            chosen = Mux(select(place), held[place], chosen)
        limb = self.wire("limb", LIMB_BITS, chosen)
        has_sign = self._in_passes(
            "has_sign", lambda each, plan: getattr(each, role) == plan.limbs - 1, signed_in
        )
        return self.wire("signed_limb", LIMB_BITS + 1, Cat(limb, has_sign & limb[-1]))

    def _difference(self, name: str, plus: Signal, minus: Signal, negated: Expression) -> Signal:
        """Return plus - minus, or in some passes only plus. Inverting both negates it."""
        shape = (LIMB_BITS + 1, True)
        terms = [Signal(shape, name=f"{x}_{name}", reset_less=True) for x in ("plus", "minus")]
        mask = self.wire("mask", LIMB_BITS + 1, Replicate(negated, LIMB_BITS + 1))
        self.sync += If(
            self._moving,
            terms[0].eq(plus ^ mask),
            terms[1].eq(Mux(self._subtracts, minus, 0) ^ mask),
        )
        return self.register(f"pass_{name}", (LIMB_BITS + 2, True), terms[0] - terms[1])


def _cycles_of(holds: Callable[[Pass, Plan], bool]) -> Callable[[Plan], list[int]]:
    return lambda plan: [at for at, each in enumerate(plan.passes) if holds(each, plan)]
