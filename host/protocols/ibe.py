"""Boneh and Franklin's identity-based encryption."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from litepair.host.operations.declaration import Argument, Command, register_command
from litepair.host.operations.hashing import expand, xor
from litepair.host.operations.recorder import G1, G2, Exchange, Point, Recorder
from litepair.host.protocols.bls import (
    PUBLIC_KEY_OPERATION,
    SECRET_KEY,
    SIGNING_PROGRAMS,
    compressed,
    on_bls12_381,
)
from litepair.host.protocols.joux import expanded, shared_value

SEED = Argument("SEED", size=32, is_secret=True)
_TAG = b"LITEPAIR-IBE-V1-BLS12381G2_XMD:SHA-256_SSWU_RO_"


class Encapsulation(NamedTuple):
    """What a sender makes for a name: a commitment to its `secret`, and the shared value."""

    secret: int
    commitment: Point
    hashed_name: Point
    shared: bytes


def encapsulate(r: Recorder, key: Point, name: bytes, *, seed: bytes, tag: bytes) -> Encapsulation:
    """Begin, and take the sender's jobs. The secret is derived from all of `seed`."""
    derived = int.from_bytes(expand(seed, b"LITEPAIR-EXAMPLES-V1-SECRET", 32))
    secret = r.as_secret(derived % (1 << 254))
    r.begin()
    commitment = r.confirmed_times(secret, r.generator(G1))
    multiple = r.confirmed_times(secret, expanded(r, key))
    hashed = r.hash_to(G2, name, tag)
    r.guard()
    return Encapsulation(secret, commitment, hashed, shared_value(r, multiple, r.in_group(hashed)))


def decapsulate(r: Recorder, master: int, sent: Encapsulation) -> bytes:
    """Begin again, and take the receiver's jobs. Return the name's key, which those need."""
    name_key = r.times(master, sent.hashed_name)
    r.begin()
    shared = shared_value(r, expanded(r, sent.commitment), expanded(r, name_key))
    assert shared == sent.shared
    return r.compress(name_key)


def _exchange(r: Recorder, *, is_receiver: bool) -> Exchange:
    master, identity, message, seed = r.random_scalar(), *(r.random_bytes() for _ in range(3))
    key = r.public(master)
    sent = encapsulate(r, key, identity, seed=seed + message, tag=_TAG)
    stream = expand(seed, b"LITEPAIR-IBE-V1-STREAM", len(message))
    ciphertext = r.compress(sent.commitment) + xor(sent.shared, seed) + xor(message, stream)
    if not is_receiver:
        return Exchange([r.compress(key), identity, message, seed], ciphertext)
    identity_key = decapsulate(r, master, sent)
    r.confirmed_times(sent.secret, r.generator(G1))
    return Exchange([identity_key, ciphertext], message)


_IDENTITY = Argument("ID")
_OPERATIONS = [
    PUBLIC_KEY_OPERATION,
    on_bls12_381(
        word="extract", summary="derive an identity's key", arguments=[SECRET_KEY, _IDENTITY]
    ),
    on_bls12_381(
        word="encrypt",
        summary="encrypt to an identity; SEED must be random and fresh",
        arguments=[compressed("PK", G1), _IDENTITY, Argument("MSG", is_secret=True), SEED],
        sample=partial(_exchange, is_receiver=False),
    ),
    on_bls12_381(
        word="decrypt",
        summary="decrypt with an identity's key",
        arguments=[replace(compressed("KEY", G2), is_secret=True), Argument("CIPHERTEXT")],
        is_check=True,
        sample=partial(_exchange, is_receiver=True),
    ),
]
register_command(
    Command(
        name="ibe",
        summary="identity-based encryption",
        operations=_OPERATIONS,
        programs=SIGNING_PROGRAMS,
    )
)
