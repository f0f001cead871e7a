"""Each path's field operations and pairing."""

import pytest

from litepair.host.studies.eta_software.points import CURVE, timed_points
from litepair.host.studies.eta_software.program import PATHS
from litepair.host.studies.eta_software.reference import model_pairing
from support import vectors
from support.eta_software import DEGREE, OPERATIONS, check_against_pari, operands, program_with

pytestmark = pytest.mark.parametrize("path", PATHS)

CASES = [
    case
    for case in vectors.cases("pairing_etat2")
    if case.values[0] is None or case.values[0]["m"] == DEGREE
]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_field_operation_agrees_with_pari(path, operation):
    check_against_pari(program_with(path), path, operation)


@pytest.mark.parametrize("operation", ["square", "root"])
def test_a_timed_chain_has_the_length_asked_for(path, operation):
    pair = operands()[-1]
    (short,), (whole,) = (
        program_with(path).apply(path, operation, [pair], times=n) for n in (DEGREE - 1, DEGREE)
    )
    assert short.values != whole.values == pair[:1]


@pytest.mark.parametrize("case", CASES)
def test_the_public_vectors(path, case):
    words = [int(text, 16) for text in case["P"] + case["Q"]]
    for threads in (1, 2):
        (sample,) = program_with(path).pair(path, threads, [words])
        assert sample.values == tuple(int(text, 16) for text in case["result"])


def test_the_pairing_agrees_with_the_model(path):
    of_order_five = [0, 0, 1, 1]
    inputs = [timed_points(), of_order_five]
    samples = program_with(path).pair(path, 1, inputs)
    assert [sample.values for sample in samples] == [model_pairing(each) for each in inputs]


def test_negating_a_point_conjugates_the_result(path):
    x, y = CURVE.generator
    plain, negated = program_with(path).pair(path, 2, [[x, y, x, y], [x, y ^ 1, x, y]])
    c0, c1, c2, c3 = plain.values
    assert plain.values != negated.values == (c0 ^ c2, c1 ^ c3, c2, c3)
