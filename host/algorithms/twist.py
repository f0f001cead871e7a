"""G2: the twist's equation, its Frobenius endomorphism and its subgroup test."""

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.field import Flag, call
from litepair.host.algebra.tower import Fp2
from litepair.host.algorithms.weierstrass import (
    Affine,
    Equation,
    Projective,
    complete_add,
    multiply_public,
)


def twist_equation(curve: PairingCurve) -> Equation:
    return Equation(a=0, b=curve.twist_b)


def psi(q: Projective[Fp2], curve: PairingCurve) -> Projective[Fp2]:
    """Untwist, apply Frobenius and twist again. On G2 this multiplies by p."""
    x_factor, y_factor = (curve.tower.frobenius_factor(-j * curve.twist_exponent) for j in (2, 3))
    return Projective(q.x.conjugate() * x_factor, q.y.conjugate() * y_factor, q.z.conjugate())


def is_in_g2(point: Affine[Fp2], curve: PairingCurve) -> Flag:
    """Test a point of the twist with one multiplication by u, a quarter of the order's length.

    The relation is (u + 1)Q + psi(uQ) + psi^2(uQ) = psi^3(2uQ), from El Housni, Guillevic and
    Piellard (2022).
    """
    equation = twist_equation(curve)
    q = point.projective()
    term = multiply_public(q, curve.u, equation)
    left = q
    for _ in range(3):
        left = call(complete_add, left, term, equation)
        term = call(psi, term, curve)
    return left.equals(call(complete_add, term, term, equation))
