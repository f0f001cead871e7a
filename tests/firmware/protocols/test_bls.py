"""BLS signatures and compressed points, on the simulated SoC."""

from random import Random

import pytest
from py_ecc.bls import G2Basic, G2ProofOfPossession

from litepair.host.api import Device
from support import arkworks, vectors
from support.arkworks import ORDER, P, compressed, signature, signed
from support.commands import refusal

SECRET, MESSAGE = Random(1).randrange(ORDER), Random(2).randbytes(41)
KEY, SIGNATURE = compressed(1, SECRET), signature(SECRET, MESSAGE)
INFINITY = {group: compressed(group, 0) for group in (1, 2)}


def with_flags(point, flags):
    return bytes([point[0] & 0x1F | flags]) + point[1:]


def bad_points(group):
    """Return encodings that are not those of any point of the group, with each one's error."""
    good, zeros = compressed(group, 5), bytes(48 * (group - 1))
    off_curve = b"\x80" + zeros + (1 if group == 1 else 0).to_bytes(47)
    return [
        *((with_flags(good, flags), "bad_encoding") for flags in (0, 0x20, 0x40, 0x60, 0xC0, 0xE0)),
        *((with_flags(INFINITY[group], flags), "bad_encoding") for flags in (0, 0x40, 0xE0)),
        (INFINITY[group][:-1] + b"\1", "bad_encoding"),
        (with_flags(P.to_bytes(48) + zeros, 0x80), "out_of_range"),
        (with_flags(zeros + P.to_bytes(48), 0x80), "out_of_range"),
        (off_curve, "not_on_curve"),
        (arkworks.outside_subgroup(group).to_compressed_bytes(), "not_in_subgroup"),
    ]


def test_keys_signatures_and_proofs_of_possession_are_py_eccs(device):
    assert device.bls_pubkey(SECRET) == G2ProofOfPossession.SkToPk(SECRET)
    assert device.bls_sign(SECRET, MESSAGE) == G2ProofOfPossession.Sign(SECRET, MESSAGE)
    assert device.bls_sign(ORDER - 1, b"", tag=G2Basic.DST) == G2Basic.Sign(ORDER - 1, b"")
    proof = G2ProofOfPossession.PopProve(SECRET)
    assert device.bls_pop_prove(SECRET) == proof
    assert device.bls_pop_verify(KEY, proof)
    assert not device.bls_pop_verify(KEY, signature(SECRET, KEY))


def test_a_signature_is_of_one_key_message_and_tag(device):
    assert device.bls_verify(KEY, MESSAGE, SIGNATURE)
    assert device.bls_verify(KEY, b"", signature(SECRET, b"", b"mine"), tag=b"mine")
    assert not device.bls_verify(KEY, MESSAGE + b"\0", SIGNATURE)
    assert not device.bls_verify(compressed(1, -SECRET), MESSAGE, SIGNATURE)


@pytest.mark.slow
def test_verification_on_compact384(soc_of):
    small = Device(soc_of("compact384"))
    assert small.bls_verify(KEY, MESSAGE, SIGNATURE)
    assert not small.bls_verify(KEY, b"", SIGNATURE)


@pytest.mark.parametrize("group", [1, 2])
def test_points_of_either_sign_decompress_as_in_arkworks(device, group):
    for k in (SECRET, -SECRET):
        x, y = device.bls_decompress(compressed(group, k))
        assert ([x, y] if group == 1 else [*x, *y]) == arkworks.numbers(arkworks.multiple(group, k))
    assert device.bls_decompress(INFINITY[group]) is None


def test_a_bad_key_is_an_error(device):
    for key, code in [*bad_points(1), (INFINITY[1], "infinite_key"), (KEY[1:], "bad_length")]:
        assert refusal(device.bls_verify, key, MESSAGE, SIGNATURE) == code, key.hex()


def test_a_bad_signature_cannot_be_aggregated(device):
    for point, code in bad_points(2):
        assert refusal(device.bls_aggregate, [INFINITY[2], point]) == code, point.hex()


def test_a_bad_signature_is_invalid(device):
    """The pairing alone might not notice a part of small order."""
    disguised = (signed(SECRET, MESSAGE) + arkworks.outside_subgroup(2)).to_compressed_bytes()
    for point in (disguised, with_flags(SIGNATURE, SIGNATURE[0] & 0x20), INFINITY[2]):
        assert not device.bls_verify(KEY, MESSAGE, point)


def test_an_infinite_key_never_passes_with_the_infinite_signature(device):
    key, zero = INFINITY[1], INFINITY[2]
    assert refusal(device.bls_verify, key, MESSAGE, zero) == "infinite_key"
    assert refusal(device.bls_pop_verify, key, zero) == "infinite_key"
    assert refusal(device.bls_aggregate_verify, [key], [MESSAGE], zero) == "infinite_key"
    padded = [KEY, key], MESSAGE, SIGNATURE
    assert refusal(device.bls_fast_aggregate_verify, *padded) == "infinite_key"
    assert not device.bls_fast_aggregate_verify([KEY, compressed(1, -SECRET)], MESSAGE, zero)


