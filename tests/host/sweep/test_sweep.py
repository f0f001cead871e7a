"""`litepair sweep`, on a small file with an awkward design name."""

import csv
import json
from dataclasses import replace

import pytest

from litepair.host.algorithms.workloads import Workload
from litepair.host.errors import InputError
from litepair.host.sweep import core_run
from litepair.host.sweep.plan import load_plan
from support.commands import litepair

NAME = "=1+1 <script>[bold]"
POINTS = '[[points]]\ndesign = "mine.toml"\noperation = "ecmul"\ncurve = "B-163"\n'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a sweep")
    engine = '[[engine]]\nfield = "binary"\ndigit = 4\n'
    (folder / "mine.toml").write_text(f'name = "{NAME}"\nclock_mhz = 50\n{engine}')
    (folder / "small.toml").write_text(POINTS + "vary.registers = [32, 8]\n")
    return folder


@pytest.fixture(scope="module")
def swept(folder):
    result = litepair("sweep", folder / "small.toml", "--out", folder / "out put")
    assert result.returncode == 0, result.stderr
    return result


def test_the_row_is_verified_and_consistent(folder, swept):
    results = json.loads((folder / "out put" / "results.json").read_text())
    (row,), (skipped,) = results["rows"], results["skipped"]
    assert (results["format"], "yosys" in results["tools"]) == (1, True)
    assert (row["verified"], row["power_source"], row["scope"]) == (True, "estimated", "core")
    assert (row["fmax_mhz"], row["gates"], row["parameters"]["digit"]) == (None, None, 4)
    assert row["activity"]["cycles"] == row["cycles"] == pytest.approx(row["time_us"] * 50)
    assert row["static_mw"] < row["idle_mw"] < row["power_mw"]
    assert row["power_mw"] == pytest.approx(row["static_mw"] + row["dynamic_mw"])
    assert row["energy_uj"] == pytest.approx(row["power_mw"] * row["time_us"] / 1e3)
    assert row["ep_product"] == pytest.approx(row["energy_uj"] / 1e3 * row["power_mw"])
    assert row["at_product"] == pytest.approx(row["luts"] * row["time_us"] / 1e6)
    assert "registers, and the engine has 8" in skipped["reason"]


def test_the_name_stays_text(folder, swept):
    assert NAME in swept.stdout
    assert "estimated" in swept.stdout
    with (folder / "out put" / "results.csv").open(newline="") as file:
        assert next(csv.DictReader(file))["design"].startswith(f"'{NAME}")
    body = (folder / "out put" / "report.html").read_text().partition("<body>")[2]
    assert "=1+1 &lt;script&gt;" in body
    assert "<script>[bold]" not in body
    assert "Energy per operation" in body


def test_different_results_are_set_aside_not_replaced(folder, swept):
    out = folder / "again"
    for _ in range(2):
        litepair("sweep", folder / "small.toml", "--out", out)
    assert not (out / "earlier-1").exists()
    (out / "results.json").write_text("mine")
    litepair("sweep", folder / "small.toml", "--out", out)
    assert (out / "earlier-1" / "results.json").read_text() == "mine"


def test_a_wrong_answer_is_not_verified(folder, swept, monkeypatch):
    right = Workload.sample
    monkeypatch.setattr(Workload, "sample", lambda *x: replace(right(*x), outputs=[1, 2]))
    point = load_plan(str(folder / "small.toml")).points[0]
    assert not core_run.simulate_netlist(point, point.engine).verified


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (POINTS + "vary.digits = [1]", r"points\[1\]\.vary: digits = 1: unknown key; allowed: "),
        (POINTS + "vary.digit = [0]", "digit = 0: must be from 1 to 163"),
        (POINTS + "vary.digit = 4", r"vary\.digit = 4: must be a valid list"),
        (POINTS.replace("mine.toml", "software") + "vary.x = [1]", "nothing to vary"),
        (POINTS.replace("ecmul", "pair"), "b163 has no operation pair"),
        (POINTS.replace("B-163", "p256"), "has no engine for p256"),
        (POINTS.replace("B-163", "x"), "curve = 'x': must be one of p256"),
        (POINTS + f"vary.digit = {[1] * 40}\nvary.adders = {[1] * 40}", "1600 points are over"),
    ],
)
def test_a_bad_file_is_refused_before_any_work(folder, text, message):
    (folder / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_plan(str(folder / "bad.toml"))


def test_a_point_takes_the_engine_that_the_firmware_would(folder):
    engines = "".join(f'[[engine]]\nfield = "binary"\nregisters = {count}\n' for count in (8, 32))
    (folder / "two.toml").write_text(engines)
    (folder / "either.toml").write_text(POINTS.replace("mine", "two"))
    assert load_plan(str(folder / "either.toml")).points[0].engine.registers == 32


def test_a_routed_core_beside_software_and_published_figures(folder):
    (folder / "routed.toml").write_text(f"""
        target = "ecp5"
        note = "A remark"
        {POINTS}vary.digit = [1]
        [[points]]
        design = "software"
        operation = "x25519"
        curve = "curve25519"
        [[published]]
        work = "Someone"
        operation = "B-163"
        cycles = "16,080"
        hardware = "Spartan-3L"
    """)
    result = litepair("sweep", folder / "routed.toml", "--route", "--out", folder / "routed")
    core, software = json.loads((folder / "routed" / "results.json").read_text())["rows"]
    assert (result.returncode, core["verified"], software["verified"]) == (0, True, True)
    assert core["time_us"] == pytest.approx(core["cycles"] / core["fmax_mhz"])
    assert (core["target"], core["energy_uj"], core["luts"] > 500) == ("ecp5", None, True)
    assert (software["design"], software["luts"], software["time_us"]) == ("software", None, None)
    for text in (result.stdout, (folder / "routed" / "report.html").read_text()):
        assert all(word in text for word in ("Spartan-3L", "A remark", "routed by nextpnr"))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("hydra", 12), ("speed", 20)])
def test_every_point_is_verified(tmp_path, name, count):
    assert litepair("sweep", name, "--out", tmp_path).returncode == 0
    rows = json.loads((tmp_path / "results.json").read_text())["rows"]
    assert [row["verified"] for row in rows] == [True] * count


@pytest.mark.slow
def test_the_quick_sweep(tmp_path):
    assert litepair("sweep", "quick", "--out", tmp_path).returncode == 0
    rows = json.loads((tmp_path / "results.json").read_text())["rows"]
    assert [row["curve"] for row in rows if row["verified"]] == ["bn254"] * 3 + ["b163"] * 3
