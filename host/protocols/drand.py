"""The beacons of drand's networks."""

from functools import partial
from hashlib import sha256

from litepair.host.algebra.curves import BN254
from litepair.host.operations.declaration import (
    Argument,
    Command,
    Kind,
    Operation,
    register_command,
)
from litepair.host.operations.hashing import expand, keccak256
from litepair.host.operations.recorder import G1, G2, Exchange, Recorder
from litepair.host.protocols.bls import check_signature, compressed, on_bls12_381, signature_tag

_ROUND = Argument("ROUND", Kind.DECIMAL)
_EVMNET_TAG = b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"


def _quicknet(r: Recorder) -> Exchange:
    secret, number, tag = r.random_scalar(), r.random_scalar() % 10**7, signature_tag(G1, "NUL")
    message = sha256(number.to_bytes(8)).digest()
    key, signature = r.public(secret, G2), r.times(secret, r.hash_to(G1, message, tag))
    r.begin()
    check_signature(r, [(r.decompress(key), message)], signature, tag)
    beacon = r.compress(signature)
    return Exchange([r.compress(key), str(number), beacon], sha256(beacon).digest())


def _evmnet(r: Recorder) -> Exchange:
    secret, number = r.random_scalar(), r.random_scalar() % 10**7
    uniform = expand(keccak256(number.to_bytes(8)), _EVMNET_TAG, 96, by_keccak=True)
    words = [x for at in (0, 48) for x in divmod(int.from_bytes(uniform[at : at + 48]), 1 << 256)]
    key, signature = r.public(secret, G2), r.times(secret, r.run("svdw", "hash", words))
    r.begin()
    hashed = r.run("svdw", "hash", words)
    r.check_for_pairing(key, signature)
    r.cancel([(hashed, key), (r.negated(signature), r.generator(G2))])
    (x0, x1, y0, y1), beacon = key, r.to_bytes(signature)
    return Exchange([r.to_bytes([x1, x0, y1, y0]), str(number), beacon], sha256(beacon).digest())


def _arguments(signed_in: int, *, is_chained: bool = False) -> list[Argument]:
    return [
        compressed("PK", G1 + G2 - signed_in),
        _ROUND,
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
    _scheme(
        word="bls-unchained-on-g1",
        summary="the same for the retired fastnet",
        arguments=_arguments(G1),
        handler="lp_handle_drand_fastnet",
    ),
    Operation(
        word="bls-bn254-unchained-on-g1",
        name="drand",
        summary="the same for evmnet",
        arguments=[
            Argument("PK", size=128),
            _ROUND,
            Argument("SIG", size=64),
            Argument("PREVIOUS", is_optional=True),
        ],
        handler="lp_handle_drand_evmnet",
        curve=BN254,
        program="svdw",
        is_check=True,
        sample=_evmnet,
    ),
]
register_command(
    Command(
        name="drand",
        summary="check a drand beacon",
        operations=_OPERATIONS,
        programs=["pairing", "g2bls", "g1bls", "svdw"],
        shortcuts=["bls"],
    )
)
