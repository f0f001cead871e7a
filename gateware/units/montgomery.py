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
column, which keeps them so; the biases sum to -4 * 2^17, which the final addition returns.

Bounds: before the last pass, column[j] < 2^35 + 2^19 and so carried[j] < 2^19. In the last,
0 < column[j] < 2^36 + 2^35, so its upper part plus the next column's low digit is below 2^20.
"""

from dataclasses import dataclass
from typing import NamedTuple

from migen import C, Cat, If, Module, Mux, Replicate, Signal

from litepair.gateware.engine.datapath import DIGIT_BITS, PrimeDatapath
from litepair.gateware.engine.operations import MODULUS, MULTIPLY, Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression, Logic
from litepair.gateware.units.wide_sum import WideSum, segment_count

INTERLEAVE = 3
PRODUCT = (2 * DIGIT_BITS + 1, True)
CARRIED_BITS = DIGIT_BITS + 2
COLUMN_BITS = CARRIED_BITS + DIGIT_BITS + 1


@register_unit
@dataclass(frozen=True, kw_only=True)
class MontgomeryMultiplier(Unit):
    datapath: PrimeDatapath

    kind = "montgomery"
    field = "prime"
    operations = (MULTIPLY, MODULUS)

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

    def __init__(self, port: UnitPort, digits: Signal) -> None:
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
            head.a.eq(Mux(start, port.a, tail.a[DIGIT_BITS:])),
            head.b.eq(Mux(start, port.b, Mux(again, tail.b, 0))),
            head.passes_left.eq(Mux(start, digits, Mux(again, tail.passes_left - 1, 0))),
            head.resumed.eq(again),
            head.last.eq(tail.passes_left == 2),
            head.tag.eq(Mux(start, port.tag, Mux(again, tail.tag, 0))),
        ]
        for source, target in ((head, middle), (middle, tail)):
            self.sync += [new.eq(old) for old, new in zip(source, target, strict=True)]


def _digit(value: Signal, index: int) -> Expression:
    return value[index * DIGIT_BITS : (index + 1) * DIGIT_BITS]


class _MontgomeryLogic(Logic):
    def __init__(self, datapath: PrimeDatapath, port: UnitPort) -> None:
        top = datapath.digits - 1

        # The run-time modulus.
        modulus = Signal(datapath.width, reset_less=True)
        inverse = Signal(DIGIT_BITS, reset_less=True)
        digits = Signal(max=datapath.digits + 1, reset_less=True)
        self.sync += If(port.start[MODULUS], modulus.eq(port.a), Cat(inverse, digits).eq(port.b))

        self.submodules.ring = _OperandRing(port, digits)
        head, middle, tail = self.ring.stages
        last = self.strobes("last", tail.last, 3 + segment_count(datapath.width))

        # Quotient digit. Adding q * modulus[0] clears the low digit, carrying unless it was zero.
        lowest = Signal((PRODUCT[0] + 1, True), reset_less=True)
        q = self.register("q", DIGIT_BITS, _digit(lowest, 0) * inverse)
        overflow_shape = (CARRIED_BITS, True)
        overflow = self.register(
            "overflow",
            overflow_shape,
            self.wire("upper", overflow_shape, lowest[DIGIT_BITS:]) + (_digit(lowest, 0) != 0),
        )
        reductions = [
            self.register(f"reduction{j}", 2 * DIGIT_BITS, q * _digit(modulus, j))
            for j in range(datapath.digits)
        ]

        # Columns 1 and up.
        digit = self._signed_digit("digit", tail)
        upper = [Signal(CARRIED_BITS + 1, name=f"upper{j}") for j in range(datapath.digits)]
        sums, columns = {}, {}
        for j in range(1, datapath.digits):
            b_digit = self.wire(f"b_digit{j}", (DIGIT_BITS, j == top), _digit(tail.b, j))
            product = self.register(f"product{j}", PRODUCT, digit * b_digit)
            carried = self.register(
                f"carried{j}", (CARRIED_BITS, j == top), Mux(tail.resumed, upper[j], 0)
            )
            if j == top:
                # Modulo the result's width the bias is -2^19, which a signed column can take.
                biased = carried - Cat(C(0, CARRIED_BITS), last[1])
            else:
                biased = Cat(carried, Replicate(last[1], DIGIT_BITS))
            partial = self.register(
                f"partial{j}", COLUMN_BITS, biased + product + (overflow if j == 1 else 0)
            )
            sums[j] = self.wire(f"sum{j}", COLUMN_BITS, partial + reductions[j])
            columns[j] = self.register(f"column{j}", COLUMN_BITS, sums[j])
        columns[0] = self.register("column0", 2 * DIGIT_BITS, reductions[0])
        for j in range(datapath.digits):
            dropped = _digit(columns[j + 1], 0) if j < top else 0
            self.comb += upper[j].eq(columns[j][DIGIT_BITS:] + dropped)

        # Column 0 runs ahead of the others, because q depends on it.
        early = self.register(
            "product0", PRODUCT, self._signed_digit("early_digit", head) * _digit(head.b, 0)
        )
        resumed = self.wire("resumed", (len(lowest), True), early + _digit(reductions[0], 1))
        self.sync += lowest.eq(Mux(middle.resumed, resumed + _digit(sums[1], 0), early))

        self._write_result(port, upper, last[3:])
        self.comb += port.result_tag.eq(self.carry_along("tag", tail.tag, last[:-1]))

    def _signed_digit(self, name: str, slot: _Slot) -> Signal:
        sign = slot.last & slot.a[DIGIT_BITS - 1]
        return self.wire(name, (DIGIT_BITS + 1, True), Cat(_digit(slot.a, 0), sign))

    def _write_result(self, port: UnitPort, digits: list[Signal], finished: list[Signal]) -> None:
        """Propagate the carries that the last pass left above each digit."""
        width = len(port.result)
        carries = [digit[DIGIT_BITS:] for digit in digits]
        carries[0] = Cat(carries[0][:2], 1)  # Returns the bias: this carry is at most 1.
        padding = C(0, DIGIT_BITS - len(carries[0]))
        lows = Cat(*(_digit(digit, 0) for digit in digits))
        highs = Cat(C(0, DIGIT_BITS), *(Cat(carry, padding) for carry in carries[:-1]))
        self.submodules.result = WideSum(
            self.register("lows", width, lows, enable=finished[0]),
            self.register("highs", width, highs, enable=finished[0]),
            C(0, 1),
            strobes=finished[1:-1],
            pipelined=True,
        )
        self.comb += [port.done.eq(finished[-1]), port.result.eq(self.result.total)]
