"""Ed25519, as in RFC 8032."""

from functools import partial
from hashlib import sha512

from litepair.host.algebra.curve import EdwardsCurve
from litepair.host.algebra.curves import EDWARDS25519
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.decompression import combination
from litepair.host.algorithms.curves.endomorphisms import summations
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group
from litepair.host.operations.declaration import (
    MESSAGE,
    Argument,
    Command,
    Intake,
    Operation,
    register_command,
)
from litepair.host.operations.recorder import G1, Exchange, Point, Recorder
from litepair.host.protocols.schnorr import halves, reduced_nonce, respond, signer_intake


@register_algorithm("eddsa", EdwardsCurve)
def _entries(curve: EdwardsCurve) -> list[dict[str, Entry]]:
    group = Group(curve)
    forms = [{"combine": combination(group, summation)} for summation in summations(group)]
    return forms if curve == EDWARDS25519 else []


def _encoded(point: Point) -> bytes:
    x, y = point
    return (x % 2 << 255 | y).to_bytes(32, "little")


def _hashed(data: bytes) -> int:
    return int.from_bytes(sha512(data).digest(), "little")


def _exchange(r: Recorder, *, is_signer: bool) -> Exchange:
    seed, message = r.random_bytes(), r.random_bytes()
    secret = r.as_secret(_hashed(seed) % (1 << 254) & ~7 | 1 << 254)
    x, y = r.confirmed_times(secret, r.generator(G1))
    key = _encoded([x, y])
    nonce_hash = r.as_secret(_hashed(sha512(seed).digest()[32:] + message), below=1 << 512)
    nonce = reduced_nonce(r, nonce_hash)
    commitment = _encoded(r.confirmed_times(nonce, r.generator(G1)))
    challenge = _hashed(commitment + key + message)
    s = respond(r, nonce_hash, challenge, secret)
    signature = commitment + s.to_bytes(32, "little")
    if is_signer:
        return Exchange([seed, message], signature)
    r.begin()
    (reduced,) = r.run("response", "reduce", halves(challenge))
    assert _encoded(r.combined("eddsa", 1 - x % 2, y, s, reduced)) == commitment
    return Exchange([key, message, signature])


_on_edwards25519 = partial(Operation, curve=EDWARDS25519)
_SECRET = Argument("SK", size=32, is_secret=True, is_key=True)
_OPERATIONS = [
    _on_edwards25519(
        word="pubkey", summary="derive a secret key's public key", arguments=[_SECRET]
    ),
    _on_edwards25519(
        word="sign",
        summary="sign a message",
        arguments=[_SECRET, MESSAGE],
        intake=signer_intake("lp_ed25519_sign_intake"),
        sample=partial(_exchange, is_signer=True),
    ),
    _on_edwards25519(
        word="verify",
        summary="check a signature",
        arguments=[Argument("PK", size=32), MESSAGE, Argument("SIG", size=64)],
        intake=Intake("lp_ed25519_verify_intake"),
        is_check=True,
        sample=partial(_exchange, is_signer=False),
    ),
]
register_command(
    Command(
        name="ed25519",
        summary="Ed25519 signatures",
        operations=_OPERATIONS,
        programs=["eddsa", "response", "ecmul"],
        shortcuts=["comb"],
    )
)
