"""`litepair baseline`. Most tests call it in this process, which spares seconds of imports."""

import json
import platform
import re
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from litepair.host.cli import main
from litepair.host.studies.eta_software.build import build_executable, is_x86
from litepair.host.studies.eta_software.points import timed_points
from litepair.host.studies.eta_software.program import Program
from litepair.host.studies.eta_software.reference import model_pairing
from support.commands import litepair
from support.eta_software import OPERATIONS, built

WORDS = timed_points()
POINTS = [f"{word:x}" for word in WORDS]
QUICK = ("--passes", "1", "--path", "portable")


@pytest.fixture
def baseline(monkeypatch, capsys):
    monkeypatch.delenv("OMP_THREAD_LIMIT", raising=False)
    monkeypatch.delenv("OMP_DYNAMIC", raising=False)
    monkeypatch.setattr(main, "handle_signals", lambda: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["litepair", "baseline", *arguments])
        with pytest.raises(SystemExit) as stop:
            main.main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return run


@pytest.fixture
def on_arm(monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")


def test_json_has_every_path_operation_and_count_of_threads():
    run = litepair("baseline", "--json", "--passes", 1, "--threads", "1,3", OMP_THREAD_LIMIT="2")
    assert run.returncode == 0
    assert "Timing" in run.stderr
    report, paths = json.loads(run.stdout), built().paths
    operations = [(row["path"], row["operation"]) for row in report["operations"]]
    assert operations == [(path, name) for path in paths for name in OPERATIONS]
    pairings = [(x["path"], x["threads"], x["threads_granted"]) for x in report["pairings"]]
    assert pairings == [(path, *counts) for path in paths for counts in ((1, 1), (3, 2))]
    one, two = report["pairings"][:2]
    assert two["speedup"] == pytest.approx(one["time_us"] / two["time_us"], abs=0.01)
    assert (one["cycles"] is not None) == is_x86()
    assert report["published"]["pairing_cycles"]["1"] == 17_400_000
    assert "broken" in report["warning"]


@pytest.mark.skipif(not is_x86(), reason="needs the time-stamp counter")
def test_the_tables_show_the_paper_and_say_how_cycles_were_counted(baseline, monkeypatch):
    monkeypatch.setenv("OMP_THREAD_LIMIT", "2")
    run = baseline(*QUICK, "--threads", "4")
    assert run.status == 0
    assert re.search(r"^portable +multiply +[\d,]+ +[\d,.]+ +3,785$", run.out, re.MULTILINE)
    assert re.search(r"^portable +2 of 4( +[\d.]+){3} +9\.34 +1\.86$", run.out, re.MULTILINE)
    for phrase in ("broken, and serves comparison only", "nominal rate", "granted fewer threads"):
        assert phrase in " ".join(run.out.split())


def test_own_points_give_gt_in_any_spelling(baseline):
    gt = [f"{value:0306x}" for value in model_pairing(WORDS)]
    spelled = [POINTS[0].upper(), f"0x{POINTS[1]}", f"0X{POINTS[2].upper()}", f"000{POINTS[3]}"]
    run = baseline(*spelled)
    assert (run.status, run.out) == (0, f"ok gt={','.join(gt)}\n")
    assert "broken" in run.err
    assert json.loads(baseline("--json", "--path", "Portable", *POINTS).out) == {
        "ok": True,
        "gt": gt,
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["2", "0", "0", "0"], "not_on_curve: P is not on the curve"),
        ([*POINTS[:3], f"{WORDS[3] ^ 2:x}"], "not_on_curve: Q is not on the curve"),
        (["0", "0", f"{2**1223 - 1:x}", "0"], "not_on_curve: Q"),
        (["0", "0", f"{2**1223:x}", "0"], "QX is outside the field GF(2^1223): it has 1224 bits"),
        (["0", "0x", "0", "0"], "PY is not a hex number: '0x'"),
        (["0", "0", "0", "1_0"], "QY is not a hex number"),
        (["0", "0", "0"], "four numbers, PX PY QX QY; got 3"),
        (["--path", "avx"], "unknown path; allowed: ssse3, clmul, portable"),
        (["--passes", "0"], "--passes"),
        *((["--threads", x], "from 1 to 64") for x in ("0", "65", "1,,2", "two", "-1", "")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_usage_is_named(baseline, arguments, message):
    run = baseline(*arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("arguments", [(), POINTS], ids=["timing", "own points"])
def test_one_wrong_answer_gives_status_1_and_no_results(baseline, monkeypatch, arguments):
    honest = Program.pair

    def faulty(self, path, threads, inputs):
        *samples, last = honest(self, path, threads, inputs)
        values = (*last.values[:3], last.values[3] ^ (threads == 2))
        return [*samples, replace(last, values=values)]

    monkeypatch.setattr(Program, "pair", faulty)
    run = baseline(*QUICK, "--threads", "1,2", *arguments)
    assert (run.status, run.out) == (1, "")
    assert "wrong answer" in run.err


def test_a_missing_compiler_is_named(baseline, monkeypatch):
    monkeypatch.setenv("LITEPAIR_CXX", "no-such-compiler")
    run = baseline()
    assert run.status == 2
    assert "no-such-compiler (from LITEPAIR_CXX) was not found" in run.err


@pytest.mark.usefixtures("on_arm")
def test_another_processor_builds_only_the_portable_path_and_reports_only_time(baseline):
    run = baseline("--passes", "1", "--threads", "1")
    assert run.status == 0
    assert set(re.findall(r"^(ssse3|clmul|portable) ", run.out, re.MULTILINE)) == {"portable"}
    assert re.search(r"^path +operation +ns +cycles$", run.out, re.MULTILINE)  # The paper's.
    assert "only time is given" in " ".join(run.out.split())
    objects = {path.stem for path in build_executable().parent.glob("*.o")}
    assert objects & {"portable", "ssse3", "clmul", "shuffles"} == {"portable"}


@pytest.mark.usefixtures("on_arm")
@pytest.mark.parametrize(("path", "need"), [("ssse3", "SSSE3"), ("clmul", "PCLMULQDQ")])
def test_a_path_that_the_processor_lacks_is_refused(baseline, path, need):
    run = baseline("--path", f"portable,{path}")
    assert (run.status, run.out) == (2, "")
    assert re.search(
        f"cannot run the {path} path, which needs .*{need}; it can run portable", run.err
    )
