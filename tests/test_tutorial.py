"""The tutorial, from an empty folder, as a reader follows it."""

import json
import shlex
import subprocess
import sys

import pytest

from support import vectors
from support.commands import litepair
from support.manual import TUTORIAL, examples, save_files

CASES = [
    case
    for case in vectors.cases("poseidon_bn254")
    if case.values[0] is None or len(case.values[0]["inputs"]) in (2, 5)
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_files(tmp_path_factory.mktemp("tutorial"), TUTORIAL)


@pytest.mark.parametrize("text", examples("console", TUTORIAL), ids=lambda text: text.split()[2])
def test_each_command_prints_what_is_shown(folder, text):
    command, *shown = text.splitlines()
    result = litepair(*shlex.split(command)[2:], cwd=folder, COLUMNS="200")
    assert result.returncode == 0, result.stdout + result.stderr
    printed = (" ".join(line.split()) for line in result.stdout.splitlines())
    for line in (" ".join(x.split()) for x in shown if x.strip() not in ("", "...")):
        start = line.removesuffix("...")
        assert any(x.startswith(start) if start != line else x == line for x in printed), line


@pytest.mark.parametrize("code", examples("python", TUTORIAL), ids=lambda _: "script")
def test_each_script_passes_its_own_check(folder, code):
    assert "assert " in code
    (folder / "script.py").write_text(code)
    assert subprocess.run([sys.executable, "script.py"], cwd=folder).returncode == 0


@pytest.mark.parametrize("case", CASES)
def test_circomlibs_hashes(folder, case):
    line = f"call poseidon.hash{len(case['inputs'])} bn254 {' '.join(case['inputs'])}"
    reply = litepair("run", "--json", "--design", "hashes.toml", line, cwd=folder)
    assert json.loads(reply.stdout)["out"] == case["expect"]


def test_the_sweep_counts_the_loading_of_pages(folder):
    litepair("sweep", "energy.toml", "--out", "energy", cwd=folder)
    rows = json.loads((folder / "energy/results.json").read_text())["rows"]
    assert [(x["operation"], x["verified"]) for x in rows] == [
        ("poseidon.hash2", True),
        ("poseidon.hash5", True),
    ]
    for row in rows:
        running = row["parameters"]["engine_cycles"]
        assert 1.1 * running < row["cycles"] < 1.5 * running


def test_the_export_has_each_page(folder):
    litepair("export", "--design", "hashes.toml", "--no-synthesis", "--out", "core", cwd=folder)
    index = json.loads((folder / "core/microcode/index.json").read_text())
    pages = index["bn254-poseidon"]["entries"]["hash5"]["pages"]
    assert len(pages) > 1
    for number, page in enumerate(pages):
        words = (folder / f"core/microcode/bn254-poseidon.hash5.page{number}.hex").read_text()
        assert len(words.split()) == 9 * page["constants"]


def test_an_edit_compiles_only_the_program_again(folder, tmp_path):
    def run(place):
        return litepair(
            "run", "--design", "hashes.toml", "call poseidon.hash2 bn254 1 2", cwd=place
        )

    before, plugin = run(folder), save_files(tmp_path, TUTORIAL) / "poseidon.py"
    plugin.write_text(plugin.read_text().replace("**5", "**7") + f"# {tmp_path}\n")
    after = run(tmp_path)
    assert after.stdout.split()[:2] != before.stdout.split()[:2]
    steps = [x for x in after.stderr.splitlines() if x.startswith("Compiling") or "Verilator" in x]
    assert (after.returncode, steps) == (0, ["Compiling bn254_poseidon ..."])
