"""Tests that a point on a prime-field curve, or on its twist, has the generator's order."""

from litepair.host.algebra.curve import PairingCurve, WeierstrassCurve
from litepair.host.algebra.field import Element, Flag, call
from litepair.host.algebra.tower import Fp2
from litepair.host.algorithms.curves.twist import psi, twist_equation
from litepair.host.algorithms.curves.weierstrass import (
    Affine,
    Equation,
    F,
    Projective,
    complete_add,
    multiply_public,
)


def has_order(point: Affine[F], order: int, equation: Equation) -> Flag:
    """The plain test. A point of even order can make the sum all zeros, which is refused too."""
    multiple = multiply_public(point.projective(), order, equation)
    return multiple.z.is_zero().unless(multiple.y.is_zero())


def is_in_g1(point: Affine[Element], curve: WeierstrassCurve) -> Flag:
    equation = Equation(a=curve.a, b=curve.b)
    if curve.cofactor == 1:
        return point.satisfies(equation)
    if not isinstance(curve, PairingCurve):
        return has_order(point, curve.order, equation)
    # On BLS12, phi(x, y) = (beta*x, y), and phi + u^2 has degree r: its kernel is G1 (Scott, 2021).
    u = curve.u
    beta = -(u**5) + 3 * u**4 - 3 * u**3 + u - 2
    image = Affine(beta * point.x, -point.y).projective()
    return image.equals(multiply_public(point.projective(), u * u, equation))


def g2_relation(curve: PairingCurve) -> tuple[int, ...]:
    """Return the coefficients of the polynomial in psi that `is_in_g2` expects to give zero."""
    u = curve.u
    return (u + 1, u, u, -2 * u) if curve.family == "bn" else (u, -1)


def is_in_g2(point: Affine[Fp2], curve: PairingCurve) -> Flag:
    """One multiplication by u, a quarter of the order's length, decides.

    The relation for BLS12 is Scott's (2021); that for BN is from El Housni, Guillevic and
    Piellard (2022).
    """
    equation = twist_equation(curve)
    q = point.projective()
    term = call(multiply_public, q, curve.u, equation)
    if curve.family == "bls12":
        return psi(q, curve).equals(term)
    left: Projective[Fp2] = q
    for _ in range(3):
        left = call(complete_add, left, term, equation)
        term = call(psi, term, curve)
    return left.equals(call(complete_add, term, term, equation))
