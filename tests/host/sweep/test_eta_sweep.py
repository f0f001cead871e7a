"""Sweeps of the eta_T pairings: split loops, pipelines and the overview."""

import numpy as np
import pytest

from litepair.host.algebra.curves import BN254
from litepair.host.design import load_design
from litepair.host.errors import CompileError, InputError
from litepair.host.flow.microcode import install
from litepair.host.netlist.area import Area
from litepair.host.netlist.interpreter import Counts, Windows, in_schedule
from litepair.host.sweep.outcomes import Measured
from litepair.host.sweep.plan import load_plan
from litepair.host.sweep.rows import to_row
from litepair.host.sweep.subjects.protocols import ProtocolSample
from support import eta
from support.commands import swept

POINTS = '[[points]]\ndesign = "{}"\noperation = "pair"\ncurve = "{}"\n'
BINARY = POINTS.format("etat2-239", "etat2_239") + "vary = { digit = 4, engines = [1, 3] }\n"
TERNARY = POINTS.format("etat3-97", "etat3_97") + "vary.digit = 3\n"


def test_engines_idle_while_they_wait():
    def job(cycles, toggles):
        busy, idle = np.array([cycles, toggles], dtype=float), np.array([10.0, 1.0])
        return Windows(Counts(busy, busy * [1, 2]), Counts(idle, idle))

    total = in_schedule([job(100, 5000), job(80, 3000), job(20, 400)], at_once=2, engines=2)
    assert list(total.busy.zero_delay) == [2 * 120, 8400 + 4]
    assert list(total.busy.unit_delay) == [2 * 120, 2 * 8400 + 4]
    assert list(total.idle.zero_delay) == [20, 2]


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    return swept(tmp_path_factory.mktemp("eta"), f'repeats = 0\nagainst = "engines"\n{BINARY}')


@pytest.mark.slow
def test_a_split_loop_takes_more_area_and_less_time_for_about_the_same_switching(sweep):
    one, three = sweep.rows
    assert (sweep.status, one["verified"], three["verified"]) == (0, True, True)
    assert (three["luts"], three["ffs"]) == (3 * one["luts"], 3 * one["ffs"])
    assert 2 < one["cycles"] / three["cycles"] < 3
    assert three["activity"]["cycles"] == three["cycles"]
    assert three["activity"]["ff_cycles"] == pytest.approx(three["ffs"] * three["cycles"], rel=0.1)
    assert 1 < three["activity"]["lut_toggles"] / one["activity"]["lut_toggles"] < 1.2
    assert three["static_mw"] == one["static_mw"] < one["idle_mw"] < three["idle_mw"]


@pytest.mark.slow
def test_the_report_says_that_they_are_broken_and_has_an_overview(sweep):
    for text in (" ".join(sweep.stdout.split()), (sweep.out / "report.html").read_text()):
        assert "The eta_T pairings are broken" in text
        assert "all rows on artix7" in text
    assert "Energy against engines" in text


@pytest.mark.slow
def test_a_pipelines_row_is_for_the_cycles_between_results(tmp_path):
    fast = POINTS.format("etat3-97-fast", "etat3_97")
    plain, pipelined = swept(tmp_path, f"repeats = 0\n{TERNARY}{fast}").rows
    entries = install(
        load_design("etat3-97-fast"), eta.curve_of("etat3-97"), "pairing"
    ).image.entries
    assert (plain["verified"], pipelined["verified"]) == (True, True)
    assert pipelined["cycles"] == entries["step"].cycles
    assert pipelined["parameters"]["latency"] == entries["pair"].cycles


@pytest.mark.parametrize(("luts", "flags"), [(20_800, 0), (63_400, 1), (63_401, 2)])
def test_a_point_beyond_every_fpga_is_flagged(luts, flags):
    plan = load_plan("etat", target="artix7")
    activity = {"clock tree": {"cycles": 1, "net_toggles": 0}}
    counts = dict.fromkeys(("zero_delay", "unit_delay", "idle"), activity)
    run = Measured(cycles=[1], verified=True, area=Area(luts=luts, ffs=1), **counts)
    found = to_row(plan.points[0], {0: run}, plan).flags
    assert len(found) == flags
    assert found[1:] == ["too large for any supported artix7 FPGA"] * (flags == 2)


def test_a_trend_may_be_against_any_parameter_or_the_clock(tmp_path):
    keys = ["digit", "adder", "clock_mhz"]
    (tmp_path / "s.toml").write_text(f"against = {keys}\n{TERNARY}")
    assert load_plan(str(tmp_path / "s.toml")).file.against == keys
    (tmp_path / "s.toml").write_text(f'against = ["digit", "colour"]\n{TERNARY}')
    with pytest.raises(InputError, match=r"against = 'colour': must be one of .*degree.*clock_mhz"):
        load_plan(str(tmp_path / "s.toml"))


@pytest.mark.slow
def test_a_protocol_is_skipped_if_the_parts_crowd_out_its_microcode():
    engine = load_design("hydra").engine[0].changed({"engines": 2}, "a test")
    with pytest.raises(CompileError, match="program words"):
        ProtocolSample(operation="eth_pairing", engine=engine, curve=BN254).prepare(range(1))


def test_a_split_engine_that_is_too_small_says_what_the_pairing_needs():
    design = load_design("etat2-239-x2")
    small = design.model_copy(update={"engine": [design.engine[0].changed({"registers": 8}, "")]})
    with pytest.raises(CompileError, match=r"etat2_239_pairing needs \d+ registers"):
        install(small, eta.curve_of("etat2-239"), "pairing")


@pytest.mark.slow
def test_a_bare_ternary_multiplier_follows_the_field(tmp_path):
    points = POINTS.format("etat3-97", "etat3_163").replace('"pair"', '"fieldmul"')
    (found,) = swept(tmp_path, f"repeats = 0\n{points}vary.digit = 2").rows
    assert (found["verified"], found["cycles"]) == (True, 82)
