"""The two accumulators. Each keeps a sum for every pass, so only finished sums are interpolated."""

from migen import Cat, If, Memory, Mux, Signal

from litepair.gateware.engine.sum_operations import ACCUMULATOR_HEADROOM
from litepair.gateware.logic import Expression, Logic
from litepair.gateware.units.prime.limbs.core import HALF_BITS, KaratsubaCore
from litepair.gateware.units.prime.limbs.plan import LOAD, PRODUCT_CYCLE
from litepair.gateware.units.prime.limbs.trips import Trip, Trips

# A pass's sum may wrap, since only the columns that it goes into must fit.
QUARTER_BITS = (*HALF_BITS, HALF_BITS[0], HALF_BITS[1] + ACCUMULATOR_HEADROOM + 1)


class Accumulators(Logic):
    """`quarters` are each pass's product plus its source, a cycle after the core's.

    `source` and `to_partial` are read as a trip is issued.
    """

    def __init__(
        self, trips: Trips, core: KaratsubaCore, *, source: Signal, to_partial: Signal
    ) -> None:
        starting, issued = trips.at(Trip.ANY, LOAD), trips.at(Trip.ISSUED, LOAD)
        passing = trips.during("passing", Trip.ANY, lambda plan: range(len(plan.passes) - 1))
        index = Signal(max=len(trips.widest.passes), name="pass_index", reset_less=True)
        self.sync += If(starting, index.eq(0)).Elif(passing, index.eq(index + 1))
        ports = self.register("ports", 3, Cat(Mux(issued, source, 0), to_partial), enable=starting)
        # Indexed by the cycle in which they apply to the first pass.
        self._indices = self._delayed("pass_index", index)
        self._reads = self._delayed("reads", ports[:2] != 0)
        self._from_partial = self._delayed("from_partial", ports[1])
        self._to_partial = self._delayed("to_partial", ports[2])
        self._trips = trips

        self.quarters: list[Signal] = []
        carry: Expression = 0
        for place, (bits, quarter) in enumerate(zip(QUARTER_BITS, core.quarters, strict=True)):
            total = Signal(bits + 1, name="pass_sum", reset_less=True)
            self.quarters.append(self.wire("quarter", bits, total))
            source = self._keep(self.quarters[-1], PRODUCT_CYCLE + place)
            product = self.wire("wide_product", bits, quarter)
            self.sync += total.eq(
                self.wire("sum", bits + 2, Cat(carry, product) + Cat(1, source))[1:]
            )
            carry = total[-1]

    def _delayed(self, name: str, value: Expression) -> dict[int, Signal]:
        stages = {0: self.wire(name, len(value), value)}
        for cycle in range(1, PRODUCT_CYCLE + len(QUARTER_BITS) + 1):
            stages[cycle] = self.register(name, len(value), stages[cycle - 1])
        return stages

    def _keep(self, total: Signal, cycle: int) -> Signal:
        """Return the source that is added in this cycle, and store the total in the next."""
        memory = Memory(len(total), 2 << len(self._indices[1]), name="accumulators")
        writer = memory.get_port(write_capable=True, async_read=True)
        reader = memory.get_port(async_read=True)
        self.specials += memory, writer, reader
        before, after = cycle - 1, cycle + 1
        writing = self._trips.during(
            "keeping", Trip.KEPT, lambda plan: range(after, after + len(plan.passes))
        )
        self.comb += [
            reader.adr.eq(Cat(self._from_partial[before], self._indices[before])),
            writer.adr.eq(Cat(self._to_partial[after], self._indices[after])),
            writer.dat_w.eq(total),
            writer.we.eq(writing),
        ]
        return self.register("source", len(total), Mux(self._reads[before], reader.dat_r, 0))
