"""G2: the twist's equation and its Frobenius endomorphism."""

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.tower import Fp2
from litepair.host.algorithms.curves.weierstrass import (
    Equation,
    Projective,
)


def twist_equation(curve: PairingCurve) -> Equation:
    """Return the equation over Fp2 that the points of G2 satisfy."""
    return Equation(a=0, b=curve.twist_b)


def psi(q: Projective[Fp2], curve: PairingCurve) -> Projective[Fp2]:
    """Untwist, apply Frobenius and twist again. On G2 this multiplies by p."""
    x_factor, y_factor = (curve.tower.frobenius_factor(-j * curve.twist_exponent) for j in (2, 3))
    return Projective(q.x.conjugate() * x_factor, q.y.conjugate() * y_factor, q.z.conjugate())
