"""`litepair compare`, on made-up results."""

import json

import pytest

from litepair.host.report.files import load_results
from litepair.host.report.findings import findings
from support.commands import litepair
from support.rows import clocked, row, saved

ROWS = [row("slow", time=300, luts=100, noise=[1.01]), row("quick", lut=40, noise=[1.01])]


def order(stdout, names):
    return [word for line in stdout.splitlines() if (word := line.split("  ")[0]) in names]


@pytest.mark.parametrize(
    ("by", "first"),
    [
        ("ep", "quick"),
        ("energy", "quick"),
        ("power", "slow"),
        ("at", "slow"),
        ("area", "slow"),
        ("TIME", "quick"),
    ],
)
def test_it_ranks_by_each_metric(tmp_path, by, first):
    result = litepair("compare", saved(tmp_path / "a", ROWS), "--by", by, cwd=tmp_path)
    assert order(result.stdout, {"slow", "quick"})[0] == first
    assert f": {first} (" in result.stdout
    assert (result.returncode, (tmp_path / "results/compare/report.html").exists()) == (0, True)


def test_runs_are_merged_and_their_differences_named(tmp_path):
    rows = [row("quick", lut=20), row("board", power_source="measured", scope="rail")]
    folders = saved(tmp_path / "old", ROWS), saved(tmp_path / "new", rows, yosys="0.72")
    result = litepair("compare", *folders, cwd=tmp_path)
    names = ["quick (new)", "quick (old)", "slow", "board"]
    assert order(result.stdout, names) == names
    assert "rail power, measured" in result.stdout
    assert "warning: yosys differs: 0.71 in old; 0.72 in new" in result.stderr


@pytest.mark.slow
def test_a_wildcard_may_match_its_own_output_and_other_commands(tmp_path):
    results = tmp_path / "results"
    results.mkdir()
    saved(results / "a", ROWS)
    first = litepair("compare", *results.iterdir(), cwd=tmp_path)
    (results / "schedule-pair-bn254.svg").write_text("<svg/>")
    second = litepair("compare", *results.iterdir(), cwd=tmp_path)
    assert (second.returncode, second.stdout) == (0, first.stdout)
    assert second.stderr.count("Left out") == 2
    assert litepair("compare", results / "a", results / "absent", cwd=tmp_path).returncode == 2


def saved_without_limits(folder, one, static_mw=70):
    """Write only the keys that results had before clock limits were estimated."""
    newer = {"fmax_source", "static_conditions", "soc_overflows", "coefficients_digest"}
    newer |= {"dynamic_uj", "equivalent_area", "equivalent_at_product", "fits_with_soc"}
    newer.add("synthesis_tools")
    sweep = dict.fromkeys(["name", "file", "description", "note"], "") | {"plugins": {}}
    sweep |= {key: [] for key in ("operand_seeds", "synthesis_seeds", "published", "claims")}
    sweep["coefficients"] = [{"target": "artix7", "static_mw": static_mw}]
    rows = [one.model_dump(exclude=newer)]
    folder.mkdir()
    results = {"format": 1, "tools": {}, "sweeps": [sweep], "rows": rows, "skipped": []}
    (folder / "results.json").write_text(json.dumps(results))
    return folder


@pytest.mark.parametrize(
    ("first", "words"),
    [
        (clocked("a", 400, fmax_mhz=None), "the lead rests on their different clocks"),
        (clocked("a", 60, cycles=100, fmax_mhz=None), "an assumed clock that it may not reach"),
    ],
    ids=["different clocks", "one clock"],
)
def test_saved_rows_with_no_limit_name_no_winner_by_time(tmp_path, first, words):
    rows = first, clocked("b", 60, fmax_mhz=None)
    folders = [saved_without_limits(tmp_path / each.design, each) for each in rows]
    result = litepair("compare", *folders, "--by", "time", cwd=tmp_path)
    assert (result.returncode, words in result.stdout, ") wins" in result.stdout) == (
        0,
        True,
        False,
    )
    assert "static (temperature and rails not stated)" in result.stdout


def test_a_saved_limit_was_routed(tmp_path):
    (one,) = load_results(saved_without_limits(tmp_path / "a", row("a", target="ecp5"))).rows
    assert (one.fmax_mhz, one.fmax_source) == (100, "routed")


def test_twins_that_were_priced_differently_tie(tmp_path):
    folders = [
        saved_without_limits(tmp_path / f"{mw}", row("twin", static=mw, noise=[1]), mw)
        for mw in (70, 100)
    ]
    result = litepair("compare", *folders, "--by", "power", cwd=tmp_path)
    assert "a tie." in result.stdout
    assert "they were priced with different coefficients" in result.stdout


@pytest.mark.parametrize(
    ("yosys", "metric", "words"),
    [("0.71", "area", "wins"), ("0.60", "area", "with different tools"), ("0.60", "time", "wins")],
)
def test_only_cycles_are_compared_across_versions_of_yosys(tmp_path, yosys, metric, words):
    ours = saved(tmp_path / "a", [row("a", time=50, luts=800, noise=[1])])
    theirs = saved(tmp_path / "b", [row("b", noise=[1])], yosys=yosys)
    (finding,) = findings([*load_results(ours).rows, *load_results(theirs).rows], [metric], [])
    assert words in finding.text


def test_the_change_from_a_baseline(tmp_path):
    new = saved(
        tmp_path / "new", [row("quick", lut=29, time=50, luts=1100, clock_mhz=90), row("added")]
    )
    result = litepair("compare", new, "--baseline", saved(tmp_path / "old", ROWS), cwd=tmp_path)
    line = next(line for line in result.stdout.splitlines() if line.startswith("quick"))
    changes = [word for word in line.split() if "%" in word]
    assert changes == ["+10.0%", "-50.0%", "-10.0%", "-55.0%", "-63.7%"]
    assert "differ from the baseline's in clock_mhz" in result.stderr
    assert "1 of 2 rows are not in the baseline" in result.stderr


def test_a_sweeps_own_page_is_not_silently_replaced(tmp_path):
    folder = saved(tmp_path / "a", ROWS)
    (folder / "report.html").write_text("mine")
    assert litepair("compare", folder, "--out", folder).returncode == 0
    assert (folder / "earlier-1/report.html").read_text() == "mine"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_results_with_only_the_required_keys_as_windows_saves_them(tmp_path, encoding):
    least = {"design": "é", "parameters": {}, "operation": "pair", "curve": "bn254"}
    rows = [
        least | {"target": "ecp5", "cycles": 5, "verified": True, "power_mw": x} for x in (1, 2)
    ]
    results = {"format": 1, "tools": {}, "rows": rows, "skipped": []}
    (tmp_path / "results.json").write_text(json.dumps(results, ensure_ascii=False), encoding)
    result = litepair("compare", ".", "--by", "power", cwd=tmp_path)
    assert (result.returncode, "no winner" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "results.json: No such file"),
        ('{"format": 1, "ro', "not valid JSON"),
        ("[]", "not a results.json"),
        ('{"format": 2}', "format = 2: this LitePair reads format 1"),
        ('{"format": 1, "tools": {}, "skipped": [], "rows": [{}]}', "rows[1].design is missing"),
    ],
)
def test_bad_results(tmp_path, text, message):
    if text:
        (tmp_path / "results.json").write_text(text)
    result = litepair("compare", tmp_path, cwd=tmp_path)
    assert (result.returncode, message in result.stderr) == (2, True)
