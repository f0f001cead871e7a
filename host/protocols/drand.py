"""The beacons of drand's networks."""

from functools import partial
from hashlib import sha256

from litepair.host.operations.declaration import Argument, Command, Kind, register_command
from litepair.host.operations.recorder import G1, G2, Exchange, Recorder
from litepair.host.protocols.bls import check_signature, compressed, on_bls12_381, signature_tag


def _quicknet(r: Recorder) -> Exchange:
    secret, number, tag = r.random_scalar(), r.random_scalar() % 10**7, signature_tag(G1, "NUL")
    message = sha256(number.to_bytes(8)).digest()
    key, signature = r.public(secret, G2), r.times(secret, r.hash_to(G1, message, tag))
    r.begin()
    check_signature(r, [(r.decompress(key), message)], signature, tag)
    beacon = r.compress(signature)
    return Exchange([r.compress(key), str(number), beacon], sha256(beacon).digest())


def _arguments(signed_in: int, *, is_chained: bool = False) -> list[Argument]:
    return [
        compressed("PK", G1 + G2 - signed_in),
        Argument("ROUND", Kind.DECIMAL),
        compressed("SIG", signed_in),
        Argument("PREVIOUS", is_optional=not is_chained),
    ]


_scheme = partial(on_bls12_381, name="drand", program="g1bls", is_check=True)
_OPERATIONS = [
    _scheme(
        word="pedersen-bls-chained",
        summary="check a beacon",
        arguments=_arguments(G2, is_chained=True),
        handler="lp_handle_drand_chained",
    ),
    _scheme(
        word="pedersen-bls-unchained",
        summary="the same, unchained",
        arguments=_arguments(G2),
        handler="lp_handle_drand_unchained",
    ),
    _scheme(
        word="bls-unchained-g1-rfc9380",
        summary="the same for quicknet",
        arguments=_arguments(G1),
        handler="lp_handle_drand_quicknet",
        sample=_quicknet,
    ),
]
register_command(
    Command(
        name="drand",
        summary="check a drand beacon",
        operations=_OPERATIONS,
        programs=["g2bls", "g1bls", "pairing"],
        shortcuts=["bls"],
    )
)
