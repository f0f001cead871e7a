"""SHA-256 and RFC 9380, on the simulated SoC."""

from hashlib import sha256
from random import Random

import pytest
from py_ecc.bls.hash import expand_message_xmd

from support import arkworks, vectors
from support.commands import refusal


def flat(point):
    return [x for part in point for x in (part if isinstance(part, tuple) else [part])]


def test_sha256_at_the_edges_of_a_block(device):
    for length in (0, 1, 55, 56, 63, 64, 65, 119, 120, 128, 1000):
        message = Random(length).randbytes(length)
        assert device.sha256(message) == sha256(message).digest()


def test_expansion_against_py_ecc(device):
    rng = Random(1)
    for tag_length, length in [(1, 1), (20, 32), (21, 33), (255, 257)]:
        message, tag = rng.randbytes(70), rng.randbytes(tag_length)
        expected = expand_message_xmd(message, tag, length, sha256)
        assert device.expand_xmd(message, tag, length) == expected


def test_an_oversize_tag_is_hashed_first(device):
    tag = bytes(range(256))
    short = sha256(b"H2C-OVERSIZE-DST-" + tag).digest()
    assert device.expand_xmd(b"m", tag, 40) == expand_message_xmd(b"m", short, 40, sha256)


def test_expansion_has_limits(device):
    assert refusal(device.expand_xmd, b"m", b"", 32) == "bad_length"
    assert refusal(device.expand_xmd, b"m", b"tag", 255 * 32 + 1) == "bad_count"
    assert refusal(device.bls_hash_to_g1, b"m", tag=b"") == "bad_length"


@pytest.mark.slow
def test_the_longest_expansion(device):
    assert device.expand_xmd(b"", b"t", 255 * 32) == expand_message_xmd(b"", b"t", 255 * 32, sha256)


@pytest.mark.parametrize("group", [1, 2])
def test_hashes_to_the_curve_against_arkworks_in_constant_time(device, group):
    rng, cycles = Random(group), set()
    for message in (b"", rng.randbytes(33), rng.randbytes(200)):
        tag = rng.randbytes(1 + len(message))
        point = getattr(device, f"bls_hash_to_g{group}")(message, tag=tag)
        assert flat(point) == arkworks.numbers(arkworks.signed(1, message, tag, group))
        cycles.add(device.cost.cycles)
    assert len(cycles) == 1


@pytest.mark.parametrize("case", vectors.cases("nist_sha256"))
def test_nist_digests(ask, case):
    assert ask(f"sha256 {case['msg'] or '-'}")["out"] == case["expect"]


@pytest.mark.parametrize("case", vectors.cases("rfc9380_expand_xmd_sha256"))
def test_published_expansions(ask, case):
    reply = ask(f"expand_xmd {case['msg'] or '-'} {case['dst']} {case['len']}")
    assert reply["out"] == case["expect"]


@pytest.mark.parametrize(
    "case", [*vectors.cases("rfc9380_bls12381_g1"), *vectors.cases("rfc9380_bls12381_g2")]
)
def test_published_hashes(ask, case):
    group = 2 if isinstance(case["expect"]["x"], list) else 1
    reply = ask(f"bls hash_to_g{group} {case['msg'] or '-'} dst={case['dst']}")
    assert {name: reply[name] for name in "xy"} == case["expect"]
