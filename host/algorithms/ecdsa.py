"""ECDSA's two programs: one on the curve, and one modulo its order."""

from collections.abc import Sequence

from litepair.host.algebra.curve import Curve, PairingCurve, WeierstrassCurve
from litepair.host.algebra.field import Word
from litepair.host.algebra.finite_field import PrimeField, encoded_bytes
from litepair.host.algebra.inversion import invert
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.straus import sum_of_multiples
from litepair.host.algorithms.weierstrass import Affine
from litepair.host.algorithms.words import Group, decode, encode


def _scalar_field(curve: Curve) -> PrimeField:
    return PrimeField(curve.order)


def _has_ecdsa(curve: WeierstrassCurve) -> bool:
    same_words = encoded_bytes(_scalar_field(curve)) == encoded_bytes(curve.field)
    return curve.cofactor == 1 and same_words and not isinstance(curve, PairingCurve)


@register_algorithm("ecdsa", WeierstrassCurve)
def _curve_entries(curve: WeierstrassCurve) -> dict[str, Entry]:
    group, p, order = Group(curve), curve.field.modulus, curve.order

    def verify(words: Sequence[Word]) -> list[Word]:
        """Whether u1*G + u2*Q is finite, with an abscissa that is r modulo the order."""
        u1, u2, r, *key = words
        point, x = group.affine(key), r.to_element()
        generator = Affine(*map(x.constant, curve.generator))
        terms = [(u1, generator.projective()), (u2, point.projective())]
        total = sum_of_multiples(terms, order.bit_length(), group.equation)
        matches = r.in_range() & (total.x - x * total.z).is_zero()
        if p > order:
            matches |= r.is_below(p - order) & (total.x - (x + order) * total.z).is_zero()
        return encode(matches.unless(total.z.is_zero()))

    entries = {"check": Entry(group.check, 2), "verify": Entry(verify, 5)}
    return entries if _has_ecdsa(curve) else {}


@register_algorithm("scalar", WeierstrassCurve, field=_scalar_field)
def _scalar_entries(curve: WeierstrassCurve) -> dict[str, Entry]:
    def weights(words: Sequence[Word]) -> list[Word]:
        digest, r, s = decode(words)
        inverse = invert(s)
        return encode((digest * inverse, r * inverse))

    def sign(words: Sequence[Word]) -> list[Word]:
        digest, r, nonce, key = decode(words)  # r comes in as the abscissa of nonce * G.
        return encode((r, (digest + r * key) * invert(nonce)))

    return {"weights": Entry(weights, 3), "sign": Entry(sign, 4)} if _has_ecdsa(curve) else {}
