"""A user's own programs on the SoC: they give the model's answers, and are guarded and wiped."""

from math import prod
from random import Random

import pytest

from litepair.host.algebra.curve import WeierstrassCurve
from litepair.host.algebra.curves import BLS12_381, P256
from litepair.host.algebra.field import when
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algebra.program import Entry
from litepair.host.algorithms import register_algorithm
from litepair.host.algorithms.registry import unregister_algorithm
from litepair.host.api import Device
from litepair.host.design import load_design
from litepair.host.errors import CommandError
from litepair.host.flow.soc.firmware import ZEPHYR
from litepair.host.flow.soc.sensor_model import SensorModel
from litepair.host.inputs import PRESETS
from litepair.host.link.console import simulator_console
from litepair.host.sweep.board.rows import choose_sensor, measure_row
from litepair.host.sweep.board.work import work_of
from support.commands import hexes, refusal
from support.firmwares import simulator_of
from support.laboratory import laboratory, memories
from support.traces import costs_from_one_state, leaves_a_trace

ORDER = P256.order
TABLE = [Random(at).randrange(ORDER) for at in range(300)]


def both(words):
    x, y = (word.to_element() for word in words)
    return [(x + y).to_word(), (x * y).to_word()]


def polynomial(words):
    x = total = words[0].to_element()
    for coefficient in TABLE:
        total = total * x + coefficient
    return [total.to_word()]


def polynomial_of(x):
    return (x ** (len(TABLE) + 1) + sum(c * x**at for at, c in enumerate(TABLE[::-1]))) % ORDER


def leaky(words):
    x = words[0].to_element()
    return [when(x.is_zero(), lambda y: y * y, x).to_word()]


def product(words):
    return [prod(word.to_element() for word in words).to_word()]


def mine(curve):
    entries = {"both": Entry(both, 2), "leaky": Entry(leaky, 1, variable_time=True)}
    if curve is P256:
        return entries | {"long_table": Entry(polynomial, 1)}
    return entries if curve is BLS12_381 else {}


def too_wide(curve):
    return {"product": Entry(product, 129)} if curve is P256 else {}


@pytest.fixture(scope="module")
def design(tmp_path_factory):
    """The default design's gateware, with a small firmware."""
    folder = tmp_path_factory.mktemp("call")
    (folder / "few.toml").write_text('commands = ["ecmul"]\ncurves = ["p256", "bls12_381"]')
    default = (PRESETS / "designs/default.toml").read_text()
    (folder / "own.toml").write_text(f'profile = "few.toml"\n{default}')
    for builder in (mine, too_wide):
        name = builder.__name__
        register_algorithm(name, WeierstrassCurve, field=lambda x: PrimeField(x.order))(builder)
    yield str(folder / "own.toml")
    for builder in (mine, too_wide):
        unregister_algorithm(builder.__name__, WeierstrassCurve)


@pytest.fixture(scope="module")
def console(design, firmware):
    simulator = simulator_of(load_design(design), firmware)
    with simulator_console(simulator, SensorModel().arguments) as console:
        yield console


@pytest.fixture(scope="module")
def own(console):
    return Device(console)


@pytest.fixture(scope="module")
def lab(design, firmware):
    with laboratory(design=design, firmware=firmware) as lab:
        yield lab


@pytest.mark.parametrize("curve", [P256, BLS12_381], ids=lambda curve: curve.name)
def test_words_are_those_of_the_programs_field(own, curve):
    x, y = curve.order - 2, (1 << 256) - 1
    assert own.call("mine.both", curve.name, x, y) == [(x + y) % curve.order, x * y % curve.order]
    assert refusal(own.call, "mine.both", curve.name, 1, 1 << 256) == "out_of_range"


def test_pages_take_the_same_cycles_for_every_word_and_spoil_no_other_program(own, lab, firmware):
    costs, point = set(), own.ecmul("p256", 2)
    for x in (0, ORDER - 1, 12345):
        assert own.call("mine.long_table", "p256", x) == [polynomial_of(x)]
        costs.add(own.cost)
        assert own.call("mine.both", "p256", 2, 3) == [5, 6]
    if firmware == ZEPHYR:  # Its tick falls elsewhere in each run.
        lines = (f"call mine.long_table p256 {x:064x}" for x in (0, ORDER - 1, 12345))
        costs = costs_from_one_state(lab, lines)
    assert (len(costs), own.ecmul("p256", 2)) == (1, point)


