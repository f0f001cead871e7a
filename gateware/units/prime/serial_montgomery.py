"""A Montgomery multiplier without hard multipliers: a bit of a, or a few, in each cycle.

The running total is kept as two vectors, so that no carry crosses it before the end. It and each
row a[i] * b have 2^(width - 1) added, which makes them non-negative and survives the halving. The
last bit of a is its sign, so that row is subtracted.
"""

from dataclasses import dataclass
from typing import NamedTuple

from migen import Cat, If, Module, Mux, Signal

from litepair.gateware.engine.datapath import PrimeDatapath
from litepair.gateware.engine.operations import MODULUS, MULTIPLY, Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression, Logic
from litepair.gateware.units.prime.wide_sum import Addends, ResultSum, segment_count


@register_unit
@dataclass(frozen=True, kw_only=True)
class SerialMultiplier(Unit):
    """Works on one product, a digit each cycle. With digits of 1 bit, it is bit-serial."""

    datapath: PrimeDatapath

    kind = "carry_save"
    field = "prime"
    operations = (MULTIPLY, MODULUS)
    holds_result = True

    def timing(self, operation: Operation, digits: int) -> Timing:
        if operation is MODULUS:
            return Timing(latency=1)
        segments = segment_count(self.datapath.width)
        return Timing(
            latency=digits + 1 + segments,
            claims=tuple(range(digits + 1)),
            stage_claims=tuple(range(segments)),
        )

    def build(self, port: UnitPort) -> Module:
        return _SerialLogic(self.datapath, port)


class _Total(NamedTuple):
    sums: Expression
    carries: Expression


class _SerialLogic(Logic):
    def __init__(self, datapath: PrimeDatapath, port: UnitPort) -> None:
        width, digit_bits, start = datapath.width, datapath.digit_bits, port.start[MULTIPLY]
        self._width, self._bias = width, 1 << width - 1

        # Operands. A quotient bit is only a parity, so the modulus needs no factor here.
        loading = port.start[MODULUS]
        self._modulus = self.register("modulus", width, port.a, enable=loading)
        count_bits = datapath.digits.bit_length()
        digits = self.register("digits", count_bits, port.b[digit_bits:], enable=loading)
        self._b = self.register("b", width, port.b, enable=start)
        a = Signal(width, reset_less=True)

        # Passes.
        left, last = Signal(count_bits, reset_less=True), Signal(reset_less=True)
        passing, finished = Signal(), Signal()
        total = held = _Total(*(Signal(width, name=x, reset_less=True) for x in _Total._fields))
        for index in range(digit_bits):
            is_sign = last if index == digit_bits - 1 else 0
            total = self._add_row(total, a[index], self.wire("is_sign", 1, is_sign))
        load = [a.eq(port.a), held.sums.eq(self._bias), held.carries.eq(0)]
        step = [a.eq(a[digit_bits:]), held.sums.eq(total.sums), held.carries.eq(total.carries)]
        self.sync += [
            If(start, *load, left.eq(digits), last.eq(0), passing.eq(1)).Elif(
                passing, *step, left.eq(left - 1), last.eq(left == 2), passing.eq(~last)
            ),
            finished.eq(passing & last),
        ]

        tag = self.carry_along("tag", port.tag, [start])
        addends = Addends(finished, held.sums ^ self._bias, held.carries, 0, tag)
        self.submodules.result = ResultSum(port, [addends], pipelined=False)

    def _add_row(self, total: _Total, bit: Expression, is_sign: Signal) -> _Total:
        """Return (total + or - bit * b + q * modulus) / 2."""
        width, b = self._width, self._b
        plus, minus = self.wire("plus", 1, bit & ~is_sign), self.wire("minus", 1, bit & is_sign)
        row = self.wire("row", width, (Mux(plus, b, 0) | Mux(minus, ~b, 0)) ^ self._bias)
        q = self.wire("q", 1, total.sums[0] ^ total.carries[0] ^ bit & b[0])
        first = self._compress(total.sums, row, self.wire("q_row", width, Mux(q, self._modulus, 0)))
        raised = self.wire("raised", width, Cat(minus, first.carries[:-1]))
        second = self._compress(first.sums, raised, total.carries)
        halved = self.wire("halved", width, Cat(second.sums[1:], first.carries[-1]))
        return _Total(halved, second.carries)

    def _compress(self, x: Signal, y: Signal, z: Signal) -> _Total:
        """Return vectors whose sum, with the carries doubled, is x + y + z."""
        return _Total(
            self.wire("sums", self._width, x ^ y ^ z),
            self.wire("carries", self._width, x & y | z & (x | y)),
        )
