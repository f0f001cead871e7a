"""Ethereum's precompiles on the simulated SoC."""

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils

from litepair.host.algebra.curves import BN254
from support import oracles, vectors


def words(*numbers):
    return "".join(f"{number:064x}" for number in numbers)


def g1(k):
    return words(*oracles.multiple(BN254, k))


def g2(k):
    x0, x1, y0, y1 = oracles.twist_multiple(BN254, k)
    return words(x1, x0, y1, y0)


@pytest.mark.parametrize(("a", "b"), [(3, 4), (3, 3), (3, -3), (0, 3), (3, 0), (0, 0)])
def test_addition_is_complete(ask, a, b):
    assert ask(f"eth bn254_add {g1(a)}{g1(b)}")["out"] == g1(a + b)


def test_inputs_are_padded_or_trimmed(ask):
    assert ask("eth bn254_add -")["out"] == g1(0)
    assert ask(f"eth bn254_add {g1(2)}")["out"] == g1(2)
    assert ask(f"eth bn254_mul {g1(2)}01")["out"] == g1(2 << 248)
    assert ask(f"eth bn254_mul 0x{g1(2)}{words(5)}ffff")["out"] == g1(10)
    assert ask(f"eth bn254_mul {g1(0)}{words(5)}")["out"] == g1(0)


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_products_of_every_batch_size(ask, count):
    factors = [(k + 2, k + 7) for k in range(count - 1)]
    factors.append((-sum(a * b for a, b in factors), 1))
    assert ask("eth bn254_pairing " + "".join(g1(a) + g2(b) for a, b in factors))["out"] == words(1)


def test_products_that_are_not_one_or_have_no_factor(ask):
    assert ask(f"eth bn254_pairing {g1(2)}{g2(3)}{g1(-5)}{g2(1)}")["out"] == words(0)
    assert ask(f"eth bn254_pairing {g1(0)}{g2(3)}{g1(2)}{g2(0)}")["out"] == words(1)
    assert ask("eth bn254_pairing -")["out"] == words(1)


def test_bad_input_is_refused(ask):
    x0, x1, y0, y1 = oracles.twist_point_outside_g2(BN254)
    assert ask(f"eth bn254_pairing {g1(0)}{words(x1, x0, y1, y0)}")["code"] == "not_in_subgroup"
    assert ask(f"eth bn254_pairing {words(1, 3)}{g2(0)}")["code"] == "not_on_curve"
    assert ask(f"eth bn254_pairing {g1(1)}{g2(1)}00")["code"] == "bad_length"
    assert ask(f"eth bn254_add {g1(1)}{words(0, BN254.field.modulus)}")["code"] == "out_of_range"


def check_vector(ask, operation, case):
    reply = ask(f"eth {operation} {case['input'] or '-'}")
    if case["expect"] == "reject":
        assert reply["code"] in ("bad_length", "out_of_range", "not_on_curve", "not_in_subgroup")
    else:
        assert reply["out"] == case["expect"]


@pytest.mark.parametrize("case", vectors.cases("bn254_add"))
def test_published_additions(ask, case):
    check_vector(ask, "bn254_add", case)


@pytest.mark.parametrize("case", vectors.cases("bn254_mul", quick_share=3))
def test_published_multiplications(ask, case):
    check_vector(ask, "bn254_mul", case)


@pytest.mark.parametrize(
    "case", vectors.cases("bn254_pairing", slow=lambda case: len(case["input"]) > 2000)
)
def test_published_pairing_checks(ask, case):
    check_vector(ask, "bn254_pairing", case)


def test_p256verify_gives_one_or_nothing(ask):
    key = ec.derive_private_key(0xC0FFEE, ec.SECP256R1())
    scheme = ec.ECDSA(utils.Prehashed(hashes.SHA256()), deterministic_signing=True)
    r, s = utils.decode_dss_signature(key.sign((7).to_bytes(32), scheme))
    point = key.public_key().public_numbers()
    right = words(7, r, s, point.x, point.y)
    assert ask(f"eth p256verify {right}")["out"] == words(1)
    for wrong in (words(8) + right[64:], right + "00", right[:192] + words(0, 0), "-"):
        assert ask(f"eth p256verify {wrong}")["out"] == "-"


@pytest.mark.parametrize("case", vectors.cases("eth_p256verify", quick_share=5))
def test_published_p256_signatures(ask, case):
    reply = ask(f"eth p256verify {case['input'] or '-'}")
    assert reply["out"] == case["expect"].replace("reject", "-")
