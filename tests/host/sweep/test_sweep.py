"""`litepair sweep`, on small files with an awkward design name."""

import csv
from dataclasses import replace

import pytest

from litepair.host.algebra.curves import B163
from litepair.host.algorithms.workloads import Workload
from litepair.host.design import load_design
from litepair.host.flow.microcode import install
from litepair.host.flow.samples import transcript_of
from litepair.host.inputs import PRESETS
from litepair.host.netlist.area import Area
from litepair.host.netlist.targets import Flow
from litepair.host.sweep.outcomes import Measured
from litepair.host.sweep.plan import load_plan
from litepair.host.sweep.rows import to_row
from litepair.host.sweep.subject import Run
from support.commands import litepair, swept

NAME = "=1+1 <script>[bold]"
POINTS = '[[points]]\ndesign = "mine.toml"\noperation = "ecmul"\ncurve = "B-163"\n'
SMALL = f"""
    scalars = 4
    repeats = 1
    {POINTS}vary.method = ["montgomery", "naf"]
    vary.coordinates = ["lopez_dahab", "jacobian"]
    vary.registers = [32, 8]
    [[claims]]
    work = "Someone"
    operation = "ecmul"
    curve = "b163"
    metric = "energy"
    parameters.method = "naf"
    figure = "1 J"
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a sweep")
    engine = '[[engine]]\nfield = "binary"\ndigit = 4\n'
    (folder / "mine.toml").write_text(f'name = "{NAME}"\nclock_mhz = 50\n{engine}')
    return folder


@pytest.fixture(scope="module")
def small(folder):
    return swept(folder, SMALL)


def test_rows_are_verified_and_consistent(small):
    assert (small.status, len(small.rows), small.results["format"]) == (0, 3, 1)
    for row in small.rows:
        assert (row["verified"], row["power_source"], row["scope"]) == (True, "estimated", "core")
        assert (row["fmax_source"], row["gates"], row["parameters"]["digit"]) == (
            "estimated",
            None,
            4,
        )
        assert (row["flags"], row["fits_with_soc"], 50 < row["fmax_mhz"] < 300) == ([], True, True)
        assert row["dynamic_uj"] == pytest.approx(row["dynamic_mw"] * row["time_us"] / 1e3)
        assert row["cycles"] == pytest.approx(row["time_us"] * 50, abs=0.5)
        assert row["static_mw"] < row["idle_mw"] < row["power_mw"]
        assert row["power_mw"] == pytest.approx(row["static_mw"] + row["dynamic_mw"])
        assert row["energy_uj"] == pytest.approx(row["power_mw"] * row["time_us"] / 1e3)
        assert row["ep_product"] == pytest.approx(row["energy_uj"] / 1e3 * row["power_mw"])
        assert row["at_product"] == pytest.approx(row["luts"] * row["time_us"] / 1e6)
        assert row["unit_delay_dynamic_mw"] > row["dynamic_mw"]
        for shares in row["breakdown"].values():
            assert sum(shares.values()) == pytest.approx(row["dynamic_mw"])
        assert row["activity"]["idle_net_toggles_per_cycle"] == 0
    assert "clock assumed; limit estimated" in small.stdout
    assert "70.0 mW of it static (25 °C, all rails)" in small.stdout


def test_a_clock_above_the_estimated_limit_is_not_ranked_and_twins_tie(folder, small):
    result = swept(
        folder, f"repeats = 1\nscalars = 4\n{POINTS}vary.registers = 32\nclock_mhz = [50, 60, 400]"
    )
    limit = small.rows[0]["fmax_mhz"]
    flag = f"misses the clock: reaches an estimated {limit:.1f} MHz"
    assert [row["flags"] for row in result.rows] == [[], [], [flag]]
    assert (result.stdout.count(": a tie."), "wins" in result.stdout) == (6, False)
    assert result.stdout.count("clock_mhz=400") == 1


def test_run_at_fmax_takes_the_estimated_limit(folder, small):
    text = f"run_at_fmax = true\nrepeats = 0\nscalars = 4\n{POINTS}vary.registers = 32"
    (row,), assumed = swept(folder, text).rows, small.rows[0]
    speed = assumed["fmax_mhz"] / 50
    assert (row["clock_mhz"], row["flags"]) == (assumed["fmax_mhz"], [])
    assert row["time_us"] == pytest.approx(assumed["time_us"] / speed)
    assert row["dynamic_mw"] == pytest.approx(assumed["dynamic_mw"] * speed)


def test_what_is_skipped_says_why(small):
    reasons = [point["reason"] for point in small.results["skipped"]]
    assert sum("has no formula with" in reason for reason in reasons) == 2
    assert sum("registers, and the engine has 8" in reason for reason in reasons) == 3


def test_only_variable_time_rows_have_a_spread(small):
    ladder, *signed = small.rows
    assert ladder["spread"] is None
    for spread, cycles in ((row["spread"], row["cycles"]) for row in signed):
        assert spread["cycles_min"] < cycles < spread["cycles_max"]
        assert (spread["scalars"], spread["energy_uj_deviation"] > 0) == (4, True)


def test_the_leaders_are_synthesised_again_and_judged(small):
    first, second = small.rows[0]["syntheses"]
    assert first["zero_delay_mw"] != second["zero_delay_mw"]
    assert second["area"] == pytest.approx(first["area"], rel=0.08)
    assert f"Least energy: {small.rows[0]['design']} (" in small.stdout
    assert "Least area: a tie." in small.stdout
    assert "Someone chose method=naf (1 J there). Here that is number 2 of 3" in small.stdout


def test_results_record_how_to_repeat_them(small):
    (record,) = small.results["sweeps"]
    assert (record["file"], record["operand_seeds"]) == (SMALL, [0, 1, 2, 3])
    assert (record["synthesis_seeds"], record["coefficients"][0]["static_mw"]) == ([0, 1], 70)
    assert {"yosys", "artix7 coefficients"} <= small.results["tools"].keys()


def test_the_name_stays_text(small):
    assert NAME in small.stdout
    with (small.out / "results.csv").open(newline="") as file:
        assert next(csv.DictReader(file))["design"].startswith(f"'{NAME}")
    assert "<script>[bold]" not in (small.out / "report.html").read_text()


def test_a_dry_run_counts_the_repeats_that_are_left(folder, small):
    (folder / "sweep.toml").write_text(SMALL)
    assert "add up to 0 netlists" in litepair("sweep", folder / "sweep.toml", "--dry-run").stdout
    more = litepair("sweep", folder / "sweep.toml", "--dry-run", "--repeats", 10).stdout
    assert "0 are to run" in more
    assert "add up to 0 netlists" not in more


def test_other_coefficients_need_no_new_run(folder, small):
    text = (PRESETS / "coefficients" / "artix7.toml").read_text()
    mine = folder / "coefficients.toml"
    mine.write_text(text.replace("static_mw = 70", "static_mw = 100").replace("20800", "900"))
    again = swept(folder, SMALL, "--coefficients", mine, "--baseline", small.out)
    assert "to run" not in again.stderr
    assert "warning: artix7 coefficients differs" in again.stderr
    assert again.rows[0]["power_mw"] == pytest.approx(small.rows[0]["power_mw"] + 30)
    assert f"{30 / small.rows[0]['power_mw']:+.1%}" in again.stdout
    assert again.rows[0]["flags"] == [
        f"does not fit XC7A35T: {again.rows[0]['luts']:,} LUTs of 900"
    ]
    assert "Least" not in again.stdout


def test_a_wrong_answer_is_not_verified(folder, small, monkeypatch):
    right = Workload.sample
    monkeypatch.setattr(Workload, "sample", lambda *x: replace(right(*x), outputs=[1, 2]))
    (folder / "one.toml").write_text(POINTS)
    (point,) = load_plan(str(folder / "one.toml")).points
    run = Run(subject=point.subject, flow=Flow(target="artix7"), operand_seeds=range(2), label="")
    (outcome,) = point.subject.measure([run])
    assert not outcome.verified


def test_a_protocols_row_is_the_sum_of_its_jobs(folder):
    points = POINTS.replace('"ecmul"', '["ecmul", "ecdh", "bls_verify"]')
    result = swept(folder, f"repeats = 0\n{points}vary.registers = 32")
    bare, whole = result.rows
    assert (result.status, whole["operation"], whole["verified"]) == (0, "ecdh", True)
    jobs = transcript_of("ecdh", B163).jobs
    design = load_design(str(folder / "mine.toml"))
    entries = [install(design, B163, job.program).image.entries[job.entry] for job in jobs]
    assert whole["cycles"] == sum(entry.cycles for entry in entries) > bare["cycles"]
    assert whole["dynamic_mw"] == pytest.approx(bare["dynamic_mw"], rel=0.1)
    assert "not the CPU's hashing" in " ".join(result.stdout.split())
    assert "b163 has no operation bls_verify" in result.results["skipped"][0]["reason"]


@pytest.mark.slow
def test_a_routed_core_beside_software_and_published_figures(folder):
    text = f"""
        target = "ecp5"
        note = "A remark"
        {POINTS}vary.digit = [1]
        clock_mhz = 400
        [[points]]
        design = "software"
        operation = "x25519"
        curve = "curve25519"
        [[published]]
        work = "Someone"
        operation = "B-163"
        cycles = "16,080"
        hardware = "Spartan-3L"
    """
    result = swept(folder, text, "--route")
    core, software = result.rows
    assert (result.status, core["verified"], software["verified"]) == (0, True, True)
    assert core["flags"] == [f"misses the clock: reaches {core['fmax_mhz']:.1f} MHz"]
    assert (core["fmax_source"], core["static_conditions"]) == ("routed", "85 °C, core rail only")
    assert (core["target"], core["power_source"], core["luts"] > 500) == ("ecp5", "borrowed", True)
    assert 2 < core["activity"]["tile_toggles"] / core["activity"]["net_toggles"] < 20
    assert (software["design"], software["luts"], software["time_us"]) == ("software", None, None)
    for page in (result.stdout, (result.out / "report.html").read_text()):
        assert all(word in page for word in ("Spartan-3L", "A remark", "routed by nextpnr"))

    at_limit, _ = swept(folder, "run_at_fmax = true\n" + text, "--route").rows
    assert (at_limit["clock_mhz"], at_limit["flags"]) == (core["fmax_mhz"], [])
    assert at_limit["time_us"] == pytest.approx(core["cycles"] / core["fmax_mhz"])


@pytest.mark.slow
def test_bare_multipliers_of_both_fields_in_standard_cells(folder):
    (folder / "narrow.toml").write_text('[[engine]]\nfield = "prime"\nbits = 40')
    text = """
        [[points]]
        design = ["mine.toml", "narrow.toml"]
        operation = "fieldmul"
        curve = ["z^41 + z^3 + 1", "2^39 + 23"]
    """
    result = swept(folder, text, "--target", "asic")
    binary, prime = result.rows
    assert (binary["cycles"], binary["parameters"]["latency"]) == (11, 11)
    assert (prime["cycles"], prime["parameters"]["latency"]) == (3, 13)
    for row in result.rows:
        assert (row["luts"], row["ram_bits"], row["fmax_mhz"] > 100) == (None, 0, True)
        assert (row["fmax_source"], row["fits_with_soc"]) == ("timed", None)
        assert row["at_product"] == pytest.approx(row["gates"] * row["time_us"] / 1e6)
        assert 0 < row["static_mw"] < row["dynamic_mw"] / 100
    assert "180 nm" in result.stdout


def made_up_run(**area):
    counts = {"core": {"cycles": 1, "net_toggles": 1}}
    run = Measured(
        cycles=[1], verified=True, area=Area(**{"luts": 1, "ffs": 1} | area), fmax_mhz=81
    )
    return replace(run, zero_delay=counts, unit_delay=counts, idle=counts)


@pytest.mark.parametrize(
    ("target", "area", "overflows"),
    [
        ("artix7", {"dsps": 86}, []),
        ("artix7", {"dsps": 88}, ["92 DSPs of 90"]),
        ("artix7", {"luts": 15_000}, ["LUTs of 20,800"]),
        ("artix7", {"brams": 40}, ["RAMs of 50"]),
        ("ecp5", {"brams": 190}, ["RAMs of 208"]),
    ],
)
def test_a_core_that_fits_alone_may_not_with_the_soc(target, area, overflows):
    plan = load_plan("binary", target=target)
    row = to_row(plan.points[0], {0: made_up_run(**area)}, plan)
    assert (row.flags, row.fits_with_soc) == ([], not overflows)
    assert all(x.endswith(end) for x, end in zip(row.soc_overflows, overflows, strict=True))


def test_a_repeat_that_misses_the_clock_flags_the_row():
    plan, run = load_plan("binary"), made_up_run()
    assert to_row(plan.points[0], {0: run}, plan).flags == []
    row = to_row(plan.points[0], {0: run, 2: replace(run, fmax_mhz=70)}, plan)
    assert row.flags == ["misses the clock: reaches 70.0 MHz with synthesis seed 2"]


def test_a_dry_run_counts_and_does_no_work(tmp_path):
    result = litepair("sweep", "ecc163", "--dry-run", cwd=tmp_path, LITEPAIR_CACHE=str(tmp_path))
    assert result.stdout == (
        "217 points: 24 make no sense, 0 are cached and 193 are to run, on 25 netlists."
        " Repeats of the leading rows add up to 50 netlists.\n"
    )
    assert not list(tmp_path.iterdir())
