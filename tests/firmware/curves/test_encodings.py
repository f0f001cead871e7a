"""SEC1 points, DER signatures and hex with colons, on the simulated SoC."""

from hashlib import sha256

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from litepair.host.algebra.curves import B163, BN254, CURVES, P256
from support import oracles
from support.commands import refusal

FORMS = PublicFormat.CompressedPoint, PublicFormat.UncompressedPoint
DIGEST = sha256(b"m").digest()
SIGNER = ec.derive_private_key(0xC0FFEE, ec.SECP256R1())
DER = SIGNER.sign(b"m", ec.ECDSA(hashes.SHA256(), deterministic_signing=True))
R, S = utils.decode_dss_signature(DER)
KEY = SIGNER.public_key().public_numbers().x, SIGNER.public_key().public_numbers().y


def sec1(key, form):
    return key.public_key().public_bytes(Encoding.X962, form)


@pytest.mark.parametrize(
    "theirs", [ec.SECP256R1(), ec.SECP384R1(), ec.SECP256K1()], ids=lambda x: x.name
)
def test_both_roots_are_openssls(device, theirs):
    for secret in (3, theirs.group_order - 3):
        key = ec.derive_private_key(secret, theirs)
        point = key.public_key().public_numbers()
        assert device.ecmul(theirs.name, 1, sec1(key, FORMS[0])) == (point.x, point.y)


@pytest.mark.parametrize("name", ["b163", "k163"])
def test_a_binary_curves_bit_is_that_of_y_over_x(device, name):
    curve = CURVES[name]
    for k in (1, -1, 5):
        x, y = oracles.multiple(curve, k)
        (bit,) = oracles.gp(oracles.gp_curve(curve) + f"print(to(from({y}) / from({x})) % 2)")
        assert device.ecmul(name, 1, bytes([2 + bit]) + x.to_bytes(21)) == (x, y)


def test_either_string_may_stand_for_its_two_numbers(device):
    compressed, whole = (sec1(SIGNER, form) for form in FORMS)
    for key, signature in [(KEY, DER), (whole, (R, S)), (compressed, DER)]:
        assert device.ecdsa_verify("p256", key, DIGEST, signature)
    shared = ec.derive_private_key(5, ec.SECP256R1()).exchange(ec.ECDH(), SIGNER.public_key())
    assert device.ecdh("p256", 5, compressed) == shared


def test_a_bad_string_gets_its_cause(device):
    compressed, whole = (sec1(SIGNER, form) for form in FORMS)
    for curve, point, code in [
        ("p256", b"\x05" + compressed[1:], "bad_encoding"),
        ("p256", b"\x06" + whole[1:], "bad_encoding"),
        ("p256", b"\x04" + bytes(64), "bad_encoding"),
        ("p256", whole[1:], "bad_encoding"),
        ("secp256k1", compressed + b"\0", "bad_encoding"),
        ("p256", b"\x02" + P256.field.modulus.to_bytes(32), "out_of_range"),
        ("p256", b"\x02" + (1).to_bytes(32), "not_on_curve"),
        ("p256", whole[:-1] + b"\0", "not_on_curve"),
        ("b163", b"\x02" + bytes(21), "not_on_curve"),
        ("b163", b"\x02" + oracles.point_outside_subgroup(B163)[0].to_bytes(21), "not_in_subgroup"),
        ("p256", compressed[1:], "usage"),
    ]:
        assert (
            refusal(device.ecdh, curve, 1, point) == refusal(device.ecmul, curve, 1, point) == code
        )


def sequence(*integers):
    inner = b"".join(bytes([2, len(each)]) + each for each in integers)
    return bytes([0x30, len(inner)]) + inner


@pytest.mark.parametrize(
    "der",
    [
        DER + b"\0",
        DER[:-1],
        b"\x30\x81" + DER[1:],
        b"\x30\x80" + DER[2:] + b"\0\0",
        DER[:2] + b"\x03" + DER[3:],
        sequence(b"\1"),
        sequence(b"\1", b"\1", b"\1"),
        sequence(b"\1", b""),
        sequence(b"\0\1", b"\1"),
        sequence(b"\1", b"\x80"),
    ],
)
def test_der_must_be_strict_as_for_openssl(device, der):
    with pytest.raises(ValueError, match="parsing"):
        utils.decode_dss_signature(der)
    assert refusal(device.ecdsa_verify, "p256", KEY, DIGEST, der) == "bad_encoding"


@pytest.mark.parametrize("r", [0, R + P256.order, R + (1 << 256), R + (1 << 1100)], ids="abcd")
def test_a_number_out_of_range_in_strict_der_is_invalid(device, r):
    assert not device.ecdsa_verify("p256", KEY, DIGEST, utils.encode_dss_signature(r, S))


def test_colons_must_part_whole_bytes(ask):
    for word in ("0a:1b:2c", "0a:1b:2c:", "0x0A:1B:2C"):
        assert ask(f"ping {word}")["echo"] == "0a1b2c"
    for word in ("a:1b:2c", "0a:1b2c", "0a::1b", ":0a", "0a:1b:2", "0a:1:bc:"):
        assert ask(f"ping {word}")["code"] == ask(f"ecmul b163 {word}")["code"] == "bad_hex"


def test_a_pairing_with_infinity_is_one_but_the_other_point_is_checked(device):
    one = (1, *[0] * 11)
    assert device.pair("bn254", None, BN254.twist_generator) == one
    assert device.pair("bn254", BN254.generator, None) == device.pair("bn254", None, None) == one
    assert device.pair("cp256_k4", None, None) == one[:4]
    assert refusal(device.pair, "bn254", (1, 3), None) == "not_on_curve"
    assert refusal(device.pair, "bn254", None, ((1, 2), (3, 4))) == "not_on_curve"


def test_a_pairing_takes_a_sec1_point(device):
    point = b"\x02" + (1).to_bytes(32)
    assert list(device.pair("bn254", point, BN254.twist_generator)) == oracles.bn254_pairing()
