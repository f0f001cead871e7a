"""Points of a binary curve in three coordinate systems, for double-and-add methods.

Each doubles, adds an affine point, and converts back, where infinity is (0, 0). They serve points
of odd order. An addition may start from infinity, but not from the other point or its negative.
"""

from dataclasses import dataclass
from typing import Self

from litepair.host.algebra.curve import BinaryCurve
from litepair.host.algebra.field import Element
from litepair.host.algebra.inversion import divide, invert


@dataclass(frozen=True)
class AffinePoint:
    """The point (x, y). Doubling and adding each take a division, a product and squaring."""

    x: Element
    y: Element

    @classmethod
    def infinity(cls, like: Element) -> Self:
        return cls(like.constant(0), like.constant(0))

    def double(self, curve: BinaryCurve) -> Self:
        slope = self.x + divide(self.y, self.x)
        x = slope.square() + slope + curve.a
        return self.x.is_zero().select(self, type(self)(x, self.x.square() + slope * x + x))

    def add(self, x: Element, y: Element, curve: BinaryCurve) -> Self:
        slope = divide(self.y + y, self.x + x)
        x3 = slope.square() + slope + (self.x + x + curve.a)
        total = type(self)(x3, slope * (x + x3) + (x3 + y))
        return self.x.is_zero().select(type(self)(x, y), total)

    def affine(self) -> tuple[Element, Element]:
        return self.x, self.y


@dataclass(frozen=True)
class _Projective:
    x: Element
    y: Element
    z: Element

    @classmethod
    def infinity(cls, like: Element) -> Self:
        return cls(like.constant(1), like.constant(0), like.constant(0))

    def _sum(self, x: Element, y: Element, total: tuple[Element, Element, Element]) -> Self:
        return type(self)(*self.z.is_zero().select((x, y, x.constant(1)), total))


class JacobianPoint(_Projective):
    """The point (x/z^2, y/z^3). Doubling takes 5 products and adding 10."""

    def double(self, curve: BinaryCurve) -> Self:
        xx, zz = self.x.square(), self.z.square()
        z = self.x * zz
        x = xx.square() + curve.b * zz.square().square()
        return type(self)(x, xx.square() * z + (z + xx + self.y * self.z) * x, z)

    def add(self, x: Element, y: Element, curve: BinaryCurve) -> Self:
        zz = self.z.square()
        run, rise = self.x + x * zz, self.y + (y * self.z) * zz
        z3 = self.z * run
        x3 = curve.a * z3.square() + (rise + z3) * rise + run.square() * run
        return self._sum(x, y, (x3, (rise + z3) * x3 + (rise * x + z3 * y) * z3.square(), z3))

    def affine(self) -> tuple[Element, Element]:
        scale = invert(self.z)
        return self.x * scale.square(), self.y * scale * scale.square()


class LopezDahabPoint(_Projective):
    """The point (x/z, y/z^2). Doubling takes 4 products and adding 8."""

    def double(self, curve: BinaryCurve) -> Self:
        xx, zz = self.x.square(), self.z.square()
        z, bz4 = xx * zz, curve.b * zz.square()
        x = xx.square() + bz4
        return type(self)(x, bz4 * z + x * (curve.a * z + self.y.square() + bz4), z)

    def add(self, x: Element, y: Element, curve: BinaryCurve) -> Self:
        rise, run = self.y + y * self.z.square(), self.x + x * self.z
        return self._along(x, y, curve, (rise, run, run * self.z))

    def add_any(self, x: Element, y: Element, curve: BinaryCurve) -> Self:
        """As `add`, but the two points may also be equal or opposite."""
        rise, run = self.y + y * self.z.square(), self.x + x * self.z
        are_equal = rise.is_zero() & run.is_zero()
        rise, c = are_equal.select((x.square() + y, x), (rise, run * self.z))
        return self._along(x, y, curve, (rise, run, c))

    def _along(
        self, x: Element, y: Element, curve: BinaryCurve, line: tuple[Element, Element, Element]
    ) -> Self:
        rise, run, c = line  # Its slope is rise / c.
        z3 = c.square()
        x3 = rise.square() + c * (rise + run.square() + curve.a * c)
        return self._sum(x, y, (x3, (x * z3 + x3) * (rise * c + z3) + (x + y) * z3.square(), z3))

    def affine(self) -> tuple[Element, Element]:
        scale = invert(self.z)
        return self.x * scale, self.y * scale.square()
