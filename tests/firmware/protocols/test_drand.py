"""drand's beacons, on the simulated SoC."""

from hashlib import sha256

import pytest

from litepair.host.algebra.curves import BN254
from litepair.host.flow.samples import transcript_of
from support import vectors
from support.arkworks import compressed, signature
from support.commands import refusal

CHAINED, UNCHAINED, SHORT = (
    "pedersen-bls-chained",
    "pedersen-bls-unchained",
    "bls-unchained-g1-rfc9380",
)
FASTNET, EVMNET = "bls-unchained-on-g1", "bls-bn254-unchained-on-g1"
SECRET, LAST_ROUND = 0xC0FFEE, 2**64 - 1


def beacon(scheme, number, previous=b""):
    """Return the network's key, and its signature."""
    group = 1 if scheme == SHORT else 2
    tag = f"BLS_SIG_BLS12381G{group}_XMD:SHA-256_SSWU_RO_NUL_".encode()
    message = sha256(previous + number.to_bytes(8)).digest()
    return compressed(3 - group, SECRET), signature(SECRET, message, tag, group)


def test_a_chained_beacon_is_of_its_predecessor(device):
    key, signed = beacon(CHAINED, 7, b"before")
    assert device.drand(CHAINED, key, 7, signed, b"before") == sha256(signed).digest()
    assert device.drand(CHAINED, key, 7, signed, b"beforf") is None
    assert refusal(device.drand, CHAINED, key, 7, signed) == "usage"


def test_an_unchained_beacon_ignores_its_predecessor(device):
    key, signed = beacon(UNCHAINED, 1 << 32)
    assert device.drand(UNCHAINED, key, 1 << 32, signed, b"any") == sha256(signed).digest()


def test_a_short_beacon_is_of_its_round_and_an_invalid_one_has_no_randomness(device, ask):
    key, signed = beacon(SHORT, LAST_ROUND)
    assert device.drand(SHORT, key, LAST_ROUND, signed) == sha256(signed).digest()
    reply = ask(f"drand {SHORT} {key.hex()} {LAST_ROUND - 1} {signed.hex()}")
    assert (reply["valid"], "randomness" in reply) == (0, False)


def test_bad_input_is_refused(device):
    key, signed = beacon(SHORT, 1)
    assert refusal(device.drand, SHORT, key, LAST_ROUND + 2, signed) == "bad_count"
    assert refusal(device.drand, UNCHAINED, key, 1, signed) == "bad_length"
    assert refusal(device.drand, "quicknet", key, 1, signed) == "unknown_operation"
    assert refusal(device.drand, SHORT, compressed(2, 0), 1, compressed(1, 0)) == "infinite_key"


def test_fastnet_signed_in_g1_under_the_tag_of_g2(device):
    message = sha256((5).to_bytes(8)).digest()
    signed = signature(SECRET, message, b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_", 1)
    assert device.drand(FASTNET, compressed(2, SECRET), 5, signed) == sha256(signed).digest()


def test_an_evmnet_beacon_is_of_its_round_and_has_one_spelling(device):
    _, _, key, number, signed = transcript_of("drand", BN254).line.split()
    key, number, signed = bytes.fromhex(key), int(number), bytes.fromhex(signed)
    unreduced = signed[:32] + (int.from_bytes(signed[32:]) + BN254.field.modulus).to_bytes(32)
    assert device.drand(EVMNET, key, number, signed) == sha256(signed).digest()
    assert device.drand(EVMNET, key, number + 1, signed) is None
    assert device.drand(EVMNET, key, number, unreduced) is None
    assert device.drand(EVMNET, key, number, bytes(64)) is None
    assert refusal(device.drand, EVMNET, bytes(128), number, bytes(64)) == "infinite_key"
    assert refusal(device.drand, EVMNET, key[32:] + key[:32], number, signed) == "not_on_curve"


@pytest.mark.parametrize(
    "case", [*vectors.cases("drand", quick_share=4), *vectors.cases("drand_evmnet", quick_share=4)]
)
def test_published_beacons(ask, case):
    words = [case[name] for name in ("scheme", "public_key", "round", "signature")]
    reply = ask(f"drand {' '.join(map(str, words))} {case.get('previous_signature') or ''}")
    randomness = sha256(bytes.fromhex(case["signature"])).hexdigest()
    expected = (1, randomness) if case["expect"] == "accept" else (0, None)
    assert (reply["valid"], reply.get("randomness")) == expected
