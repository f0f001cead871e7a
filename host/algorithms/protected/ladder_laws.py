"""What a Montgomery ladder needs of each shape of curve.

A ladder holds two multiples whose difference is the base point. Each law's formulas are right for
any such pair, infinity included, so no scalar is a special case.
"""

from dataclasses import dataclass
from typing import Any, Protocol

from litepair.host.algebra.curve import BinaryCurve, MontgomeryCurve
from litepair.host.algebra.field import Element, Flag
from litepair.host.algebra.structure import map_leaves
from litepair.host.algorithms.curves.edwards import EdwardsEquation, Extended
from litepair.host.algorithms.curves.weierstrass import Equation

# Elements, or on a twist values of Fp2. In projective ones the denominator comes last.
Coordinates = tuple[Any, ...]


class LadderLaw(Protocol):
    """`base` is the affine base point. `add` gets only its first coordinate.

    `own_products` begins a doubling and `cross_products` an addition. Each goes at least as far
    as the first multiplications, and `double` and `add` finish from there.
    """

    def lifted(self, base: Coordinates, scale: Element) -> Any: ...
    def own_products(self, p: Any) -> Any: ...
    def double(self, products: Any) -> Any: ...
    def cross_products(self, p: Any, q: Any) -> Any: ...
    def add(self, products: Any, x: Any) -> Any: ...
    def recovered(self, low: Any, high: Any, base: Coordinates) -> Coordinates: ...


class _OnAbscissas:
    """A point is its X and Z. Infinity has Z = 0."""

    def lifted(self, base: Coordinates, scale: Element) -> Coordinates:
        return base[0] * scale, base[0].constant(1) * scale


@dataclass(frozen=True)
class WeierstrassLaw(_OnAbscissas):
    """Izu and Takagi's formulas, which allow x = 0, with Okeya and Sakurai's recovery of y."""

    equation: Equation

    def own_products(self, p: Coordinates) -> Coordinates:
        """On a twist, a square costs less than another product."""
        return p[0].square(), p[1].square(), (p[0] + p[1]).square()

    def double(self, products: Coordinates) -> Coordinates:
        (xx, zz, squared_sum), a = products, self.equation.a
        bzz, twice_xz = zz * self.equation.b, squared_sum - (xx + zz)
        x = (xx - a * zz).square() - 4 * (twice_xz * bzz)
        return _alike(x, 2 * (twice_xz * (xx + a * zz)) + 4 * (bzz * zz))

    def cross_products(self, p: Coordinates, q: Coordinates) -> Coordinates:
        return p[0] * q[1], q[0] * p[1], p[0] * q[0], p[1] * q[1]

    def add(self, products: Coordinates, x: Any) -> Coordinates:
        left, right, xx, zz = products
        gap, both = left - right, 2 * ((left + right) * (xx + self.equation.a * zz))
        return _alike(both + 4 * ((zz * self.equation.b) * zz) - x * gap.square(), gap.square())

    def recovered(self, low: Coordinates, high: Coordinates, base: Coordinates) -> Coordinates:
        (x1, z1), (x2, z2), (x, y), a = low, high, base, self.equation.a
        xz = x * z1
        rise = (x * x1 + a * z1) * (xz + x1) + 2 * (z1.square() * self.equation.b)
        run = (2 * y * z2) * z1
        general = run * x1, z2 * rise - x2 * (xz - x1).square(), run * z1
        is_minus_base: Flag = z2.is_zero()
        return is_minus_base.select((x, -y, x.constant(1)), general)


def _alike(x: Any, z: Any) -> Coordinates:
    """Give both one range. Else their top bits would show which way the next swap sends them."""
    return map_leaves(lambda e: e if e.evaluator.sums_products else e.reduced(), (x, z))


@dataclass(frozen=True)
class BinaryLaw(_OnAbscissas):
    """The formulas of López and Dahab, in the order that takes the fewest registers."""

    curve: BinaryCurve

    def own_products(self, p: Coordinates) -> Coordinates:
        """Squaring alone would not do, since it only spreads a value's bits."""
        xx, zz = p[0].square(), p[1].square()
        z = xx * zz
        return xx.square() + self.curve.b * zz.square(), z

    def double(self, products: Coordinates) -> Coordinates:
        return products

    def cross_products(self, p: Coordinates, q: Coordinates) -> Coordinates:
        return p[0] * q[1], q[0] * p[1]

    def add(self, products: Coordinates, x: Element) -> Coordinates:
        left, right = products
        both, z = left * right, (left + right).square()
        return z * x + both, z

    def recovered(self, low: Coordinates, high: Coordinates, base: Coordinates) -> Coordinates:
        (x1, z1), (x2, z2), (x, y) = low, high, base
        xz1, xz2 = x * z1, x * z2
        rise = (x1 + xz1) * (x2 + xz2) + (x.square() + y) * (z1 * z2)
        run = xz2 * z1
        z = run * z1
        general = run * x1, (x1 + xz1) * rise + y * z, z
        is_minus_base: Flag = z2.is_zero()
        return is_minus_base.select((xz1, (x + y) * z1, z1), general)


@dataclass(frozen=True)
class MontgomeryLaw(_OnAbscissas):
    """The formulas of RFC 7748. Its products have no second coordinate to recover."""

    curve: MontgomeryCurve

    def own_products(self, p: Coordinates) -> Coordinates:
        return (p[0] + p[1]).square(), (p[0] - p[1]).square()

    def double(self, products: Coordinates) -> Coordinates:
        (plus, minus), a24 = products, (self.curve.a - 2) // 4
        return plus * minus, (plus - minus) * (plus + a24 * (plus - minus))

    def cross_products(self, p: Coordinates, q: Coordinates) -> Coordinates:
        return (p[0] + p[1]) * (q[0] - q[1]), (p[0] - p[1]) * (q[0] + q[1])

    def add(self, products: Coordinates, x: Element) -> Coordinates:
        left, right = products
        return (left + right).square(), x * (left - right).square()

    def recovered(self, low: Coordinates, high: Coordinates, base: Coordinates) -> Coordinates:
        return low


@dataclass(frozen=True)
class EdwardsLaw:
    """The complete formulas, on whole points."""

    equation: EdwardsEquation

    def lifted(self, base: Coordinates, scale: Element) -> Extended:
        x, y = base[0] * scale, base[1] * scale
        return Extended(x, y, scale, x * base[1])

    def own_products(self, p: Extended) -> Extended:
        return self.equation.double(p)

    def double(self, products: Extended) -> Extended:
        return products

    def cross_products(self, p: Extended, q: Extended) -> Extended:
        return self.equation.add(p, q)

    def add(self, products: Extended, x: Element) -> Extended:
        return products

    def recovered(self, low: Extended, high: Extended, base: Coordinates) -> Coordinates:
        return low.x, low.y, low.z
