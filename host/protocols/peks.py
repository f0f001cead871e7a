"""Encryption with keyword search: IBE with the shared value in the open, and no message."""

from dataclasses import replace
from functools import partial

from litepair.host.operations.declaration import Argument, Command, register_command
from litepair.host.operations.recorder import G1, G2, Exchange, Recorder
from litepair.host.protocols.bls import (
    PUBLIC_KEY_OPERATION,
    SECRET_KEY,
    SIGNING_PROGRAMS,
    compressed,
    on_bls12_381,
)
from litepair.host.protocols.ibe import SEED, decapsulate, encapsulate

_TAG = b"LITEPAIR-PEKS-V1-BLS12381G2_XMD:SHA-256_SSWU_RO_"


def _exchange(r: Recorder, *, is_receiver: bool) -> Exchange:
    master, keyword, seed = r.random_scalar(), r.random_bytes(), r.random_bytes()
    key = r.public(master)
    sent = encapsulate(r, key, keyword, seed=seed + keyword, tag=_TAG)
    ciphertext = r.compress(sent.commitment) + sent.shared
    if is_receiver:
        return Exchange([decapsulate(r, master, sent), ciphertext])
    return Exchange([r.compress(key), keyword, seed], ciphertext)


_KEYWORD = Argument("KEYWORD", is_secret=True)
_OPERATIONS = [
    PUBLIC_KEY_OPERATION,
    on_bls12_381(
        word="trapdoor",
        summary="make the trapdoor that finds a keyword",
        arguments=[SECRET_KEY, _KEYWORD],
    ),
    on_bls12_381(
        word="encrypt",
        summary="encrypt a keyword; SEED must be random and fresh",
        arguments=[compressed("PK", G1), _KEYWORD, SEED],
        sample=partial(_exchange, is_receiver=False),
    ),
    on_bls12_381(
        word="test",
        summary="check whether a ciphertext is of a trapdoor's keyword",
        arguments=[
            replace(compressed("TRAPDOOR", G2), is_secret=True),
            Argument("CIPHERTEXT", size=80),
        ],
        is_check=True,
        sample=partial(_exchange, is_receiver=True),
    ),
]
register_command(
    Command(
        name="peks",
        summary="encryption with keyword search",
        operations=_OPERATIONS,
        programs=SIGNING_PROGRAMS,
    )
)
