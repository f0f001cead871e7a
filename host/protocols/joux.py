"""Joux's key agreement among three."""

from dataclasses import replace
from hashlib import sha256

from litepair.host.operations.declaration import Command, register_command
from litepair.host.operations.recorder import G1, G2, Exchange, Point, Recorder
from litepair.host.protocols.bls import SECRET_KEY, SIGNING_PROGRAMS, compressed, on_bls12_381


def shared_value(r: Recorder, p: Point, q: Point) -> bytes:
    """Take the guarded jobs of a pairing, and return its hash."""
    value = r.run("pairing", "pair", p + q)
    r.guard()
    return sha256(r.to_bytes(value)).digest()


def expanded(r: Recorder, point: Point) -> Point:
    """Take the jobs that decompress a point and confirm it."""
    return r.in_group(r.decompress(point))


def _key(r: Recorder) -> Exchange:
    secret, p, q = r.secret_scalar(), r.public(r.random_scalar()), r.public(r.random_scalar(), G2)
    r.begin()
    key = shared_value(r, r.confirmed_times(secret, expanded(r, p)), expanded(r, q))
    return Exchange([secret, r.compress(p), r.compress(q)], key)


# No slot can hold it, since `joux` has no public key but its shares.
_SECRET = replace(SECRET_KEY, is_key=False)
_OPERATIONS = [
    on_bls12_381(word="share", summary="make the two shares of a secret", arguments=[_SECRET]),
    on_bls12_381(
        word="key",
        name="joux",
        summary="derive the key of three, from a share of each peer",
        arguments=[_SECRET, compressed("G1", G1), compressed("G2", G2)],
        sample=_key,
    ),
]
register_command(
    Command(
        name="joux",
        summary="agree on a key among three",
        operations=_OPERATIONS,
        programs=SIGNING_PROGRAMS,
    )
)
