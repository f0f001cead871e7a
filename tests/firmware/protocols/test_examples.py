"""Joux, IBE and PEKS on the simulated SoC. Their formats are rebuilt here from other software."""

from hashlib import sha256

import pytest
from py_ecc.bls.hash import expand_message_xmd, xor

from litepair.host.algebra.curves import BLS12_381
from support import arkworks, oracles
from support.arkworks import compressed, multiple, signed
from support.commands import refusal

MASTER, SEED, NAME = 0xC0FFEE, bytes(range(32)), b"alice@example.org"
KEY = compressed(1, MASTER)
TAGS = {x: f"LITEPAIR-{x}-V1-BLS12381G2_XMD:SHA-256_SSWU_RO_".encode() for x in ("IBE", "PEKS")}


def shared_value(p, q):
    gt = oracles.ate_pairing(BLS12_381, arkworks.numbers(p), arkworks.numbers(q))
    return sha256(b"".join(x.to_bytes(48) for x in gt)).digest()


def sealed(scheme, context):
    """Return the commitment, and the value that it shares with the name's key."""
    uniform = expand_message_xmd(SEED + context, b"LITEPAIR-EXAMPLES-V1-SECRET", 32, sha256)
    r = int.from_bytes(uniform) % 2**254
    return compressed(1, r), shared_value(multiple(1, r), signed(MASTER, NAME, TAGS[scheme]))


def ibe_ciphertext(message):
    commitment, shared = sealed("IBE", message)
    stream = expand_message_xmd(SEED, b"LITEPAIR-IBE-V1-STREAM", len(message), sha256)
    return commitment + xor(shared, SEED) + xor(message, stream)


def test_joux_gives_the_pairing_of_all_three_secrets(device):
    assert device.joux_share(5) == (compressed(1, 5), compressed(2, 5))
    expected = shared_value(multiple(1, 5 * 7 * 11), multiple(2, 1))
    assert device.joux_key(5, compressed(1, 7), compressed(2, 11)) == expected


def test_joux_refuses_a_share_that_would_fix_the_key(device):
    small = arkworks.outside_subgroup(2).to_compressed_bytes()
    assert refusal(device.joux_key, 5, compressed(1, 0), compressed(2, 11)) == "infinite_key"
    assert refusal(device.joux_key, 5, compressed(1, 7), compressed(2, 0)) == "infinite_key"
    assert refusal(device.joux_key, 5, compressed(1, 7), small) == "not_in_subgroup"


def test_ibe_keys_and_the_longest_ciphertext(device):
    assert device.ibe_pubkey(MASTER) == KEY
    assert device.ibe_extract(MASTER, NAME) == arkworks.signature(MASTER, NAME, TAGS["IBE"])
    assert device.ibe_encrypt(KEY, NAME, bytes(256), SEED) == ibe_ciphertext(bytes(256))
    assert refusal(device.ibe_encrypt, KEY, NAME, bytes(257), SEED) == "bad_length"
    assert refusal(device.ibe_encrypt, KEY, NAME, b"", SEED[1:]) == "bad_length"


def test_ibe_decrypts_only_an_unchanged_ciphertext_for_its_identity(device):
    own, other = (arkworks.signature(MASTER, name, TAGS["IBE"]) for name in (NAME, b"bob"))
    ciphertext = ibe_ciphertext(b"hello")
    assert device.ibe_decrypt(own, ciphertext) == b"hello"
    assert device.ibe_decrypt(own, ibe_ciphertext(b"")) == b""
    assert device.ibe_decrypt(own, ciphertext[:-1] + bytes([ciphertext[-1] ^ 1])) is None
    assert device.ibe_decrypt(other, ciphertext) is None
    assert refusal(device.ibe_decrypt, own, ciphertext[:79]) == "bad_length"


@pytest.fixture(scope="module")
def trapdoor():
    return arkworks.signature(MASTER, NAME, TAGS["PEKS"])


def test_peks_finds_only_the_trapdoors_keyword(device, trapdoor):
    ciphertext = b"".join(sealed("PEKS", NAME))
    assert (device.peks_pubkey(MASTER), device.peks_trapdoor(MASTER, NAME)) == (KEY, trapdoor)
    assert device.peks_encrypt(KEY, NAME, SEED) == ciphertext
    assert device.peks_test(trapdoor, ciphertext)
    assert not device.peks_test(arkworks.signature(MASTER, b"bob", TAGS["PEKS"]), ciphertext)


def test_an_infinite_commitment_does_not_match_every_keyword(device, trapdoor):
    one = sha256((1).to_bytes(48) + bytes(11 * 48)).digest()
    assert not device.peks_test(trapdoor, compressed(1, 0) + one)
