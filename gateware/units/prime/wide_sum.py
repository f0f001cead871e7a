"""An addition too wide for one carry chain, cut into segments."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from migen import Cat, Mux, Signal

from litepair.gateware.engine.unit import UnitPort
from litepair.gateware.logic import Expression, Logic, any_of

# About 5 ns of carry chain on the slowest ECP5.
SEGMENT_BITS = 144
# Leaves time, at a deep engine's clock, for a wire across the chip.
SHORT_SEGMENT_BITS = 90


def segment_count(width: int) -> int:
    """Return the carry chains that a sum of `width` bits is cut into, and so its cycles."""
    return ceil(width / SEGMENT_BITS)


class Addends(NamedTuple):
    """The inputs of one sum. The other fields need only hold while `valid` pulses."""

    valid: Expression
    x: Expression
    y: Expression
    carry: Expression
    tag: Expression


class ResultSum(Logic):
    """Gives a unit's port the result x + y + carry, one cycle per segment after its addends.

    If `pipelined`, it takes addends every cycle. Otherwise it holds them until the result has
    left, which saves all registers but theirs and the carries'. Sources must take turns.
    """

    def __init__(self, port: UnitPort, sources: Sequence[Addends], *, pipelined: bool) -> None:
        width = len(port.result)
        busy = self.strobes("busy", any_of(*(each.valid for each in sources)), segment_count(width))

        def latched(name: str, bits: int) -> Signal:
            value = getattr(sources[0], name)
            for source in sources[1:]:
                value = Mux(source.valid, getattr(source, name), value)
            return self.register(name, bits, value, enable=busy[0])

        def delayed(name: str, value: Expression, stages: Sequence[Signal]) -> Expression:
            return self.carry_along(name, value, stages if pipelined else ())

        x, y, carry = latched("x", width), latched("y", width), latched("carry", 1)
        crossing = busy[1:-1]
        step = ceil(width / segment_count(width))
        parts = []
        for index, low in enumerate(range(0, width, step)):
            before, after = crossing[:index], crossing[index:]
            x_part = delayed(f"x{index}", x[low : low + step], before)
            y_part = delayed(f"y{index}", y[low : low + step], before)
            # The carry enters as an extra low bit, so that this maps to one two-input adder.
            part = self.wire(f"part{index}", len(x_part) + 2, Cat(carry, x_part) + Cat(1, y_part))
            carry = self.carry_along(f"carry{index}", part[-1], after[:1])
            parts.append(delayed(f"sum{index}", part[1:-1], after))
        self.comb += [
            port.done.eq(busy[-1]),
            port.result.eq(Cat(*parts)),
            port.result_tag.eq(self.carry_along("tag", latched("tag", len(port.tag)), crossing)),
        ]


class TwoStepSum(Logic):
    """Gives a unit's port x + y + carry in two cycles at any width, and takes addends in every one.

    The first cycle adds each segment alone, and the second adds the carry into each.
    """

    CYCLES = 2

    def __init__(self, port: UnitPort, addends: Addends) -> None:
        width = len(port.result)
        taking, adding, done = self.strobes("busy", addends.valid, self.CYCLES)
        x, y, first_carry = (
            self.register(name, bits, getattr(addends, name), enable=taking)
            for name, bits in (("x", width), ("y", width), ("carry", 1))
        )
        step = ceil(width / ceil(width / SHORT_SEGMENT_BITS))
        parts: list[Signal] = []
        carries: list[Expression] = [0, 0]  # Into the last segment, and into this one.
        made_below: Expression = 0
        passes_below: Expression = 0
        for low in range(0, width, step):
            a, b = x[low : low + step], y[low : low + step]
            total = self.wire("part", len(a) + 2, Cat(0 if low else first_carry, a) + Cat(1, b))
            alone = self.register("alone", len(a), total[1:-1], enable=adding)
            parts.append(self.wire("sum", len(a), alone + carries[-1]))
            # Pairs of segments are joined in the first cycle, which shares the long wire out.
            made = total[-1]
            # A second carry chain finds this sooner than a tree of gates.
            passes = self.wire("with_carry", len(a) + 2, Cat(1, a) + Cat(1, b))[-1]
            pair_makes = self.register("makes", 1, made | passes & made_below, enable=adding)
            pair_passes = self.register("passes", 1, passes & passes_below, enable=adding)
            carries.append(self.wire("carry_out", 1, pair_makes | pair_passes & carries[-2]))
            made_below, passes_below = made, passes
        port.finishing = adding
        self.comb += [
            port.done.eq(done),
            port.result.eq(Cat(*parts)),
            port.result_tag.eq(self.carry_along("tag", addends.tag, [taking, adding])),
        ]
