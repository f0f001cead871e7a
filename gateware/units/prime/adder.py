"""The prime engine's adder, which also shifts, selects and folds."""

from dataclasses import dataclass
from typing import ClassVar

from migen import Module, Mux, Signal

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
    """Every operation is x + y + carry, with each side shifted, inverted or dropped."""
    # Dropping is left to each adder's registers, and the logic before them is common to all.
    drop_a = port.decoded(
        logic, "drop_a", lambda x: x.start[NEGATE] | x.start[SELECT] & ~x.condition
    )
    drop_b = port.decoded(logic, "drop_b", lambda x: x.start[SHIFT] | x.start[SELECT] & x.condition)
    invert = logic.wire("invert", 1, port.decoded(logic, "inverting", _inverts))
    return Addends(
        valid=port.decoded(
            logic,
            "adding",
            lambda x: any_of(*(x.start[each] for each in PipelinedAdder.operations)),
        ),
        x=Mux(drop_a, 0, shifted_a(logic, port)),
        y=Mux(drop_b, 0, Mux(invert, ~port.b, port.b)),
        carry=invert,
        tag=port.tag,
    )


def _inverts(x: Controls) -> Expression:
    return x.current[SUBTRACT] | x.current[NEGATE] | x.current[FOLD] & ~x.condition
