"""Ethereum's precompiles on curves."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from hashlib import sha256

from litepair.host.algebra.curves import BLS12_381, BN254, P256, SECP256K1
from litepair.host.operations.declaration import (
    Argument,
    Command,
    Intake,
    Operation,
    register_command,
)
from litepair.host.operations.hashing import keccak256
from litepair.host.operations.recorder import G1, G2, ITEMS, Exchange, Recorder
from litepair.host.protocols.ecdsa import checked_signature, signed_digest

_ELEMENT_BYTES = 64  # In EIP-2537.
_BLOB_ELEMENTS = 4096
# The sign and x of tau times each generator, from c-kzg-4844's copy of Ethereum's trusted setup.
_TAU = {
    G1: [
        1,
        0x0D3EB50121139AA34DB1D545093AC9374AB7BCA2C0F3BF28E27C8DCD8FC7CB42D25926FC0C97B336E9F0FB35E5A04C81,
    ],
    G2: [
        1,
        0x185CBFEE53492714734429B7B38608E23926C911CCECEAC9A36851477BA4C60B087041DE621000EDC98EDADA20C1DEF2,
        0x15BFD7DD8CDEB128843BC287230AF38926187075CBFBEFA81009A2CE615AC53D2914E5870CB452D2AFAAAB24F3499F72,
    ],
}


def _pairing(r: Recorder) -> Exchange:
    factors = [(r.random_scalar(), r.random_scalar()) for _ in range(ITEMS - 1)]
    factors.append((-sum(a * b for a, b in factors), 1))
    pairs = [(r.public(a), r.public(b, G2)) for a, b in factors]
    r.begin()
    r.check_for_pairing(*(point for pair in pairs for point in pair))
    r.cancel(pairs)
    if r.curve == BN254:
        words = [word for p, (x0, x1, y0, y1) in pairs for word in (*p, x1, x0, y1, y0)]
        return Exchange([r.to_bytes(words)], (1).to_bytes(32))
    words = [word for p, q in pairs for word in p + q]
    return Exchange([r.to_bytes(words, _ELEMENT_BYTES)], (1).to_bytes(32))


def _msm(group: int, r: Recorder) -> Exchange:
    terms = [(r.random_scalar(), r.public(r.random_scalar(), group)) for _ in range(ITEMS)]
    r.begin()
    total = r.add_multiples(r.infinity(group), terms)
    data = b"".join(r.to_bytes(point, _ELEMENT_BYTES) + k.to_bytes(32) for k, point in terms)
    return Exchange([data], r.to_bytes(total, _ELEMENT_BYTES))


def _ecrecover(r: Recorder) -> Exchange:
    secret, digest, (x, s) = signed_digest(r)
    key, order = r.public(secret), r.curve.order

    def recovered(sign: int) -> list[int]:
        r.begin()
        weights = r.run("scalar", "weights", [-int.from_bytes(digest) % order, s, x])
        return r.combined("ecdsa", sign, x, *weights)

    sign = next(each for each in (0, 1) if recovered(each) == key)
    address = keccak256(r.to_bytes(key))[-20:]
    return Exchange([digest + r.to_bytes([27 + sign, x, s])], address.rjust(32, b"\0"))


def _p256verify(r: Recorder) -> Exchange:
    key, digest, signature = checked_signature(r)
    return Exchange([digest + r.to_bytes(signature + key)], (1).to_bytes(32))


def _point_evaluation(r: Recorder) -> Exchange:
    """The polynomial is a*X + b, whose proof is a*G at every z."""
    a, b, z, order = *(r.random_scalar() for _ in range(3)), r.curve.order
    tau = {group: r.run(f"g{group}bls", "decompress", x)[-2 * group :] for group, x in _TAU.items()}
    commitment = r.add_multiples(r.infinity(G1), [(a, tau[G1]), (b, r.generator(G1))])
    proof, y = r.public(a), (a * z + b) % order
    r.begin()
    r.decompress(commitment)
    minus_proof = r.decompress(r.negated(proof))
    start = r.run("g1sum", "add", r.infinity(G1) + commitment)
    total = r.add_multiples(start, [(order - z, minus_proof), (order - y, r.generator(G1))])
    r.cancel([(total, r.generator(G2)), (minus_proof, tau[G2])])
    points = r.compress(commitment), r.compress(proof)
    line = b"\1" + sha256(points[0]).digest()[1:] + r.to_bytes([z, y], 32) + b"".join(points)
    return Exchange([line], r.to_bytes([_BLOB_ELEMENTS, order], 32))


def _in_pieces(operation: Operation, intake: str) -> Operation:
    return replace(operation, arguments=[Argument("HEX", is_long=True)], intake=Intake(intake))


# A summary is also the message for an input of the wrong length.
_precompile = partial(Operation, arguments=[Argument("HEX")])
_on_bn254 = partial(_precompile, curve=BN254)
_on_bls12_381 = partial(_precompile, curve=BLS12_381)


def _in_both_groups(action: str, summary: str, size: Callable[[int], int]) -> Iterator[Operation]:
    for group in (G1, G2):
        operation = _on_bls12_381(
            word=f"eip2537_g{group}_{action}",
            name=f"eth_g{group}_{action}",
            summary=summary.format(size(2 * group * _ELEMENT_BYTES)),
            handler=f"lp_handle_eth_eip2537_{action}",
            program=f"g{group}sum",
            group=group,
            sample=partial(_msm, group) if action == "msm" else None,
        )
        yield _in_pieces(operation, "lp_eip2537_msm_intake") if action == "msm" else operation


_OPERATIONS = [
    _on_bn254(word="bn254_add", name="eth_add", summary="adds two points, of 64 bytes each"),
    _on_bn254(
        word="bn254_mul", name="eth_mul", summary="multiplies a point by a scalar of 32 bytes"
    ),
    _in_pieces(
        _on_bn254(
            word="bn254_pairing",
            name="eth_pairing",
            summary="checks pairs of 192 bytes each",
            program="pairing",
            sample=_pairing,
        ),
        "lp_eth_bn254_pairing_intake",
    ),
    *_in_both_groups("add", "adds two points of {} bytes each", lambda point: point),
    *_in_both_groups("mul", "computes one term of {} bytes", lambda point: point + 32),
    *_in_both_groups("msm", "sums one or more terms of {} bytes", lambda point: point + 32),
    _in_pieces(
        _on_bls12_381(
            word="eip2537_pairing",
            name="eth_pairing",
            summary="checks one or more pairs of 384 bytes",
            program="pairing",
            sample=_pairing,
        ),
        "lp_eip2537_pairing_intake",
    ),
    *(
        _on_bls12_381(
            word=f"eip2537_map_{field}_to_g{group}",
            name=f"eth_map_{field}_to_g{group}",
            summary=f"maps an element of {group * _ELEMENT_BYTES} bytes",
            handler="lp_handle_eth_eip2537_map",
            program=f"g{group}bls",
            group=group,
        )
        for group, field in ((G1, "fp"), (G2, "fp2"))
    ),
    _precompile(
        word="ecrecover",
        summary="recovers a signer's address from 128 bytes",
        curve=SECP256K1,
        program="ecdsa",
        sample=_ecrecover,
    ),
    _precompile(
        word="p256verify",
        summary="checks a P-256 signature and key of 160 bytes",
        curve=P256,
        program="ecdsa",
        sample=_p256verify,
    ),
    _on_bls12_381(
        word="point_evaluation",
        summary="checks a KZG proof of 192 bytes",
        program="g1bls",
        sample=_point_evaluation,
    ),
]
register_command(
    Command(
        name="eth",
        summary="run an Ethereum precompile",
        operations=_OPERATIONS,
        programs=["ecmul", "pairing", "g1sum", "g2sum", "g1bls", "g2bls", "ecdsa", "scalar"],
    )
)
