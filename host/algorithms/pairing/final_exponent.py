"""The final exponentiation of a pairing, to exactly (p^12 - 1)/r and not a multiple of it."""

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.cyclotomic import power, square
from litepair.host.algebra.field import call
from litepair.host.algebra.tower import Fp6, Fp12


def final_exponentiation(f: Fp12, curve: PairingCurve) -> Fp12:
    hard_part = _bn_hard_part if curve.family == "bn" else _bls12_hard_part
    return hard_part(_easy_part(f), curve.u)


def _easy_part(f: Fp12) -> Fp12:
    """Return f^((p^6 - 1)(p^2 + 1)), which lies in the cyclotomic subgroup."""
    f = conjugate_over_self(f)
    return f.frobenius(2) * f


def conjugate_over_self(f: Fp12) -> Fp12:
    """Return f^(p^6 - 1). Reusing the general product trades a little time for microcode."""
    conjugate = f.conjugate()
    inverse_norm = call(Fp6.inverse, (f * conjugate).c0)
    return conjugate * conjugate * Fp12(inverse_norm, inverse_norm * 0)


def _bn_hard_part(f: Fp12, u: int) -> Fp12:
    """Return f^((p^4 - p^2 + 1)/r), by the addition chain of Scott et al. (2009)."""
    fu = power(f, u)
    fu2 = power(fu, u)
    fu3 = power(fu2, u)

    # The result is y0 * y1^2 * y2^6 * y3^12 * y4^18 * y5^30 * y6^36. All but y0 and y2 are
    # inverses, so the chain runs on their conjugates.
    y6 = fu3.frobenius() * fu3
    t0 = square(y6) * fu2 * fu
    t0 *= fu2.frobenius()
    t1 = t0 * fu2 * fu.frobenius()
    t0 *= fu2.frobenius(2).conjugate()
    t1 = square(square(t1) * t0)
    y0 = (f.frobenius() * f).frobenius(2) * f.frobenius()
    return square(t1 * f).conjugate() * y0 * t1.conjugate()


def _bls12_hard_part(f: Fp12, u: int) -> Fp12:
    """Return f^((p^4 - p^2 + 1)/r), where that exponent is (u-1)^2/3 * (u+p) * (u^2+p^2-1) + 1."""
    g = power(f, (u - 1) // 3)
    g = power(g, u) * g.conjugate()
    g = power(g, u) * g.frobenius()
    return power(power(g, u), u) * g.frobenius(2) * g.conjugate() * f
