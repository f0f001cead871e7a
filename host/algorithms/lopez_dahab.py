"""The Montgomery ladder on binary curves, in the x-only coordinates of López and Dahab."""

from litepair.host.algebra.curve import BinaryCurve
from litepair.host.algebra.field import Element, Flag, Word, repeat
from litepair.host.algebra.inversion import invert
from litepair.host.algorithms.ladder import XZ, Ladder


def multiply(curve: BinaryCurve, x: Element, y: Element, k: Word) -> tuple[Element, Element]:
    """Return k * (x, y), or (0, 0) for infinity. Needs 0 <= k < order and a point of that order."""
    length = curve.order.bit_length()
    ladder = repeat(length, _climb, Ladder.start(x, k.to_bits(length)), x, curve)
    return _recover(x, y, *ladder.low_and_high())


def _climb(ladder: Ladder, x: Element, curve: BinaryCurve) -> Ladder:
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


def _recover(x: Element, y: Element, low: XZ, high: XZ) -> tuple[Element, Element]:
    """Return `low` in affine coordinates, where high = low + (x, y)."""
    zz = low.z * high.z
    numerator = (low.x + x * low.z) * (high.x + x * high.z) + (x.square() + y) * zz
    scale = invert(x * zz)
    low_x = low.x * (x * high.z) * scale
    general = (low_x, (x + low_x) * (numerator * scale) + y)
    finite = high.z.is_zero().select((x, x + y), general)
    return low.z.is_zero().select((x.constant(0), x.constant(0)), finite)


def is_on_curve(curve: BinaryCurve, x: Element, y: Element) -> Flag:
    return ((y + x) * y + (x + curve.a) * x.square() + curve.b).is_zero()


def is_in_subgroup(curve: BinaryCurve, x: Element) -> Flag:
    """With cofactor 2 the subgroup is the doubles, which are the points with Tr(x) = Tr(a)."""
    if curve.cofactor != 2:
        raise ValueError(f"the trace test needs cofactor 2, and {curve.name} has {curve.cofactor}")
    offset = x + curve.a
    return repeat(curve.field.bits - 1, _trace_step, offset, offset).is_zero()


def _trace_step(partial: Element, x: Element) -> Element:
    return partial.square() + x
