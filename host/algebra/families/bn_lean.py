"""A BN final exponentiation for small register files: slower, but it keeps only one value aside.

The hard part runs as Horner's rule in u, with no window table and few constants.
"""

from collections.abc import Sequence

from litepair.host.algebra.cyclotomic import conjugate_over_self, squarings
from litepair.host.algebra.field import call, repeat
from litepair.host.algebra.recoding import signed_digits, steps
from litepair.host.algebra.tower import Fp12


def final_exponentiation(f: Fp12, u: int) -> Fp12:
    """Return the same power as the quick method. Its hard part is

    p^3 + p^2 + p - 2 - 6u(3 + 2p + u(5 + 3p - p^2 + 6u(1 + p))).
    """
    f = conjugate_over_self(f)
    f = _times_powers(f, f, (0, 0, 1))
    g = _power(_power(_times_powers(f, f, (0, 1)), 6), u)
    g = _power(_times_powers(g, f, (5, 3, -1)), u)
    g = _power(_power(_times_powers(g, f, (3, 2)), u), -6)
    return _times_powers(g, f, (-2, 1, 1, 1))


def _times_powers(g: Fp12, f: Fp12, coefficients: Sequence[int]) -> Fp12:
    """Return g * f^(c0 + c1*p + ...), for small coefficients."""
    for p_power, coefficient in enumerate(coefficients):
        if coefficient:
            factor = repeat(p_power, _frobenius, f)
            factor = factor if coefficient > 0 else factor.conjugate()
            g = repeat(abs(coefficient), Fp12.product, g, factor)
    return g


def _frobenius(f: Fp12) -> Fp12:
    """Builds the five factors from the first three, two of which the Miller loop needs anyway."""
    coefficients = []
    for j, c in enumerate(f.powers):
        first, second = (c.tower.frobenius_factor(part) for part in (min(j, 3), max(j - 3, 0)))
        coefficients.append(c.conjugate() * first * second)
    return Fp12.from_powers(coefficients)


def _power(f: Fp12, exponent: int) -> Fp12:
    result = call(_positive_power, f, abs(exponent))
    return result if exponent > 0 else result.conjugate()


def _positive_power(f: Fp12, exponent: int) -> Fp12:
    result = f
    for count, digit in steps(signed_digits(exponent)[1:]):
        result = repeat(count, _square_beside, result, f)
        if digit:
            result = result * f if digit > 0 else (result.conjugate() * f).conjugate()
    return result


def _square_beside(result: Fp12, _: Fp12) -> Fp12:
    # Taking the base along keeps it in the registers where the product expects it.
    return squarings(result, 1)
