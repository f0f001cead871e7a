"""Barreto and Naehrig's curves, which have prime order."""

from collections.abc import Callable, Sequence

from litepair.host.algebra.cyclotomic import power, square
from litepair.host.algebra.families import bn_lean
from litepair.host.algebra.families.family import Family, P, Sizes, TwistGroup
from litepair.host.algebra.field import Flag, call
from litepair.host.algebra.tower import Fp12


class Bn(Family):
    """The BN family. Its relation for G2 is from El Housni, Guillevic and Piellard (2022)."""

    name = "bn"
    closing_signs = (1, -1)

    def sizes(self, u: int) -> Sizes:
        p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
        return Sizes(p, p - 6 * u**2, 1)

    def loop_length(self, u: int) -> int:
        return 6 * u + 2

    def hard_part(self, f: Fp12, u: int) -> Fp12:
        """This is the addition chain of Scott et al. (2009)."""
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

    def lean_exponentiations(self) -> Sequence[Callable[[Fp12, int], Fp12]]:
        return [bn_lean.final_exponentiation]

    def g2_relation(self, u: int) -> tuple[int, ...]:
        return u + 1, u, u, -2 * u

    def is_in_g2(self, q: P, u_times_q: P, group: TwistGroup[P]) -> Flag:
        left, term = q, u_times_q
        for _ in range(3):
            left = group.add(left, term)
            term = call(group.psi, term)
        return group.equals(left, group.add(term, term))
