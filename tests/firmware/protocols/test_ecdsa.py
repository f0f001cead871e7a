"""ECDSA, on the simulated SoC."""

import hashlib
from random import Random

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils

from litepair.host.algebra.curves import CURVES, P256
from support import oracles, vectors
from support.commands import hexes, refusal

THEIRS = {"p256": ec.SECP256R1(), "p384": ec.SECP384R1(), "secp256k1": ec.SECP256K1()}
HASHES = {20: hashes.SHA1(), 32: hashes.SHA256(), 48: hashes.SHA384(), 64: hashes.SHA512()}
N = P256.order


def their_signature(name, secret, digest):
    """Return the public key, and r and s with the nonce of RFC 6979."""
    private = ec.derive_private_key(secret, THEIRS[name])
    scheme = ec.ECDSA(utils.Prehashed(HASHES[len(digest)]), deterministic_signing=True)
    public = private.public_key().public_numbers()
    return (public.x, public.y), utils.decode_dss_signature(private.sign(digest, scheme))


@pytest.mark.parametrize("length", [32, 48, 64])
@pytest.mark.parametrize("name", THEIRS)
def test_signatures_are_cryptographys_for_digests_shorter_and_longer_than_the_order(
    device, name, length
):
    rng = Random(length)
    secret, digest = rng.randrange(1, CURVES[name].order), rng.randbytes(length)
    key, signature = their_signature(name, secret, digest)
    r, s = signature
    low = min(s, CURVES[name].order - s)
    assert device.ecdsa_sign(name, secret, digest) == (r, low if name == "secp256k1" else s)
    assert device.ecdsa_verify(name, key, digest, signature)


@pytest.mark.parametrize(
    ("secret", "digest"), [(1, bytes(32)), (N - 1, b"\xff" * 32), (2, N.to_bytes(32))]
)
def test_extreme_keys_and_digests(device, secret, digest):
    key, signature = their_signature("p256", secret, digest)
    assert device.ecdsa_sign("p256", secret, digest) == signature
    assert device.ecdsa_verify("p256", key, digest, signature)


def test_only_the_leftmost_bits_of_a_digest_count(device):
    digest = Random(1).randbytes(64)
    key, signature = their_signature("p256", 7, digest)
    assert device.ecdsa_verify("p256", key, digest[:32] + bytes(100), signature)
    assert not device.ecdsa_verify("p256", key, digest[32:], signature)
    key, signature = their_signature("p256", 7, digest[:20])
    assert device.ecdsa_verify("p256", key, digest[:20], signature)


def test_one_value_changed(device):
    digest = Random(2).randbytes(32)
    key, (r, s) = their_signature("p256", 7, digest)
    assert device.ecdsa_verify("p256", key, digest, (r, N - s))
    assert not device.ecdsa_verify("p256", key, digest, (r ^ 1, s))
    assert not device.ecdsa_verify("p256", key, digest, (r, s ^ 1))
    assert not device.ecdsa_verify("p256", oracles.multiple(P256, -7), digest, (r, s))


@pytest.mark.parametrize("digest", [bytes(32), b"\1" * 32], ids=["zeros", "ones"])
def test_r_or_s_of_zero_or_the_order_is_invalid(device, digest):
    key, (r, s) = their_signature("p256", 7, digest)
    for signature in [
        (0, 0),
        (0, s),
        (r, 0),
        (N, N),
        (N, s),
        (r, N),
        (r + N, s),
        (r, s + (1 << 256)),
    ]:
        assert not device.ecdsa_verify("p256", key, digest, signature)


def with_nonce_point(point):
    """Return r and a key for which (r, 1) signs the digest 1, with `point` as the nonce's."""
    r, p, (gx, gy) = point[0] % N, P256.field.modulus, P256.generator
    return r, oracles.gp(f"""
        E = ellinit([{P256.a}, {P256.b}], {p});
        Q = ellmul(E, ellsub(E, {list(point)}, [{gx}, {gy}]), {pow(r, -1, N)});
        print(lift(Q[1]), " ", lift(Q[2]))
    """)


def first_point_from(x):
    return oracles.gp(f"""
        E = ellinit([{P256.a}, {P256.b}], {P256.field.modulus}); x = {x};
        while(!#ellordinate(E, x), x++); print(x, " ", lift(ellordinate(E, x)[1]))
    """)


def test_an_abscissa_above_the_order_is_reduced_and_r_is_not(device):
    r, key = with_nonce_point(first_point_from(N + 1))
    assert device.ecdsa_verify("p256", key, b"\1", (r, 1))
    assert not device.ecdsa_verify("p256", key, b"\1", (r + N, 1))
    assert not device.ecdsa_verify("p256", key, b"\1", (r, 1 + N))


def test_r_plus_the_order_does_not_wrap_round_the_modulus(device):
    (x, y), p = first_point_from(1), P256.field.modulus
    r, key = with_nonce_point((x + p, y))
    assert (r + N) % p == x
    assert not device.ecdsa_verify("p256", key, b"\1", (r, 1))


def test_a_sum_at_infinity_is_invalid(device):
    assert not device.ecdsa_verify("p256", oracles.multiple(P256, -1), b"\5", (5, 3))


def test_bad_keys_and_digests_are_refused(device):
    (x, y), digest = P256.generator, bytes(32)
    for key, code in [
        ((0, 0), "not_on_curve"),
        ((x, y ^ 1), "not_on_curve"),
        ((P256.field.modulus, first_point_from(0)[1]), "out_of_range"),
    ]:
        assert refusal(device.ecdsa_verify, "p256", key, digest, (1, 1)) == code
    assert refusal(device.ecdsa_verify, "p256", (x, y), b"", (1, 1)) == "bad_length"
    assert refusal(device.ecdsa_sign, "p256", 0, digest) == "out_of_range"
    assert refusal(device.ecdsa_sign, "p256", N, digest) == "out_of_range"
    assert refusal(device.ecdsa_sign, "p256", 1, digest[:20]) == "bad_length"
    assert refusal(device.ecdsa_sign, "b163", 1, digest) == "unsupported"


def digest_of(case):
    return hashlib.new(case["hash"].replace("-", ""), bytes.fromhex(case["msg"])).hexdigest()


@pytest.mark.parametrize("case", vectors.cases("nist_ecdsa_sigver", quick_share=3))
def test_nist_verifications(ask, case):
    key, signature = f"{case['qx']} {case['qy']}", f"{case['r']} {case['s']}"
    reply = ask(f"ecdsa verify {case['curve']} {key} {digest_of(case)} {signature}")
    assert reply["valid"] == (case["expect"] == "accept")


@pytest.mark.parametrize("case", vectors.cases("rfc6979_ecdsa", quick_share=3))
def test_rfc6979(ask, case):
    reply = ask(f"ecdsa sign {case['curve']} {case['d']} {digest_of(case)}")
    if case["hash"] in ("SHA-1", "SHA-224"):
        assert reply["code"] == "bad_length"
    else:
        assert [int(reply[x], 16) for x in "rs"] == [int(case["expect"][x], 16) for x in "rs"]


def test_power_measures_only_a_valid_signature(device):
    key, (r, s) = their_signature("p256", 7, digest := bytes(range(32)))
    line = f"ecdsa verify p256 {hexes(*key)} {digest.hex()}"
    assert refusal(device.power, 1, f"{line} {hexes(r, s ^ 1)}") == "not_valid"
    assert (
        device.power(1, f"{line} {hexes(r, s)}")["cycles"]
        == device.bench("ecdsa_verify", "p256").cycles
    )
