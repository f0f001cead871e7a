"""The Montgomery ladder on binary curves, in the x-only coordinates of López and Dahab."""

from litepair.host.algebra.curve import BinaryCurve
from litepair.host.algebra.field import Element, Flag, Word, repeat
from litepair.host.algebra.inversion import invert
from litepair.host.algorithms.curves.ladder import XZ, Ladder

# Steps in one block overlap, so the multiplier need not wait at the end of each.
STEPS_PER_BLOCK = 9


def multiply(curve: BinaryCurve, x: Element, y: Element, k: Word) -> tuple[Element, Element]:
    """Return k * (x, y), or (0, 0) for infinity. Needs 0 <= k < order and a point of that order."""
    if (climbed := x.evaluator.climb_ladder(x.handle, k.handle, curve.b)) is not None:
        x0, z0, x1, z1 = (Element(x.evaluator, each) for each in climbed)
        return recover(x, y, XZ(x0, z0), XZ(x1, z1))
    length = curve.order.bit_length()
    blocks, odd_steps = divmod(length, STEPS_PER_BLOCK)
    ladder = repeat(odd_steps, _climb, Ladder.start(x, k.to_bits(length)), x, curve)
    ladder = repeat(blocks, _climb_block, ladder, x, curve)
    return recover(x, y, *ladder.low_and_high())


def _climb_block(ladder: Ladder[XZ], x: Element, curve: BinaryCurve) -> Ladder[XZ]:
    for _ in range(STEPS_PER_BLOCK):
        ladder = _climb(ladder, x, curve)
    return ladder


def _climb(ladder: Ladder[XZ], x: Element, curve: BinaryCurve) -> Ladder[XZ]:
    swap, bit, scalar = ladder.next_bit()
    doubled = _double(swap.select(ladder.summed, ladder.doubled), curve)
    return Ladder(doubled, _add(ladder.doubled, ladder.summed, x), bit, scalar)


def _double(p: XZ, curve: BinaryCurve) -> XZ:
    xx, zz = p.x.square(), p.z.square()
    return XZ(xx.square() + curve.b * zz.square(), xx * zz)


def _add(p: XZ, q: XZ, x: Element) -> XZ:
    """Return p + q, where p - q has the affine abscissa x."""
    left, right = p.x * q.z, q.x * p.z
    z = (left + right).square()
    return XZ(x * z + left * right, z)


def recover(x: Element, y: Element, low: XZ, high: XZ) -> tuple[Element, Element]:
    """Return `low` in affine coordinates, where high = low + (x, y)."""
    zz = low.z * high.z
    numerator = (low.x + x * low.z) * (high.x + x * high.z) + (x.square() + y) * zz
    scale = invert(x * zz)
    low_x = low.x * (x * high.z) * scale
    general = (low_x, (x + low_x) * (numerator * scale) + y)
    finite = high.z.is_zero().select((x, x + y), general)
    return low.z.is_zero().select((x.constant(0), x.constant(0)), finite)


def is_on_curve(curve: BinaryCurve, x: Element, y: Element) -> Flag:
    """Test the curve's equation. Infinity, written (0, 0), does not pass."""
    return ((y + x) * y + (x + curve.a) * x.square() + curve.b).is_zero()


def is_in_subgroup(curve: BinaryCurve, x: Element, y: Element) -> Flag:
    """Test whether a point of the curve is in the subgroup of prime order.

    That is the points that can be halved once, or with cofactor 4, twice. A point can be halved if
    Tr(x) = Tr(a). Its halves then have the abscissas whose squares are y + x*s, for the two roots
    of s^2 + s = x + a.
    """
    if curve.cofactor not in (2, 4):
        raise ValueError(f"the trace test needs cofactor 2 or 4; {curve.name} has {curve.cofactor}")
    offset = x + curve.a
    halves = _has_trace_zero(offset, curve)
    if curve.cofactor == 2:
        return halves
    root = repeat(curve.field.bits // 2, _half_trace_step, offset, offset)
    return halves & _has_trace_zero(y + x * root + curve.a, curve)


def _has_trace_zero(x: Element, curve: BinaryCurve) -> Flag:
    return repeat(curve.field.bits - 1, _trace_step, x, x).is_zero()


def _half_trace_step(partial: Element, x: Element) -> Element:
    return partial.square().square() + x


def _trace_step(partial: Element, x: Element) -> Element:
    return partial.square() + x
