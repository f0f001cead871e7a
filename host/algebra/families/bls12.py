"""Barreto, Lynn and Scott's curves of embedding degree 12."""

from litepair.host.algebra.cyclotomic import power
from litepair.host.algebra.families.family import Endomorphism, Family, P, Sizes, TwistGroup
from litepair.host.algebra.field import Flag
from litepair.host.algebra.tower import Fp12


class Bls12(Family):
    """The BLS12 family. Its subgroup tests, for G1 and for G2, are Scott's (2021)."""

    name = "bls12"

    def sizes(self, u: int) -> Sizes:
        if u % 3 != 1:
            raise ValueError("u must be 1 modulo 3 on a BLS12 curve")
        order, cofactor = u**4 - u**2 + 1, (u - 1) ** 2 // 3
        return Sizes(cofactor * order + u, order, cofactor)

    def loop_length(self, u: int) -> int:
        return u

    def hard_part(self, f: Fp12, u: int) -> Fp12:
        """The exponent is (u-1)^2/3 * (u+p) * (u^2+p^2-1) + 1."""
        g = power(f, (u - 1) // 3)
        g = power(g, u) * g.conjugate()
        g = power(g, u) * g.frobenius()
        return power(power(g, u), u) * g.frobenius(2) * g.conjugate() * f

    def g1_endomorphism(self, u: int) -> Endomorphism:
        """With phi(x, y) = (beta * x, y), phi + u^2 has degree r, so its kernel is G1."""
        return Endomorphism(beta=-(u**5) + 3 * u**4 - 3 * u**3 + u - 2, scalar=u * u)

    def g2_relation(self, u: int) -> tuple[int, ...]:
        return u, -1

    def is_in_g2(self, q: P, u_times_q: P, group: TwistGroup[P]) -> Flag:
        return group.equals(group.psi(q), u_times_q)
