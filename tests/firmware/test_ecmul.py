"""`ecmul` on the simulated SoC."""

from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from litepair.host.algebra.curves import B163, CURVES, P256
from support import oracles, vectors
from support.commands import hexes, point_of

EVERY_CURVE = pytest.mark.parametrize("curve", CURVES.values(), ids=CURVES)
NIST_CURVES = {"P-256", "B-163"}


def all_ones(curve):
    return 256 ** -(-curve.order.bit_length() // 8) - 1


@EVERY_CURVE
def test_edge_scalars_in_constant_time(ask, curve):
    n, point = curve.order, oracles.multiple(curve, 0xC0FFEE)
    scalars = (0, 1, 2, n - 2, n - 1, n, n + 1, all_ones(curve), Random(1).randrange(n))
    replies = [ask(f"ecmul {curve.name} {hexes(k, *point)}") for k in scalars]
    assert list(map(point_of, replies)) == [oracles.multiple(curve, k, point) for k in scalars]
    assert len({reply["cycles"] for reply in replies}) == 1


def test_the_generator_against_cryptography(ask):
    key = Random(2).randrange(P256.order)
    public = ec.derive_private_key(key, ec.SECP256R1()).public_key().public_numbers()
    assert point_of(ask(f"ecmul p256 {key:x}")) == [public.x, public.y]


@EVERY_CURVE
def test_bad_points_are_refused(ask, curve):
    x, y = curve.generator
    for point, code in (
        ((x, y ^ 1), "not_on_curve"),
        ((0, 0), "not_on_curve"),
        ((curve.field.size, y), "out_of_range"),
        ((x, y + curve.field.size), "out_of_range"),
        ((x << 512, y), "out_of_range"),
    ):
        assert ask(f"ecmul {curve.name} 1 {hexes(*point)}")["code"] == code


@EVERY_CURVE
def test_too_long_a_scalar_is_refused_but_leading_zeros_never_count(ask, curve):
    assert ask(f"ecmul {curve.name} {all_ones(curve) + 1:x}")["code"] == "out_of_range"
    assert point_of(ask(f"ecmul {curve.name} {1:0200x}")) == list(curve.generator)


def test_points_outside_the_subgroup_are_refused(ask):
    root_of_b = B163.b
    for _ in range(162):
        root_of_b = B163.field.multiply(root_of_b, root_of_b)
    for point in (oracles.point_outside_subgroup(B163), (0, root_of_b)):
        assert ask(f"ecmul b163 1 {hexes(*point)}")["code"] == "not_in_subgroup"


@pytest.mark.parametrize("case", vectors.cases("nist_ecc_keypair", curves=NIST_CURVES))
def test_nist_key_pairs(ask, case):
    expected = [int(case["expect"][name], 16) for name in "xy"]
    assert point_of(ask(f"ecmul {case['curve']} {case['d']}")) == expected


@pytest.mark.parametrize("case", vectors.cases("nist_ecc_pkv", curves=NIST_CURVES))
def test_nist_public_key_validation(ask, case):
    reply = ask(f"ecmul {case['curve']} 1 {case['qx']} {case['qy']}")
    if case["expect"] == "accept":
        assert point_of(reply) == [int(case["qx"], 16), int(case["qy"], 16)]
    else:
        assert reply["code"] == ("out_of_range" if "range" in case["reason"] else "not_on_curve")
