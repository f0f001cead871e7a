"""The binary-curve formulas as microcode, against PARI/GP."""

from functools import cache
from random import Random

import pytest

from litepair.host.algebra.curve import BinaryCurve, WeierstrassCurve
from litepair.host.algebra.curves import B163, CURVES, P256
from litepair.host.algebra.field import call, repeat, when
from litepair.host.algebra.model import evaluate
from litepair.host.algebra.program import Entry, Program
from litepair.host.algorithms import registry
from litepair.host.algorithms.formulas import formulas_for, register_formula
from litepair.host.compiler.compile import compile_program
from litepair.host.compiler.simulator import simulate
from litepair.host.design import load_design
from litepair.host.errors import CompileError, LeakError
from litepair.host.flow.microcode import install
from support import oracles
from support.engines import binary_spec, prime_spec

FORMULAS = {f"{x.coordinates} {x.method}": x for x in formulas_for("ecmul", B163)}
# The first two differ in a, b, the field and the cofactor.
BINARY_CURVES = [
    "b163",
    "k233",
    *(pytest.param(x, marks=pytest.mark.slow) for x in ("k163", "b233")),
]
multiple = cache(oracles.multiple)


def run(name, curve, scalars, *, divider):
    formula, spec = FORMULAS[name], binary_spec(degree=curve.field.bits, divider=divider)
    image = compile_program(formula.program(curve), spec)
    outcomes = [simulate(image, "multiply", formula.recode([k, *curve.generator])) for k in scalars]
    assert [each.outputs for each in outcomes] == [multiple(curve, k) for k in scalars]
    return image.entries["multiply"], [each.cycles for each in outcomes]


@pytest.mark.parametrize("curve_name", BINARY_CURVES)
@pytest.mark.parametrize("name", FORMULAS)
def test_edge_scalars(name, curve_name):
    curve = CURVES[curve_name]
    scalars = [0, 1, 3, curve.order - 2, curve.order - 1, Random(0).randrange(curve.order)]
    entry, cycles = run(name, curve, scalars, divider=True)
    assert entry.variable_time == (len(set(cycles)) > 1) == ("montgomery" not in name)
    assert max(cycles) <= entry.cycles


@pytest.mark.parametrize("name", FORMULAS)
def test_without_a_divider(name):
    run(name, B163, [0xC0FFEE], divider=False)


def test_the_signed_form_saves_a_third_of_the_additions():
    scalars = [0, *(Random(seed).randrange(B163.order) for seed in range(4))]
    plain, signed = (
        run(f"lopez_dahab {x}", B163, scalars, divider=True)[1] for x in ("binary", "naf")
    )
    assert 0.6 < (sum(signed) - 5 * signed[0]) / (sum(plain) - 5 * plain[0]) < 0.75


def cube_unless_zero(words):
    x, y = (word.to_element() for word in words)
    total = 100 * (100 * x + y)
    return ((127 * when(~y.is_zero(), lambda value: value * value.square(), total)).to_word(),)


def test_a_branch_in_a_prime_field_keeps_its_ranges():
    program = Program(
        name="test",
        field=P256.field,
        entries={"main": Entry(cube_unless_zero, 2, variable_time=True)},
    )
    image, p = compile_program(program, prime_spec()), P256.field.modulus
    for x, y, expected in ((p - 1, 0, -10_000), (p - 1, 2, (-9800) ** 3)):
        assert simulate(image, "main", [x, y]).outputs == [127 * expected % p]
        assert evaluate(program, "main", [x, y]) == [127 * expected % p]


def branch_in_a_routine(words):
    return call(cube_unless_zero, tuple(words))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (cube_unless_zero, "a branch in main; use Flag.select, or give variable_time=True"),
        (branch_in_a_routine, "a branch in cube_unless_zero"),
        (lambda words: [words[0] if words[1].in_range() else words[1]], "a branch"),
        (lambda words: [repeat(words[1], lambda x: x, words[0])], "a loop count"),
        (lambda words: [words[0] for _ in range(words[1])], "a loop count"),
        (lambda words: [words[words[1].in_range()]], "an address"),
    ],
)
def test_the_compiler_refuses_a_secret_that_steers(function, message):
    steady = {"main": Entry(lambda words: words, 2)}
    entries = {"main": Entry(function, 2)}
    program = Program(name="test", field=P256.field, entries=entries, fallbacks=[steady])
    with pytest.raises(LeakError, match=f"a secret reaches .*{message}"):
        compile_program(program, prime_spec())


def test_the_firmware_takes_no_built_in_program_that_branches(monkeypatch):
    builders = {
        WeierstrassCurve: (
            lambda _: {"main": Entry(cube_unless_zero, 2, variable_time=True)},
            lambda x: x.field,
        )
    }
    monkeypatch.setitem(registry._BUILDERS, "ecmul", builders)
    with pytest.raises(CompileError, match="branches on data"):
        install(load_design("hydra"), P256, "ecmul")


def test_a_formula_cannot_take_anothers_name():
    with pytest.raises(ValueError, match="already has method 'naf' in 'affine'"):
        register_formula("ecmul", BinaryCurve, coordinates="affine", method="naf")(print)
