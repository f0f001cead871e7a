"""The curve files that ship, and what only curve files bring: other roots, and Groth16 on them."""

import json
from functools import partial
from hashlib import sha256
from random import Random

import pytest
from Crypto.Hash import keccak
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from litepair.host.algebra.curves import BN254
from litepair.host.algebra.model import evaluate
from litepair.host.algorithms import programs_for
from litepair.host.api import connect
from litepair.host.curve_file import load_curve, locate_curve
from litepair.host.design import load_design
from litepair.host.errors import InputError
from litepair.host.inputs import preset_names
from litepair.host.operations.hashing import keccak256
from support import oracles, vectors
from support.commands import point_of

OPENSSL = {
    "P-224": ec.SECP224R1(),
    "P-521": ec.SECP521R1(),
    "brainpoolP256r1": ec.BrainpoolP256R1(),
}


def shipped(name):
    return load_curve(locate_curve(name))


def design_with(folder, names, bits=256, commands=("ecmul", "ecdsa")):
    profile = f"commands = {json.dumps(commands)}\ncurves = {json.dumps(names)}"
    (folder / "profile.toml").write_text(profile)
    engine = f'[[engine]]\nfield = "prime"\nbits = {bits}\nprogram_words = 12288\n'
    engine += 'multiplier = "sum_of_products"\ndivider = true'
    path = folder / "design.toml"
    path.write_text(f'curves = {json.dumps(names)}\nprofile = "profile.toml"\n{engine}')
    return str(path)


def test_each_loads_under_the_names_that_people_use():
    names = ["Baby-Jubjub", "BLS12-377", "brainpoolP256r1", "secp224r1", "P-521", "Pallas", "vesta"]
    assert [shipped(name).name for name in names] == preset_names("curve")


def test_the_cycles_of_curves_close():
    pallas, vesta = shipped("pallas"), shipped("vesta")
    assert (pallas.order, vesta.order) == (vesta.field.modulus, pallas.field.modulus)
    assert shipped("babyjubjub").field.modulus == BN254.order


def test_a_file_of_that_name_comes_first_and_an_unknown_name_lists_the_others(tmp_path):
    (tmp_path / "pallas").write_bytes(locate_curve("vesta").read_bytes())
    assert load_design(design_with(tmp_path, ["pallas"])).curves[0].order == shipped("vesta").order
    with pytest.raises(InputError, match=r"curves\[1\]: 'p999' is neither .*p224, p521"):
        load_design(design_with(tmp_path, ["p999"]))


def test_a_file_may_still_be_named_ed25519(tmp_path):
    (tmp_path / "ed25519").write_bytes(locate_curve("vesta").read_bytes())
    assert load_design(design_with(tmp_path, ["ed25519"])).profile.curves == ["ed25519"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("d = 168696", "d = 168700", "a and d make the curve singular"),
        ("d = 168696", "d = 168695", "generator is not on the curve"),
        (
            '373041"',
            '373042"',
            "give the subgroup's",
        ),
    ],
)
def test_a_bad_edwards_file_names_the_parameter(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(locate_curve("babyjubjub").read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        load_curve(tmp_path / "mine.toml")


@pytest.mark.parametrize("name", ["p224", "p521", "pallas", "bls12_377"])
def test_roots_are_found_for_any_power_of_two_in_p_less_one(name):
    curve, rng = shipped(name), Random(1)
    p, program = curve.field.modulus, programs_for(curve)["sec1"]
    for bit, x in ((at % 2, rng.randrange(p)) for at in range(12)):
        square = (x**3 + curve.a * x + curve.b) % p
        _, has_root, _, y = evaluate(program, "ordinate", [bit, x])
        assert has_root == (pow(square, p // 2, p) == 1)
        assert not has_root or (y * y % p, y % 2) == (square, bit)


def test_baby_jubjubs_multiples_are_paris():
    curve = shipped("babyjubjub")
    programs, k = programs_for(curve), 3**150
    expected = oracles.edwards_multiple(curve, k)
    assert evaluate(programs["ecmul"], "multiply", [k, *curve.generator]) == expected
    assert evaluate(programs["comb"], "multiply", [k]) == expected


@pytest.mark.parametrize("length", [0, 135, 136, 300])
def test_the_samples_keccak_is_pycryptodomes(length):
    data = Random(length).randbytes(length)
    assert keccak256(data) == keccak.new(data=data, digest_bits=256).digest()


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    names = [*OPENSSL, "pallas", "vesta", "babyjubjub"]
    with connect(design_with(tmp_path_factory.mktemp("wide"), names, 521)) as device:
        yield device


@pytest.mark.slow
@pytest.mark.parametrize("name", OPENSSL)
def test_openssls_signatures_on_the_soc(wide, name):
    key = ec.derive_private_key(3**130, OPENSSL[name])
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.CompressedPoint)
    signature = key.sign(b"m", ec.ECDSA(hashes.SHA256()))
    assert wide.ecdsa_verify(OPENSSL[name].name, point, sha256(b"m").digest(), signature)


@pytest.mark.slow
def test_the_others_on_the_soc(wide):
    for name in ("pallas", "vesta"):
        x, y = oracles.multiple(curve := shipped(name), 3)
        point = bytes([2 + y % 2]) + x.to_bytes(32)
        assert list(wide.ecmul(name, 3**150, point)) == oracles.multiple(curve, 3**151)
    point = oracles.edwards_multiple(curve := shipped("babyjubjub"), 3)
    assert list(wide.ecmul("babyjubjub", 3**150, point)) == oracles.edwards_multiple(curve, 3**151)
    assert list(wide.ecmul("babyjubjub", 3)) == point
    assert wide.selftest() > 12


@pytest.mark.parametrize("case", vectors.cases("nist_ecc_keypair_p224_p521", slow=lambda _: True))
def test_published_key_pairs(wide, case):
    reply = wide.run(f"ecmul {case['curve']} {case['d']}") | {"ok": True}
    assert point_of(reply) == [int(case["expect"][name], 16) for name in "xy"]


@pytest.mark.slow
def test_groth16_on_bls12_377(tmp_path):
    curve = shipped("bls12_377")
    alpha, beta, gamma, delta, ic0, ic1, a, b = range(2, 10)
    x = curve.order - 2
    c = (a * b - alpha * beta - (ic0 + x * ic1) * gamma) * pow(delta, -1, curve.order)

    def g2(k):
        x0, x1, y0, y1 = oracles.twist_multiple(curve, k)
        return [[x0, x1], [y0, y1]]

    g1 = partial(oracles.multiple, curve)
    key = {"curve": "bls12_377", "alpha": g1(alpha), "gamma_abc": [g1(ic0), g1(ic1)]}
    key |= {"beta": g2(beta), "gamma": g2(gamma), "delta": g2(delta)}
    proof = {"proof": {"a": g1(a), "b": g2(b), "c": g1(c)}}
    with connect(design_with(tmp_path, ["bls12_377"], 384, ["groth16"])) as device:
        assert device.groth16(key, [x], proof)
        assert not device.groth16(key, [x + 1], proof)
