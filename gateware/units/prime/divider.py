"""Division modulo the prime by a binary form of Euclid's algorithm, a step per cycle.

From f = p, g = b, u = 0 and v = 2a, each step makes g even and halves it, and does the same to v
modulo p. It always takes as many steps as the worst b needs. Then f = ±1, unless b = 0, and one
more step of v, from zero, gives ±u / 2.

An odd v ± u is made even by the ±p that opposes v's sign. So if u and v are within ±B, for a
B >= p, they stay so, and need no other reduction.
"""

from dataclasses import dataclass

from migen import Cat, If, Module, Mux, Replicate, Signal

from litepair.gateware.engine.datapath import LimbDatapath, PrimeDatapath
from litepair.gateware.engine.operations import MODULUS, QUOTIENT, Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression, Logic
from litepair.gateware.models.prime import division_steps
from litepair.gateware.units.prime.limbs.divider import SkewedDivider, skewed_cycles


@register_unit
@dataclass(frozen=True, kw_only=True)
class PrimeDivider(Unit):
    """Works on one quotient at a time, for about 2.3 cycles per bit of the largest modulus.

    On limbs it takes twice the cycles, for the loaded modulus's limbs, and allows a faster clock.
    """

    datapath: PrimeDatapath

    kind = "prime_divider"
    field = "prime"
    operations = (QUOTIENT, MODULUS)

    def timing(self, operation: Operation, digits: int) -> Timing:
        if operation is MODULUS:
            return Timing(latency=1)
        cycles = division_steps(self.datapath.bits) + 3  # To load, to clear v, and for the sign.
        if isinstance(self.datapath, LimbDatapath):
            cycles = skewed_cycles(self.datapath, digits)
        return Timing(latency=cycles, claims=tuple(range(cycles)))

    def build(self, port: UnitPort) -> Module:
        if isinstance(self.datapath, LimbDatapath):
            return SkewedDivider(self.datapath, port)
        return _DividerLogic(self.datapath, port)


class _DividerLogic(Logic):
    def __init__(self, datapath: PrimeDatapath, port: UnitPort) -> None:
        bits, steps, start = datapath.bits, division_steps(datapath.bits), port.start[QUOTIENT]
        p = self.register("modulus", bits, port.a, enable=port.start[MODULUS])
        f, g = (Signal(bits + 1, name=name, reset_less=True) for name in "fg")
        u, v = (Signal(datapath.width, name=name, reset_less=True) for name in "uv")
        delta = Signal(steps.bit_length() + 1, reset_less=True)  # Less one half; signed.
        steps_left, stepping = Signal(max=steps + 1, reset_less=True), Signal()
        _, clearing, signing, done = self.strobes("ending", stepping & (steps_left == 1), 3)

        swap = self.wire("swap", 1, g[0] & ~delta[-1])
        next_g = self._half_sum("g", _widened(g), _either(_widened(f), g[0], swap), swap)
        takes_u = self.wire("takes_u", 1, g[0] | signing)
        less_u = self.wire("less_u", 1, Mux(signing, f[-1], swap))
        is_odd = self.wire("is_odd", 1, v[0] ^ takes_u & u[0])
        less_p = self.wire("less_p", 1, is_odd & ~v[-1])
        wide_p = self.wire("wide_p", len(v) + 1, p)
        x = self.wire("x", len(wide_p), _widened(v))
        y = self.wire("y", len(wide_p), _either(_widened(u), takes_u, less_u))
        z = self.wire("z", len(wide_p), _either(wide_p, is_odd, less_p))
        carries = self.wire("carries", len(x), Cat(less_p, x & y | z & (x | y)))
        next_v = self._half_sum("v", x ^ y ^ z, carries, less_u)

        load = [f.eq(p), g.eq(port.b[:bits]), u.eq(0), delta.eq(0), steps_left.eq(steps)]
        step = [
            g.eq(next_g),
            If(swap, f.eq(g), u.eq(v), delta.eq(-delta)).Else(delta.eq(delta + 1)),
            steps_left.eq(steps_left - 1),
            stepping.eq(steps_left != 1),
        ]
        self.sync += [
            If(start, *load, stepping.eq(1)).Elif(stepping, *step),
            If(clearing, v.eq(0))
            .Elif(start, v.eq(Cat(0, port.a)))
            .Elif(stepping | signing, v.eq(next_v)),
        ]
        self.comb += [
            port.done.eq(done),
            port.result.eq(v),
            port.result_tag.eq(self.carry_along("tag", port.tag, [start])),
        ]

    def _half_sum(self, name: str, x: Expression, y: Expression, carry: Signal) -> Expression:
        """The carry enters as an extra low bit, so that this maps to one two-input adder."""
        x, y = self.wire(f"{name}_x", len(x), x), self.wire(f"{name}_y", len(x), y)
        return self.wire(f"{name}_sum", len(x) + 1, Cat(carry, x) + Cat(1, y))[2:]


def _widened(value: Signal) -> Expression:
    return Cat(value, value[-1])


def _either(value: Expression, is_taken: Expression, is_inverted: Expression) -> Expression:
    """Only what is taken may be inverted."""
    return Mux(is_taken, value, 0) ^ Replicate(is_inverted, len(value))
