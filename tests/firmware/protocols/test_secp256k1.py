"""Low signatures, ecrecover and BIP-340 on the simulated SoC, against libsecp256k1."""

from hashlib import sha256

import pytest
from coincurve import PrivateKey, PublicKeyXOnly
from Crypto.Hash import keccak

from litepair.host.algebra.curves import SECP256K1
from support import vectors
from support.commands import refusal

P, ORDER = SECP256K1.field.modulus, SECP256K1.order
AUX = bytes(range(32))


def words(*numbers):
    return b"".join(number.to_bytes(32) for number in numbers)


def key_of(secret):
    return PublicKeyXOnly.from_secret(words(secret)).format()


def test_signatures_and_recovery_numbers_are_libsecp256k1s(device):
    theirs, numbers = PrivateKey.from_int(0xC0FFEE), set()
    for digest in (sha256(bytes([x])).digest() for x in range(6)):
        r, s, recovery = device.ecdsa_sign_recoverable(0xC0FFEE, digest)
        assert words(r, s) + bytes([recovery]) == theirs.sign_recoverable(digest, hasher=None)
        numbers.add(recovery)
    assert numbers == {0, 1}
    assert device.ecdsa_sign("secp256k1", 0xC0FFEE, digest) == (r, s)


def test_only_that_curve_has_a_recovery_number(ask):
    assert "recovery" not in ask(f"ecdsa sign p256 1 {'00' * 32}")


@pytest.mark.parametrize("digest", [bytes(32), b"\xff" * 32], ids=["zeros", "ones"])
def test_ecrecover_gives_the_signers_address(device, digest):
    theirs = PrivateKey.from_int(0xC0FFEE)
    signature = theirs.sign_recoverable(digest, hasher=None)
    r, s, v = int.from_bytes(signature[:32]), int.from_bytes(signature[32:64]), signature[64]
    hashed = keccak.new(data=theirs.public_key.format(False)[1:], digest_bits=256).digest()
    for data in (words(27 + v, r, s), words(28 - v, r, ORDER - s) + b"surplus"):
        assert device.eth("ecrecover", digest + data) == bytes(12) + hashed[12:]


def test_ecrecover_gives_nothing_for_a_bad_signature(device):
    x = SECP256K1.generator[0]
    # 5 is no point's x, and the last one's key is infinity.
    for numbers in [
        (29, x, 2),
        (27 + 256, x, 2),
        (0, x, 2),
        (27, 0, 2),
        (27, x, ORDER),
        (27, 5, 2),
        (27, x, 1),
    ]:
        assert device.eth("ecrecover", words(1, *numbers)) == b""
    assert device.eth("ecrecover", b"") == b""


@pytest.mark.parametrize("secret", [1, 6, ORDER - 1])
def test_schnorr_signatures_are_libsecp256k1s(device, secret):
    message = sha256(b"m").digest()
    signature = PrivateKey.from_int(secret).sign_schnorr(message, AUX)
    assert device.schnorr_pubkey(secret) == key_of(secret)
    assert device.schnorr_sign(secret, message, AUX) == signature
    assert device.schnorr_verify(key_of(secret), message, signature)


def test_a_schnorr_message_may_have_any_length(device):
    signature = device.schnorr_sign(3, bytes(100), AUX)
    assert PublicKeyXOnly(key_of(3)).verify(signature, bytes(100))
    assert not device.schnorr_verify(key_of(3), bytes(101), signature)


def test_forged_schnorr_signatures_are_invalid(device):
    """With the key 1, these make the point minus the commitment, and infinity."""
    key, tag = key_of(1), sha256(b"BIP0340/challenge").digest()
    for r, nonce, is_valid in [(key, 1, True), (key, -1, False), (bytes(32), 0, False)]:
        s = (nonce + int.from_bytes(sha256(2 * tag + r + key).digest())) % ORDER
        assert device.schnorr_verify(key, b"", r + words(s)) == is_valid


def test_bad_schnorr_keys_are_refused(device):
    assert refusal(device.schnorr_verify, words(5), b"", bytes(64)) == "not_on_curve"
    assert refusal(device.schnorr_verify, words(P + 1), b"", bytes(64)) == "out_of_range"
    for secret in (0, ORDER):
        assert refusal(device.schnorr_sign, secret, b"", AUX) == "out_of_range"


@pytest.mark.parametrize("case", vectors.cases("bip340_sign", quick_share=6))
def test_published_schnorr_signatures(ask, case):
    assert ask(f"schnorr pubkey {case['secret_key']}")["pubkey"] == case["public_key"]
    reply = ask(f"schnorr sign {case['secret_key']} {case['msg'] or '-'} {case['aux_rand']}")
    assert reply["signature"] == case["expect"]


@pytest.mark.parametrize("case", vectors.cases("bip340_verify", quick_share=4))
def test_published_schnorr_verdicts(ask, case):
    reply = ask(f"schnorr verify {case['public_key']} {case['msg'] or '-'} {case['signature']}")
    assert reply.get("valid", 0) == (case["expect"] == "accept")
    assert reply["ok"] or reply["code"] in ("not_on_curve", "out_of_range")


@pytest.mark.parametrize("case", vectors.cases("eth_ecrecover", quick_share=4))
def test_published_recoveries(ask, case):
    assert ask(f"eth ecrecover {case['input']}")["out"] == case["expect"].replace("reject", "-")
