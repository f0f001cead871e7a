"""`pair` on the simulated SoC."""

from random import Random

import pytest

from litepair.host.algebra.curves import BLS12_381, BN254
from support import oracles, vectors
from support.commands import fp2_hexes, gt_of, hexes

EVERY_CURVE = pytest.mark.parametrize("curve", oracles.PAIRING_CURVES, ids=lambda curve: curve.name)


def pair_line(curve, p, q):
    return f"pair {curve.name} {hexes(*p)} {fp2_hexes(*q)}"


@pytest.mark.parametrize("design", ["default", "hydra"])
def test_the_generators_against_py_ecc(soc_of, design):
    assert gt_of(soc_of(design).ask("pair bn254").fields) == oracles.bn254_pairing()


def test_bilinearity(ask):
    rng = Random(3)
    a, b = rng.randrange(BN254.order), rng.randrange(BN254.order)
    values = [
        gt_of(ask(pair_line(BN254, oracles.multiple(BN254, x), oracles.twist_multiple(BN254, y))))
        for x, y in ((a, b), (a * b, 1), (1, a * b))
    ]
    assert values == [oracles.bn254_pairing(a, b)] * 3


@EVERY_CURVE
def test_random_points_against_pari(ask, curve):
    rng = Random(5)
    p = oracles.multiple(curve, rng.randrange(curve.order))
    q = oracles.twist_multiple(curve, rng.randrange(curve.order))
    assert gt_of(ask(pair_line(curve, p, q))) == oracles.ate_pairing(curve, p, q)


@EVERY_CURVE
def test_bad_points_are_refused(ask, curve):
    p, (x, y), q = curve.field.modulus, curve.generator, curve.twist_coordinates
    for first, second, code in (
        ([x, y + 1], q, "not_on_curve"),
        ([x, y + p], q, "out_of_range"),
        ([x, y], [*q[:3], q[3] + 1], "not_on_curve"),
        ([x, y], [0, 0, 0, 1], "not_on_curve"),
        ([x, y], [q[0], q[1] + p, *q[2:]], "out_of_range"),
        ([x, y], oracles.twist_point_outside_g2(curve), "not_in_subgroup"),
        ([x, y], oracles.twist_point_outside_g2(curve, pure_cofactor=True), "not_in_subgroup"),
    ):
        assert ask(pair_line(curve, first, second))["code"] == code


def test_a_point_outside_g1_is_refused(ask):
    line = pair_line(
        BLS12_381, oracles.point_outside_subgroup(BLS12_381), BLS12_381.twist_coordinates
    )
    assert ask(line)["code"] == "not_in_subgroup"


@pytest.mark.parametrize("case", vectors.cases("pairing_bn256_hydra"))
def test_hydras_curve(soc_of, case):
    line = " ".join(["pair bn256_hydra", *case["P"], *map(",".join, case["Q"])])
    assert gt_of(soc_of("hydra").ask(line).fields) == [int(x, 16) for x in case["result"]]


@pytest.mark.parametrize("design", ["default", pytest.param("compact384", marks=pytest.mark.slow)])
@pytest.mark.parametrize("case", vectors.cases("cfrg_pairing_bls12_381"))
def test_cfrg_bls12_381(soc_of, design, case):
    assert gt_of(soc_of(design).ask("pair BLS12-381").fields) == [
        int(x, 16) for x in case["expect"]
    ]
