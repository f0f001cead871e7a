"""The u-only ladder on a Montgomery curve, as X25519 uses it (RFC 7748)."""

from litepair.host.algebra.curve import MontgomeryCurve
from litepair.host.algebra.field import Element, Word, repeat
from litepair.host.algebra.inversion import invert
from litepair.host.algorithms.curves.ladder import XZ, Ladder

# Neighbouring steps in one block fill each other's waits for the multiplier.
UNROLLED_STEPS = 5


def multiply(curve: MontgomeryCurve, u: Element, k: Word) -> Element:
    """Return the u coordinate of k times a point, or 0 for infinity. k has the field's length."""
    ladder = Ladder.start(u, k.to_bits(curve.field.bits))
    rounds, rest = divmod(curve.field.bits, UNROLLED_STEPS)
    ladder = repeat(rounds, _climb, ladder, u, curve, UNROLLED_STEPS)
    ladder = repeat(rest, _climb, ladder, u, curve, 1)
    low, _ = ladder.low_and_high()
    return low.x * invert(low.z)


def _climb(ladder: Ladder[XZ], u: Element, curve: MontgomeryCurve, steps: int) -> Ladder[XZ]:
    for _ in range(steps):
        swap, bit, scalar = ladder.next_bit()
        p, q = ((each.x + each.z, each.x - each.z) for each in (ladder.doubled, ladder.summed))
        plus, minus = swap.select(q, p)
        plus2, minus2 = plus.square(), minus.square()
        gap, x, a24 = plus2 - minus2, plus2 * minus2, (curve.a - 2) // 4
        if u.evaluator.sums_products:  # One more product takes two additions off the longest path.
            weighted = (a24 + 1) * plus2 - a24 * minus2
        else:
            weighted = plus2 + a24 * gap
        doubled = XZ(x, gap * weighted)
        left, right = p[0] * q[1], p[1] * q[0]
        summed = XZ((left + right).square(), u * (left - right).square())
        ladder = Ladder(doubled, summed, bit, scalar)
    return ladder
