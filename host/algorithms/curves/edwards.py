"""Point arithmetic on the twisted Edwards curve a*x^2 + y^2 = 1 + d*x^2*y^2.

The formulas are those of Hisil, Wong, Carter and Dawson. They are right for all points of odd
order, and for all points if a is a square and d is not. Elsewhere a sum may be all zeros.
The neutral point is (0, 1). The methods call it infinity, as those of a Weierstrass curve do.
"""

from __future__ import annotations

from dataclasses import dataclass

from litepair.host.algebra.field import Element, Flag
from litepair.host.algebra.inversion import invert


@dataclass(frozen=True, kw_only=True)
class EdwardsEquation:
    """The curve's coefficients, which are fixed at compile time."""

    a: int
    d: int

    def point(self, x: Element, y: Element) -> EdwardsPoint:
        return EdwardsPoint(x, y)

    def from_ratios(self, x: Element, y: Element, z: Element) -> Extended:
        """Return the point (x/z, y/z)."""
        return _from_ratios((x, z), (y, z))

    def add(self, p: Extended, q: Extended) -> Extended:
        xx, yy, zz, dtt = p.x * q.x, p.y * q.y, p.z * q.z, p.t * (q.t * self.d)
        return _from_ratios((p.x * q.y + p.y * q.x, zz + dtt), (yy - self.a * xx, zz - dtt))

    def double(self, p: Extended) -> Extended:
        axx, yy = self.a * p.x.square(), p.y.square()
        return _from_ratios((2 * (p.x * p.y), yy + axx), (yy - axx, 2 * p.z.square() - yy - axx))


def _from_ratios(x: tuple[Element, Element], y: tuple[Element, Element]) -> Extended:
    (x_top, x_bottom), (y_top, y_bottom) = x, y
    return Extended(x_top * y_bottom, y_top * x_bottom, x_bottom * y_bottom, x_top * y_top)


@dataclass(frozen=True)
class EdwardsPoint:
    """The point (x, y)."""

    x: Element
    y: Element

    def __neg__(self) -> EdwardsPoint:
        return EdwardsPoint(-self.x, self.y)

    def is_infinity(self) -> Flag:
        return self.x.is_zero() & (self.y - 1).is_zero()

    def satisfies(self, equation: EdwardsEquation) -> Flag:
        """Test whether the point is on the curve."""
        xx, yy = self.x.square(), self.y.square()
        return (equation.a * xx + yy - 1 - equation.d * (xx * yy)).is_zero()

    def projective(self) -> Extended:
        return Extended(self.x, self.y, self.x.constant(1), self.x * self.y)

    or_infinity = projective


@dataclass(frozen=True)
class Extended:
    """The point (x/z, y/z), with t = x*y/z."""

    x: Element
    y: Element
    z: Element
    t: Element

    def __neg__(self) -> Extended:
        return Extended(-self.x, self.y, self.z, -self.t)

    def infinity(self) -> Extended:
        """Return the neutral point. This point only supplies the field."""
        return EdwardsPoint(self.x.constant(0), self.x.constant(1)).projective()

    def is_infinity(self) -> Flag:
        """Test for the neutral point. All zeros do not pass."""
        return (self.x.is_zero() & (self.y - self.z).is_zero()).unless(self.z.is_zero())

    def affine(self) -> EdwardsPoint:
        scale = invert(self.z)
        return EdwardsPoint(self.x * scale, self.y * scale)
