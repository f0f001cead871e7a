"""Tests that a point on a prime-field curve, or on its twist, has the generator's order."""

from litepair.host.algebra.curve import PairingCurve, WeierstrassCurve
from litepair.host.algebra.families.family import TwistGroup
from litepair.host.algebra.field import Element, Flag, call
from litepair.host.algebra.tower import Fp2
from litepair.host.algorithms.curves import twist
from litepair.host.algorithms.curves.weierstrass import (
    Affine,
    Equation,
    F,
    Projective,
    complete_add,
    multiply_public,
)


def has_order(point: Affine[F], order: int, equation: Equation) -> Flag:
    """Test whether order * point is infinity, by doing the multiplication.

    A point of even order can make the sum all zeros, which is refused too.
    """
    multiple = multiply_public(point.projective(), order, equation)
    return multiple.z.is_zero().unless(multiple.y.is_zero())


def is_in_g1(point: Affine[Element], curve: WeierstrassCurve) -> Flag:
    """Test whether a point of the curve is in the generator's subgroup, the quickest way known."""
    equation = Equation(a=curve.a, b=curve.b)
    if curve.cofactor == 1:
        return point.satisfies(equation)
    phi = curve.family.g1_endomorphism(curve.u) if isinstance(curve, PairingCurve) else None
    if phi is None:
        return has_order(point, curve.order, equation)
    image = Affine(phi.beta * point.x, -point.y).projective()
    return image.equals(multiply_public(point.projective(), phi.scalar, equation))


def is_in_g2(point: Affine[Fp2], curve: PairingCurve) -> Flag:
    """Test whether a point of the twist is in G2, with one multiplication by u, not the order."""
    equation = twist.twist_equation(curve)

    def psi(q: Projective[Fp2]) -> Projective[Fp2]:
        return twist.psi(q, curve)

    group = TwistGroup[Projective[Fp2]](
        add=lambda p, q: call(complete_add, p, q, equation), psi=psi, equals=Projective.equals
    )
    q = point.projective()
    return curve.family.is_in_g2(q, call(multiply_public, q, curve.u, equation), group)
