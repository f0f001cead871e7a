"""Tests that a point on a prime-field curve, or on its twist, has the generator's order."""

from collections.abc import Sequence
from functools import reduce
from math import gcd, isqrt
from operator import and_
from typing import Any

from litepair.host.algebra.curve import PairingCurve, WeierstrassCurve
from litepair.host.algebra.families.family import TwistGroup
from litepair.host.algebra.field import Element, Flag, call
from litepair.host.algebra.tower import Fp2
from litepair.host.algorithms.curves import twist
from litepair.host.algorithms.curves.edwards import EdwardsPoint
from litepair.host.algorithms.curves.group_law import (
    Law,
    complete_add,
    multiply_each,
    multiply_public,
)
from litepair.host.algorithms.curves.weierstrass import Affine, Equation, Projective


def has_order(point: Affine[Any] | EdwardsPoint, order: int, equation: Law) -> Flag:
    """Test whether order * point is infinity, by doing the multiplication.

    A point of even order can make the sum all zeros, which is refused too.
    """
    return multiply_public(point.projective(), order, equation).is_infinity()


def is_in_g1(point: Affine[Element], curve: WeierstrassCurve) -> Flag:
    """Test whether a point of the curve is in the generator's subgroup, the quickest way known."""
    equation = Equation(a=curve.a, b=curve.b)
    if curve.cofactor == 1:
        return point.satisfies(equation)
    phi = curve.family.g1_endomorphism(curve.u) if isinstance(curve, PairingCurve) else None
    if phi is None:
        return has_order(point, curve.order, equation)
    assert isinstance(curve, PairingCurve)
    return g1_image(point, curve).equals(multiply_public(point.projective(), phi.scalar, equation))


def are_in_g1(points: Sequence[Affine[Element]], curve: PairingCurve) -> Flag:
    """Test whether several points are all on the curve and in G1, side by side."""
    equation, phi = Equation(a=curve.a, b=curve.b), curve.family.g1_endomorphism(curve.u)
    flags = [point.satisfies(equation) for point in points]
    if phi:
        starts = tuple(point.projective() for point in points)
        multiples = call(multiply_each, starts, phi.scalar, (equation,) * len(points))
        flags += (g1_image(x, curve).equals(y) for x, y in zip(points, multiples, strict=True))
    else:
        flags += (is_in_g1(point, curve) for point in points)
    return reduce(and_, flags)


def g1_image(point: Affine[Element], curve: PairingCurve) -> Projective[Element]:
    """Apply the family's `g1_endomorphism`, which it must have."""
    phi = curve.family.g1_endomorphism(curve.u)
    assert phi
    return Affine(phi.beta * point.x, -point.y).projective()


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


def is_exact_for_g2(relation: Sequence[int], curve: PairingCurve) -> bool:
    """Return whether a polynomial in psi that maps G2 to zero spares the twist's other points."""
    p, order = curve.field.modulus, curve.order
    trace = p + 1 - order * curve.cofactor
    # Reduce the relation to c0 + c1*psi, using psi^2 = trace*psi - p, and take its degree.
    c0 = c1 = 0
    for coefficient in reversed(relation):
        c0, c1 = coefficient - p * c1, c0 + trace * c1
    degree = c0 * c0 + trace * c0 * c1 + p * c1 * c1

    trace2 = trace * trace - 2 * p
    root = isqrt((4 * p * p - trace2 * trace2) // 3)
    sizes = (p * p + 1 - (trace2 + sign * 3 * root) // 2 for sign in (1, -1))
    return gcd(degree, next(size for size in sizes if size % order == 0) // order) == 1
