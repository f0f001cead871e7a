"""The clock that a goal chooses, the candidates, and what the model learns."""

from dataclasses import replace
from random import Random

import pytest

from litepair.host.algebra.curves import CURVES
from litepair.host.board.choices import choose_hardware
from litepair.host.design import BinaryEngine, load_design
from litepair.host.flow.soc.firmware import Firmware
from litepair.host.netlist.area import Area
from litepair.host.power.energy import built_in
from litepair.host.search.answer import pareto_rows
from litepair.host.search.boards import CLOCKS_MHZ, for_chip
from litepair.host.search.goal import Figures, Goal
from litepair.host.search.model import Known, Model
from litepair.host.search.scheduled import Schedule
from litepair.host.search.space import Space
from litepair.host.search.workload import Workload
from support.rows import row

AREA = Area(luts=13_000, ffs=9000, dsps=36, brams=20)
# It takes 1 mW for each MHz, beside its static 70.
FIGURES = Figures(area=AREA, fmax_mhz=130, cycles=10_000, dynamic_uj=10, static_mw=70)


def goal(metric, **changes):
    prices = built_in("artix7")
    plain = Goal(
        metric=metric, prices=prices, hardware=None, clocks_mhz=CLOCKS_MHZ, chooses_clock=True
    )
    return replace(plain, **changes)


@pytest.mark.parametrize(
    ("metric", "changes", "clock"),
    [
        ("energy", {}, 100),
        ("energy", {"chooses_clock": False}, 130),
        ("energy", {"max_power_mw": 122}, 50),
        ("ep", {}, 70),
        ("power", {}, 10),
        ("power", {"max_time_us": 260}, 40),
        ("area", {}, 100),
    ],
)
def test_the_clock_is_the_best_that_meets_the_limits(metric, changes, clock):
    standing = goal(metric, **changes).standing(FIGURES)
    assert (standing.clock_mhz, standing.misses) == (clock, [])


def test_a_miss_says_what_is_over_and_a_smaller_miss_comes_first():
    strict = goal("energy", max_dsps=0, max_time_us=50)
    far, near = (strict.standing(replace(FIGURES, area=replace(AREA, dsps=x))) for x in (36, 4))
    assert list(map(str, far.misses)) == [
        "36 DSPs, where the limit is 0",
        "100 µs, where the limit is 50",
    ]
    assert near < far


@pytest.mark.parametrize(("board", "misses"), [("arty_a7_35t", 1), ("arty_a7_100t", 0)])
def test_a_board_must_also_hold_the_soc(board, misses):
    hardware = choose_hardware(board, device=None, firmware=Firmware())
    prices = for_chip(built_in("artix7"), hardware)
    assert len(goal("time", hardware=hardware, prices=prices).standing(FIGURES).misses) == misses
    assert (prices.part, prices.capacity.luts) == (hardware.chip_name, hardware.chip.luts)


@pytest.mark.parametrize("task", ["pair bn254", "ecdsa_sign p256", "ecmul k233", "pair etat2_239"])
def test_every_choice_is_an_engine_for_the_work_with_a_predicted_area(task):
    operation, curve = task.split()
    design, rng = load_design("default"), Random(0)
    on = next(each for each in design.all_curves if each.name == curve)
    workload = Workload.of([(operation, on)], design)
    space, model = Space(workload), Model([], "artix7", 70)
    random = [{key: rng.choice(values) for key, values in space.axes.items()} for _ in range(30)]
    for choices in (*random, *space.starts(list(space.known_engines().values()))):
        candidate = space.candidate(choices)
        assert workload.subject(candidate).curve_name == curve
        assert model.area(candidate.engine, 1).luts > 1000


def test_the_users_defences_hold_for_every_candidate(tmp_path):
    (tmp_path / "mine.toml").write_text('[[engine]]\nfield = "prime"\ndefences = ["blinding"]')
    space = Space(Workload.of([("ecdh", CURVES["p256"])], load_design(str(tmp_path / "mine.toml"))))
    known = list(space.known_engines().values())
    engines = [*known, *(space.candidate(each).engine for each in space.starts(known))]
    assert {tuple(engine.defences) for engine in engines} == {("blinding",)}


def test_the_model_learns_a_unit_that_is_larger_than_it_thought():
    def engine(digit):
        return BinaryEngine(field="binary", digit=digit)

    def luts(digit):
        return 1500 + 300 * digit

    schedule = Schedule(cycles=8000, instructions=3000, work={"digit_serial": 5000}, words=200)
    areas = {x: Area(luts=luts(x), ffs=1600, dsps=0, brams=0.5) for x in (2, 8, 16)}
    known = [Known(engine(x), schedule, replace(FIGURES, area=area)) for x, area in areas.items()]
    before, after = (Model(each, "artix7", 70).area(engine(41), 1).luts for each in ([], known))
    assert before < luts(41) / 2
    assert after == pytest.approx(luts(41), rel=0.15)


def test_the_front_leaves_out_rows_that_are_beaten_or_over_a_limit():
    rows = [
        row("small", luts=500, time=200),
        row("quick", luts=4000, time=50),
        row("beaten", luts=4000, time=60),
        row("over", luts=100, time=10, flags=["over a limit"]),
    ]
    assert [each.design for each in pareto_rows(rows, "energy")] == ["quick", "small"]
