"""The eta_T pairings on the integer model."""

from itertools import pairwise

import pytest

from litepair.host.algebra.model import evaluate
from litepair.host.algebra.supersingular import ETA_CURVES
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.eta.programs import binary_loop
from litepair.host.algorithms.pairing.splitting import FINISH, JOIN, Costs, part_name
from litepair.host.algorithms.workloads import WORKLOADS
from support import eta
from support.eta import to_number
from support.oracles import gp

EVERY_CURVE = [
    pytest.param(curve, id=name, marks=[pytest.mark.slow] * (curve.field.size > 3**163))
    for name, curve in ETA_CURVES.items()
]


def modelled(curve, points):
    words = evaluate(programs_for(curve)["pairing"], "pair", [*map(curve.field.to_word, points)])
    return [to_number(curve.field, word) for word in words]


@pytest.mark.parametrize("curve", EVERY_CURVE)
def test_it_is_a_power_of_the_tate_pairing(curve):
    points = eta.random_points(curve, 1)
    assert gp(f"print(ispseudoprime({curve.order}))") == [1]
    assert eta.is_the_pairing(curve, points, modelled(curve, points))


@pytest.mark.parametrize("name", ["etat3_97", "etat2_239"])
def test_the_oracle_tells_a_pairing_from_its_square(name):
    curve = ETA_CURVES[name]
    doubled = modelled(curve, eta.random_points(curve, 1, times=(2, 1)))
    assert not eta.is_the_pairing(curve, eta.random_points(curve, 1), doubled)


def test_it_is_bilinear_outside_the_subgroup_too():
    curve = ETA_CURVES["etat3_97"]
    one, left, right = (
        modelled(curve, eta.random_points(curve, 2, times=times, cofactor=False))
        for times in ((1, 1), (5, 1), (1, 5))
    )
    assert one != left == right


@pytest.mark.parametrize("bounds", [[0, 1, 119], [0, 118, 119], [0, 7, 8, 9, 25, 119]])
def test_any_partition_gives_the_same_pairing(bounds):
    curve = ETA_CURVES["etat2_239"]
    sample = WORKLOADS["pair"].sample(curve)
    program = binary_loop(curve).split(programs_for(curve)["pairing"], bounds)
    product = evaluate(program, part_name(0), sample.inputs)
    for part in range(1, len(bounds) - 1):
        value = evaluate(program, part_name(part), sample.inputs)
        product = evaluate(program, JOIN, product + value)
    assert evaluate(program, FINISH, product) == sample.outputs


@pytest.mark.parametrize("engines", [1, 2, 3, 8])
@pytest.mark.parametrize(("before", "after"), [(0, 0), (5, 0), (20, 30)])
def test_the_engines_end_within_a_round_of_each_other(engines, before, after):
    loop = binary_loop(ETA_CURVES["etat2_1223"])
    bounds = loop.partition(engines, Costs(before=before, own=100, after=after))
    ends = [a * before + (b - a) * 100 + (611 - b) * after for a, b in pairwise(bounds)]
    assert (bounds[0], bounds[-1], len(ends)) == (0, 611, engines)
    # The last engine takes what the others' rounding leaves.
    assert max(ends) - min(ends[:-1] or ends) <= 100
    assert max(ends) - ends[-1] <= 100 * engines
