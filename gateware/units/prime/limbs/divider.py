"""The prime divider's steps, with carry chains that are short enough for a deep engine's clock.

A step takes two cycles: one to choose the addends, and one to add and halve. Each sum is cut into
segments, and each segment works a cycle after the one below it. A step is chosen by the lowest bits
alone, so the next one need not wait for the top.

Only v's sign comes from the top, and so is L = `sign_lag` steps old. If u and v are within ±B, a
step takes v at most halfway to ±(B + p). So a v that had the other sign L steps before stays
within ±B too, for a B >= (2^(L + 1) - 1) * p.
"""

from collections.abc import Sequence
from math import ceil

from migen import Cat, If, Mux, Replicate, Signal

from litepair.gateware.engine.datapath import LimbDatapath
from litepair.gateware.engine.operations import MODULUS, QUOTIENT
from litepair.gateware.engine.unit import UnitPort
from litepair.gateware.logic import Expression, Logic, one_hot
from litepair.gateware.models.prime import division_steps


def skewed_cycles(datapath: LimbDatapath, digits: int) -> int:
    """Return a quotient's cycles: to load, the steps, one more for the sign, and the skew."""
    return 2 * (division_steps(datapath.divisor_bits(digits)) + 2) + datapath.divider_segments


class _HalvedSum(Logic):
    """A signed value that each step replaces with half of its sum with an addend.

    It is loaded doubled, and so starts with a halving. `value` is right, segment by segment, in
    the cycles in which addends are chosen.
    """

    def __init__(self, name: str, spans: Sequence[slice]) -> None:
        bits = spans[-1].stop
        self.spans, self.value = spans, Signal(bits, name=name)
        self.held = [Signal(x.stop - x.start, name=f"{name}_held", reset_less=True) for x in spans]
        self.addends = [Signal(len(x), name=f"{name}_addend", reset_less=True) for x in self.held]
        self.carries = [Signal(name=f"{name}_carry", reset_less=True) for _ in spans]
        self.sums = [
            self.wire(f"{name}_sum", len(x) + 2, Cat(carry, x) + Cat(1, y))
            for x, y, carry in zip(self.held, self.addends, self.carries, strict=True)
        ]
        # A segment's top bit is the lowest of the sum above, which is being formed just then.
        lowest = [
            x[0] ^ y[0] ^ c for x, y, c in zip(self.held, self.addends, self.carries, strict=True)
        ]
        tops = [*lowest[1:], self.held[-1][-2]]
        self.comb += self.value.eq(
            Cat(*(Cat(x[:-1], top) for x, top in zip(self.held, tops, strict=True)))
        )

    def drive(
        self,
        *,
        load: Signal,
        initial: Signal,
        choosing: Sequence[Signal],
        adding: Sequence[Signal],
        augend: Expression,
        addend: Expression,
        carry: Expression,
    ) -> None:
        """Say what it is loaded with, and what it adds. The strobes are by segment."""
        doubled = self.wire("doubled", len(self.value), Cat(0, initial))
        for at, span in enumerate(self.spans):
            held = self.held[at]
            self.sync += (
                If(load, held.eq(doubled[span]), self.addends[at].eq(0))
                .Elif(choosing[at], held.eq(augend[span]), self.addends[at].eq(addend[span]))
                .Elif(adding[at], held[:-1].eq(self.sums[at][2:-1]))
            )
            carry_in, step = (self.sums[at - 1][-1], adding[at - 1]) if at else (carry, choosing[0])
            self.sync += If(load, self.carries[at].eq(0)).Elif(step, self.carries[at].eq(carry_in))


