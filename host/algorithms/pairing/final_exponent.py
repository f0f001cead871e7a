"""The final exponentiation of a pairing, to exactly (p^12 - 1)/r and not a multiple of it."""

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.cyclotomic import conjugate_over_self
from litepair.host.algebra.tower import Fp12


def final_exponentiation(f: Fp12, curve: PairingCurve) -> Fp12:
    """Return f^((p^12 - 1)/r).

    The easy part, (p^6 - 1)(p^2 + 1), leads into the cyclotomic subgroup.
    """
    f = conjugate_over_self(f)
    return curve.family.hard_part(f.frobenius(2) * f, curve.u)
