"""A multiplier that adds up whole products, and reduces each sum once on the same core.

With R = 2^(133 * limbs), a sum T is reduced to (T + q*p)/R, where q = -T/p modulo R. The low half
of -q*p is then that of T, so the result is the difference of the two upper halves.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from migen import Cat, If, Memory, Module, Mux, ResetInserter, Signal

from litepair.gateware.engine.datapath import LIMB_BITS, LimbDatapath
from litepair.gateware.engine.operations import MODULUS, MULTIPLY, Operation
from litepair.gateware.engine.sum_operations import ACCUMULATE, SHARE, SUM
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression, Logic, any_of, one_hot
from litepair.gateware.units.prime.adder import shifted_a
from litepair.gateware.units.prime.limbs.accumulators import Accumulators
from litepair.gateware.units.prime.limbs.columns import Columns
from litepair.gateware.units.prime.limbs.core import KaratsubaCore
from litepair.gateware.units.prime.limbs.operands import PassOperands
from litepair.gateware.units.prime.limbs.plan import LOAD, Plan
from litepair.gateware.units.prime.limbs.trips import Trip, Trips
from litepair.gateware.units.prime.wide_sum import Addends, TwoStepSum

# Holds a value for each reduction that `most_under_way` allows, if it makes three trips.
QUEUE_DEPTH = 8
_OPERATIONS = {
    Trip.KEPT: (SHARE, ACCUMULATE),
    Trip.FIRST: (MULTIPLY, SUM),
    Trip.ISSUED: (SHARE, ACCUMULATE, MULTIPLY, SUM),
}


@register_unit
@dataclass(frozen=True, kw_only=True)
class SumOfProducts(Unit):
    """Takes 3 cycles for a product of two limbs and 6 for three, and twice that for a reduction."""

    datapath: LimbDatapath

    kind = "sum_of_products"
    field = "prime"
    operations = (MULTIPLY, MODULUS, SHARE, ACCUMULATE, SUM)

    def timing(self, operation: Operation, digits: int) -> Timing:
        if operation is MODULUS:
            return Timing(latency=1)
        plan = Plan(digits)
        if not operation.writes:
            passes = len(plan.passes)
            return Timing(latency=passes, claims=tuple(range(passes)), period=passes)
        return reducing(plan, trips=3, done_cycle=2 * plan.trip_distance + plan.done_cycle)

    def build(self, port: UnitPort) -> Module:
        return MultiplierLogic(self.datapath, port)


def reducing(plan: Plan, *, trips: int, done_cycle: int) -> Timing:
    """Return the timing of an operation whose last addition can start in `done_cycle`."""
    passes, distance = len(plan.passes), plan.trip_distance
    return Timing(
        latency=done_cycle - LOAD + TwoStepSum.CYCLES,
        claims=tuple(trip * distance + at for trip in range(trips) for at in range(passes)),
        period=passes,
    )


def _starts_any(logic: Logic, port: UnitPort, operations: Sequence[Operation]) -> Expression:
    return port.decoded(logic, "issued", lambda x: any_of(*(x.start[each] for each in operations)))


def most_under_way(plan: Plan, *, trips: int, cycles: int) -> int:
    """Return how many reductions of so many trips can start within so many cycles."""
    rounds, rest = divmod(cycles, trips * plan.trip_distance)
    return ceil((rounds * plan.trip_distance + min(rest, plan.trip_distance)) / len(plan.passes))


class MultiplierLogic(Logic):
    """The hardware of `SumOfProducts`. `cut_short` is as for `Trips`."""

    tag_depth = QUEUE_DEPTH

    def __init__(
        self, datapath: LimbDatapath, port: UnitPort, cut_short: Mapping[Trip, Signal] | None = None
    ) -> None:
        start, width, count_bits = port.start, datapath.width, datapath.count_bits
        modulus = self.register("modulus", width, port.a, enable=start[MODULUS])
        setting = self.register("setting", width, port.b, enable=start[MODULUS])
        inverse = Cat(1, ~modulus[1:count_bits], setting[count_bits:])
        issues = {kinds: _starts_any(self, port, each) for kinds, each in _OPERATIONS.items()}
        limbs, self._modulus = port.b[:count_bits], modulus
        trips = Trips(
            datapath, issues, limbs=limbs, loading=start[MODULUS], cut_short=cut_short or {}
        )
        # A wider plan would take the strobes of finished trips for its own.
        self.submodules.trips = ResetInserter()(trips)
        self.comb += trips.reset.eq(start[MODULUS])

        fed_back = [Signal(LIMB_BITS, name="fed_back") for _ in range(datapath.digits)]
        self.submodules.operands = operands = PassOperands(
            trips,
            a=shifted_a(self, port),
            b=port.b,
            negative=port.mode[0],
            fed_back=fed_back,
            constant=self.wire(
                "constant", width, Mux(trips.at(Trip.THIRD, LOAD), modulus, inverse)
            ),
        )
        self.submodules.core = core = KaratsubaCore(operands.x, operands.y)
        self.submodules.sums = sums = Accumulators(
            trips, core, source=port.mode[1:], to_partial=start[ACCUMULATE]
        )
        self.submodules.columns = columns = Columns(trips, sums)
        for place, limb in enumerate(fed_back):
            self.comb += limb.eq(Cat(columns.bits_of(2 * place), columns.bits_of(2 * place + 1)))

        halves = ((trips.uses(x), self._upper_half(columns, x, width)) for x in trips.plans)
        upper_half = self.wire("upper_half", width, one_hot(*halves))
        summed, ending = (
            trips.during("done", kind, lambda plan: [plan.done_cycle])
            for kind in (Trip.FIRST, Trip.THIRD)
        )
        kept, ending = self._kept_until(upper_half, ending)
        difference = Addends(
            valid=ending,
            x=self._queued("upper_halves", kept, QUEUE_DEPTH, push=summed, pop=ending),
            y=~upper_half,
            carry=1,
            tag=self._queued(
                "tags", port.tag, self.tag_depth, push=trips.at(Trip.FIRST, LOAD), pop=ending
            ),
        )
        self.submodules.result = TwoStepSum(port, self._last_addends(difference))

    def _kept_until(self, upper_half: Signal, ending: Signal) -> tuple[Signal, Signal]:
        """Return what is kept of a first trip's sum, and the strobe of the last addition."""
        return upper_half, ending

    def _last_addends(self, difference: Addends) -> Addends:
        """Return that addition, given what it is after a third trip."""
        return difference

    def _upper_half(self, columns: Columns, plan: Plan, width: int) -> Signal:
        top = 4 * plan.limbs - 1
        parts = [columns.bits_of(place) for place in range(2 * plan.limbs, top)]
        if len(parts) >= len(plan.passes):  # The next trip's would replace the first too soon.
            parts[0] = self.register("late_half", len(parts[0]), parts[0])
        value = Cat(*parts, columns.halves[top])
        return self.wire("wide_half", width, self.wire("half", (len(value), True), value))

    def _queued(
        self, name: str, value: Signal, depth: int, *, push: Signal, pop: Signal
    ) -> Expression:
        """Return the oldest value that was pushed and has not been popped."""
        memory = Memory(len(value), depth, name=name)
        writer = memory.get_port(write_capable=True, async_read=True)
        reader = memory.get_port(async_read=True)
        self.specials += memory, writer, reader
        self.comb += [writer.we.eq(push), writer.dat_w.eq(value)]
        for port, step in ((writer, push), (reader, pop)):
            place = Signal(len(port.adr), name=f"{name}_place")
            self.sync += If(step, place.eq(place + 1))
            self.comb += port.adr.eq(place)
        return reader.dat_r
