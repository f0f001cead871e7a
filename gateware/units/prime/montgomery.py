"""A row of hard multipliers that works on three Montgomery products at once.

Each pass adds a digit of a times b, then the multiple q of the modulus that clears the lowest
digit, and drops that digit. Finding q, multiplying by it and adding take a cycle each, so a
product makes a pass every third cycle and two other products fill the cycles between.

Times below are relative to the cycle in which a pass's lowest column is complete:

    -2  the pass is at the head of the operand store
    -1  digit * b[0]
     0  lowest = column 0 + digit * b[0]
     1  q;  digit * b[j];  carried[j], the previous pass's result
     2  q * modulus[j];  partial[j] = carried[j] + digit * b[j]
     3  column[j] = partial[j] + q * modulus[j]

Both operands are signed. Only the top digit of b and the last digit of a carry a sign, so every
column but the top one stays non-negative until the last pass. That pass adds a bias to each
column, which keeps them so; the biases sum to -4 in digit 1, which the final addition returns.

Bounds, for digits below W: before the last pass, column[j] < 2W^2 + 4W and so carried[j] < 4W. In
the last, 0 < column[j] < 6W^2, so its upper part plus the next column's low digit is below 8W.
"""

from dataclasses import dataclass
from typing import ClassVar

from migen import C, Cat, If, Module, Mux, Replicate, Signal

from litepair.gateware.engine.datapath import MAX_DIGIT_BITS, PrimeDatapath
from litepair.gateware.engine.operations import ADD, MODULUS, MULTIPLY, Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression, Logic
from litepair.gateware.units.prime.adder import PipelinedAdder, adder_operands
from litepair.gateware.units.prime.operand_store import INTERLEAVE, OperandStore, Stage
from litepair.gateware.units.prime.wide_sum import Addends, ResultSum, segment_count

MIN_DIGIT_BITS = 8


@register_unit
@dataclass(frozen=True, kw_only=True)
class MontgomeryMultiplier(Unit):
    """Takes three cycles for each digit of a product, and interleaves up to three products."""

    datapath: PrimeDatapath

    kind = "montgomery"
    field = "prime"
    operations: ClassVar[tuple[Operation, ...]] = (MULTIPLY, MODULUS)
    holds_result = True

    def __post_init__(self) -> None:
        if self.datapath.digit_bits < MIN_DIGIT_BITS:
            raise ValueError(f"digit must be from {MIN_DIGIT_BITS} to {MAX_DIGIT_BITS}")

    def timing(self, operation: Operation, digits: int) -> Timing:
        if operation is MODULUS:
            return Timing(latency=1)
        passes, segments = INTERLEAVE * digits, segment_count(self.datapath.width)
        return Timing(
            latency=passes + 3 + segments,
            claims=tuple(range(0, passes, INTERLEAVE)),
            # The final adder holds its operands, unless it also serves additions.
            stage_claims=() if ADD in self.operations else tuple(range(segments)),
        )

    def build(self, port: UnitPort) -> Module:
        return _MontgomeryLogic(self.datapath, port)


@register_unit
class FullUnit(MontgomeryMultiplier):
    """Hydra's full unit: a multiplier that lends its final adder to the adder's operations."""

    kind = "full"
    operations = MontgomeryMultiplier.operations + PipelinedAdder.operations

    def timing(self, operation: Operation, digits: int) -> Timing:
        if operation in MontgomeryMultiplier.operations:
            return super().timing(operation, digits)
        # A sum and a product that met in the adder would also meet at the write port.
        return Timing(latency=segment_count(self.datapath.width), claims=())


