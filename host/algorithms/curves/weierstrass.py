"""Point arithmetic on y^2 = x^3 + a*x + b, over the base field or over Fp2."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Any, Generic, TypeVar

from litepair.host.algebra.field import Element, Flag, call, repeat
from litepair.host.algebra.inversion import invert
from litepair.host.algebra.recoding import signed_digits, steps
from litepair.host.algebra.tower import Fp2

F = TypeVar("F", Element, Fp2)


@dataclass(frozen=True, kw_only=True)
class Equation:
    """The coefficients of y^2 = x^3 + a*x + b, which are fixed at compile time."""

    a: int
    b: Any  # A constant of the points' field: an integer, or a pair for Fp2.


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
        x, y = self.x, self.y
        right = (x.square() + x.constant(equation.a)) * x + x.constant(equation.b)
        return (y.square() - right).is_zero()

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


def complete_add(p: Projective[F], q: Projective[F], equation: Equation) -> Projective[F]:
    """Add any two points of odd order, equal or infinite ones too (Renes, Costello, Batina)."""
    a, b = equation.a, equation.b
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


def complete_sum(points: Sequence[Projective[F]], equation: Equation) -> Projective[F]:
    """Add one or more such points as a balanced tree, whose branches can overlap."""
    if not (half := len(points) // 2):
        return points[0]
    left, right = complete_sum(points[:half], equation), complete_sum(points[half:], equation)
    return complete_add(left, right, equation)


def complete_double(p: Projective[F], equation: Equation) -> Projective[F]:
    """Double any point of odd order, or infinity. With a = 0 this is cheaper than an addition."""
    if equation.a:
        return complete_add(p, p, equation)
    yy, offset = p.y.square(), 3 * (p.z.square() * equation.b)
    return Projective(
        2 * (p.x * p.y) * (yy - 3 * offset),
        (yy + 3 * offset).square() - 12 * offset.square(),
        8 * (yy * (p.y * p.z)),
    )


def multiply_public(point: Projective[F], k: int, equation: Equation) -> Projective[F]:
    """Return k * point for a constant k other than 0."""
    point = point if k > 0 else -point
    total = point
    for doublings, digit in steps(signed_digits(abs(k))[1:]):
        total = repeat(doublings, _double_beside, total, point, equation)
        if digit:
            total = call(_add_signed, total, point, digit, equation)
    return total


def _double_beside(total: Projective[F], _: Projective[F], equation: Equation) -> Projective[F]:
    # Taking the base point along keeps it in the registers where the addition expects it.
    return complete_double(total, equation)


def _add_signed(
    total: Projective[F], point: Projective[F], sign: int, equation: Equation
) -> Projective[F]:
    return call(complete_add, total, point if sign > 0 else -point, equation)


Points = tuple[Projective[Any], ...]


def multiply_each(points: Points, k: int, equations: Sequence[Equation]) -> Points:
    """As `multiply_public`, for points of any curves. Their steps overlap, but take more words."""
    totals = points = tuple(point if k > 0 else -point for point in points)
    for doublings, digit in steps(signed_digits(abs(k))[1:]):
        totals = repeat(doublings, _double_each, totals, points, equations)
        if digit:
            triples = zip(totals, points, equations, strict=True)
            totals = tuple(_add_signed(total, x, digit, equation) for total, x, equation in triples)
    return totals


def _double_each(totals: Points, _: Points, equations: Sequence[Equation]) -> Points:
    return tuple(starmap(complete_double, zip(totals, equations, strict=True)))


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
