"""Division in GF(2^m) by a binary form of Euclid's algorithm, a step per cycle.

From f = the field's polynomial, g = b, u = 0 and v = a, each step keeps f*a = u*b and g*a = v*b
in the field while it cancels the lowest coefficient of g and divides g by z. After 2m - 1 steps
f = 1, unless b = 0, and so u = a/b. These are Bernstein and Yang's division steps.
"""

from dataclasses import dataclass

from migen import If, Module, Mux, Signal

from litepair.gateware.engine.datapath import BinaryDatapath
from litepair.gateware.engine.operations import DIVIDE, Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Logic


@register_unit
@dataclass(frozen=True, kw_only=True)
class EuclideanDivider(Unit):
    """Works on one quotient at a time, for 2m cycles whatever the operands."""

    datapath: BinaryDatapath

    kind = "divider"
    field = "binary"
    operations = (DIVIDE,)

    def timing(self, operation: Operation, digits: int) -> Timing:
        cycles = 2 * self.datapath.degree
        return Timing(latency=cycles, claims=tuple(range(cycles)))

    def build(self, port: UnitPort) -> Module:
        return _DividerLogic(self.datapath, port)


class _DividerLogic(Logic):
    def __init__(self, datapath: BinaryDatapath, port: UnitPort) -> None:
        degree, start = datapath.degree, port.start[DIVIDE]
        # f is always odd, so its lowest coefficient is not stored.
        f, g, u, v = (Signal(degree, name=name, reset_less=True) for name in "fguv")
        # With delta = the bound on f's degree less that on g's: delta - 1 if f leads, else -delta.
        f_leads, gap = Signal(reset_less=True), Signal(max=2 * degree, reset_less=True)
        steps_left, stepping = Signal(max=2 * degree, reset_less=True), Signal()

        total = self.wire("total", degree, v ^ Mux(g[0], u, 0))
        step = [
            g.eq(g[1:] ^ Mux(g[0], f, 0)),
            v.eq(total[1:] ^ Mux(total[0], datapath.polynomial >> 1, 0)),
            If(f_leads & g[0], f.eq(g[1:]), u.eq(v), f_leads.eq(0))
            .Elif(f_leads, gap.eq(gap + 1))
            .Elif(gap == 0, f_leads.eq(1))
            .Else(gap.eq(gap - 1)),
            steps_left.eq(steps_left - 1),
            stepping.eq(steps_left != 1),
        ]
        load = [
            *(f.eq(datapath.polynomial >> 1), g.eq(port.b), u.eq(0), v.eq(port.a)),
            *(f_leads.eq(1), gap.eq(0), steps_left.eq(2 * degree - 1), stepping.eq(1)),
        ]
        self.sync += [
            If(start, *load).Elif(stepping, *step),
            port.done.eq(stepping & (steps_left == 1)),
        ]
        self.comb += [
            port.result.eq(u),
            port.result_tag.eq(self.carry_along("tag", port.tag, [start])),
        ]
