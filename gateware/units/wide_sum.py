"""An addition too wide for one carry chain, cut into a segment per cycle."""

from collections.abc import Sequence

from migen import Cat, Signal

from litepair.gateware.logic import Expression, Logic

# About 5 ns of carry chain on the slowest ECP5.
SEGMENT_BITS = 144


def segment_count(width: int) -> int:
    return -(-width // SEGMENT_BITS)


class WideSum(Logic):
    """`total` = x + y + carry, valid len(`strobes`) cycles after the operands.

    `strobes[i]` is high i cycles after the operands arrive. If `pipelined`, they may change every
    cycle. Otherwise they must stay until `total` is taken, which saves all but the carry registers.
    """

    def __init__(
        self, x: Signal, y: Signal, carry: Expression, *, strobes: Sequence[Signal], pipelined: bool
    ) -> None:
        self.total = Signal(len(x))

        def delayed(name: str, value: Expression, stages: Sequence[Signal]) -> Expression:
            return self.carry_along(name, value, stages if pipelined else ())

        step = -(-len(x) // (len(strobes) + 1))
        parts = []
        for index, low in enumerate(range(0, len(x), step)):
            before, after = strobes[:index], strobes[index:]
            x_part = delayed(f"x{index}", x[low : low + step], before)
            y_part = delayed(f"y{index}", y[low : low + step], before)
            # The carry enters as an extra low bit, so that this maps to one two-input adder.
            part = self.wire(f"part{index}", len(x_part) + 2, Cat(carry, x_part) + Cat(1, y_part))
            carry = self.carry_along(f"carry{index}", part[-1], after[:1])
            parts.append(delayed(f"sum{index}", part[1:-1], after))
        self.comb += self.total.eq(Cat(*parts))
