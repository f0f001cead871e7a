"""The prime engine's adder, which also shifts, selects and folds."""

from dataclasses import dataclass
from typing import ClassVar

from migen import Module, Mux, Replicate, Signal

from litepair.gateware.engine.datapath import LimbDatapath, PrimeDatapath
from litepair.gateware.engine.operations import (
    ADD,
    FOLD,
    NEGATE,
    SELECT,
    SHIFT,
    SUBTRACT,
    Operation,
)
from litepair.gateware.engine.unit import Controls, Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression, Logic, any_of
from litepair.gateware.units.prime.wide_sum import Addends, ResultSum, TwoStepSum, segment_count


@register_unit
@dataclass(frozen=True, kw_only=True)
class PipelinedAdder(Unit):
    """An adder that starts an operation every cycle, and takes a cycle for each carry segment.

    On limbs it takes two cycles at any width.
    """

    datapath: PrimeDatapath

    kind = "pipelined"
    pipelined: ClassVar[bool] = True
    field = "prime"
    operations = (ADD, SUBTRACT, NEGATE, SHIFT, SELECT, FOLD)
    holds_result = True

    def timing(self, operation: Operation, digits: int) -> Timing:
        if isinstance(self.datapath, LimbDatapath):
            return Timing(latency=TwoStepSum.CYCLES)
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
        addends = adder_operands(self, port)
        if isinstance(unit.datapath, LimbDatapath):
            self.submodules.sum = TwoStepSum(port, addends)
        else:
            self.submodules.sum = ResultSum(port, [addends], pipelined=unit.pipelined)


def shifted_a(logic: Logic, port: UnitPort) -> Signal:
    """Return a << s. All units have the same a and s, so synthesis builds one shifter for all."""
    shifted = port.a
    for bit, chosen in enumerate(port.shift):
        shifted = logic.wire("shifted", len(port.a), Mux(chosen, shifted << (1 << bit), shifted))
    return shifted


def adder_operands(logic: Logic, port: UnitPort) -> Addends:
    """Every operation is x + y + carry, where x is a shifted or 0, and y is 0, a, b or ~b.

    Both of a select's candidates go through the one gate that makes y. If each had a side of its
    own, the side with more gates would show the choice in the power.
    """
    # Dropping is left to each adder's registers, and the logic before them is common to all.
    drop_x = port.decoded(logic, "drop_x", lambda x: x.start[NEGATE] | x.start[SELECT])
    rail_a = logic.wire("rail_a", 1, port.decoded(logic, "passing_a", _rail_a))
    rail_b = logic.wire("rail_b", 1, port.decoded(logic, "passing_b", _rail_b))
    on_a, on_b = (Replicate(rail, len(port.a)) for rail in (rail_a, rail_b))
    return Addends(
        valid=port.decoded(
            logic,
            "adding",
            lambda x: any_of(*(x.start[each] for each in PipelinedAdder.operations)),
        ),
        x=Mux(drop_x, 0, shifted_a(logic, port)),
        y=on_b & (on_a ^ port.b) | ~on_b & on_a & port.a,
        carry=rail_a & rail_b,
        tag=port.tag,
    )


def _rail_a(x: Controls) -> Expression:
    """Alone it passes a, and with the other rail it inverts b."""
    inverts = x.current[SUBTRACT] | x.current[NEGATE] | x.current[FOLD] & ~x.condition
    return inverts | x.current[SELECT] & x.condition


def _rail_b(x: Controls) -> Expression:
    takes_b = any_of(*(x.current[each] for each in (ADD, SUBTRACT, NEGATE, FOLD)))
    return takes_b | x.current[SELECT] & ~x.condition
