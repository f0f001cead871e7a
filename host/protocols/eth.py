"""Ethereum's precompiles on BN254 and BLS12-381."""

from collections.abc import Callable, Iterator
from functools import partial

from litepair.host.algebra.curves import BLS12_381, BN254
from litepair.host.operations.declaration import Argument, Command, Operation, register_command
from litepair.host.operations.recorder import G1, G2, ITEMS, Exchange, Recorder

_ELEMENT_BYTES = 64  # In EIP-2537.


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


# A summary is also the message for an input of the wrong length.
_on_bn254 = partial(Operation, arguments=[Argument("HEX")], curve=BN254)
_on_bls12_381 = partial(_on_bn254, curve=BLS12_381)


def _in_both_groups(action: str, summary: str, size: Callable[[int], int]) -> Iterator[Operation]:
    for group in (G1, G2):
        yield _on_bls12_381(
            word=f"eip2537_g{group}_{action}",
            name=f"eth_g{group}_{action}",
            summary=summary.format(size(2 * group * _ELEMENT_BYTES)),
            handler=f"lp_handle_eth_eip2537_{action}",
            program=f"g{group}sum",
            group=group,
            sample=partial(_msm, group) if action == "msm" else None,
        )


_OPERATIONS = [
    _on_bn254(word="bn254_add", name="eth_add", summary="adds two points, of 64 bytes each"),
    _on_bn254(
        word="bn254_mul", name="eth_mul", summary="multiplies a point by a scalar of 32 bytes"
    ),
    _on_bn254(
        word="bn254_pairing",
        name="eth_pairing",
        summary="checks pairs of 192 bytes each",
        program="pairing",
        sample=_pairing,
    ),
    *_in_both_groups("add", "adds two points of {} bytes each", lambda point: point),
    *_in_both_groups("mul", "computes one term of {} bytes", lambda point: point + 32),
    *_in_both_groups("msm", "sums one or more terms of {} bytes", lambda point: point + 32),
    _on_bls12_381(
        word="eip2537_pairing",
        name="eth_pairing",
        summary="checks one or more pairs of 384 bytes",
        program="pairing",
        sample=_pairing,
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
]
register_command(
    Command(
        name="eth",
        summary="run an Ethereum precompile",
        operations=_OPERATIONS,
        programs=["ecmul", "pairing", "g1sum", "g2sum", "g1bls", "g2bls"],
    )
)
