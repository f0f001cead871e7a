"""Sweeps of AES on the processor array."""

import csv
import json
from dataclasses import astuple
from itertools import product

import numpy as np
import pytest

from litepair.host.errors import InputError
from litepair.host.netlist.targets import Flow, map_design
from litepair.host.studies.array.replay import replay
from litepair.host.studies.array.simulator import tile_sources
from litepair.host.sweep.plan import load_plan
from support.arrays import TABLE_2, chain, simulated
from support.commands import litepair, swept
from support.manual import save_files
from support.rows import row, saved

SMALL = '[[arrays]]\nmapping = "small"\nkey_expansion = "offline"\n'


def test_the_built_in_sweep_has_all_sixteen():
    mappings = [astuple(point.subject.mapping)[:2] for point in load_plan("aes-array").points]
    assert mappings == list(product(TABLE_2, ("online", "offline")))


def test_the_manuals_example(tmp_path):
    labels = [x.label for x in load_plan(str(save_files(tmp_path) / "copies.toml")).points]
    assert labels[:3] == ["small offline", "small offline x2", "small offline x4"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALL.replace("small", "tiny"), r"arrays\[1\]\.mapping.*: must be one of small, one-task"),
        (SMALL.replace("offline", "lazy"), "must be one of online, offline"),
        (SMALL + "copies = [1, 3]", "3: must be one of 1, 2, 4"),
        (
            SMALL + "vary.digit = 4",
            "unknown key; allowed: clock_mhz, target, mapping, key_expansion, copies",
        ),
        (SMALL + SMALL + "clock_mhz = 20", "another point is also called 'small offline'"),
        (f'against = "digit"\n{SMALL}', "against = 'digit': must be one of mapping"),
        ("repeats = 0", r"needs \[\[points\]\] or \[\[arrays\]\]"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_file_is_refused(tmp_path, text, message):
    (tmp_path / "sweep.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_plan(str(tmp_path / "sweep.toml"))


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    return swept(tmp_path_factory.mktemp("array"), f"repeats = 0\n{SMALL}")


@pytest.mark.slow
def test_a_row(sweep):
    (one,) = sweep.rows
    parameters, array = one["parameters"], one["array"]
    assert (sweep.status, one["verified"], one["power_source"]) == (0, True, "estimated")
    assert (one["operation"], one["curve"], one["payload_bits"]) == ("aes", "aes128", 128)
    assert (parameters["mapping"], parameters["key_expansion"]) == ("small", "offline")
    assert 16 * parameters["cycles_per_byte"] == one["cycles"] == one["activity"]["cycles"]
    assert one["activity"]["ff_cycles"] == pytest.approx(one["ffs"] * one["cycles"])
    assert one["energy_nj_per_bit"] == pytest.approx(one["power_mw"] / one["throughput_mbps"])
    assert array["throughput_mbps_per_core"] == pytest.approx(
        one["throughput_mbps"] / parameters["cores"]
    )
    states = (array["cycles"][state] for state in ("active", "stalled", "halted"))
    assert sum(states) == parameters["cores"] * one["cycles"]
    assert array["chip_model_by_volts"]["0.65"] == pytest.approx(array["chip_model_nj_per_bit"] / 4)
    with (sweep.out / "results.csv").open() as file:
        assert json.loads(next(csv.DictReader(file))["array"]) == array


@pytest.mark.slow
def test_two_copies_double_the_area_and_the_rate_for_the_same_switching(tmp_path):
    one, two = swept(tmp_path, f"repeats = 0\n{SMALL}copies = [1, 2]").rows
    for key in ("luts", "throughput_mbps"):
        assert two[key] == pytest.approx(2 * one[key], rel=0.01)
    assert two["activity"]["lut_toggles"] == pytest.approx(one["activity"]["lut_toggles"], rel=0.1)
    assert two["energy_nj_per_bit"] < one["energy_nj_per_bit"]


@pytest.mark.slow
def test_a_comparison_ranks_and_draws_them_among_other_rows(sweep, tmp_path):
    core = row("a core", operation="aes", curve="aes128", payload_bits=128, time=0.1)
    others = saved(tmp_path / "others", [core, row("a curve")])
    result = litepair("compare", sweep.out, others, "--by=time", "--out", tmp_path)
    _, beside_the_paper, ranking = result.stdout.split("aes aes128 on artix7")
    assert "167.375" in beside_the_paper
    assert "a core" not in beside_the_paper
    names = ["a core", "small offline", "a curve"]
    assert sorted(names, key=ranking.index) == names
    page = (tmp_path / "report.html").read_text()
    assert page.count('<g class="core">') == sum(x["parameters"]["cores"] for x in sweep.rows)
    assert "Energy against supply" in page


@pytest.mark.slow
def test_a_netlist_must_do_what_the_rtl_did(tmp_path):
    trace = tmp_path / "pins"
    simulated(chain("mul out0, in0, 77"), {"x": range(1000, 1040)}, trace=trace)
    circuit = map_design(tile_sources(), Flow(target="artix7"), "a tile").lowered.circuit
    assert replay(circuit, trace, tiles=1, counted_cycles=50).agrees
    pins = np.fromfile(trace, dtype=np.uint64)
    pins[-1] ^= 1
    pins.tofile(trace)
    assert not replay(circuit, trace, tiles=1, counted_cycles=50).agrees


@pytest.mark.slow
@pytest.mark.parametrize("options", [["--target=ecp5", "--route"], ["--target=asic"]], ids=str)
def test_other_targets_give_a_tiles_clock_limit(sweep, tmp_path, options):
    (other,) = swept(tmp_path, f"repeats = 0\n{SMALL}", *options).rows
    assert (other["verified"], other["cycles"]) == (True, sweep.rows[0]["cycles"])
    assert other["fmax_mhz"] > other["clock_mhz"]


@pytest.mark.slow
def test_the_built_in_sweep(tmp_path):
    assert litepair("sweep", "aes-array", "--out", tmp_path).returncode == 0
    rows = json.loads((tmp_path / "results.json").read_text())["rows"]
    assert [each["verified"] for each in rows] == [True] * 16
    assert (tmp_path / "report.html").read_text().count('<details class="layout"') == 16
