"""The binary multiplier that climbs the ladder by itself."""

from random import Random

import pytest

from litepair.host.algebra.curves import B163, CURVES
from litepair.host.algebra.inversion import invert
from litepair.host.algebra.program import Entry, Program
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.curves import lopez_dahab
from litepair.host.compiler.compile import compile_program
from litepair.host.compiler.simulator import simulate
from litepair.host.design import load_design
from litepair.host.errors import CompileError
from litepair.host.flow.core.bench import Bench
from support import oracles
from support.engines import binary_spec
from support.programs import check, program_of
from support.rtl import rtl_simulator

SPEC = load_design("binary163-fast").specs[0]


def cases(curve):
    n, point = curve.order, oracles.multiple(curve, 0xC0FFEE)
    for k in (0, 1, 2, n - 2, n - 1, (1 << n.bit_length() - 1) - 1, Random(0).randrange(n)):
        yield [k, *point], oracles.multiple(curve, k, point)


def test_edge_scalars_on_the_rtl():
    bench, expected = Bench(SPEC), []
    for curve in (B163, CURVES["k163"]):
        image = compile_program(programs_for(curve)["ecmul"], SPEC)
        for inputs, product in cases(curve):
            bench.add_job(image, "multiply", inputs)
            expected.append(product)
    results = bench.run([rtl_simulator(SPEC)])
    assert [each.outputs for each in results] == expected
    (cycles,) = {each.cycles for each in results}
    assert cycles <= 1500


@pytest.mark.parametrize("name", ["b163", "k163"])
def test_the_design_holds_the_check_of_a_secret_product(name):
    assert compile_program(programs_for(CURVES[name])["g1confirm"], SPEC).form == 0


def test_an_order_that_is_shorter_than_the_field():
    curve = CURVES["k233"]
    spec = binary_spec(degree=233, multiplier="ladder")
    image = compile_program(programs_for(curve)["ecmul"], spec)
    for inputs, product in cases(curve):
        assert simulate(image, "multiply", inputs).outputs == product


def test_runs_of_squarings():
    def function(x):
        return [invert(x), *(x.frobenius(times) for times in (3, 4, 16, 39))]

    check(program_of(B163.field, function, 1), SPEC, [[0], [1], [Random(0).getrandbits(163)]])


def test_two_ladders_cannot_share_a_routine():
    def twice(words):
        x, y = (word.to_element() for word in words[:2])
        return [lopez_dahab.multiply(B163, x, y, k)[0].to_word() for k in words[2:]]

    with pytest.raises(CompileError, match="climbs two ladders"):
        compile_program(Program(name="x", field=B163.field, entries={"x": Entry(twice, 4)}), SPEC)