def test_empty_lists_and_bad_secrets_are_refused(device):
    assert refusal(device.bls_aggregate, []) == "usage"
    assert refusal(device.bls_aggregate_verify, [], [], INFINITY[2]) == "usage"
    assert refusal(device.bls_fast_aggregate_verify, [], MESSAGE, INFINITY[2]) == "usage"
    for secret in (0, ORDER, 1 << 256):
        assert refusal(device.bls_pubkey, secret) == "out_of_range"
    assert refusal(device.bls_sign, 0, MESSAGE) == "out_of_range"


def test_aggregation_takes_equal_opposite_and_infinite_points(device):
    points = [compressed(2, k) for k in (3, 3, 0, -6, 11)]
    assert device.bls_aggregate(points) == compressed(2, 11)
    assert device.bls_aggregate(points[:4]) == INFINITY[2]


def test_many_signers_of_one_message(device):
    keys, total = [compressed(1, k) for k in (3, 3, SECRET)], signature(6 + SECRET, MESSAGE)
    assert device.bls_fast_aggregate_verify(keys, MESSAGE, total)
    assert not device.bls_fast_aggregate_verify(keys[1:], MESSAGE, total)


def test_many_signers_each_of_its_own_message(device):
    keys, messages = [compressed(1, k) for k in (3, SECRET)], [b"", bytes(300)]
    total = (signed(3, messages[0]) + signed(SECRET, messages[1])).to_compressed_bytes()
    assert device.bls_aggregate_verify(keys, messages, total)
    assert not device.bls_aggregate_verify(keys, messages[::-1], total)


SUITE = b"BLS12381G2_XMD:SHA-256_SSWU_RO_"
ROGUE_KEYS = [KEY, compressed(1, 7 - SECRET)]


@pytest.mark.parametrize(
    "tag",
    [
        G2Basic.DST,
        b"mine",
        b"K_POP_",
        b"MYAPP-V01-CS01-with-" + SUITE + b"NUL_",
        b"BLS_SIG_" + SUITE + b"AUG_",
        b"BLS_SIG_" + SUITE + b"POP",
        b"BLS_SIG_" + SUITE + b"POPULAR_",
        G2Basic.DST + G2ProofOfPossession.DST,
    ],
)
def test_a_key_that_cancels_another_forges_nothing(device, tag):
    forged = signature(7, MESSAGE, tag)
    assert not device.bls_aggregate_verify(ROGUE_KEYS, [MESSAGE] * 2, forged, tag=tag)
    assert not device.bls_fast_aggregate_verify(ROGUE_KEYS, MESSAGE, forged, tag=tag)


def test_any_tag_takes_messages_that_differ_or_a_lone_signer(device):
    tag = b"mine"
    honest = (signed(SECRET, b"a", tag) + signed(7 - SECRET, b"ab", tag)).to_compressed_bytes()
    assert device.bls_aggregate_verify(ROGUE_KEYS, [b"a", b"ab"], honest, tag=tag)
    assert device.bls_fast_aggregate_verify([KEY], b"a", signature(SECRET, b"a", tag), tag=tag)


@pytest.mark.parametrize(
    "tag",
    [
        b"MYAPP-V01-CS01-with-" + SUITE + b"POP_",
        pytest.param(G2ProofOfPossession.DST, marks=pytest.mark.slow),
        pytest.param(b"BLS_SIG_" + SUITE + b"POP:MYAPP_", marks=pytest.mark.slow),
    ],
)
def test_with_proofs_of_possession_a_message_may_repeat(device, tag):
    keys, total = [KEY, compressed(1, 3)], signature(SECRET + 3, MESSAGE, tag)
    assert device.bls_aggregate_verify(keys, [MESSAGE] * 2, total, tag=tag)


def published(name, quick_share=1):
    return pytest.mark.parametrize("case", vectors.cases(name, quick_share=quick_share))


def check(ask, case, operation, *words, key="valid"):
    """The vectors do not tell a false verification from an error."""
    reply = ask(" ".join(["bls", operation, *(word or "-" for word in words)]))
    assert reply.get("code") not in ("unsupported", "unknown_operation", "engine_fault", "bad_hex")
    assert {None: "reject", 0: "reject", 1: "accept"}.get(x := reply.get(key), x) == case["expect"]


@published("bls_sign", 4)
def test_published_signatures(ask, case):
    check(ask, case, "sign", case["privkey"], case["message"], key="signature")


@published("bls_verify", 7)
def test_published_verifications(ask, case):
    check(ask, case, "verify", case["pubkey"], case["message"], case["signature"])


@published("bls_aggregate", 2)
def test_published_aggregates(ask, case):
    check(ask, case, "aggregate", *case["signatures"], key="signature")


@published("bls_fast_aggregate_verify", 7)
def test_published_fast_aggregate_verifications(ask, case):
    check(ask, case, "fast_aggregate_verify", *case["pubkeys"], case["message"], case["signature"])


@published("bls_aggregate_verify", 3)
def test_published_aggregate_verifications(ask, case):
    pairs = (word for pair in zip(case["pubkeys"], case["messages"], strict=True) for word in pair)
    check(ask, case, "aggregate_verify", *pairs, case["signature"])


@pytest.mark.parametrize(
    "case", [*vectors.cases("bls_deserialization_g1"), *vectors.cases("bls_deserialization_g2")]
)
def test_published_encodings(ask, case):
    reply = ask(f"bls decompress {case.get('pubkey') or case['signature']}")
    assert reply["ok"] == (case["expect"] == "accept")
