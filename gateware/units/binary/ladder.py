"""A pipelined multiplier for GF(2^m) that also climbs the whole Montgomery ladder by itself.

With (xd : zd) the point that was doubled last, (xs : zs) the one that was summed, and (X : Z)
whichever of them the scalar's next bit has doubled, a step takes seven cycles:

    cycle  starts     `product`  `other`  and from their sum s
    0      xd * zs    F
    1      xs * zd    G          F        xs = s
    2      X * Z
    3      root * Z   A
    4      F = A * B  B          A        zs = s^2
    5      G = x * zs X * Z               zd = s^2
    6                 root * Z   X        xd = s^4

A and B are the first two products, and `root` is the fourth root of the curve's b. F and G belong
to the step before. `product` and `other` are zero where the table is empty, and between operations.
"""

from dataclasses import dataclass

from migen import If, Module, Mux, Signal

from litepair.gateware.engine.datapath import BinaryDatapath
from litepair.gateware.engine.ladder_operations import LADDER, LADDER_CURVE, LADDER_X, LADDER_Z
from litepair.gateware.engine.operations import POLYMUL, SQUARE4, SQUARE16, SQUARINGS, Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression, Logic, any_of, one_hot
from litepair.gateware.units.binary.karatsuba import PolynomialProduct
from litepair.gateware.units.binary.polynomial import square_polynomial

PRODUCT_CYCLES = 3
STEP_CYCLES = 7
_RUNS = (SQUARE4, SQUARE16)


@register_unit
@dataclass(frozen=True, kw_only=True)
class LadderMultiplier(Unit):
    """Starts a product in every cycle, squares twice in one, and takes a ladder's step in seven."""

    datapath: BinaryDatapath

    kind = "ladder"
    field = "binary"
    operations = (POLYMUL, *_RUNS, LADDER_CURVE, LADDER, LADDER_X, LADDER_Z)
    holds_result = True

    def timing(self, operation: Operation, digits: int) -> Timing:
        """`claims` are of the sum that results leave by, and `stage_claims` of the factors."""
        if operation is LADDER:
            cycles = STEP_CYCLES * self.datapath.degree + 2
            claims = tuple(range(1, cycles + 1))
            return Timing(latency=cycles, claims=claims, stage_claims=tuple(range(cycles)))
        if operation in _RUNS:
            cycles = SQUARINGS[operation] // 2 + 1
            return Timing(latency=cycles, claims=tuple(range(1, cycles + 1)))
        return Timing(latency=PRODUCT_CYCLES, claims=(PRODUCT_CYCLES,), stage_claims=(0,))

    def build(self, port: UnitPort) -> Module:
        return _LadderLogic(self, port)


