"""Programs with more constants than registers give the model's answers, page by page."""

from random import Random

import pytest

from litepair.host.algebra.curves import B163, P256
from litepair.host.algebra.field import call, repeat, when
from litepair.host.algebra.model import evaluate
from litepair.host.algebra.program import Entry, Program
from litepair.host.compiler.compile import compile_in_detail, compile_program
from litepair.host.compiler.listing import listing
from litepair.host.compiler.simulator import simulate
from litepair.host.design import load_design
from litepair.host.errors import CompileError, InputError
from litepair.host.flow.core.bench import Bench
from support.engines import binary_spec, prime_spec
from support.rtl import rtl_simulator

RNG = Random(0)
TABLE = tuple(RNG.getrandbits(160) for _ in range(150))


def horner(x, coefficients):
    total = x.constant(0)
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


def inline(x, y):
    return horner(x, TABLE), y


def as_arguments(x, y):
    for at in range(0, len(TABLE), 2):
        x, y = call(blend, (x, y), x.constant(TABLE[at]), x.constant(TABLE[at + 1]))
    return x, y


def blend(state, first, second):
    x, y = state
    return x * y + first, x + second


def a_routine_each(x, y):
    for at in range(0, len(TABLE), 5):
        x = call(horner, x + y, TABLE[at : at + 5])
    return x, y


def in_a_nested_loop(x, y):
    return repeat(3, outer, (x, y))


def outer(state):
    x, y = state
    return y, repeat(2, horner, x, TABLE[:70]) * y + TABLE[-1]


def as_a_look_up(x, y):
    flag, total = (x * y).is_zero(), x
    for at in range(0, len(TABLE), 2):
        total = total * y + flag.select(x.constant(TABLE[at]), x.constant(TABLE[at + 1]))
    return total, x.constant(TABLE[-2] + 1)


SHAPES = [inline, as_arguments, a_routine_each, in_a_nested_loop, as_a_look_up]
ENGINES = {
    "prime": (P256.field, prime_spec(registers=48)),
    "binary": (B163.field, binary_spec(registers=32, program_words=2048)),
    "one read port": (P256.field, prime_spec(registers=64, read_ports=1, multipliers=2)),
}


def program_of(field, *shapes, variable_time=False):
    def entry(shape):
        def function(words):
            return [x.to_word() for x in shape(*(word.to_element() for word in words))]

        return Entry(function, 2, variable_time=variable_time)

    return Program(name="test", field=field, entries={x.__name__: entry(x) for x in shapes})


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("engine", ENGINES)
def test_each_way_to_use_a_table(engine, shape):
    field, spec = ENGINES[engine]
    program, name = program_of(field, shape), shape.__name__
    image = compile_program(program, spec)
    assert len(image.entries[name].pages) > 1
    for inputs in ([0, 1], [field.size - 1] * 2, [RNG.randrange(field.size) for _ in range(2)]):
        outcome = simulate(image, name, inputs)
        assert outcome.outputs == evaluate(program, name, inputs)
        assert outcome.cycles == image.entries[name].cycles


def test_entries_share_an_image_on_the_core_itself():
    def plain(x, y):
        return x * y, y

    spec, program = load_design("binary163").specs[0], program_of(B163.field, inline, plain)
    image, bench = compile_program(program, spec), Bench(spec)
    assert [bool(entry.pages) for entry in image.entries.values()] == [True, False]
    for name in image.entries:
        bench.add_job(image, name, [5, 7])
    for name, job in zip(image.entries, bench.run([rtl_simulator(spec)]), strict=True):
        assert (job.outputs, job.cycles) == (
            evaluate(program, name, [5, 7]),
            image.entries[name].cycles,
        )


def test_a_program_that_fits_has_no_pages():
    image = compile_program(program_of(P256.field, inline), prime_spec())
    assert (image.entries["inline"].pages, len(image.constants) > len(TABLE)) == ((), True)


def test_what_cannot_be_paged_says_what_it_needs():
    def skipped(x, y):
        return when(y.is_zero(), horner, x, TABLE), y

    def endless(x, y):
        return repeat(1000, horner, x, TABLE), y

    for shape in (skipped, endless):
        with pytest.raises(CompileError, match=r"needs 1\d\d registers, and the engine has 48"):
            compile_program(program_of(P256.field, shape, variable_time=True), ENGINES["prime"][1])
    with pytest.raises(CompileError, match=r"needs \d+ program words, and the engine has 64"):
        compile_program(program_of(P256.field, inline), prime_spec(registers=48, program_words=64))


def test_the_listing_has_every_word_with_its_source():
    compilation = compile_in_detail(program_of(P256.field, as_arguments), ENGINES["prime"][1])
    lines = list(listing(compilation, "as_arguments"))
    words = [line for line in lines[1:] if not line.endswith(":") or "def " in line]
    assert [int(line.split()[0]) for line in words] == list(range(len(compilation.image.code)))
    assert all("test_paging.py:" in line for line in words)
    assert "as_arguments, page 2 of" in "".join(lines)
    product = next(line for line in words if "= multiply" in line)
    assert product.endswith("return x * y + first, x + second")


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda words: [words[0].to_element()], "must return a list of one or more words"),
        (lambda words: words[0], "must return a list of one or more words"),
        (lambda words: [], "must return a list of one or more words"),
        (lambda words: call(lambda x: x, list(words)), "in a tuple, and not in a list"),
        (lambda words: words[0].in_range().select((words[0],), (1,)), "one kind, not Word and int"),
        (lambda words: [words[0].in_range().select(1, 0)], "select chooses between values"),
        (lambda words: [(words[0].to_element() ** -1).to_word()], "use invert"),
    ],
)
def test_a_slip_is_named_by_the_model_and_by_the_compiler(function, message):
    program = Program(name="test", field=P256.field, entries={"main": Entry(function, 2)})
    with pytest.raises(InputError, match=message):
        compile_program(program, prime_spec())
    with pytest.raises(InputError, match=message):
        evaluate(program, "main", [1, 2])


@pytest.mark.parametrize("exponent", [0, 1, 2, 5, 6, 65537])
def test_a_power(exponent):
    program = program_of(P256.field, lambda x, y: (x**exponent, sum([x, y])))
    assert evaluate(program, "<lambda>", [3, 4]) == [pow(3, exponent, P256.field.modulus), 7]
