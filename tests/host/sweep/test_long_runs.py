"""No finished point is lost and no result is half written, whatever befalls a sweep."""

import json
import os
import resource
import signal
import subprocess
from functools import partial

import pytest

from litepair.host.flow.cache import cache_root
from litepair.host.inputs import PRESETS
from support.cluster import WORKERS, cluster
from support.commands import LITEPAIR, litepair, swept
from support.manual import save_files

SWEEP = """
    plugins = ["bit_serial.py"]
    repeats = 0
    [[points]]
    design = "binary163"
    operation = "fieldmul"
    curve = "b163"
    vary.digit = 1
    vary.multiplier = ["digit_serial", "serial"]
"""
FILES = {"report.html", "results.csv", "results.json"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A sweep, and a cache with no finished points that shares the usual one's slow builds."""
    (tmp_path / "cache").mkdir()
    for kind in ("core", "netlist", "interpreter"):
        (cache_root() / kind).mkdir(parents=True, exist_ok=True)
        (tmp_path / "cache" / kind).symlink_to(cache_root() / kind)
    monkeypatch.setenv("LITEPAIR_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(save_files(tmp_path))
    (tmp_path / "sweep.toml").write_text(SWEEP)
    return tmp_path


def start(*options, **settings):
    command = [LITEPAIR, "sweep", "sweep.toml", "--out", "out", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **pipes, **settings)


def finish(*options):
    result = litepair("sweep", "sweep.toml", "--out", "out", *options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def contents(out):
    return {path.name: path.read_bytes() for path in out.iterdir() if path.name != ".lock"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "death",
    [signal.SIGKILL, signal.SIGINT],
    ids=lambda each: each.name,
)
def test_a_killed_run_resumes(folder, death):
    # A shell starts background jobs with SIGINT ignored, and children inherit that.
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with start("--jobs", "1", start_new_session=True, preexec_fn=interruptible) as process:
        assert any(line.startswith("[1/2]") for line in process.stderr)
        os.killpg(process.pid, death)
        assert "Traceback" not in process.stderr.read()
    assert contents(folder / "out") == {}
    assert "1 are cached and 1 are to run" in finish("--dry-run").stdout
    assert "Points: 1 to run" in finish().stderr
    assert len(json.loads((folder / "out/results.json").read_text())["rows"]) == 2


@pytest.mark.slow
def test_a_full_disk_leaves_the_earlier_results_whole(folder):
    finish()
    before = contents(folder / "out")
    (folder / "sweep.toml").write_text("seed = 1\n" + SWEEP)

    def too_little_for_the_page():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    with start(preexec_fn=too_little_for_the_page) as process:
        table, errors = process.communicate()
    assert (process.returncode, errors.splitlines()[-1]) == (2, "error: out: File too large")
    assert "multiplier=serial" in table
    assert contents(folder / "out") == before
    assert "to run" not in finish().stderr
    assert contents(folder / "out/earlier-1") == before


@pytest.mark.slow
def test_a_cache_that_cannot_be_written_costs_no_point(folder):
    (folder / "cache/run").write_text("a file, where the folder should be")
    assert "in the results but not in the cache" in finish().stderr
    assert len(json.loads((folder / "out/results.json").read_text())["rows"]) == 2


@pytest.mark.slow
def test_a_damaged_entry_is_run_again_to_the_same_result(folder):
    finish()
    before, entry = contents(folder / "out"), next((folder / "cache/run").glob("*/run.json"))
    entry.write_text(entry.read_text().replace("true", "false"))
    assert "Points: 1 to run" in finish().stderr
    assert contents(folder / "out") == before


@pytest.mark.slow
def test_two_sweeps_at_once_into_one_folder(folder):
    with start() as first, start("--repeats", "0", "--coefficients", other_part(folder)) as second:
        assert [each.communicate() and each.returncode for each in (first, second)] == [0, 0]
    statics = set()
    for out in (folder / "out", folder / "out/earlier-1"):
        assert {path.name for path in out.iterdir()} - {".lock", "earlier-1"} == FILES
        static = json.loads((out / "results.json").read_text())["rows"][1]["static_mw"]
        assert f"{static:.1f} mW of it static" in (out / "report.html").read_text()
        statics.add(static)
    assert statics == {70, 99}


def other_part(folder):
    usual = PRESETS / "coefficients/artix7.toml"
    (folder / "part.toml").write_text(usual.read_text().replace("= 70", "= 99"))
    return "part.toml"


def test_a_worker_that_dies_fails_only_its_own_points(folder):
    text = (folder / "bit_serial.py").read_text()
    dying = text.replace("        field = self.datapath\n", "        __import__('os')._exit(9)\n")
    (folder / "bit_serial.py").write_text(dying)
    result = swept(folder, SWEEP)
    assert (result.status, len(result.rows)) == (1, 1)
    assert "failed: its process ended with status 9" in result.stdout


@pytest.mark.slow
def test_a_cluster_whose_workers_share_no_cache(folder):
    with cluster(folder) as address:
        remote = swept(folder, SWEEP, "--scheduler", address)

    assert [len(list((folder / x).glob("netlist/*/netlist.json"))) for x in WORKERS] == [1, 1]
    assert "2 are cached" in finish("--dry-run").stdout
    for entry in (folder / "cache/run").glob("*/run.json"):
        entry.unlink()
    assert (remote.status, remote.results) == (0, swept(folder, SWEEP).results)