class _LadderLogic(Logic):
    def __init__(self, unit: LadderMultiplier, port: UnitPort) -> None:
        self._port, self._degree = port, unit.datapath.degree
        start = port.start
        xd, zd, xs, zs, product, other = (
            Signal(self._degree, name=name, reset_less=True)
            for name in ("xd", "zd", "xs", "zs", "product", "other")
        )
        total = self.wire("total", self._degree, product ^ other)
        squared = square_polynomial(self, total, unit.datapath)
        fourth_power = square_polynomial(self, squared, unit.datapath)
        clearing = self.wire("clearing", 1, start[LADDER_CURVE] | start[LADDER])
        root = self.register("root", self._degree, port.a, enable=start[LADDER_CURVE])
        base = self.register("base", self._degree, port.a, enable=clearing)

        at, (closing, closed) = self._steps()
        swap, last_bit = self._scalar(clearing, advance=at[1])
        reads_summed = last_bit ^ port.shift[0]
        x_summed = self.wire("x_summed", 1, start[LADDER_X] & reads_summed | (at[2] | at[5]) & swap)
        z_summed = start[LADDER_Z] & reads_summed | at[0] | at[2] & swap | at[5]
        x = self.wire("x", self._degree, Mux(x_summed, xs, xd))
        z = self.wire("z", self._degree, Mux(self.wire("z_summed", 1, z_summed), zs, zd))

        # The ladder's start is its first step's cycle 0, in which xd and zs are 1.
        left = self._factor(
            "left",
            (start[POLYMUL], port.a),
            (start[LADDER] | start[LADDER_Z], 1),
            (start[LADDER_X] | at[0] | at[2], x),
            (at[1], total),
            (at[3], root),
            (at[4], other),
            (at[5], base),
        )
        right = self._factor(
            "right",
            (start[POLYMUL], port.b),
            (start[LADDER] | start[LADDER_X], 1),
            (start[LADDER_Z] | at[0] | at[1] | at[2] | at[5], z),
            (at[4], product),
        )
        self.submodules.multiplier = multiplier = PolynomialProduct(left, right, unit.datapath)
        issued = start[POLYMUL] | start[LADDER_X] | start[LADDER_Z]
        multiplying = self.strobes("multiplying", any_of(issued, start[LADDER], *at[:6]), 2)

        runs = [self.strobes("run", start[x], unit.timing(x, 0).latency) for x in _RUNS]
        running = self.wire("running", 1, any_of(*(x for run in runs for x in run[1:-1])))
        slow_start = self.wire("slow_start", 1, any_of(start[LADDER], *(run[0] for run in runs)))
        keeping = self.wire("keeping", 1, at[0] | closing | at[3])
        self.sync += [
            product.eq(Mux(multiplying[-1], multiplier.product, 0)),
            other.eq(
                one_hot(
                    (slow_start, port.a), (running, fourth_power), (keeping, product), (at[5], x)
                )
            ),
            If(clearing, xs.eq(0)).Elif(at[1] | closed, xs.eq(total)),
            If(clearing, zs.eq(1)).Elif(at[4], zs.eq(squared)),
            If(clearing, zd.eq(0)).Elif(at[5], zd.eq(squared)),
            If(clearing, xd.eq(1)).Elif(at[6], xd.eq(fourth_power)),
        ]

        *stages, quick = self.strobes("quick", issued | start[LADDER_CURVE], PRODUCT_CYCLES)
        quick_tag = self.carry_along("quick_tag", port.tag, stages)
        slow_tag = self.carry_along("slow_tag", port.tag, [slow_start])
        # `done` steers the whole write-back, so it comes straight from a register.
        finishing = any_of(stages[-1], closed, *(run[-2] for run in runs))
        self.comb += [
            port.done.eq(self.strobes("done", finishing, 1)[-1]),
            port.result.eq(total),
            port.result_tag.eq(Mux(quick, quick_tag, slow_tag)),
        ]

    def _steps(self) -> tuple[list[Signal], list[Signal]]:
        """Return a strobe for each cycle of a step, and for the two cycles after the last."""
        start = self._port.start[LADDER]
        left, again = Signal(max=self._degree, name="steps_left", reset_less=True), Signal()
        at = [again, *self.strobes("step", start | again, STEP_CYCLES - 1)[1:]]
        self.sync += [
            If(start, left.eq(self._degree - 1)).Elif(again, left.eq(left - 1)),
            again.eq(at[-1] & (left != 0)),
        ]
        return at, self.strobes("ending", at[-1] & (left == 0), 2)[1:]

    def _scalar(self, clearing: Signal, *, advance: Signal) -> tuple[Signal, Signal]:
        """Return whether this step doubles the summed point, and the latest bit."""
        scalar = Signal(self._degree, name="scalar", reset_less=True)
        swap, bit = (Signal(name=name, reset_less=True) for name in ("swap", "last_bit"))
        self.sync += If(clearing, scalar.eq(self._port.b), swap.eq(0), bit.eq(0)).Elif(
            advance, scalar.eq(scalar << 1), swap.eq(bit ^ scalar[-1]), bit.eq(scalar[-1])
        )
        return swap, bit

    def _factor(self, name: str, *choices: tuple[Expression, Expression]) -> Signal:
        """Return a register that takes the chosen value, and holds while there is none."""
        chosen = [(self.wire(f"{name}_select", 1, select), value) for select, value in choices]
        enable = any_of(*(select for select, _ in chosen))
        return self.register(name, self._degree, one_hot(*chosen), enable=enable)