class SkewedDivider(Logic):
    """The hardware of `PrimeDivider` on limbs."""

    def __init__(self, datapath: LimbDatapath, port: UnitPort) -> None:
        start, width, count = port.start[QUOTIENT], datapath.width, datapath.divider_segments
        # Both sums have a bit to spare above their values.
        step = ceil((width + 1) / count)
        self._spans = spans = [
            slice(x, min(x + step, width + 1)) for x in range(0, width + 1, step)
        ]
        self.submodules.g_sum = g_sum = _HalvedSum("g", spans)
        self.submodules.v_sum = v_sum = _HalvedSum("v", spans)
        g, v = g_sum.value, v_sum.value
        f, u = (Signal(width + 1, name=name, reset_less=True) for name in "fu")
        modulus = self.register("modulus", datapath.bits, port.a, enable=port.start[MODULUS])
        p = self.wire("wide_modulus", width + 1, modulus)

        # The last two choices are of no step: one takes ±u alone, and one only collects v.
        steps = self._steps(datapath, port)
        steps_left, delta = (Signal(len(steps) + 1, reset_less=True) for _ in range(2))
        choose, add, signing, collecting = (Signal() for _ in range(4))
        self.sync += [
            add.eq(start | choose & ~collecting),
            choose.eq(add),
            If(start, steps_left.eq(steps)).Elif(add, steps_left.eq(steps_left - 1)),
            If(start, signing.eq(0), collecting.eq(0)).Elif(
                add, signing.eq(steps_left == 0), collecting.eq(signing)
            ),
        ]
        choosing = self.strobes("choosing", choose, count - 1)
        adding = self.strobes("adding", add, count - 1)

        stepping = ~signing & ~collecting
        swap = self.wire("swap", 1, stepping & g[0] & ~delta[-1])
        takes_f = self.wire("takes_f", 1, stepping & g[0])
        takes_u = self.wire("takes_u", 1, takes_f | signing)
        less_u = self.wire("less_u", 1, swap | signing & f[1])  # f is ±1, unless u is 0.
        is_odd = self.wire("is_odd", 1, ~collecting & (v[0] & ~signing ^ takes_u & u[0]))
        was_negative = self._old_sign(datapath, port, choosing)
        less_p = self.wire("less_p", 1, is_odd & ~was_negative)
        self.sync += If(start, delta.eq(0)).Elif(choose, delta.eq(Mux(swap, -delta, delta + 1)))

        swaps = self._skewed("swap", swap)
        for span, chooses in zip(spans, choosing, strict=True):
            self.sync += If(start, f[span].eq(p[span]), u[span].eq(0)).Elif(
                chooses & swaps[span.start], f[span].eq(g[span]), u[span].eq(v[span])
            )
        strobes = {"load": start, "choosing": choosing, "adding": adding}
        g_sum.drive(
            **strobes,
            initial=port.b[: datapath.bits],
            augend=g,
            addend=self.wire("f_addend", len(f), f & self._skewed("takes_f", takes_f) ^ swaps),
            carry=swap,
        )
        x = self.wire("x", len(v), v & ~self._skewed("drops_v", signing))
        y = self.wire(
            "y", len(v), u & self._skewed("takes_u", takes_u) ^ self._skewed("less_u", less_u)
        )
        z = self.wire(
            "z", len(v), p & self._skewed("is_odd", is_odd) ^ self._skewed("less_p", less_p)
        )
        v_sum.drive(
            **strobes,
            initial=Cat(0, port.a),
            augend=self.wire("parities", len(v), x ^ y ^ z),
            addend=self._carries(self.wire("majorities", len(v), x & y | z & (x | y)), less_p),
            carry=less_u,
        )
        *_, port.finishing, done = self.strobes("ending", choose & collecting, count)
        self.comb += [
            port.done.eq(done),
            port.result.eq(Cat(*v_sum.held)),
            port.result_tag.eq(self.carry_along("tag", port.tag, [start])),
        ]

    def _steps(self, datapath: LimbDatapath, port: UnitPort) -> Signal:
        limbs = port.b[: datapath.count_bits]
        counts = range(datapath.min_digits, datapath.digits + 1)
        choices = [(limbs == x, division_steps(datapath.divisor_bits(x))) for x in counts]
        bits = choices[-1][1].bit_length()
        return self.register("steps", bits, one_hot(*choices), enable=port.start[MODULUS])

    def _skewed(self, name: str, bit: Expression) -> Signal:
        """Return a control bit across the width, a cycle later in each segment."""
        copies = []
        for at, span in enumerate(self._spans):
            bit = self.register(name, 1, bit) if at else bit
            copies.append(Replicate(bit, span.stop - span.start))
        return self.wire(f"wide_{name}", self._spans[-1].stop, Cat(*copies))

    def _carries(self, majorities: Signal, lowest: Signal) -> Signal:
        """Shift the majorities up. One that leaves its segment waits a cycle for the next."""
        parts = []
        for span in self._spans:
            parts += [lowest, majorities[span.start : span.stop - 1]]
            lowest = self.register("majority", 1, majorities[span.stop - 1])
        return self.wire("carries", len(majorities), Cat(*parts))

    def _old_sign(self, datapath: LimbDatapath, port: UnitPort, choosing: list[Signal]) -> Signal:
        sign = Signal(reset_less=True)
        self.sync += If(port.start[QUOTIENT], sign.eq(port.a[-2])).Elif(
            choosing[-1], sign.eq(self.v_sum.value[-1])
        )
        return sign
