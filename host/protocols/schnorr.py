"""BIP-340's Schnorr signatures, and the response that Ed25519 shares with them."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256

from litepair.host.algebra.curve import EdwardsCurve, PrimeCurve, WeierstrassCurve
from litepair.host.algebra.curves import EDWARDS25519, SECP256K1
from litepair.host.algebra.field import Word
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.hashing.programs import HALF_HASH_BITS, hashed_elements
from litepair.host.algorithms.protected.defences import Defence
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import decode, encode
from litepair.host.operations.declaration import (
    MESSAGE,
    Argument,
    Command,
    Intake,
    Kind,
    Operation,
    Words,
    register_command,
)
from litepair.host.operations.hashing import xor
from litepair.host.operations.recorder import G1, Exchange, Recorder
from litepair.host.protocols.ecdsa import scalar_field


@register_algorithm("response", EdwardsCurve, field=scalar_field)
@register_algorithm("response", WeierstrassCurve, field=scalar_field)
def _entries(curve: PrimeCurve) -> dict[str, Entry]:
    """A hash comes in as two words, the high one first."""

    def reduce(words: Sequence[Word]) -> list[Word]:
        return encode(tuple(hashed_elements(words)))

    def sign(words: Sequence[Word]) -> list[Word]:
        (challenge,), (nonce, key) = hashed_elements(words[:2]), decode(words[2:])
        return encode(nonce + challenge * key)

    entries = {"reduce": Entry(reduce, 2), "sign": Entry(sign, 4), "confirm": Entry(_confirm, 7)}
    return entries if curve in (SECP256K1, EDWARDS25519) else {}


def _confirm(words: Sequence[Word]) -> list[Word]:
    """From s, the nonce's hash, the challenge, the nonce and the key, to the last two if all agree.

    Each equation has a further factor, so that no product is one that signing made.
    """
    s, nonce_high, nonce_low, high, low, nonce, key = decode(words)
    off_hash = (nonce - nonce_low) * key - (nonce_high * key) * (1 << HALF_HASH_BITS)
    scaled_challenge = (high * nonce) * (1 << HALF_HASH_BITS) + low * nonce
    return encode((nonce + off_hash, key + (s - nonce) * nonce - scaled_challenge * key))


def halves(hashed: int) -> list[int]:
    """Return the two words in which the program takes a hash."""
    return list(divmod(hashed, 1 << HALF_HASH_BITS))


def respond(r: Recorder, nonce_hash: int, challenge: int, secret: int) -> int:
    """Take the jobs that find and check s = nonce + challenge * secret, and return it."""
    total = 0
    for high, low, key in _shares(r, [*halves(nonce_hash), secret]):
        (nonce,) = r.run("response", "reduce", [high, low], nonce_hash)
        inputs = [*halves(challenge), nonce, key]
        (s,) = r.run("response", "sign", inputs, secret)
        r.confirm("response", [s, high, low, *inputs], secret)
        total += s
    return total % r.curve.order


def reduced_nonce(r: Recorder, nonce_hash: int) -> int:
    """Take the jobs that reduce a secret hash modulo the order."""
    total = 0
    for share in _shares(r, halves(nonce_hash)):
        total += r.run("response", "reduce", share, nonce_hash)[0]
        r.check_guard_answer("response", "confirm", nonce_hash)
    return total % r.curve.order


def _shares(r: Recorder, secrets: Sequence[int]) -> list[list[int]]:
    """The response is linear in these, so it can be found for each share alone."""
    order = r.curve.order
    if Defence.MASKING not in r.defences:
        return [[each % order for each in secrets]]
    masks = [r.mask() for _ in secrets]
    return [
        [(x + mask) % order for x, mask in zip(secrets, masks, strict=True)],
        [-x % order for x in masks],
    ]


def signer_intake(name: str) -> Intake:
    """Return that of a signer, which reads its message for the nonce and then for the challenge."""

    def twice(head: Words, rest: Words) -> tuple[Words, Words]:
        return head, [*rest, ("AGAIN", rest[0][1])]

    return Intake(name, [MESSAGE, Argument("AGAIN")], twice)


def _tagged(tag: str, data: bytes) -> bytes:
    return sha256(2 * sha256(f"BIP0340/{tag}".encode()).digest() + data).digest()


def _with_even_y(r: Recorder, scalar: int) -> tuple[int, bytes]:
    x, y = r.confirmed_times(scalar, r.generator(G1))
    return (-scalar if y % 2 else scalar) % r.curve.order, x.to_bytes(32)


def _exchange(r: Recorder, *, is_signer: bool) -> Exchange:
    given, message, aux = r.secret_scalar(), r.random_bytes(), r.random_bytes()
    secret, key = _with_even_y(r, given)
    seed = xor(secret.to_bytes(32), _tagged("aux", aux)) + key + message
    nonce, commitment = _with_even_y(r, r.as_secret(int.from_bytes(_tagged("nonce", seed))))
    challenge = int.from_bytes(_tagged("challenge", commitment + key + message))
    s = respond(r, nonce, challenge, secret)
    signature = commitment + s.to_bytes(32)
    if is_signer:
        return Exchange([given, message, aux], signature)
    r.begin()
    x, _ = r.combined("ecdsa", 1, int.from_bytes(key), s, challenge)
    assert x.to_bytes(32) == commitment
    return Exchange([key, message, signature])


_on_secp256k1 = partial(Operation, curve=SECP256K1)
_SECRET = Argument("SK", Kind.NUMBER, 32, is_secret=True, is_key=True)
_OPERATIONS = [
    _on_secp256k1(word="pubkey", summary="derive a secret key's public key", arguments=[_SECRET]),
    _on_secp256k1(
        word="sign",
        summary="sign a message; AUX should be random",
        arguments=[_SECRET, MESSAGE, Argument("AUX", size=32)],
        intake=signer_intake("lp_schnorr_sign_intake"),
        sample=partial(_exchange, is_signer=True),
    ),
    _on_secp256k1(
        word="verify",
        summary="check a signature",
        arguments=[Argument("PK", size=32), MESSAGE, Argument("SIG", size=64)],
        intake=Intake("lp_schnorr_verify_intake"),
        is_check=True,
        sample=partial(_exchange, is_signer=False),
    ),
]
register_command(
    Command(
        name="schnorr",
        summary="BIP-340 signatures on secp256k1",
        operations=_OPERATIONS,
        programs=["response", "ecdsa", "ecmul"],
        shortcuts=["comb"],
    )
)
