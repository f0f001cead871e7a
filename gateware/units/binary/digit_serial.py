"""A GF(2^m) multiplier that takes one digit of a per cycle, most significant first."""

from dataclasses import dataclass
from operator import xor

from migen import If, Module, Mux, Signal

from litepair.gateware.engine.datapath import BinaryDatapath
from litepair.gateware.engine.operations import POLYMUL
from litepair.gateware.engine.unit import UnitPort, register_unit
from litepair.gateware.logic import Logic, tree
from litepair.gateware.units.binary.polynomial import reduce_polynomial
from litepair.gateware.units.passes import DigitPerCycle


@register_unit
@dataclass(frozen=True, kw_only=True)
class DigitSerialMultiplier(DigitPerCycle):
    """Takes ceil(m / `digit`) cycles for a product, so a wider digit trades area for speed."""

    datapath: BinaryDatapath
    digit: int = 16

    kind = "digit_serial"
    field = "binary"
    operations = (POLYMUL,)

    def build(self, port: UnitPort) -> Module:
        return _DigitSerialLogic(self, port)


class _DigitSerialLogic(Logic):
    def __init__(self, unit: DigitSerialMultiplier, port: UnitPort) -> None:
        degree, digit, start = unit.datapath.degree, unit.digit, port.start[POLYMUL]
        a = Signal(unit.passes * digit, reset_less=True)
        b = self.register("b", degree, port.b, enable=start)
        total = Signal(degree, reset_less=True)
        passes_left = Signal(max=unit.passes + 1)

        # One pass. The last goes straight to the result, so that the next product can start.
        rows = [Mux(a[len(a) - digit + index], b << index, 0) for index in range(digit)]
        unreduced = self.wire("unreduced", degree + digit, tree(xor, [total << digit, *rows]))
        reduced = reduce_polynomial(self, unreduced, unit.datapath)

        self.sync += [
            If(
                start,
                a.eq(port.a[:degree]),
                total.eq(0),
                passes_left.eq(unit.passes),
            ).Elif(
                passes_left != 0,
                a.eq(a << digit),
                total.eq(reduced),
                passes_left.eq(passes_left - 1),
            ),
            port.done.eq(start if unit.passes == 1 else passes_left == 2),
        ]
        self.comb += [
            port.result.eq(reduced),
            port.result_tag.eq(self.carry_along("tag", port.tag, [start])),
        ]
