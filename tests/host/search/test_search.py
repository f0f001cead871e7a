"""`litepair search`, as a user runs it."""

import json
import tomllib

import pytest

from litepair.host.design import load_design
from support.cluster import cluster
from support.commands import litepair, swept
from support.manual import TUTORIAL, save_files


def searched(out, *arguments):
    run = litepair("search", *arguments, "--out", out)
    assert (out / "results.json").exists(), run.stderr
    return run, json.loads((out / "results.json").read_text())["rows"]


def prose(run):
    return " ".join(run.stdout.split())


def test_the_best_design_gives_its_row_and_a_miss_is_named(tmp_path):
    arguments = "ECMUL", "B-163", "--minimize", "Area", "--budget", 1, "--clock-mhz", 50
    run, rows = searched(tmp_path, *arguments)
    best = min(rows, key=lambda row: row["equivalent_area"])
    assert (run.returncode, best["verified"], best["luts"] < 2500) == (0, True, True)
    assert all(x in prose(run) for x in ("The Pareto front is", "It synthesised 1, and left"))
    assert "These figures are of the bare ecmul" in prose(run)
    text = 'repeats = 0\n[[points]]\ndesign = "best.toml"\noperation = "ecmul"\ncurve = "b163"'
    (again,) = swept(tmp_path, text).rows
    assert again | {"design": ""} in [row | {"design": ""} for row in rows]

    resumed, same = searched(tmp_path, *arguments, "--jobs", 1)
    assert (same, "to run" in resumed.stderr) == (rows, False)


@pytest.mark.slow
def test_limits_that_nothing_meets_get_the_nearest_miss(tmp_path):
    (tmp_path / "best.toml").write_text("# An earlier search's.")
    (tmp_path / "results.json").write_text("Its results.")
    (tmp_path / "profile.toml").write_text("# The user's own.")
    run, rows = searched(tmp_path, "ecmul", "b163", "--max-luts", 500, "--budget", 1)
    assert (run.returncode, "LUTs, where the limit is 500" in prose(run)) == (1, True)
    assert all(row["luts"] < 2500 and "over a limit" in row["flags"][0] for row in rows)
    assert load_design(str(tmp_path / "nearest.toml")).engine[0].digit <= 4
    assert {path.name for path in tmp_path.glob("earlier-1/*")} == {"best.toml", "results.json"}
    assert {path.name for path in tmp_path.glob("*.toml")} == {"nearest.toml", "profile.toml"}


@pytest.mark.slow
def test_a_mix_is_the_sum_of_its_parts_and_builds_for_its_board(tmp_path):
    mix = "ecmul:3", "b163", "ecdh", "k163"
    run, (row,) = searched(tmp_path, *mix, "--board", "ecp5_evn", "--max-luts", 4000, "--budget", 1)
    assert (run.returncode, row["curve"]) == (0, "3 ecmul b163 + 1 ecdh k163")
    table = '[[points]]\ndesign = "best.toml"\noperation = "{}"\ncurve = "{}"\n'.format
    text = 'repeats = 0\ntarget = "ecp5"\n' + table("ecmul", "b163") + table("ecdh", "k163")
    bare, agreement = swept(tmp_path, text).rows
    for key in ("cycles", "energy_uj"):
        assert row[key] == pytest.approx(3 * bare[key] + agreement[key])
    assert tomllib.loads((tmp_path / "profile.toml").read_text())["commands"] == ["ecdh", "ecmul"]
    options = "--design", tmp_path / "best.toml", "--firmware", "baremetal"
    built = litepair("build", "--board", "ecp5_evn", *options, "--output-dir", tmp_path / "build")
    assert built.returncode == 0, built.stderr


@pytest.mark.slow
def test_standard_cells_on_a_cluster_with_repeats(tmp_path):
    arguments = "ecmul", "b163", "--target", "asic", "--minimize", "area", "--budget", 1
    with cluster(tmp_path) as address:
        run, (row,) = searched(tmp_path, *arguments, "--repeats", 1, "--scheduler", address)
    assert (run.returncode, row["verified"], f"{row['gates']:,} gates" in prose(run)) == (0, 1, 1)
    assert list(tmp_path.glob("*/netlist/*/netlist.json"))
    assert load_design(str(tmp_path / "best.toml")).clock_mhz == row["clock_mhz"]


@pytest.mark.slow
def test_a_plug_ins_entry_runs_on_the_best_design(tmp_path):
    design = save_files(tmp_path, TUTORIAL) / "hashes.toml"
    arguments = "poseidon.hash2", "bn254", "--design", design, "--minimize", "area", "--budget", 1
    run, _ = searched(tmp_path / "out", *arguments)
    call = litepair("run", "--design", tmp_path / "out/best.toml", "call poseidon.hash2 bn254 1 2")
    assert (run.returncode, call.stdout[:16]) == (0, "ok out=115cc0f5e"), call.stderr


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_eight_netlists_come_close_to_the_studys_whole_grid(tmp_path, seed):
    litepair("sweep", "ecc163", "--repeats", 0, "--out", tmp_path / "grid")
    grid = json.loads((tmp_path / "grid/results.json").read_text())["rows"]
    arguments = "ecmul", "b163", "--clock-mhz", 80, "--minimize", "ep", "--seed", seed
    _, rows = searched(tmp_path, *arguments)
    found, least = (min(x["ep_product"] for x in each if not x["flags"]) for each in (rows, grid))
    assert found <= 1.05 * least


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pair bn254 ecmul", "ecmul has no curve"),
        ("pair p256", "p256 has no operation pair; OP must be one of"),
        ("ecmul:0 p256", "a weight must be a number above 0"),
        ("ecmul:nan p256", "a weight must be a number above 0"),
        ("ecmul p256 ecmul b163", "no one engine runs all these curves"),
        ("pair etat3_97", "a search covers prime and binary fields"),
        ("ecmul p256 --minimize joy", "must be one of power, energy"),
        ("ecmul p256 --max-time-us inf", "must be a number above 0"),
        ("ecmul p256 --board ulx3s --target artix7", "ulx3s is ecp5"),
        ("ecmul p256 --target asic --max-dsps 0", "are for an FPGA"),
        ("ecmul p256 --board ecp5_evn --clock-mhz 200", "ecp5_evn has 10, "),
    ],
)
def test_a_wrong_request_is_refused_before_any_work(tmp_path, arguments, message):
    run = litepair("search", *arguments.split(), "--out", tmp_path / "out")
    assert (run.returncode, message in run.stderr) == (2, True), run.stderr
    assert not (tmp_path / "out").exists()
