"""The binary engine's adder and squarer, which also shifts, selects and tests for zero."""

from dataclasses import dataclass

from migen import Cat, Module, Mux

from litepair.gateware.engine.datapath import BinaryDatapath
from litepair.gateware.engine.operations import IS_ZERO, SELECT, SHIFT, SQUARE, XOR, Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Logic, any_of, one_hot
from litepair.gateware.units.binary.polynomial import square_polynomial


@register_unit
@dataclass(frozen=True, kw_only=True)
class BinaryAlu(Unit):
    """Does any of its operations in one cycle, and can start one in every cycle."""

    datapath: BinaryDatapath

    kind = "binary_alu"
    field = "binary"
    operations = (XOR, SQUARE, SHIFT, SELECT, IS_ZERO)
    holds_result = True

    def timing(self, operation: Operation, digits: int) -> Timing:
        return Timing(latency=1)

    def build(self, port: UnitPort) -> Module:
        return _BinaryAluLogic(self.datapath, port)


class _BinaryAluLogic(Logic):
    def __init__(self, datapath: BinaryDatapath, port: UnitPort) -> None:
        doing = port.current
        busy = self.strobes("busy", any_of(*port.start.values()), 1)

        square = square_polynomial(self, port.a, datapath)
        shift = self.wire("shift", 1, doing[SHIFT] & port.shift[0])
        keep_b = self.wire("keep_b", 1, doing[XOR] | doing[SELECT] & ~port.condition)
        keep_a = self.wire(
            "keep_a",
            1,
            doing[XOR] | doing[IS_ZERO] | doing[SELECT] & port.condition | doing[SHIFT] & ~shift,
        )
        # Synthesis must not give one side more gates, or a select's power would show its choice.
        kept = self.wire("kept", datapath.width, Mux(keep_a, port.a, 0) ^ Mux(keep_b, port.b, 0))
        for signal in (keep_a, keep_b, kept):
            signal.attr.add(("keep", 1))
        changed = one_hot((shift, port.a << 1), (doing[SQUARE], square))
        value = self.register("value", datapath.width, kept | changed, enable=busy[0])

        # The zero test follows the register, to keep its OR tree off the block RAM's slow output.
        testing = self.register("testing", 1, doing[IS_ZERO], enable=busy[0])
        self.comb += [
            port.done.eq(busy[1]),
            port.result.eq(Cat(value[:-1], Mux(testing, value == 0, value[-1]))),
            port.result_tag.eq(self.carry_along("tag", port.tag, busy[:1])),
        ]
