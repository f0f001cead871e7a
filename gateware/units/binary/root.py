"""Square roots in GF(2^m), and four squarings at once. Both are cheap for a trinomial."""

from dataclasses import dataclass
from operator import xor

from migen import Cat, Module, Mux

from litepair.gateware.engine.datapath import BinaryDatapath
from litepair.gateware.engine.operations import ROOT, SQUARE4, Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Logic, any_of, tree
from litepair.gateware.models.binary import root_of_z
from litepair.gateware.units.binary.polynomial import reduce_polynomial, square_polynomial


@register_unit
@dataclass(frozen=True, kw_only=True)
class BinaryRoot(Unit):
    """Gives a square root or a 16th power in one cycle, and can start one in every cycle."""

    datapath: BinaryDatapath

    kind = "binary_root"
    field = "binary"
    operations = (ROOT, SQUARE4)
    holds_result = True

    def timing(self, operation: Operation, digits: int) -> Timing:
        return Timing(latency=1)

    def build(self, port: UnitPort) -> Module:
        return _BinaryRootLogic(self.datapath, port)


class _BinaryRootLogic(Logic):
    def __init__(self, datapath: BinaryDatapath, port: UnitPort) -> None:
        degree, factor = datapath.degree, root_of_z(datapath.polynomial)
        busy = self.strobes("busy", any_of(*port.start.values()), 1)

        even, odd = (
            self.wire(name, (degree + 1) // 2, Cat(*(port.a[at] for at in range(first, degree, 2))))
            for first, name in enumerate(("even", "odd"))
        )
        terms = [even, *(odd << at for at in range(degree) if factor >> at & 1)]
        width = max(degree, degree // 2 + factor.bit_length() - 1)
        root = reduce_polynomial(self, self.wire("root", width, tree(xor, terms)), datapath)

        power = port.a
        for _ in range(4):
            power = square_polynomial(self, power, datapath)

        value = self.register("value", degree, Mux(port.current[ROOT], root, power), enable=busy[0])
        self.comb += [
            port.done.eq(busy[1]),
            port.result.eq(value),
            port.result_tag.eq(self.carry_along("tag", port.tag, busy[:1])),
        ]
