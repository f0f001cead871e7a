"""Calls that are joined or taken out, on the deep engines that gain from it."""

from random import Random

import pytest

from litepair.gateware.engine.isa import Control, InstructionTable
from litepair.gateware.engine.sum_operations import SUM
from litepair.host.algebra.curves import P256
from litepair.host.algebra.field import call, repeat, when
from litepair.host.algebra.model import evaluate
from litepair.host.compiler.compile import compile_program
from litepair.host.compiler.simulator import simulate
from support.engines import prime_spec
from support.programs import check, program_of

SPEC = prime_spec(bits=259, multiplier="sum_of_products")
TABLE = InstructionTable(SPEC)
LATENCY = TABLE.timing(TABLE.offering(SUM)[0], 2).latency


def checked(function, inputs, spec=SPEC):
    rng, field = Random(0), P256.field
    rows = [[rng.randrange(field.size) for _ in range(inputs)], [0] * inputs]
    return check(program_of(field, function, inputs), spec, rows)


def mix(x, y):
    return x * y + y.square() + 1


def lopsided_round(state, fixed):
    """Each half could start before the other has ended."""
    x, y = state
    return call(mix, x, fixed), call(mix, y, fixed)


@pytest.mark.parametrize("rounds", [64, 67, 1030])
def test_rounds_overlap_if_the_program_memory_has_room(rounds):
    def function(x, y, fixed):
        return repeat(rounds, lopsided_round, (x, y), fixed)

    small = prime_spec(bits=259, multiplier="sum_of_products", program_words=64)
    assert len(checked(function, 3, spec=small).code) <= 64
    # One after the other, a round's two sums would each take the multiplier's whole latency.
    assert checked(function, 3).entries["main"].cycles < 1.5 * LATENCY * rounds


def left(state, fixed):
    return mix(state[0], fixed), state[1]


def right(state, fixed):
    return state[0], mix(state[1], fixed)


def test_routines_that_run_in_turn_overlap():
    def function(x, y, fixed):
        state = x, y
        for turn in range(40):
            state = call(right, call(left, state, fixed), -fixed if turn % 3 else fixed)
        return state

    assert checked(function, 3).entries["main"].cycles < 40 * 1.7 * LATENCY


def passing_on(state, fixed):
    return call(left, state, fixed)


def swapping(state, fixed):
    return call(left, state, fixed)[::-1]


def negating(state, fixed):
    return call(right, state, -fixed)


def spreading(x):
    return x * x + 1, x * x * x


def test_a_repeated_wrapper_whose_routine_gives_more_than_it_takes():
    checked(lambda x, y: repeat(2, lambda state: call(spreading, state[0]), (x, y)), 2)


def test_a_wrapper_costs_no_jump():
    small = prime_spec(bits=259, multiplier="sum_of_products", program_words=64)

    def compiled(routine):
        image = checked(lambda x, y, z: repeat(3, routine, (x, y), z), 3, spec=small)
        codes = [InstructionTable(small).decode(word).code for word in image.code]
        return codes.count(Control.CALL), image.entries["main"].cycles

    assert compiled(passing_on) == compiled(left)


@pytest.mark.parametrize("seed", range(12))
def test_random_runs_of_calls(seed):
    def function(x, y, fixed):
        rng, state = Random(seed), (x, y)
        routines = rng.sample([left, right, lopsided_round, passing_on, swapping, negating], 3)
        for _ in range(40):
            routine, other = rng.choice(routines), rng.choice([fixed, fixed, fixed, *state])
            if rng.random() < 0.1:
                state = when(other.is_zero(), routine, state, other)
            else:
                state = repeat(rng.choice((1, 1, 1, 2, 3, 9)), routine, state, other)
            if rng.random() < 0.1:
                state, fixed = state[::-1], fixed + state[0]
        return *state, fixed

    program = program_of(P256.field, function, 3, variable_time=True)
    image = compile_program(program, SPEC)
    for row in ([2, 3, 5], [7, 0, 0]):
        assert simulate(image, "main", row).outputs == evaluate(program, "main", row)
