"""LitePair works when it is installed, with no checkout at hand."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from support.commands import gt_of

CHECKOUT = Path(__file__).parents[1]
FOLDERS = ("boards", "firmware", "gateware", "host")
FILES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")


def run(*command, cwd, **settings):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(command, cwd=cwd, env=inherited | settings, capture_output=True)
    assert result.returncode == 0, (result.stdout + result.stderr).decode()[-4000:]
    return result.stdout.decode()


def copy_sources(folder):
    """What an earlier build left in the checkout would hide a file that is not listed."""
    litter = shutil.ignore_patterns("__pycache__", ".*", "*~")
    for name in FOLDERS:
        shutil.copytree(CHECKOUT / name, folder / name, ignore=litter)
    for name in FILES:
        shutil.copy(CHECKOUT / name, folder)
    return folder


def build_wheel(sources):
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
    run(sys.executable, "-m", "pip", "wheel", *offline, "--wheel-dir=dist", ".", cwd=sources)
    (wheel,) = sources.glob("dist/*.whl")
    return wheel


def git_url(sources):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--message=All"]):
        run("git", *command, cwd=sources, GIT_CONFIG_GLOBAL=os.devnull)
    return f"git+{sources.as_uri()}"


def test_the_wheel_holds_every_source_preset_harness_and_template(tmp_path):
    copy_sources(tmp_path)
    paths = (path for name in FOLDERS for path in (tmp_path / name).rglob("*") if path.is_file())
    expected = {f"litepair/{path.relative_to(tmp_path)}" for path in paths}
    with ZipFile(build_wheel(tmp_path)) as wheel:
        shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert "litepair/firmware/baremetal/link.ld" in expected
    assert shipped == expected, "see packages and package-data in pyproject.toml"


@pytest.fixture(scope="module")
def own_cache(tmp_path_factory):
    """It starts empty, so that everything is built from installed files."""
    return tmp_path_factory.mktemp("cache")


@pytest.mark.slow
@pytest.mark.parametrize("package", [build_wheel, git_url], ids=["wheel", "git"])
def test_a_pairing_and_a_sweep_from_a_fresh_environment(tmp_path, own_cache, ask, package):
    sources, scripts = copy_sources(tmp_path / "sources"), tmp_path / "my tools/bin"
    run(sys.executable, "-m", "venv", scripts.parent, cwd=tmp_path)
    run(scripts / "pip", "install", package(sources), cwd=tmp_path)
    shutil.rmtree(sources)
    # The tests' own environment must lend it no tool.
    folders = [x for x in os.get_exec_path() if Path(x) != Path(sys.executable).parent]
    settings = {"PATH": os.pathsep.join(folders), "LITEPAIR_CACHE": str(own_cache)}

    def litepair(*arguments):
        return run(scripts / "litepair", *arguments, cwd=tmp_path, **settings)

    assert "MISSING" not in litepair("doctor")
    reply = json.loads(litepair("run", "--json", "pair bn254"))
    assert gt_of(reply) == gt_of(ask("pair bn254"))
    litepair("sweep", "quick")
    rows = json.loads((tmp_path / "results/quick/results.json").read_text())["rows"]
    assert [row["verified"] for row in rows] == [True] * 6
    assert "dense256" in (tmp_path / "results/quick/report.html").read_text(encoding="utf-8")
