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
        self._uppers = [self._chosen("upper", place) for place in places[1:]]
        self._lowers = [self._chosen("lower", place) for place in places[1:-1]]

        # While nothing is issued, the selects rest on the inputs that seldom change.
        new_a = [Mux(issued, *pair) for pair in zip(limbs_of(a), fed_back, strict=True)]
        new_b = limbs_of(self.wire("new_b", len(b), Mux(issued, b, constant)))
        loads = [issued | trips.at(Trip.FED_BACK, LOAD + place) for place in places]
        self.x = self._side("a", new_a, loads, signed_in=Trip.ISSUED, inverted=0)

        is_negative = self.wire("is_negative", 1, issued & negative | trips.at(Trip.THIRD, LOAD))
        was_negative = self.register("was_negative", 1, is_negative, enable=loading)
        subtracting = trips.before(Trip.ANY, _cycles_of(lambda each, _: each.is_difference))
        inverted = self.register(
            "inverted", 1, Mux(loading, is_negative, was_negative ^ subtracting)
        )
        self.y = self._side("b", new_b, [loading for _ in places], Trip.ANY, inverted)

    def _in_passes(
        self, name: str, holds: Callable[[Pass, Plan], bool], kinds: Trip = Trip.ANY
    ) -> Signal:
        return self._trips.during(name, kinds, _cycles_of(holds))

    def _chosen(self, role: str, place: int) -> Signal:
        return self._in_passes(f"takes_{role}", lambda each, _: getattr(each, role) == place)

    def _side(
        self,
        name: str,
        new: Sequence[Expression],
        loads: Sequence[Expression],
        signed_in: Trip,
        inverted: Expression,
    ) -> Signal:
        """Return upper - lower. Inverting both negates it."""
        new = [self.wire(f"new_{name}", LIMB_BITS, limb) for limb in new]
        held = [
            self.register(f"held_{name}", LIMB_BITS, limb, enable=load)
            for limb, load in zip(new, loads, strict=True)
        ]
        limb = self.wire("upper_limb", LIMB_BITS, _pick(held, self._uppers))
        has_sign = self._in_passes("has_sign", lambda x, plan: x.upper == plan.limbs - 1, signed_in)
        upper = Cat(limb, has_sign & limb[-1])
        lower = Mux(self._subtracts, _pick(held[:-1], self._lowers), 0)

        shape = (LIMB_BITS + 1, True)
        terms = [Signal(shape, name=f"{x}_{name}", reset_less=True) for x in ("upper", "lower")]
        mask = self.wire("mask", LIMB_BITS + 1, Replicate(inverted, LIMB_BITS + 1))
        self.sync += If(self._moving, terms[0].eq(upper ^ mask), terms[1].eq(lower ^ mask))
        return self.register(f"pass_{name}", (LIMB_BITS + 2, True), terms[0] - terms[1])


def _cycles_of(holds: Callable[[Pass, Plan], bool]) -> Callable[[Plan], list[int]]:
    return lambda plan: [at for at, each in enumerate(plan.passes) if holds(each, plan)]


def _pick(choices: Sequence[Signal], selects: Sequence[Signal]) -> Expression:
    """The first choice has no select."""
    chosen = choices[0]
    for select, choice in zip(selects, choices[1:], strict=True):
        chosen = Mux(select, choice, chosen)
    return chosen
