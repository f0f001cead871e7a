"""Cubes in GF(3^m), once or twice in a cycle. A run of eight goes round inside the unit."""

from dataclasses import dataclass
from math import ceil

from migen import Module

from litepair.gateware.engine.datapath import TernaryDatapath
from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.ternary_operations import CUBE, CUBE2, CUBE8, CUBINGS
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import any_of
from litepair.gateware.units.ternary.trit_logic import (
    TritLogic,
    either,
    new_trits,
    planes_of,
    word_of,
)


def _passes(operation: Operation) -> int:
    return ceil(CUBINGS[operation] / 2)


@register_unit
@dataclass(frozen=True, kw_only=True)
class Cuber(Unit):
    """Gives one or two cubings in a cycle. Eight occupy it for four cycles."""

    datapath: TernaryDatapath

    kind = "cuber"
    field = "ternary"
    operations = (CUBE, CUBE2, CUBE8)
    holds_result = True

    def timing(self, operation: Operation, digits: int) -> Timing:
        return Timing(latency=_passes(operation), claims=tuple(range(_passes(operation))))

    def build(self, port: UnitPort) -> Module:
        return _CuberLogic(self.datapath, port)


class _CuberLogic(TritLogic):
    def __init__(self, datapath: TernaryDatapath, port: UnitPort) -> None:
        degree, field = datapath.degree, datapath.trinomial
        start = self.wire("start", 1, any_of(*port.start.values()))
        run = self.strobes("run", port.start[CUBE8], _passes(CUBE8))
        short = self.strobes("short", port.start[CUBE] | port.start[CUBE2], 1)

        value = new_trits("value", degree)
        operand = self.trits("operand", degree, either(start, planes_of(port.a, degree), value))
        once = self.cubed(operand, field)
        twice = self.cubed(once, field)
        self.load(value, either(port.start[CUBE], once, twice), any_of(start, *run[1:-1]))
        self.comb += [
            port.done.eq(short[-1] | run[-1]),
            port.result.eq(word_of(value)),
            port.result_tag.eq(self.carry_along("tag", port.tag, [start])),
        ]
