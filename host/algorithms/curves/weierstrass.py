"""Point arithmetic on y^2 = x^3 + a*x + b, over the base field or over Fp2."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from litepair.host.algebra.field import Element, Flag
from litepair.host.algebra.inversion import invert
from litepair.host.algebra.tower import Fp2

F = TypeVar("F", Element, Fp2)


@dataclass(frozen=True, kw_only=True)
class Equation:
    """The coefficients of y^2 = x^3 + a*x + b, which are fixed at compile time."""

    a: int
    b: Any  # A constant of the points' field: an integer, or a pair for Fp2.

    def point(self, x: F, y: F) -> Affine[F]:
        return Affine(x, y)

    def from_ratios(self, x: F, y: F, z: F) -> Projective[F]:
        """Return the point (x/z, y/z)."""
        return Projective(x, y, z)

    def right_side(self, x: F) -> F:
        """Return what y^2 must be at this x."""
        return (x.square() + x.constant(self.a)) * x + x.constant(self.b)

    def add(self, p: Projective[F], q: Projective[F]) -> Projective[F]:
        """Add any two points of odd order, equal or infinite ones too (Renes, Costello, Batina)."""
        a, b = self.a, self.b
        xx, yy, zz = p.x * q.x, p.y * q.y, p.z * q.z
        xy = (p.x + p.y) * (q.x + q.y) - (xx + yy)
        xz = (p.x + p.z) * (q.x + q.z) - (xx + zz)
        yz = (p.y + p.z) * (q.y + q.z) - (yy + zz)
        offset = a * xz + 3 * (zz * b)
        below, above = yy - offset, yy + offset
        slope = 3 * xx + a * zz
        mixed = a * (xx - a * zz) + 3 * (xz * b)
        return Projective(
            xy * below - yz * mixed, slope * mixed + above * below, yz * above + xy * slope
        )

    def double(self, p: Projective[F]) -> Projective[F]:
        """Double any point of odd order, or infinity. With a = 0 that is cheaper than adding."""
        if self.a:
            return self.add(p, p)
        yy, offset = p.y.square(), 3 * (p.z.square() * self.b)
        return Projective(
            2 * (p.x * p.y) * (yy - 3 * offset),
            (yy + 3 * offset).square() - 12 * offset.square(),
            8 * (yy * (p.y * p.z)),
        )


@dataclass(frozen=True)
class Affine(Generic[F]):
    """The point (x, y). (0, 0) stands for infinity: with b not 0, it is on no curve."""

    x: F
    y: F

    def __neg__(self) -> Affine[F]:
        return Affine(self.x, -self.y)

    def is_infinity(self) -> Flag:
        return self.x.is_zero() & self.y.is_zero()

    def satisfies(self, equation: Equation) -> Flag:
        """Test whether the point is on the curve. Infinity does not pass."""
        right = equation.right_side(self.x)
        return (self.y.square() - right).is_zero()

    def projective(self) -> Projective[F]:
        """Convert a finite point. For one that may be infinity, use `or_infinity`."""
        return Projective(self.x, self.y, self.x.constant(1))

    def or_infinity(self) -> Projective[F]:
        """Convert any point to projective coordinates, infinity included."""
        finite = self.projective()
        return self.is_infinity().select(finite.infinity(), finite)


@dataclass(frozen=True)
class Projective(Generic[F]):
    """The point (x/z, y/z)."""

    x: F
    y: F
    z: F

    def __neg__(self) -> Projective[F]:
        return Projective(self.x, -self.y, self.z)

    def infinity(self) -> Projective[F]:
        """Return the point at infinity. This point only supplies the field."""
        return Projective(self.x.constant(0), self.x.constant(1), self.x.constant(0))

    def is_infinity(self) -> Flag:
        """Test for the point at infinity. All zeros do not pass."""
        return self.z.is_zero().unless(self.y.is_zero())

    def equals(self, other: Projective[F]) -> Flag:
        """Test whether two points are the same.

        It is false if either is all zeros, as a sum is that the complete formulas do not cover.
        """
        same_x = (self.x * other.z - other.x * self.z).is_zero()
        same_y = (self.y * other.z - other.y * self.z).is_zero()
        return (same_x & same_y).unless((self.y * other.y).is_zero())

    def affine(self, inverse: Callable[[Element], Element] = invert) -> Affine[F]:
        """Divide by z, so that infinity becomes (0, 0). `inverse` inverts in the base field."""
        scale = inverse(self.z) if isinstance(self.z, Element) else self.z.inverse(inverse)
        return Affine(self.x * scale, self.y * scale)


@dataclass(frozen=True)
class Jacobian(Generic[F]):
    """The point (x/z^2, y/z^3)."""

    x: F
    y: F
    z: F

    def __neg__(self) -> Jacobian[F]:
        return Jacobian(self.x, -self.y, self.z)

    def projective(self) -> Projective[F]:
        return Projective(self.x * self.z, self.y, self.z.square() * self.z)


def double(p: Jacobian[F], equation: Equation) -> Jacobian[F]:
    """Double a point in Jacobian coordinates, with a shortcut for a = -3."""
    yy, zz = p.y.square(), p.z.square()
    if equation.a == -3:
        slope = 3 * ((p.x - zz) * (p.x + zz))
    else:
        slope = 3 * p.x.square() + equation.a * zz.square()
    s = 4 * (p.x * yy)
    x = slope.square() - 2 * s
    return Jacobian(x, slope * (s - x) - 8 * yy.square(), 2 * (p.y * p.z))


def add_distinct(p: Jacobian[F], q: Jacobian[F]) -> Jacobian[F]:
    """Add two finite points with different abscissas."""
    pzz, qzz = p.z.square(), q.z.square()
    px, py = p.x * qzz, p.y * (qzz * q.z)
    run, rise = q.x * pzz - px, (q.y * p.z) * pzz - py
    run2 = run.square()
    run3, anchor = run2 * run, px * run2
    x = rise.square() - (2 * anchor + run3)
    return Jacobian(x, rise * (anchor - x) - py * run3, (p.z * q.z) * run)
