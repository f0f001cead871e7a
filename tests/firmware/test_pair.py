"""`pair` on the simulated SoC."""

from random import Random

import pytest

from litepair.host.algebra.curves import BN254
from support import oracles
from support.commands import fp2_hexes, gt_of, hexes

G1, G2 = list(BN254.generator), [part for pair in BN254.twist_generator for part in pair]


def pair_line(p, q):
    return f"pair bn254 {hexes(*p)} {fp2_hexes(*q)}"


@pytest.mark.parametrize("design", ["default", "hydra"])
def test_the_generators_against_py_ecc(soc_of, design):
    assert gt_of(soc_of(design).ask("pair bn254").fields) == oracles.bn254_pairing()


def test_bilinearity(ask):
    rng = Random(3)
    a, b = rng.randrange(BN254.order), rng.randrange(BN254.order)
    values = [
        gt_of(ask(pair_line(oracles.multiple(BN254, x), oracles.twist_multiple(BN254, y))))
        for x, y in ((a, b), (a * b, 1), (1, a * b))
    ]
    assert values == [oracles.bn254_pairing(a, b)] * 3


def test_bad_points_are_refused(ask):
    p = BN254.field.modulus
    for first, second, code in (
        ([1, 3], G2, "not_on_curve"),
        ([1, 2 + p], G2, "out_of_range"),
        (G1, [*G2[:3], G2[3] + 1], "not_on_curve"),
        (G1, [0] * 4, "not_on_curve"),
        (G1, [G2[0], G2[1] + p, *G2[2:]], "out_of_range"),
        (G1, oracles.twist_point_outside_g2(BN254), "not_in_subgroup"),
        (G1, oracles.twist_point_outside_g2(BN254, pure_cofactor=True), "not_in_subgroup"),
    ):
        assert ask(pair_line(first, second))["code"] == code
