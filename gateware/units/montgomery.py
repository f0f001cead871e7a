"""A row of hard multipliers that works on three Montgomery products at once.

Each pass adds a digit of a times b, then the multiple q of the modulus that clears the lowest
digit, and drops that digit. Finding q, multiplying by it and adding take a cycle each, so a
product makes a pass every third cycle and two other products fill the cycles between.

Times below are relative to the cycle in which a pass's lowest column is complete:

    -2  the operands are in ring stage 0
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
from typing import ClassVar, NamedTuple

from migen import C, Cat, If, Module, Mux, Replicate, Signal

from litepair.gateware.engine.datapath import PrimeDatapath
from litepair.gateware.engine.operations import ADD, MODULUS, MULTIPLY, Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression, Logic
from litepair.gateware.units.adder import PipelinedAdder, adder_operands
from litepair.gateware.units.wide_sum import Addends, ResultSum, segment_count

INTERLEAVE = 3


@register_unit
@dataclass(frozen=True, kw_only=True)
class MontgomeryMultiplier(Unit):
    datapath: PrimeDatapath

    kind = "montgomery"
    field = "prime"
    operations: ClassVar[tuple[Operation, ...]] = (MULTIPLY, MODULUS)

    def timing(self, operation: Operation, digits: int) -> Timing:
        if operation is MODULUS:
            return Timing(latency=1)
        passes = INTERLEAVE * digits
        return Timing(
            latency=passes + 3 + segment_count(self.datapath.width),
            claims=tuple(range(0, passes, INTERLEAVE)),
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


class _Slot(NamedTuple):
    """One product's place in the ring. An empty slot holds b = 0, so that nothing toggles."""

    a: Signal  # The digits still to come, lowest first.
    b: Signal
    passes_left: Signal
    resumed: Signal  # This is not the product's first pass.
    last: Signal
    tag: Signal


class _OperandRing(Logic):
    """Three register stages in a loop, which present each product once per pass."""

    def __init__(self, port: UnitPort, digits: Signal, digit_bits: int) -> None:
        widths = (len(port.a), len(port.b), len(digits), 1, 1, len(port.tag))
        self.stages = [
            _Slot._make(
                Signal(width, name=f"{name}{index}", reset_less=name in ("a", "b", "tag"))
                for name, width in zip(_Slot._fields, widths, strict=True)
            )
            for index in range(INTERLEAVE)
        ]
        head, middle, tail = self.stages
        start = port.start[MULTIPLY]
        again = self.strobes("again", middle.passes_left > 1, 1)[-1]

        self.sync += [
            head.a.eq(Mux(start, port.a, tail.a[digit_bits:])),
            head.b.eq(Mux(start, port.b, Mux(again, tail.b, 0))),
            head.passes_left.eq(Mux(start, digits, Mux(again, tail.passes_left - 1, 0))),
            head.resumed.eq(again),
            head.last.eq(tail.passes_left == 2),
            head.tag.eq(Mux(start, port.tag, Mux(again, tail.tag, 0))),
        ]
        for source, target in ((head, middle), (middle, tail)):
            self.sync += [new.eq(old) for old, new in zip(source, target, strict=True)]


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

        self.submodules.ring = _OperandRing(port, digits, bits)
        head, middle, tail = self.ring.stages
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
        digit = self._signed_digit("digit", tail)
        upper = [Signal(carried_bits + 1, name=f"upper{j}") for j in range(datapath.digits)]
        sums, columns = {}, {}
        for j in range(1, datapath.digits):
            b_digit = self.wire(f"b_digit{j}", (bits, j == top), self._digit(tail.b, j))
            product = self.register(f"product{j}", product_shape, digit * b_digit)
            carried = self.register(
                f"carried{j}", (carried_bits, j == top), Mux(tail.resumed, upper[j], 0)
            )
            if j == top:
                # Modulo the result's width the bias is -4W, which a signed column can take.
                biased = carried - Cat(C(0, carried_bits), last[1])
            else:
                biased = Cat(carried, Replicate(last[1], bits))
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
        early_digit = self._signed_digit("early_digit", head)
        early = self.register("product0", product_shape, early_digit * head.b[:bits])
        resumed = self.wire("resumed", (len(lowest), True), early + reductions[0][bits:])
        self.sync += lowest.eq(Mux(middle.resumed, resumed + sums[1][:bits], early))

        # Result.
        sources = [self._final_sum(upper, last[-1], self.carry_along("tag", tail.tag, last[:-1]))]
        if ADD in port.start:
            sources.append(adder_operands(self, port))
        self.submodules.result = ResultSum(port, sources, pipelined=True)

    def _digit(self, value: Signal, index: int) -> Expression:
        return value[index * self._bits : (index + 1) * self._bits]

    def _signed_digit(self, name: str, slot: _Slot) -> Signal:
        sign = slot.last & slot.a[self._bits - 1]
        return self.wire(name, (self._bits + 1, True), Cat(slot.a[: self._bits], sign))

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
