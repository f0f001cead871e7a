"""`litepair leakage`, whose statistics are checked by SCALib's on the traces that it saves."""

import json

import numpy as np
import pytest
from scalib.metrics import Ttest

from litepair.host.leakage.statistics import Moments, threshold, welch_t
from support.commands import litepair
from support.manual import save_files

SMALL = "--design", "binary163"


def assessed(out, *arguments):
    result = litepair("leakage", *arguments, "--out", out)
    found = json.loads((out / "leakage.json").read_text())
    assert result.returncode == found["leaks"] == (found["max_t"] > found["threshold"])
    return found


def attack_succeeds(found):
    return [each["beats_chance"] for each in found["attacks"].values()]


@pytest.fixture(scope="module")
def unprotected(tmp_path_factory):
    out = tmp_path_factory.mktemp("unprotected")
    return out, assessed(
        out, "ecmul", "b163", *SMALL, "--unprotected", "--traces", 500, "--save-traces"
    )


def test_without_defences_it_leaks_and_both_attacks_work(unprotected):
    out, found = unprotected
    assert (found["leaks"], found["traces"], found["defences"]) == (True, 500, [])
    assert attack_succeeds(found) == [True, True]
    assert found["attacks"]["correlation"]["recovered"] >= 32
    assert "digit_serial0" in found["units"]
    assert any(line.startswith("lopez_dahab.py:") for line in found["source_lines"])
    assert any(each["instruction"] == "loading the operands" for each in found["instructions"])
    assert found["instructions"][0]["instruction"] in (out / "report.html").read_text().replace(
        "&lt;", "<"
    )


def test_scalib_finds_the_same_t_in_the_saved_traces(unprotected):
    out, found = unprotected
    traces, groups, keys = (np.load(out / f"{x}.npy") for x in ("traces", "groups", "keylist"))
    assert traces.shape == (500, found["cycles"])
    assert [len(np.unique(keys[groups == each], axis=0)) for each in (0, 1)] == [1, 250]
    t = []
    for half in (slice(250), slice(250, None)):
        test = Ttest(d=1)
        test.fit_u(traces[half], groups[half])
        t.append(np.nan_to_num(test.get_ttest()[0]))
    both = np.where(t[0] * t[1] > 0, np.minimum(*np.abs(t)), 0)
    assert both.max() == pytest.approx(found["max_t"], rel=0.02)


def test_with_them_nothing_is_found_and_earlier_traces_are_kept(tmp_path):
    (tmp_path / "traces.npy").write_text("mine")
    found = assessed(tmp_path, "ecmul", "b163", *SMALL, "--traces", 256)
    assert (found["leaks"], attack_succeeds(found)) == (False, [False, False])
    assert [each["job"] for each in found["jobs"]] == ["ladder.multiply"] * 2
    single = found["attacks"]["single_trace"]
    assert single["choices"] > 250
    # The threat model says that the defences stop at the second order.
    assert single["second_order_right"] < single["best_by_chance"] < single["fourth_order_right"]
    assert (tmp_path / "earlier-1/traces.npy").read_text() == "mine"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("defences", "leaks", "single_trace_works"),
    [
        (["blinding", "coordinates"], False, True),
        (["selects"], True, False),
    ],
)
def test_hiding_the_values_and_hiding_the_choices_are_both_needed(
    tmp_path, defences, leaks, single_trace_works
):
    design = tmp_path / "weak.toml"
    engine = 'field = "binary"\ndigit = 33\nregisters = 16'
    design.write_text(f"[[engine]]\n{engine}\ndefences = {defences}")
    found = assessed(tmp_path, "ecmul", "b163", "--design", design, "--traces", 256)
    assert (found["leaks"], attack_succeeds(found)[1]) == (leaks, single_trace_works)


def test_a_leak_that_is_planted_in_a_masked_program_is_found_at_its_line(tmp_path):
    design = save_files(tmp_path) / "masked.toml"
    arguments = "masked.square", "b163", "--design", design, "--traces", 256
    assert not assessed(tmp_path, *arguments)["leaks"]

    plugin = tmp_path / "masked.py"
    sound = "return [masked.square().to_word(), mask.square().to_word()]"
    planted = "return [(masked * invert(mask) * mask).to_word(), mask.to_word()]"
    assert sound in plugin.read_text()
    imported = "from litepair.host.algebra.inversion import invert\n"
    plugin.write_text(imported + plugin.read_text().replace(sound, planted))
    found = assessed(tmp_path, *arguments)
    assert found["leaks"]
    assert any(planted in line for line in found["source_lines"])
    assert not assessed(tmp_path, *arguments, "--noise", 10_000)["leaks"]
    assert not assessed(tmp_path, *arguments, "--cycles", ":5")["leaks"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("operation", "design"), [("ecmul b163", "binary163"), ("ecdsa_sign p256", "dense256")]
)
def test_five_hundred_traces_break_it_and_ten_thousand_do_not_break_the_defences(
    tmp_path, operation, design
):
    arguments = *operation.split(), "--design", design, "--traces"
    found = assessed(tmp_path, *arguments, 500, "--unprotected")
    assert (found["leaks"], attack_succeeds(found)) == (True, [True, True])
    assert found["attacks"]["correlation"]["recovered"] >= 32
    found = assessed(tmp_path, *arguments, 10_000)
    assert (found["leaks"], attack_succeeds(found)) == (False, [False, False])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ecdsa_verify p256", "OP must be one of ecmul, ecdh, ecdsa_sign"),
        ("ecdsa_sign p256 --design binary163", "has no engine for p256"),
        ("aes aes129", "must be followed by one of aes128"),
        ("ecmul b163 --traces 10", "--traces"),
        ("ecmul b163 --noise nan", "--noise"),
        ("ecmul b163 --target virtex", "must be one of artix7"),
    ],
)
def test_bad_usage_writes_nothing(tmp_path, arguments, message):
    result = litepair("leakage", *arguments.split(), "--out", tmp_path / "out")
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "out").exists()


def test_the_sums_give_what_the_whole_traces_would():
    traces = np.random.default_rng(0).normal(1000, 0.1, (3, 100)).astype(np.float32)
    traces[2] = 7
    groups = Moments(3), Moments(3)
    for first in range(0, 100, 30):
        groups[0].add(traces[:, first : first + 30])
    groups[1].add(np.full((3, 2), 7, np.float32))
    assert groups[0].deviation[:2] == pytest.approx(traces[:2].astype(float).std(axis=1, ddof=1))
    assert welch_t(*groups)[2] == 0


def test_the_threshold_rises_with_the_length_of_a_trace():
    assert 4.5 == threshold(10, 2500) < threshold(10**4, 2500) < threshold(10**6, 2500) < 5.2
