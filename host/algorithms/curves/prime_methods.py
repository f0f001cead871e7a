"""Double-and-add on a prime-field curve, in the two coordinate systems of Marnane's study."""

from dataclasses import dataclass
from functools import partial
from typing import Self

from litepair.host.algebra.curve import WeierstrassCurve
from litepair.host.algebra.field import Element
from litepair.host.algebra.inversion import divide, invert
from litepair.host.algorithms.curves import weierstrass
from litepair.host.algorithms.curves.double_and_add import Point, double_and_add
from litepair.host.algorithms.curves.weierstrass import Equation, Jacobian
from litepair.host.algorithms.formulas import register_formula


@dataclass(frozen=True)
class AffinePoint:
    """The point (x, y). Doubling takes a division and 3 products, and adding a division and 2."""

    x: Element
    y: Element

    @classmethod
    def infinity(cls, like: Element) -> Self:
        return cls(like.constant(0), like.constant(0))

    def _reflected(self, slope: Element, other_x: Element) -> Self:
        x = slope.square() - (self.x + other_x)
        return type(self)(x, slope * (self.x - x) - self.y)

    def double(self, curve: WeierstrassCurve) -> Self:
        """Dividing by 0 gives 0, so infinity stays as it is."""
        return self._reflected(divide(3 * self.x.square() + curve.a, 2 * self.y), self.x)

    def add(self, x: Element, y: Element, curve: WeierstrassCurve) -> Self:
        total = self._reflected(divide(y - self.y, x - self.x), x)
        return self.y.is_zero().select(type(self)(x, y), total)

    def affine(self) -> tuple[Element, Element]:
        return self.x, self.y


@dataclass(frozen=True)
class JacobianPoint:
    """The point (x/z^2, y/z^3). Doubling takes 8 products if a = -3, and adding 11."""

    point: Jacobian[Element]

    @classmethod
    def infinity(cls, like: Element) -> Self:
        return cls(Jacobian(like.constant(1), like.constant(1), like.constant(0)))

    def double(self, curve: WeierstrassCurve) -> Self:
        return type(self)(weierstrass.double(self.point, Equation(a=curve.a, b=curve.b)))

    def add(self, x: Element, y: Element, curve: WeierstrassCurve) -> Self:
        other = Jacobian(x, y, x.constant(1))
        total = weierstrass.add_distinct(self.point, other)
        return type(self)(self.point.z.is_zero().select(other, total))

    def affine(self) -> tuple[Element, Element]:
        scale = invert(self.point.z)
        return self.point.x * scale.square(), self.point.y * scale * scale.square()


_KINDS: dict[str, type[Point]] = {"affine": AffinePoint, "jacobian": JacobianPoint}
for _coordinates, _kind in _KINDS.items():
    register_formula(
        "ecmul", WeierstrassCurve, coordinates=_coordinates, method="binary", variable_time=True
    )(partial(double_and_add, _kind))
