"""The algorithms on integers, against PARI/GP and py_ecc."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litepair.host.algebra.curves import BN254
from litepair.host.algebra.field import Element
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algebra.inversion import power
from litepair.host.algebra.model import IntegerModel, evaluate
from litepair.host.algebra.recoding import signed_digits, sparsest_digits, steps
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.errors import LeakError
from support import oracles


@given(st.integers(1, 2**80), st.integers(2, 5))
def test_recoding_keeps_the_value(value, width):
    first, *rest = signed_digits(value, width)
    for doublings, digit in steps(rest):
        first = (first << doublings) + digit
    assert first == value


@given(
    st.integers(1, 2**80), st.sets(st.integers(0, 60).map(lambda half: 2 * half + 1), max_size=3)
)
def test_sparse_digits_keep_the_value_and_come_from_the_table(value, table):
    digits = sparsest_digits(value, {1, *table})
    assert sum(digit << at for at, digit in enumerate(reversed(digits))) == value
    assert (digits[0] > 0, set(map(abs, digits)) <= {0, 1, *table}) == (True, True)


@given(st.integers(0, 2**61 - 2), st.integers(1, 2**70))
def test_power(base, exponent):
    field = PrimeField(2**61 - 1)
    assert power(Element(IntegerModel(field), base), exponent).handle == pow(
        base, exponent, field.modulus
    )


@pytest.mark.parametrize("curve", oracles.POINT_CURVES, ids=lambda curve: curve.name)
def test_the_known_answer_of_ecmul_is_right(curve):
    sample = WORKLOADS["ecmul"].sample(curve)
    assert oracles.multiple(curve, curve.order) == [0, 0]
    assert sample.outputs == oracles.multiple(curve, sample.inputs[0], sample.inputs[1:])


@pytest.mark.parametrize("curve", oracles.POINT_CURVES, ids=lambda curve: curve.name)
def test_scalars_at_both_ends(curve):
    """Near the order, the last window's addition is a doubling or gives infinity."""
    program = programs_for(curve)["ecmul"]
    for k in (*range(4), 15, 16, 17, *range(curve.order - 34, curve.order)):
        assert evaluate(program, "multiply", [k, *curve.generator]) == oracles.multiple(curve, k)


def test_pairing():
    inputs = [*oracles.multiple(BN254, 5), *oracles.twist_multiple(BN254, 7)]
    assert evaluate(programs_for(BN254)["pairing"], "pair", inputs) == oracles.bn254_pairing(5, 7)


@pytest.mark.parametrize("curve", oracles.PAIRING_CURVES, ids=lambda curve: curve.name)
def test_a_product_of_pairings(curve):
    program, one = programs_for(curve)["pairing"], [1] + [0] * 11
    pairs = [
        x
        for a, b in ((2, 3), (5, 7))
        for x in oracles.multiple(curve, a) + oracles.twist_multiple(curve, b)
    ]
    product = evaluate(program, "finish", evaluate(program, "accumulate2", one + pairs))
    assert product == oracles.ate_pairing(
        curve, oracles.multiple(curve, 41), curve.twist_coordinates
    )


def test_branching_on_data_is_refused():
    with pytest.raises(LeakError, match=r"use Flag\.select"):
        bool(Element(IntegerModel(PrimeField(7)), 0).is_zero())