def test_a_line_as_people_type_it(own):
    reply = own.run("CALL\tMine.Long-Table  P-256 0x00C ")
    assert int(reply["out"], 16) == polynomial_of(12)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("call mine.both", "usage missing argument: call PROGRAM.ENTRY CURVE WORD..."),
        ("call mine.both p256 1", "usage missing argument: mine.both takes 2 words"),
        (f"call mine.both p256{' 1' * 500}", "usage too many arguments: mine.both takes 2 words"),
        ("call mine.both p256 1 5ec2e7g", "bad_hex WORD is not a hex number"),
        (
            "call mine.both b163 1 2",
            "unknown_curve CURVE must be one that has this entry: p256 bls",
        ),
        ("call mine p256 1 2", "unknown_operation PROGRAM.ENTRY must be one of mine.both mine."),
        ("call ecmul.multiply p256 1 2 3", "unknown_operation"),
        ("call scalar.sign p256 1 2 3 4", "unknown_operation"),
        ("bench ecmul.multiply p256", "unknown_operation"),
        ("call mine.leaky p256 0", "unsupported it branches on data"),
        ("power 10 call mine.leaky p256 0", "unsupported it branches on data"),
        ("call too_wide.product p256 1", "unsupported too_wide.product takes or gives 129 words"),
        ("bench too_wide.product p256", "unsupported too_wide.product takes or gives 129 words"),
        ("bench mine.both p256 0", "bad_count"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_line_names_its_cause(console, line, reply):
    assert str(console.ask(line)).startswith(f"err {reply}")


def test_info_lists_the_entries_that_can_run(own):
    assert own.info()["calls"] == ["mine.both", "mine.leaky", "mine.long_table"]


def test_bench_and_selftest_run_each_entry(own):
    own.call("mine.long_table", "p256", 1)
    guarded = own.cost.cycles
    assert 3 * own.bench("mine.long_table", "p256", 2).cycles == guarded
    assert own.bench("mine.leaky", "bls12_381").cycles > 0
    assert own.selftest() == 4 * 2 + 5  # ecmul, ladder, a comb and sec1 on each curve, and these.


def test_measure_checks_a_call_against_the_model(console, design, monkeypatch):
    def row(line, known):
        settings = {"sensor": choose_sensor(console, None), "design": known, "milliseconds": 2}
        return measure_row(console, work_of(line), **settings)

    known = load_design(design)
    checked, bare = row("call MINE.both P-256 2 3", known), row("bench mine.both p256", known)
    assert (checked.operation, checked.curve, checked.verified) == ("mine.both", "p256", True)
    assert (checked.cycles, checked.parameters) == (bare.cycles, bare.parameters)
    assert (checked.design, bare.design) == ("own with checks", "own")
    assert not row("call mine.both p256 2 3", None).verified
    monkeypatch.setattr("litepair.host.operations.entries.evaluate", lambda *_: [5, 7])
    with pytest.raises(CommandError, match="differs from the integer model"):
        row("call mine.both p256 2 3", known)


@pytest.mark.parametrize(
    "line",
    ["call mine.both p256 {0} {0}", "call mine.long_table p256 {0}", "call mine.both p256 {0}"],
)
def test_no_bit_of_the_soc_depends_on_the_words_afterwards(lab, line):
    assert not leaves_a_trace(lab, line.format)


def test_a_fault_withholds_the_result(lab):
    line = f"call mine.long_table p256 {hexes(ORDER - 5)}"
    registers = memories(lab.soc.cores[0].engine.registers)
    lab.type(f"{line}\n")
    lab.do("work", 3000)
    for copy in registers:
        lab.flip(copy, 7, 0)
        lab.flip(copy, 7, 1)
    assert lab.idle()[0].startswith("err fault_detected")

    lab.stick(registers[0], 9, 0, at=1)
    lasting = [lab.ask(each)["code"] for each in (line, "bench mine.long_table p256")]
    lab.mend()
    assert lasting == ["fault_detected", "wrong_answer"]
    assert int(lab.ask(line)["out"], 16) == polynomial_of(ORDER - 5)
