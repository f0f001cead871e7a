"""BLS signatures on BLS12-381, and what the other protocols on that curve take from them."""

from dataclasses import replace
from functools import partial
from hashlib import sha256

from litepair.host.algebra.curves import BLS12_381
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
from litepair.host.operations.recorder import (
    G1,
    G2,
    GT_ONE,
    ITEMS,
    Exchange,
    Point,
    Recorder,
    group_of,
    hashed_words,
)

SIGNING_PROGRAMS = ("g1bls", "g2bls", "pairing", "ecmul", "g2mul")
SECRET_KEY = Argument("SK", Kind.NUMBER, 32, is_secret=True, is_key=True)
on_bls12_381 = partial(Operation, curve=BLS12_381)
PUBLIC_KEY_OPERATION = on_bls12_381(
    word="pubkey",
    summary="derive a secret key's public key",
    arguments=[SECRET_KEY],
    handler="lp_handle_bls_pubkey",
)


def compressed(name: str, group: int) -> Argument:
    """Return an argument that is a compressed point of G1 or G2."""
    return Argument(name, size=48 * group)


def signature_tag(group: int, scheme: str = "POP") -> bytes:
    """Return the standard tag of signatures in a group: POP's, or NUL for the basic scheme."""
    return f"BLS_SIG_BLS12381G{group}_XMD:SHA-256_SSWU_RO_{scheme}_".encode()


def check_signature(
    r: Recorder, signed: list[tuple[Point, bytes]], signature: Point, tag: bytes
) -> None:
    """Take the jobs that end a verification, given each expanded key with its message."""
    group = group_of(signature)
    pairs = [(key, r.hash_to(group, message, tag)) for key, message in signed]
    r.cancel([*pairs, (r.generator(G1 + G2 - group), r.decompress(r.negated(signature)))])


def _check_at_once(r: Recorder, key: Point, message: bytes, signature: Point) -> None:
    hashed = hashed_words(G2, message, signature_tag(G2))
    assert r.run("bls", "product", r.sign_and_x(key) + r.sign_and_x(signature) + hashed) == [
        1,
        *GT_ONE,
    ]


def _hash_to(group: int, r: Recorder) -> Exchange:
    message = r.random_bytes()
    return Exchange([message], r.to_bytes(r.hash_to(group, message, signature_tag(group))))


def _sign(r: Recorder) -> Exchange:
    secret, message = r.secret_scalar(), r.random_bytes()
    hashed = r.hash_to(G2, message, signature_tag(G2))
    r.guard()
    return Exchange([secret, message], r.compress(r.confirmed_times(secret, hashed)))


def _verify(signers: int, r: Recorder) -> Exchange:
    secrets = [(r.random_scalar(), r.random_bytes()) for _ in range(signers)]
    terms = [(secret, r.hash_to(G2, message, signature_tag(G2))) for secret, message in secrets]
    signature = r.add_multiples(r.infinity(G2), terms)
    signed = [(r.public(secret), message) for secret, message in secrets]
    r.begin()
    if signers == 1 and r.has("bls"):
        _check_at_once(r, *signed[0], signature)
    else:
        expanded = [(r.decompress(key), message) for key, message in signed]
        check_signature(r, expanded, signature, signature_tag(G2))
    listed = [word for key, message in signed for word in (r.compress(key), message)]
    return Exchange([*listed, r.compress(signature)])


def _fast_aggregate_verify(r: Recorder) -> Exchange:
    secrets, message = [r.random_scalar() for _ in range(ITEMS)], r.random_bytes()
    keys, total = list(map(r.public, secrets)), r.infinity(G1)
    signature = r.times(sum(secrets), r.hash_to(G2, message, signature_tag(G2)))
    r.begin()
    for key in keys:
        total = r.run("g1bls", "add", total + r.decompress(key))
    check_signature(r, [(r.run("g1bls", "affine", total), message)], signature, signature_tag(G2))
    return Exchange([*map(r.compress, keys), message, r.compress(signature)])


def _by_message(head: Words, rest: Words) -> tuple[Words, Words]:
    """In this order the firmware finds a repeated message, though it remembers only the last."""

    def place(signer: tuple[tuple[str, str], ...]) -> bytes:
        try:
            return sha256(bytes(64) + bytes.fromhex(signer[1][1])).digest()
        except ValueError:  # It goes first, and the firmware names the fault.
            return b""

    signers = sorted(zip(rest[::2], rest[1::2], strict=True), key=place)
    return head, [word for signer in signers for word in signer]


_KEY, _SIGNATURE = compressed("PK", G1), compressed("SIG", G2)
_listed = partial(replace, repeats=True, is_long=True)
_OPERATIONS = [
    PUBLIC_KEY_OPERATION,
    on_bls12_381(
        word="sign",
        summary="sign a message",
        arguments=[SECRET_KEY, MESSAGE],
        takes_tag=True,
        sample=_sign,
    ),
    on_bls12_381(
        word="verify",
        summary="check a signature",
        arguments=[_KEY, MESSAGE, _SIGNATURE],
        takes_tag=True,
        is_check=True,
        sample=partial(_verify, 1),
    ),
    on_bls12_381(
        word="aggregate",
        summary="add signatures",
        arguments=[_listed(_SIGNATURE)],
        intake=Intake("lp_bls_aggregate_intake"),
    ),
    on_bls12_381(
        word="aggregate_verify",
        summary="check that each key signed its own message",
        arguments=[_listed(_KEY), _listed(MESSAGE), _SIGNATURE],
        intake=Intake("lp_bls_signers_intake", arrange=_by_message),
        takes_tag=True,
        is_check=True,
        sample=partial(_verify, ITEMS),
    ),
    on_bls12_381(
        word="fast_aggregate_verify",
        summary="check that all the keys signed one message",
        arguments=[_listed(_KEY), MESSAGE, _SIGNATURE],
        intake=Intake("lp_bls_committee_intake"),
        takes_tag=True,
        is_check=True,
        sample=_fast_aggregate_verify,
    ),
    on_bls12_381(
        word="pop_prove", summary="prove possession of a secret key", arguments=[SECRET_KEY]
    ),
    on_bls12_381(
        word="pop_verify",
        summary="check a proof of possession",
        arguments=[_KEY, compressed("PROOF", G2)],
        is_check=True,
    ),
    *(
        on_bls12_381(
            word=f"hash_to_g{group}",
            name=f"hash_to_g{group}",
            summary=summary,
            arguments=[MESSAGE],
            handler="lp_handle_bls_hash",
            group=group,
            takes_tag=True,
            sample=partial(_hash_to, group),
        )
        for group, summary in ((G1, "RFC 9380's hash"), (G2, "the same in G2"))
    ),
    on_bls12_381(
        word="decompress", summary="check and expand a point", arguments=[Argument("POINT")]
    ),
]
register_command(
    Command(
        name="bls",
        summary="BLS signatures on BLS12-381",
        operations=_OPERATIONS,
        programs=SIGNING_PROGRAMS,
        shortcuts=["comb", "bls"],
    )
)
