"""Key slots, and the entropy source behind them."""

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA256

from litepair.gateware.noise import SeededNoise
from litepair.host.algebra.curves import B163, P256
from litepair.host.api import connect
from litepair.host.inputs import PRESETS
from support import arkworks, oracles
from support.commands import refusal
from support.traces import KEYS, holds

SEED, DIGEST = bytes(range(32)), bytes([0x5A] * 32)


@pytest.fixture
def device(device):
    yield device
    for slot in device.key_list():
        device.key_erase(slot)


def test_a_generated_key_signs_and_agrees_for_its_public_key(device):
    slot = device.key_generate("Alice", "P-256", SEED)
    assert (slot.name, slot.kind, device.key_list()) == ("Alice", "p256", [slot])
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), slot.public_key)
    signature = utils.encode_dss_signature(*device.ecdsa_sign("p256", slot, DIGEST))
    public.verify(signature, DIGEST, ec.ECDSA(utils.Prehashed(SHA256())))
    shared = ec.derive_private_key(7, ec.SECP256R1()).exchange(ec.ECDH(), public)
    assert device.ecdh("p256", slot._replace(name="alice"), oracles.multiple(P256, 7)) == shared


def test_an_ed25519_key_also_signs_a_message_in_pieces(device):
    slot = device.key_generate("0", "Ed-25519", SEED)
    for line in ("begin ed25519 sign @0", "piece 1 MSG=6162 AGAIN=6162"):
        device.run(line)
    signature = bytes.fromhex(device.run("end 1")["signature"])
    Ed25519PublicKey.from_public_bytes(slot.public_key).verify(signature, b"ab")


@pytest.mark.slow
def test_the_other_schemes(device):
    ours = X25519PrivateKey.from_private_bytes(SEED)
    slot = device.key_generate("x", "x25519", SEED)
    shared = ours.exchange(X25519PublicKey.from_public_bytes(slot.public_key))
    assert device.x25519(slot, ours.public_key().public_bytes_raw()) == shared
    slot = device.key_import("b", "bls", 5)
    assert slot.public_key == arkworks.compressed(1, 5)
    assert device.bls_sign(slot, b"ab") == arkworks.signature(5, b"ab")
    slot = device.key_generate("s", "schnorr", SEED)
    assert device.schnorr_verify(slot.public_key, b"ab", device.schnorr_sign(slot, b"ab", SEED))
    assert refusal(device.ibe_extract, device.key_generate("g", "bls", SEED), b"") == "wrong_kind"


@pytest.mark.slow
def test_a_curve_with_a_schemes_name_cannot_use_its_key(tmp_path):
    (tmp_path / "schnorr.toml").write_text((PRESETS / "curves/p224.toml").read_text())
    (tmp_path / "profile.toml").write_text('commands = ["ecmul", "ecdh", "schnorr"]')
    files = 'curves = ["schnorr.toml"]\nprofile = "profile.toml"'
    (tmp_path / "d.toml").write_text(f'{files}\n[[engine]]\nfield = "prime"\nbits = 256')
    with connect(str(tmp_path / "d.toml")) as device:
        assert device.key_import("a", "schnorr", 3).public_key.hex().startswith("f9308a01")
        for line in ("ecmul schnorr @a", "ecdh schnorr @a 1 1"):
            assert refusal(device.run, line) == "wrong_kind"


def test_one_seed_never_gives_one_key_twice_and_a_full_device_loses_none(device):
    slots = [device.key_generate(name, "b163", SEED) for name in "ab"]
    slots += [device.key_import(name, "b163", 2) for name in "cdefgh"]
    assert slots[0].public_key != slots[1].public_key
    assert refusal(device.key_import, "i", "b163", 3) == "slots_full"
    assert refusal(device.key_import, "@C", "b163", 3) == "slot_in_use"
    assert device.key_list() == slots
    device.key_erase("c")
    assert refusal(device.ecmul, "b163", slots[2]) == "unknown_slot"
    assert list(device.ecmul("b163", slots[3])) == oracles.multiple(B163, 2)
    assert refusal(device.ecmul, "k163", slots[3]) == "wrong_kind"
    assert refusal(device.ed25519_pubkey, slots[3]) == "wrong_kind"


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("key", "usage", "one of generate import list erase"),
        ("key generate a p256", "usage", "missing argument: key generate SLOT KIND SEED"),
        ("key generate a p256 " + "00" * 15, "bad_length", "from 16 to 256"),
        ("key import a rsa 1", "usage", "a curve, or one of x25519 bls ed25519 ibe peks schnorr"),
        ("key import a p256 0", "out_of_range", "from 1 to"),
        (f"key import a p256 {P256.order:x}", "out_of_range", "from 1 to"),
        ("key import a ed25519 00", "bad_length", "SK must be 32 bytes"),
        ("key import a,b p256 1", "usage", "up to 15 letters"),
        (f"key import {'a' * 16} p256 1", "usage", "up to 15 letters"),
        ("key import a b233 1", "unsupported", "binary233"),
        ("key import a cp256_k4 1", "unsupported", "too weak for a key"),
        ("key erase a", "unknown_slot", "no slot has that name"),
        ("ecdsa sign p256 @ 00", "unknown_slot", "no slot has that name"),
        ("ecdsa verify p256 @a 1 00 1 1", "bad_hex", "X is not"),
        ("entropy 1025", "bad_count", "from 1 to 1024"),
    ],
)
def test_a_bad_line_stores_nothing(ask, line, code, message):
    reply = ask(line)
    assert (reply["code"], message in reply["message"]) == (code, True), reply
    assert ask("key list")["slots"] == []


def test_a_key_is_held_only_in_shares_that_change_and_a_reset_loses_it(lab):
    key = KEYS[0][-40:]
    assert lab.ask(f"key import a b163 {key}")["ok"]
    assert not holds(lab.state(), key)
    assert lab.ask("ecmul b163 @a")["x"] == lab.ask(f"ecmul b163 {key}")["x"]
    assert not holds(lab.state(), key)
    lab.do("reset")
    lab.idle()
    assert lab.ask("key list")["slots"] == []


def test_the_simulators_samples_are_seeded_and_say_so(device):
    reply, state, stream = device.run("entropy 9"), SeededNoise.SEED, ""
    while f"{int(reply['raw'], 16):072b}" not in stream and len(stream) < 200_000:
        for _ in range(4096):
            stream += str(state >> 31)
            state ^= state << 13 & 0xFFFFFFFF
            state ^= state >> 17
            state ^= state << 5 & 0xFFFFFFFF
    assert f"{int(reply['raw'], 16):072b}" in stream
    assert reply["entropy"] == device.info()["entropy"] == "simulated"


def test_a_source_that_fails_is_reported_and_makes_no_key_but_signing_goes_on(lab):
    lab.do("save")
    lab.stick(lab.soc.entropy.noise.state, 31, at=0)
    assert lab.ask("entropy 8") == {"ok": True, "raw": "00" * 8, "entropy": "failed"}
    lab.mend()
    assert lab.ask("info")["entropy"] == lab.ask(f"seed {SEED.hex()}")["entropy"] == "failed"
    assert lab.ask(f"key generate a b163 {SEED.hex()}")["code"] == "entropy_failed"
    assert int(lab.ask("ecmul b163 2")["x"], 16) == oracles.multiple(B163, 2)[0]
    lab.do("restore")
