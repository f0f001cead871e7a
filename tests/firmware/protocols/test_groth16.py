"""Groth16 proofs, on the simulated SoC."""

import pytest

from litepair.host.algebra.curves import BLS12_381, BN254
from litepair.host.link.groth16 import groth16_line
from support import oracles, vectors
from support.commands import refusal
from support.proofs import make_proof, point

ORDER = BN254.order
KEY, PUBLIC, PROOF = make_proof("bn128", [33, ORDER - 1])
slow = pytest.mark.slow


def outside_g2(curve):
    x0, x1, y0, y1 = oracles.twist_point_outside_g2(curve)
    return [[x0, x1], [y0, y1], [1, 0]]


@pytest.mark.parametrize(
    ("curve", "inputs", "logarithms"),
    [
        ("bn128", [33, ORDER - 1], {}),
        ("bls12381", [0, 1, 2, 3, BLS12_381.order - 1], {}),
        ("bn128", [], {"a": 0}),
        ("bn128", [5, 1], {"ic": [7, 0, -7]}),
    ],
    ids=["two inputs", "two batches", "no input and an infinite A", "IC sums to infinity"],
)
def test_valid_proofs(device, curve, inputs, logarithms):
    assert device.groth16(*make_proof(curve, inputs, **logarithms))


@pytest.mark.parametrize(
    ("name", "group"), [("pi_a", 1), ("pi_b", 2), pytest.param("pi_c", 1, marks=slow)]
)
def test_a_proof_with_one_point_changed_is_invalid(device, name, group):
    assert not device.groth16(KEY, PUBLIC, PROOF | {name: point("bn128", group, 5)})


@pytest.mark.parametrize(
    "name",
    [
        "vk_delta_2",
        *(pytest.param(x, marks=slow) for x in ("vk_alpha_1", "vk_beta_2", "vk_gamma_2")),
    ],
)
def test_a_prepared_key_never_answers_for_one_with_a_point_changed(device, name):
    assert device.groth16(KEY, PUBLIC, PROOF)
    assert not device.groth16(KEY | {name: point("bn128", int(name[-1]), 5)}, PUBLIC, PROOF)
    assert device.groth16(KEY, PUBLIC, PROOF)


def test_a_key_stays_prepared_but_its_ic_is_checked_every_time(device):
    key, public, proof = make_proof("bn128", [3], alpha=11)
    assert device.groth16(key, public, proof)
    first = device.cost.cycles
    assert not device.groth16(key, [4], proof)
    assert not device.groth16(key | {"IC": key["IC"][::-1]}, public, proof)
    assert refusal(device.groth16, key | {"IC": [key["IC"][0], [1, 3, 1]]}, public, proof)
    assert device.groth16(key, public, proof)
    assert device.cost.cycles < 0.6 * first


def test_a_refused_key_is_refused_again(device):
    key, public, proof = make_proof("bn128", [])
    assert device.groth16(key, public, proof)
    for _ in range(2):
        bad = key | {"vk_beta_2": outside_g2(BN254)}
        assert refusal(device.groth16, bad, public, proof) == "not_in_subgroup"


@pytest.mark.slow
def test_a_point_outside_g1_makes_a_proof_invalid(device):
    """Its part of small order would drop out of the pairing."""
    key, public, proof = make_proof("bls12381", [7], a=2)
    small = oracles.multiple(BLS12_381, BLS12_381.order, oracles.point_outside_subgroup(BLS12_381))
    _, moved = oracles.cosets(BLS12_381, small, 2)
    assert device.groth16(key, public, proof)
    assert not device.groth16(key, public, proof | {"pi_a": [*moved, 1]})


def test_a_proof_is_invalid_for_other_inputs(device):
    assert not device.groth16(KEY, [PUBLIC[0], ORDER - 2], PROOF)


def test_a_proof_of_infinities_is_invalid(device):
    zeros = {
        name: point("bn128", 2 if name == "pi_b" else 1, 0) for name in ("pi_a", "pi_b", "pi_c")
    }
    assert not device.groth16(KEY, PUBLIC, zeros)


def test_a_bad_point_makes_a_proof_invalid_even_when_paired_with_infinity(device):
    key, public, proof = make_proof("bn128", [], a=0)
    assert not device.groth16(key, public, proof | {"pi_b": outside_g2(BN254)})
    key, public, proof = make_proof("bn128", [], b=0)
    assert not device.groth16(key, public, proof | {"pi_a": [1, 3, 1]})


def test_the_firmware_itself_checks_ranges(ask):
    *head, proof, inputs = groth16_line(*make_proof("bn128", [33])).split()
    unreduced = f"{int(proof[:64], 16) + BN254.field.modulus:064x}{proof[64:]}"
    assert ask(" ".join([*head, unreduced, inputs]))["valid"] == 0
    for value in (ORDER, 33 + ORDER):
        assert ask(" ".join([*head, proof, f"{value:064x}"]))["code"] == "out_of_range"
    for words in [(proof, "-"), (proof, 2 * inputs), (proof, "21"), (proof[2:], inputs)]:
        assert ask(" ".join([*head, *words]))["code"] == "bad_length"


def test_a_bad_key_is_an_error(device):
    key, public, proof = make_proof("bn128", [])
    for change, code in [
        ({"vk_gamma_2": point("bn128", 2, 0)}, "infinite_key"),
        ({"vk_delta_2": outside_g2(BN254)}, "not_in_subgroup"),
        ({"vk_alpha_1": [1, 3, 1]}, "not_on_curve"),
        ({"IC": [[1, 3, 1]]}, "not_on_curve"),
    ]:
        assert refusal(device.groth16, key | change, public, proof) == code


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("names", [("gamma", "delta"), ("beta", "gamma"), ("beta", "delta")])
def test_a_key_for_which_anyone_can_forge_is_refused(device, names, sign):
    files = make_proof("bn128", [], **{names[0]: 5, names[1]: 5 * sign})
    assert refusal(device.groth16, *files) == "forgeable_key"


def test_such_a_key_is_checked_only_on_request(device):
    key, public, proof = make_proof("bn128", [], gamma=5, delta=5)
    unwritable = proof | {"pi_a": [1, 2, 3]}
    assert device.groth16(key, public, proof, insecure_key=True)
    assert refusal(device.groth16, key, public, proof) == "forgeable_key"
    assert not device.groth16(key, public, unwritable, insecure_key=True)
    assert refusal(device.groth16, key, public, unwritable) == "forgeable_key"
    assert refusal(device.run, f"{groth16_line(key, public, proof)} secure-key") == "usage"


@pytest.mark.parametrize(
    "case",
    [
        *vectors.cases("groth16_bn254", quick_share=2),
        *vectors.cases("groth16_bls12_381", quick_share=2),
    ],
)
def test_published_proofs(device, case):
    key = case["verification_key"]
    is_a_tutorials = key["vk_gamma_2"] == key["vk_delta_2"]
    assert device.groth16(key, case["public"], case["proof"], insecure_key=is_a_tutorials)
