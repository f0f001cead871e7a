"""The XOR that follows each block in CBC decryption."""

from dataclasses import dataclass

from migen import Module

from litepair.gateware.engine.block_operations import BLOCK_XOR
from litepair.gateware.engine.datapath import BlockDatapath
from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Logic


@register_unit
@dataclass(frozen=True, kw_only=True)
class BlockXor(Unit):
    """Gives a xor b in one cycle, and can start in every cycle."""

    datapath: BlockDatapath

    kind = "block_xor"
    field = "block"
    operations = (BLOCK_XOR,)
    holds_result = True

    def timing(self, operation: Operation, digits: int) -> Timing:
        return Timing(latency=1)

    def build(self, port: UnitPort) -> Module:
        logic, start = Logic(), port.start[BLOCK_XOR]
        logic.comb += [
            port.done.eq(logic.strobes("done", start, 1)[-1]),
            port.result.eq(logic.register("sum", len(port.a), port.a ^ port.b, enable=start)),
            port.result_tag.eq(logic.carry_along("tag", port.tag, [start])),
        ]
        return logic
