"""The prime engine's adder, which also shifts, selects and folds."""

from dataclasses import dataclass
from typing import ClassVar

from migen import Array, Module, Mux

from litepair.gateware.engine.datapath import PrimeDatapath
from litepair.gateware.engine.operations import (
    ADD,
    FOLD,
    NEGATE,
    SELECT,
    SHIFT,
    SUBTRACT,
    Operation,
)
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Logic, any_of
from litepair.gateware.units.wide_sum import WideSum, segment_count


@register_unit
@dataclass(frozen=True, kw_only=True)
class PipelinedAdder(Unit):
    """Starts an operation every cycle."""

    datapath: PrimeDatapath

    kind = "pipelined"
    pipelined: ClassVar[bool] = True
    field = "prime"
    operations = (ADD, SUBTRACT, NEGATE, SHIFT, SELECT, FOLD)

    def timing(self, operation: Operation, digits: int) -> Timing:
        segments = segment_count(self.datapath.width)
        return Timing(latency=segments, claims=tuple(range(1 if self.pipelined else segments)))

    def build(self, port: UnitPort) -> Module:
        return _AdderLogic(self, port)


@register_unit
class HoldingAdder(PipelinedAdder):
    """Holds its operands until the carry has crossed them, and so needs fewer flip-flops."""

    kind = "holding"
    pipelined = False


class _AdderLogic(Logic):
    def __init__(self, unit: PipelinedAdder, port: UnitPort) -> None:
        width, start = unit.datapath.width, port.start
        busy = self.strobes("busy", any_of(*start.values()), segment_count(width))

        # Operands: every operation is x + y + carry, with each side shifted, inverted or dropped.
        drop_a = start[NEGATE] | start[SELECT] & ~port.condition
        drop_b = start[SHIFT] | start[SELECT] & port.condition
        invert = self.wire(
            "invert", 1, start[SUBTRACT] | start[NEGATE] | start[FOLD] & ~port.condition
        )
        shifts = Array(port.a << shift for shift in range(unit.datapath.max_shift + 1))
        shifted = self.wire("shifted", width, shifts[port.shift])
        x = self.register("x", width, Mux(drop_a, 0, shifted), enable=busy[0])
        y = self.register("y", width, Mux(drop_b, 0, Mux(invert, ~port.b, port.b)), enable=busy[0])
        carry = self.register("carry", 1, invert, enable=busy[0])

        # Sum.
        self.submodules.sum = WideSum(x, y, carry, strobes=busy[1:-1], pipelined=unit.pipelined)
        self.comb += [
            port.done.eq(busy[-1]),
            port.result.eq(self.sum.total),
            port.result_tag.eq(self.carry_along("tag", port.tag, busy[:-1])),
        ]
