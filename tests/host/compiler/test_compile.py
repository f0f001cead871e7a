"""Compiled programs on the instruction-level simulator, against the integer model."""

import re
from random import Random

import pytest

from litepair.gateware.engine.operations import ADD, FOLD
from litepair.host.algebra.curves import B163, BN254, BN254N, BN256_HYDRA, P256
from litepair.host.algebra.field import call, repeat
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algebra.model import evaluate
from litepair.host.algebra.program import Entry
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.compiler.compile import compile_program
from litepair.host.compiler.graph import Role
from litepair.host.compiler.ranges import bound_ranges
from litepair.host.compiler.simulator import simulate
from litepair.host.compiler.tracing.prime_tracer import PrimeTracer
from litepair.host.compiler.tracing.tracer import Term
from litepair.host.errors import CompileError
from support.engines import binary_spec, prime_spec
from support.programs import check, program_of

# The second leaves the least headroom that an engine ever has.
FIELDS = {
    "roomy": (P256.field, prime_spec(registers=64)),
    "tight": (PrimeField(2**61 - 1), prime_spec(bits=61, registers=64, adder="holding")),
    "narrow on a wide engine": (PrimeField(2**89 - 1), prime_spec(bits=384, multipliers=2)),
    "one port, one full unit": (
        P256.field,
        prime_spec(multiplier="full", adders=0, read_ports=1, digit=16),
    ),
    "sums of products": (P256.field, prime_spec(multiplier="sum_of_products", multipliers=2)),
    "sums, tight": (PrimeField(2**259 - 361), prime_spec(bits=384, multiplier="sum_of_products")),
    "binary": (B163.field, binary_spec(registers=64, program_words=2048)),
}


def random_routine(state, fixed, seed, depth):
    """Mix four values at random, through nested calls and loops, and return four."""
    rng, values = Random(seed), [*state, fixed]
    for _ in range(rng.randint(1, 14)):
        a, b, c = rng.choices(values, k=3)
        choice = rng.randrange(10 if depth else 8)
        if choice < 8:
            factor = rng.choice((0, 1, -1, 2, 3, -8, 9, 64, 127, rng.getrandbits(50)))
            values.append(
                [
                    a + b,
                    a - b,
                    a * b,
                    a.square(),
                    factor * a,
                    factor * a - 4 * b,
                    a + factor,
                    (c - a).is_zero().select(a, -b),
                ][choice]
            )
        else:
            arguments = tuple(rng.choices([*values, a.constant(5)], k=4))
            times = 1 if choice == 8 else rng.randint(2, 4)
            values += repeat(times, random_routine, arguments, c, rng.random(), depth - 1)
    return tuple(rng.choices(values, k=2) + values[-2:])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("name", FIELDS)
def test_random_algorithms(name, seed):
    field, spec = FIELDS[name]
    rng = Random(seed)
    program = program_of(field, lambda *x: random_routine(x[:4], x[4], seed, 2), 5)
    extremes = (0, 1, field.size - 1, field.size // 2)
    inputs = [[rng.randrange(field.size) for _ in range(5)], rng.choices(extremes, k=5)]
    check(program, spec, [*inputs, [field.size - 1] * 5])


def grow(x):
    return 100 * x + 1


def rotate(state):
    return (*state[1:], state[0])


@pytest.mark.parametrize("name", FIELDS)
def test_a_long_loop_that_only_grows(name):
    field, spec = FIELDS[name]
    check(program_of(field, lambda x: [repeat(1030, grow, x)], 1), spec, [[field.size - 1]])


def test_a_routine_that_only_permutes_its_arguments():
    field, spec = FIELDS["roomy"]
    check(program_of(field, lambda *x: repeat(5, rotate, x), 12), spec, [list(range(12))])


def bounded(function):
    field, spec = FIELDS["roomy"]
    tracer = PrimeTracer(spec.datapath, field)
    return bound_ranges([tracer.trace_entry("main", Entry(function, 1))], tracer)


def test_sums_that_fit_are_not_reduced():
    def folds(additions):
        def function(words):
            total = x = words[0].to_element()
            for _ in range(additions):
                total = total + x.square()
            return [(total * x).to_word()]

        return [s.operation for s in bounded(function).entries[0].body].count(FOLD)

    assert folds(1000) == folds(1) == 1


def test_an_integer_that_could_overflow_is_refused():
    def function(words):
        tracer, node = words[0].evaluator, words[0].handle.node
        for _ in range(16):
            node = tracer.emit(Role.INTEGER, ADD, node, node)
        return [type(words[0])(tracer, Term(node))]

    with pytest.raises(CompileError, match="`add` could reach 272 bits, and only 271 fit"):
        bounded(function)


def test_a_captured_value_is_refused():
    field, spec = FIELDS["roomy"]
    with pytest.raises(CompileError, match="uses a value from outside; pass it as an argument"):
        compile_program(program_of(field, lambda x, y: [call(lambda z: z * y, x)], 2), spec)


@pytest.mark.parametrize(
    ("key", "words"), [("registers", "registers"), ("program_words", "program words")]
)
def test_too_small_an_engine_is_told_what_it_needs(key, words):
    program = programs_for(P256)["ecmul"]
    small = {"registers": 24, "program_words": 100}[key]
    with pytest.raises(
        CompileError, match=rf"needs \d+ {words}, and the engine has {small}"
    ) as caught:
        compile_program(program, prime_spec(**{key: small}))
    needed = int(re.search(r"needs (\d+)", str(caught.value))[1])
    image = compile_program(program, prime_spec(**{key: needed}))
    inputs = [12345, *P256.generator]
    assert simulate(image, "multiply", inputs).outputs == evaluate(program, "multiply", inputs)


@pytest.mark.parametrize(
    ("curve", "registers"),
    [(BN256_HYDRA, 80), pytest.param(BN254N, 96, marks=pytest.mark.slow)],
    ids=["80", "96"],
)
def test_a_pairing_fits_a_small_register_file_without_its_products(curve, registers):
    image = compile_program(programs_for(curve)["pairing"], prime_spec(registers=registers))
    sample = WORKLOADS["pair"].sample(curve)
    assert simulate(image, "pair", sample.inputs).outputs == sample.outputs
    assert set(image.entries) == {"pair", "check", "check_g2"}
    assert (image.form, f"and the engine has {registers}" in image.shortfall) == (2, True)


def test_compiling_is_repeatable():
    program = programs_for(BN254)["ecmul"]
    assert compile_program(program, prime_spec()) == compile_program(program, prime_spec())