class _MontgomeryLogic(Logic):
    def __init__(self, datapath: PrimeDatapath, port: UnitPort) -> None:
        self._bits = bits = datapath.digit_bits
        top = datapath.digits - 1
        product_shape, carried_bits, column_bits = (2 * bits + 1, True), bits + 2, 2 * bits + 3

        # The run-time modulus.
        modulus = Signal(datapath.width, reset_less=True)
        inverse = Signal(bits, reset_less=True)
        digits = Signal(max=datapath.digits + 1, reset_less=True)
        self.sync += If(port.start[MODULUS], modulus.eq(port.a), Cat(inverse, digits).eq(port.b))

        self.submodules.store = store = OperandStore(port, digits, bits)
        head, middle, tail = store.head, store.middle, store.tail
        last = self.strobes("last", tail.last, INTERLEAVE)

        # Quotient digit. Adding q * modulus[0] clears the low digit, carrying unless it was zero.
        lowest = Signal((2 * bits + 2, True), reset_less=True)
        q = self.register("q", bits, lowest[:bits] * inverse)
        overflow = self.register(
            "overflow", (carried_bits, True), lowest[bits:] + (lowest[:bits] != 0)
        )
        reductions = [
            self.register(f"reduction{j}", 2 * bits, q * self._digit(modulus, j))
            for j in range(datapath.digits)
        ]

        # Columns 1 and up.
        digit = tail.a_digit
        upper = [Signal(carried_bits + 1, name=f"upper{j}") for j in range(datapath.digits)]
        sums, columns = {}, {}
        for j in range(1, datapath.digits):
            b_digit = self.wire(f"b_digit{j}", (bits, j == top), self._digit(store.upper_b, j - 1))
            product = self.register(f"product{j}", product_shape, digit * b_digit)
            if j == top:
                # Modulo the result's width the bias is -4W, which a signed column can take.
                carried = self._carried(j, upper[j][:carried_bits], tail, signed=True)
                bias = self.register("top_bias", 1, tail.last, enable=tail.active)
                biased = carried - Cat(C(0, carried_bits), bias)
            else:
                # A last pass is always resumed. Saying so in the top bit keeps Yosys from merging
                # the bias bits, after which the register could not be the DSP's own.
                bias = Cat(Replicate(tail.last, bits - 1), tail.last & tail.resumed)
                biased = self._carried(j, Cat(upper[j][:carried_bits], bias), tail, signed=False)
            partial = self.register(
                f"partial{j}", column_bits, biased + product + (overflow if j == 1 else 0)
            )
            sums[j] = self.wire(f"sum{j}", column_bits, partial + reductions[j])
            columns[j] = self.register(f"column{j}", column_bits, sums[j])
        columns[0] = self.register("column0", 2 * bits, reductions[0])
        for j in range(datapath.digits):
            dropped = columns[j + 1][:bits] if j < top else 0
            self.comb += upper[j].eq(columns[j][bits:] + dropped)

        # Column 0 runs ahead of the others, because q depends on it.
        early = self.register("product0", product_shape, head.a_digit * head.b_digit)
        resumed = self.wire("resumed", (len(lowest), True), early + reductions[0][bits:])
        self.sync += If(
            middle.active, lowest.eq(Mux(middle.resumed, resumed + sums[1][:bits], early))
        )

        # Result.
        sources = [self._final_sum(upper, last[-1], self.carry_along("tag", store.tag, last[:-1]))]
        if ADD in port.start:
            sources.append(adder_operands(self, port))
        self.submodules.result = ResultSum(port, sources, pipelined=ADD in port.start)

    def _carried(self, column: int, value: Expression, tail: Stage, *, signed: bool) -> Signal:
        """With no product in this stage, it repeats the one before, so that nothing switches."""
        carried = Signal((len(value), signed), name=f"carried{column}", reset_less=True)
        self.sync += If(tail.active & ~tail.resumed, carried.eq(0)).Elif(
            tail.active, carried.eq(value)
        )
        return carried

    def _digit(self, value: Signal, index: int) -> Expression:
        return value[index * self._bits : (index + 1) * self._bits]

    def _final_sum(self, digits: list[Signal], finished: Signal, tag: Signal) -> Addends:
        """The last pass leaves carries above each digit, which must still be propagated."""
        carries = [digit[self._bits :] for digit in digits]
        carries[0] = Cat(carries[0][:2], 1)  # Returns the bias: this carry is at most 1.
        padding = C(0, self._bits - len(carries[0]))
        return Addends(
            valid=finished,
            x=Cat(*(digit[: self._bits] for digit in digits)),
            y=Cat(C(0, self._bits), *(Cat(carry, padding) for carry in carries[:-1])),
            carry=0,
            tag=tag,
        )
