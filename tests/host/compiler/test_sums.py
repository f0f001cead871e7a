"""Sums of products, on engines with the multiplier that gains from them."""

from collections import Counter
from random import Random

import pytest

from litepair.gateware.engine.isa import InstructionTable
from litepair.host.algebra.curves import BLS12_381, BN254, BN256_HYDRA, P256
from litepair.host.algebra.field import call, repeat
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.compiler.compile import compile_program
from litepair.host.compiler.simulator import simulate
from litepair.host.compiler.sums import MAX_TERMS
from litepair.host.design import load_design
from support.engines import prime_spec
from support.programs import check, program_of

SPEC = prime_spec(bits=259, multiplier="sum_of_products")
# The second has the least headroom that two limbs allow.
FIELDS = {"roomy": BN254.field, "tight": PrimeField(2**259 - 361)}


def checked(function, inputs, field=P256.field, spec=SPEC):
    rng, program = Random(0), program_of(field, function, inputs)
    rows = [[rng.randrange(field.size) for _ in range(inputs)], [field.size - 1] * inputs]
    return check(program, spec, rows)


def products(function, inputs):
    """Count the multiplier's instructions, less those that convert the inputs and outputs."""
    image, table = checked(function, inputs), InstructionTable(SPEC)
    opcodes = filter(None, (table.opcodes.get(table.decode(word).code) for word in image.code))
    names = Counter(x.operation.name for x in opcodes if x.unit == 0)
    return names - Counter(modulus=1, multiply=inputs + image.entries["main"].outputs)


def dot(*values):
    terms = [a * b for a, b in zip(values[::2], values[1::2], strict=True)]
    return [sum(terms[1:], start=terms[0])]


def test_a_sum_of_products_is_reduced_once():
    assert products(lambda a, b, c, d: [a * b - 4 * c * d + a * d], 4) == {
        "accumulate": 2,
        "sum": 1,
    }


def test_two_sums_compute_their_common_product_once():
    def complex_product(a, b, c, d):
        shared = a * (c + d)
        return shared - (a + b) * d, shared + (b - a) * c

    assert products(lambda *x: call(complex_product, *x), 4) == {"share": 1, "sum": 2}


def test_a_product_that_is_needed_alone_is_reduced_alone():
    def function(a, b, c, d):
        return [a * b + c * d + a * d, (a * b) * c]

    assert products(function, 4) == {"accumulate": 1, "sum": 1, "multiply": 2}


def test_a_long_sum_is_cut():
    assert products(dot, 4 * MAX_TERMS + 4) == {"accumulate": 2 * MAX_TERMS - 1, "sum": 3}


def bilinear_forms(state, seed):
    rng, values = Random(seed), list(state)
    for _ in range(3):
        pool = [rng.choice(values) * rng.choice(values) for _ in range(rng.randint(2, 16))]
        for _ in range(rng.randint(1, 4)):
            terms = rng.choices([*pool, *values[:2]], k=rng.randint(1, 15))
            scaled = [rng.choice((1, 1, 1, -1, -1, 2, -4, 8, 16, 3)) * term for term in terms]
            values.append(sum(scaled[1:], start=scaled[0]))
    return tuple(values[-4:])


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.parametrize("name", FIELDS)
def test_random_sums_in_a_loop(name, seed):
    checked(lambda *x: repeat(seed * 5 + 1, bilinear_forms, x, seed), 4, FIELDS[name])


@pytest.mark.parametrize(
    ("design", "curve", "limit"),
    [
        ("dense256", BN254, 118_000),
        ("fast256", BN256_HYDRA, 66_000),
        ("fast384", BLS12_381, 125_000),
    ],
    ids=lambda each: getattr(each, "name", each),
)
def test_the_formulas_for_sums_give_the_same_pairing(design, curve, limit):
    image = compile_program(programs_for(curve)["pairing"], load_design(design).specs[0])
    sample = WORKLOADS["pair"].sample(curve)
    outcome = simulate(image, "pair", sample.inputs)
    assert (outcome.outputs, image.form) == (sample.outputs, 0)
    assert outcome.cycles <= limit
