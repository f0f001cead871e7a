"""ECDSA's two programs: one on the curve, and one modulo its order."""

from collections.abc import Sequence

from litepair.host.algebra.curve import Curve, PairingCurve, WeierstrassCurve
from litepair.host.algebra.field import Word
from litepair.host.algebra.finite_field import PrimeField, encoded_bytes
from litepair.host.algebra.inversion import invert
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.confirmations import confirm_signature
from litepair.host.algorithms.curves.straus import sum_of_multiples
from litepair.host.algorithms.curves.weierstrass import Affine
from litepair.host.algorithms.registry import register_algorithm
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
        """Return the projective X of u1*G + u2*Q, and the two values that r allows it.

        One that cannot be is 0, as X is at infinity. The CPU compares them, since a verdict of one
        bit could be stuck at "valid".
        """
        u1, u2, r, *key = words
        point, x = group.affine(key), r.to_element()
        generator = Affine(*map(x.constant, curve.generator))
        terms = [(u1, generator.projective()), (u2, point.projective())]
        total = sum_of_multiples(terms, order.bit_length(), group.equation)
        zero = x.constant(0)
        plain = r.in_range().select(x * total.z, zero)
        wrapped = r.is_below(p - order).select((x + order) * total.z, zero) if p > order else zero
        return encode((total.x, plain, wrapped))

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

    entries = {
        "weights": Entry(weights, 3),
        "sign": Entry(sign, 4),
        "confirm": Entry(confirm_signature, 5),
    }
    return entries if _has_ecdsa(curve) else {}
