"""Cofactor ECDH, as in SP 800-56A."""

from litepair.host.operations.declaration import (
    CURVE,
    Argument,
    Command,
    Kind,
    Operation,
    register_command,
)
from litepair.host.operations.recorder import Exchange, Recorder


def _agree(r: Recorder) -> Exchange:
    secret, peer = r.secret_scalar(), r.public(r.random_scalar())
    r.begin()
    r.in_group(peer)
    r.guard()
    shared = r.confirmed_times(r.curve.cofactor * secret, peer)
    return Exchange([r.curve.name, secret, *peer], r.to_bytes(shared[:1]))


_AGREE = Operation(
    summary="cofactor ECDH of a private key and a peer's point",
    arguments=[
        CURVE,
        Argument("D", Kind.SCALAR, is_secret=True, is_key=True),
        Argument("X", Kind.COORDINATE),
        Argument("Y", Kind.COORDINATE),
    ],
    sample=_agree,
)
register_command(
    Command(name="ecdh", summary="agree on a key", operations=[_AGREE], programs=["ecmul", "sec1"])
)
