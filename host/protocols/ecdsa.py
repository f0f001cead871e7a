"""ECDSA. It has two programs: one on the curve, and one modulo its order."""

from collections.abc import Sequence
from functools import partial

from litepair.host.algebra.curve import Curve, PairingCurve, WeierstrassCurve
from litepair.host.algebra.curves import SECP256K1
from litepair.host.algebra.field import Element, Word, call
from litepair.host.algebra.finite_field import PrimeField, encoded_bytes
from litepair.host.algebra.inversion import divide, invert
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.decompression import combination, weighed_with_generator
from litepair.host.algorithms.curves.endomorphisms import Summation, summations
from litepair.host.algorithms.protected.defences import Defence
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, decode, encode
from litepair.host.operations.declaration import (
    CURVE,
    Argument,
    Command,
    Kind,
    Operation,
    register_command,
)
from litepair.host.operations.hashing import leftmost_bits, nonces
from litepair.host.operations.recorder import G1, Exchange, Recorder


def scalar_field(curve: Curve) -> PrimeField:
    """Return the integers modulo the curve's order."""
    return PrimeField(curve.order)


def _has_ecdsa(curve: WeierstrassCurve) -> bool:
    same_words = encoded_bytes(scalar_field(curve)) == encoded_bytes(curve.field)
    return curve.cofactor == 1 and same_words and not isinstance(curve, PairingCurve)


@register_algorithm("ecdsa", WeierstrassCurve)
def _curve_entries(curve: WeierstrassCurve) -> list[dict[str, Entry]]:
    group, p, order = Group(curve), curve.field.modulus, curve.order

    def verify(summation: Summation, words: Sequence[Word]) -> list[Word]:
        """Return the projective X of u1*G + u2*Q, and the two values that r allows it.

        One that cannot be is 0, as X is at infinity. The CPU compares them, since a verdict of one
        bit could be stuck at "valid".
        """
        u1, u2, r, *key = words
        point, x = group.affine(key), r.to_element()
        # Where `combine` needs the same sum, the two share a routine.
        weigh = (
            partial(call, weighed_with_generator) if curve == SECP256K1 else weighed_with_generator
        )
        total = weigh(u1, u2, point, group, summation)
        zero = x.constant(0)
        plain = r.in_range().select(x * total.z, zero)
        wrapped = r.is_below(p - order).select((x + order) * total.z, zero) if p > order else zero
        return encode((total.x, plain, wrapped))

    def form(summation: Summation) -> dict[str, Entry]:
        entries = {"check": Entry(group.check, 2), "verify": Entry(partial(verify, summation), 5)}
        # Recovering a key and BIP-340 both need a point in full.
        return entries | ({"combine": combination(group, summation)} if curve == SECP256K1 else {})

    return list(map(form, summations(group))) if _has_ecdsa(curve) else []


@register_algorithm("scalar", WeierstrassCurve, field=scalar_field)
def _scalar_entries(curve: WeierstrassCurve) -> dict[str, Entry]:
    def weights(words: Sequence[Word]) -> list[Word]:
        digest, r, s = decode(words)
        inverse = invert(s)
        return encode((digest * inverse, r * inverse))

    def sign(words: Sequence[Word]) -> list[Word]:
        digest, r, nonce, key = decode(words)  # r comes in as the abscissa of nonce * G.
        return encode((r, divide(digest + r * key, nonce)))

    entries = {
        "weights": Entry(weights, 3),
        "sign": Entry(sign, 4),
        "confirm": Entry(_confirm, 5),
    }
    return entries if _has_ecdsa(curve) else {}


def _confirm(words: Sequence[Word]) -> list[Word]:
    """From s, the digest, r, the nonce and the key, to the last four if ECDSA's equation holds."""
    s, *given = decode(words)
    digest, r, nonce, key = given
    # Times the nonce, so that no product is one that signing made, and could spoil alike.
    left_over: Element = (s * nonce - digest) * nonce - (r * nonce) * key
    return encode(tuple(each + left_over for each in given))


def signed_digest(r: Recorder) -> tuple[int, bytes, list[int]]:
    """Take the jobs that sign. Return the secret, the digest, and r and s."""
    order, secret = r.curve.order, r.secret_scalar()
    digest = r.random_bytes(32 if order.bit_length() <= 256 else 48)
    nonce = r.as_secret(next(nonces(secret, digest, order)))
    x, _ = r.confirmed_times(nonce, r.generator(G1))
    # The equation still holds if the digest, the nonce and the key all have one more factor.
    mask = r.factor() if Defence.MASKING in r.defences else 1
    hashed, *secrets = (mask * each for each in (leftmost_bits(digest, order), nonce, secret))
    inputs = [each % order for each in (hashed, x, *secrets)]
    signature = r.run("scalar", "sign", inputs, secret)
    r.confirm("scalar", [signature[1], *inputs], secret)
    if r.curve == SECP256K1:
        signature = [signature[0], min(signature[1], order - signature[1])]
    return secret, digest, signature


def _sign(r: Recorder) -> Exchange:
    secret, digest, signature = signed_digest(r)
    return Exchange([r.curve.name, secret, digest], r.to_bytes(signature))


def checked_signature(r: Recorder) -> tuple[list[int], bytes, list[int]]:
    """Begin, and take the jobs that verify. Return the key, the digest, and r and s."""
    secret, digest, signature = signed_digest(r)
    key, order = r.public(secret), r.curve.order
    r.begin()
    r.run("ecdsa", "check", key)
    weights = r.run("scalar", "weights", [leftmost_bits(digest, order) % order, *signature])
    x, *allowed = r.run("ecdsa", "verify", [*weights, signature[0], *key])
    assert x in allowed
    return key, digest, signature


def _verify(r: Recorder) -> Exchange:
    key, digest, signature = checked_signature(r)
    return Exchange([r.curve.name, *key, digest, *signature])


_DIGEST = Argument("DIGEST")
_KEY = [Argument(name, Kind.COORDINATE) for name in "XY"]
_SIGNATURE = [Argument(name, Kind.CLAIM) for name in "RS"]
_OPERATIONS = [
    Operation(
        word="sign",
        summary="sign a digest, with the nonce of RFC 6979",
        arguments=[CURVE, Argument("D", Kind.SCALAR, is_secret=True, is_key=True), _DIGEST],
        sample=_sign,
    ),
    Operation(
        word="verify",
        summary="check a digest's signature",
        arguments=[CURVE, *_KEY, _DIGEST, *_SIGNATURE],
        is_check=True,
        sample=_verify,
    ),
]
register_command(
    Command(
        name="ecdsa",
        summary="sign and verify with ECDSA",
        operations=_OPERATIONS,
        programs=["ecdsa", "scalar", "ecmul", "sec1"],
        shortcuts=["comb"],
    )
)
