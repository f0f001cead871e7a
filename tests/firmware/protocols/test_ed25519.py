"""Ed25519 and its curve on the simulated SoC, against OpenSSL and PARI."""

from functools import cache
from hashlib import sha512
from itertools import count

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from litepair.host.algebra.curves import EDWARDS25519 as CURVE
from support import vectors
from support.commands import refusal
from support.oracles import edwards_multiple

P, ORDER = CURVE.field.modulus, CURVE.order
SECRET = bytes(range(32))
THEIRS = Ed25519PrivateKey.from_private_bytes(SECRET)
KEY = THEIRS.public_key().public_bytes_raw()
NEUTRAL = (0, 1)


def encoded(point):
    return (point[0] % 2 << 255 | point[1]).to_bytes(32, "little")


def added(p, q):
    (x, y), (u, v) = p, q
    t = CURVE.d * x * y * u * v
    return (x * v + y * u) * pow(1 + t, -1, P) % P, (y * v + x * u) * pow(1 - t, -1, P) % P


@cache
def of_order_8():
    return edwards_multiple(CURVE, None)


def challenge(commitment, key, message):
    return int.from_bytes(sha512(commitment + key + message).digest(), "little") % ORDER


def signed(commitment, nonce, key, secret, message):
    s = (nonce + challenge(commitment, key, message) * secret) % ORDER
    return commitment + s.to_bytes(32, "little")


def openssl_accepts(key, message, signature):
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature:
        return False
    return True


@pytest.mark.parametrize("message", [b"", bytes(range(200))], ids=["empty", "two blocks"])
def test_signatures_are_openssls(device, message):
    assert device.ed25519_sign(SECRET, message) == (signature := THEIRS.sign(message))
    assert device.ed25519_verify(KEY, message, signature)
    assert not device.ed25519_verify(KEY, message + b"\0", signature)


def test_the_public_key_is_openssls(device):
    assert device.ed25519_pubkey(SECRET) == KEY
    assert refusal(device.ed25519_pubkey, SECRET[1:]) == "bad_length"


def test_every_verdict_on_an_odd_signature_is_openssls(device):
    plain, nonce_point = edwards_multiple(CURVE, 5), edwards_multiple(CURVE, 7)
    key, mixed_key = encoded(plain), encoded(added(plain, of_order_8()))
    commitment = encoded(nonce_point)
    whole = signed(commitment, 7, key, 5, b"")
    unreduced_s = (int.from_bytes(whole[32:], "little") + ORDER).to_bytes(32, "little")
    messages = (bytes([x]) for x in count())
    lucky = next(x for x in messages if challenge(commitment, mixed_key, x) % 8 == 0)
    unlucky = next(x for x in messages if challenge(commitment, mixed_key, x) % 8)
    cases = [
        (key, b"", signed(encoded(NEUTRAL), 0, key, 5, b""), True),
        (key, b"", signed(encoded((0, 1 + P)), 0, key, 5, b""), False),
        (key, b"", signed(encoded((1, 1)), 0, key, 5, b""), False),
        (key, b"", signed(encoded(added(nonce_point, of_order_8())), 7, key, 5, b""), False),
        (key, b"", commitment + unreduced_s, False),
        (key, b"", commitment + b"\xff" * 32, False),
        (mixed_key, lucky, signed(commitment, 7, mixed_key, 5, lucky), True),
        (mixed_key, unlucky, signed(commitment, 7, mixed_key, 5, unlucky), False),
    ]
    for *case, is_valid in cases:
        assert (device.ed25519_verify(*case), openssl_accepts(*case)) == (is_valid, is_valid)


def test_a_key_for_which_anyone_can_sign_is_refused(device):
    forged = encoded(edwards_multiple(CURVE, 7)) + (7).to_bytes(32, "little")
    assert openssl_accepts(encoded(NEUTRAL), b"any", forged)
    for point, code in [
        (NEUTRAL, "small_order"),
        ((1, 1), "small_order"),
        ((0, P - 1), "small_order"),
        (of_order_8(), "small_order"),
        ((0, P + 1), "out_of_range"),
        ((0, P + 3), "out_of_range"),
        ((0, 2), "not_on_curve"),
    ]:
        assert refusal(device.ed25519_verify, encoded(point), b"any", forged) == code


@pytest.mark.parametrize("k", [0, 1, ORDER - 1, ORDER, 2**256 - 1])
def test_edge_scalars(device, k):
    assert list(device.ecmul("ed25519", k)) == edwards_multiple(CURVE, k)
    point = edwards_multiple(CURVE, 3)
    assert list(device.ecmul("ed25519", k, point)) == edwards_multiple(CURVE, 3 * k)


def test_a_point_must_have_the_generators_order(device):
    for point in (NEUTRAL, of_order_8(), added(CURVE.generator, of_order_8())):
        assert refusal(device.ecdh, "ed25519", 2, point) == "not_in_subgroup"
    assert refusal(device.ecdh, "ed25519", 2, (0, 0)) == "not_on_curve"


@pytest.mark.parametrize("case", vectors.cases("rfc8032_ed25519_sign", quick_share=4))
def test_published_signatures(ask, case):
    assert ask(f"ed25519 pubkey {case['secret_key']}")["pubkey"] == case["public_key"]
    reply = ask(f"ed25519 sign {case['secret_key']} {case['msg'] or '-'}")
    assert reply["signature"] == case["expect"]


@pytest.mark.parametrize("case", vectors.cases("rfc8032_ed25519_verify", quick_share=4))
def test_published_verdicts(ask, case):
    reply = ask(f"ed25519 verify {case['public_key']} {case['msg'] or '-'} {case['signature']}")
    assert reply["valid"] == (case["expect"] == "accept")
