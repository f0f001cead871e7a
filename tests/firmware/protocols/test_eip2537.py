"""Ethereum's BLS12-381 precompiles on the simulated SoC, against arkworks and py_ecc."""

from random import Random

import pytest
from py_ecc import optimized_bls12_381 as py_ecc
from py_ecc.bls.hash_to_curve import clear_cofactor_G1, map_to_curve_G1

from litepair.host.algorithms.hashing.hash_to_curve import SUITES
from support import arkworks, oracles, vectors
from support.arkworks import GROUPS, ORDER, P, multiple, padded
from support.commands import refusal

EITHER_GROUP = pytest.mark.parametrize("group", GROUPS)
MAPS = {1: "map_fp_to_g1", 2: "map_fp2_to_g2"}
TRUE, FALSE = (1).to_bytes(32), bytes(32)


@pytest.fixture
def call(device):
    return lambda name, data: device.eth(f"eip2537_{name}", data)


def pairs(*factors):
    return b"".join(padded(multiple(1, a), multiple(2, b)) for a, b in factors)


@EITHER_GROUP
def test_addition_is_complete_and_takes_points_outside_the_subgroup(call, group):
    some, zero = multiple(group, 3), multiple(group, 0)
    outside = arkworks.outside_subgroup(group)
    for p, q in [(some, some), (some, -some), (zero, some), (zero, zero), (some, outside)]:
        assert call(f"g{group}_add", padded(p, q)) == padded(p + q)


def test_addition_of_points_of_order_three(call):
    assert call("g1_add", padded(0, 2, 0, 2)) == padded(0, P - 2)


@EITHER_GROUP
def test_a_scalar_need_not_be_reduced(call, group):
    point = multiple(group, 5)
    for k in (ORDER, 2**256 - 1):
        assert call(f"g{group}_mul", padded(point) + k.to_bytes(32)) == padded(
            multiple(group, 5 * k)
        )


@pytest.mark.parametrize(("group", "count"), [(1, 2), (1, 3), (1, 5), (2, 3)])
def test_sums_of_every_batch_size(call, group, count):
    rng = Random(count)
    terms = [(rng.randrange(ORDER), rng.getrandbits(256)) for _ in range(count - 1)]
    terms += [(0, 9), (-terms[0][0], terms[0][1] ^ 1)]
    data = b"".join(padded(multiple(group, a)) + k.to_bytes(32) for a, k in terms)
    assert call(f"g{group}_msm", data) == padded(multiple(group, sum(a * k for a, k in terms)))


@EITHER_GROUP
def test_maps_against_arkworks(call, group):
    theirs = GROUPS[1].map_from_fp_be if group == 1 else GROUPS[2].map_from_fp2_be
    x = Random(group).randrange(P)
    for element in [[0], [x], [P - 1]] if group == 1 else [[0, 0], [0, 1], [x, 0], [P - 1, x]]:
        expected = theirs(b"".join(part.to_bytes(48) for part in element))
        assert call(MAPS[group], padded(*element)) == padded(expected)


def test_the_exceptional_elements_of_the_map(call):
    """One makes SWU's denominator zero, and the others land in the isogeny's kernel."""
    suite = SUITES[1]
    vanishing, *kernel = oracles.gp(f"""
        p = {P}; t = {suite.non_square} * u^2; print(lift(polrootsmod(t + 1, p)[1]));
        foreach({list(suite.kernel)}, k, \
            foreach(polrootsmod({suite.b} * (t^2 + t + 1) + k * {suite.a} * (t^2 + t), p), \
                root, print(lift(root))))
    """)
    x, y = py_ecc.normalize(clear_cofactor_G1(map_to_curve_G1(py_ecc.FQ(vanishing))))
    assert call(MAPS[1], padded(vanishing)) == padded(x.n, y.n)
    assert py_ecc.is_inf(map_to_curve_G1(py_ecc.FQ(kernel[0])))
    assert call(MAPS[1], padded(kernel[0])) == padded(0, 0)


@pytest.mark.parametrize("position", range(3))
@pytest.mark.parametrize("idle", [(0, 7), pytest.param((7, 0), marks=pytest.mark.slow)])
def test_infinity_in_each_position_leaves_the_other_pairs_to_decide(call, idle, position):
    for factors, verdict in ([(2, 3), (-6, 1)], TRUE), ([(2, 3), (-5, 1)], FALSE):
        factors.insert(position, idle)
        assert call("pairing", pairs(*factors)) == verdict


def test_infinity_alone_and_beside_one_pair(call):
    assert call("pairing", pairs((0, 0), (1, 0), (0, 1))) == TRUE
    assert call("pairing", pairs((1, 0), (1, 1), (1, 0))) == FALSE


def bad_points(group):
    good = arkworks.numbers(multiple(group, 1))
    return [
        (padded(*good[:-1], good[-1] ^ 1), "not_on_curve"),
        (padded(*[0] * (len(good) - 1), P), "out_of_range"),
        (padded(good[0] + P, *good[1:]), "out_of_range"),
        (padded(good[0] | 1 << 383, *good[1:]), "out_of_range"),
        (padded(*good[:-1], good[-1] | 1 << 384), "out_of_range"),
        (padded(arkworks.outside_subgroup(group)), "not_in_subgroup"),
    ]


@EITHER_GROUP
def test_a_bad_point_is_refused_even_with_infinity_or_a_zero_scalar(call, group):
    zeros = padded(multiple(3 - group, 0))
    for point, code in bad_points(group):
        assert refusal(call, "pairing", point + zeros if group == 1 else zeros + point) == code
        assert refusal(call, f"g{group}_msm", point + bytes(32)) == code
        if code != "not_in_subgroup":
            assert refusal(call, f"g{group}_add", bytes(len(point)) + point) == code


@EITHER_GROUP
def test_an_element_equal_to_p_is_not_mapped(call, group):
    assert refusal(call, MAPS[group], padded(*[0] * (group - 1), P)) == "out_of_range"


LENGTHS = {"g1_add": 256, "g2_add": 512, "g1_mul": 160, "g2_mul": 288, "g1_msm": 160}
LENGTHS |= {"g2_msm": 288, "pairing": 384, MAPS[1]: 64, MAPS[2]: 128}


@pytest.mark.parametrize(("name", "length"), LENGTHS.items())
def test_empty_and_ragged_inputs_are_refused(call, name, length):
    assert {refusal(call, name, bytes(x)) for x in (0, length - 1, length + 1)} == {"bad_length"}


@pytest.mark.parametrize(
    ("name", "case"),
    [
        pytest.param(name, *case.values, id=f"{name}-{case.id}", marks=case.marks)
        for name in LENGTHS
        for case in vectors.cases(f"eip2537_{name}", quick_share=12)
    ],
)
def test_published_cases(call, name, case):
    data = bytes.fromhex(case["input"])
    if case["expect"] == "reject":
        codes = "bad_length", "out_of_range", "not_on_curve", "not_in_subgroup"
        assert refusal(call, name, data) in codes
    else:
        assert call(name, data).hex() == case["expect"]
