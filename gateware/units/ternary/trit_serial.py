"""A GF(3^m) multiplier that takes one digit of a per cycle, most significant first."""

from dataclasses import dataclass

from migen import If, Module, Signal

from litepair.gateware.engine.datapath import TernaryDatapath
from litepair.gateware.engine.ternary_operations import TRIT_MULTIPLY
from litepair.gateware.engine.unit import UnitPort, register_unit
from litepair.gateware.models.trits import Trits
from litepair.gateware.units.passes import DigitPerCycle
from litepair.gateware.units.ternary.trit_logic import (
    TritLogic,
    chosen,
    new_trits,
    planes_of,
    word_of,
)


@register_unit
@dataclass(frozen=True, kw_only=True)
class TritSerialMultiplier(DigitPerCycle):
    """Takes ceil(m / `digit`) cycles for a product, so a wider digit trades area for speed."""

    datapath: TernaryDatapath
    digit: int = 14

    kind = "trit_serial"
    field = "ternary"
    operations = (TRIT_MULTIPLY,)

    def build(self, port: UnitPort) -> Module:
        return _TritSerialLogic(self, port)


class _TritSerialLogic(TritLogic):
    def __init__(self, unit: TritSerialMultiplier, port: UnitPort) -> None:
        degree, digit, start = unit.datapath.degree, unit.digit, port.start[TRIT_MULTIPLY]
        a, total = new_trits("a", unit.passes * digit), new_trits("total", degree)
        b = self.held("b", planes_of(port.b, degree), start)
        passes_left = Signal(max=unit.passes + 1)

        # One pass. The last goes straight to the result, so that the next product can start.
        rows = [
            self.trits("row", degree, chosen((a.ones[at - digit], b), (a.twos[at - digit], -b)))
            << at
            for at in range(digit)
        ]
        unreduced = self.total(degree + digit, [total << digit, *rows])
        reduced = self.reduced(unreduced, unit.datapath.trinomial)

        running = self.wire("running", 1, passes_left != 0)
        self.load(a, a << digit, running)
        self.load(a, planes_of(port.a, degree), start)
        self.load(total, reduced, running)
        self.load(total, Trits(), start)
        self.sync += [
            If(start, passes_left.eq(unit.passes)).Elif(running, passes_left.eq(passes_left - 1)),
            port.done.eq(start if unit.passes == 1 else passes_left == 2),
        ]
        self.comb += [
            port.result.eq(word_of(reduced)),
            port.result_tag.eq(self.carry_along("tag", port.tag, [start])),
        ]
