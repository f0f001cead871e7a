"""The manual's own units and formula, as they are and with faults put in."""

import json
import re

import pytest

from litepair.host.algebra.curves import B163
from support import oracles
from support.commands import litepair, point_of, swept
from support.manual import save_files

SERIAL = """
    plugins = ["bit_serial.py"]
    [[points]]
    design = "binary163"
    operation = "ecmul"
    curve = "b163"
    vary.multiplier = "serial"
"""
DESIGN = 'plugins = ["bit_serial.py"]\n[[engine]]\nfield = "binary"\nmultiplier = "serial"'


@pytest.fixture
def folder(tmp_path):
    return save_files(tmp_path)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.slow
def test_the_manuals_sweep(folder):
    result = swept(folder, (folder / "mine.toml").read_text())
    assert (result.status, [row["verified"] for row in result.rows]) == (0, [True] * 5)
    assert [row["cycles"] for row in result.rows[:3]] == [163, 164, 164]
    ladder, always = result.rows[3:]
    assert (always["parameters"]["method"], always["spread"]) == ("always", None)
    assert always["cycles"] > 2 * ladder["cycles"]
    assert always["breakdown"]["by_unit"]["serial0"] > always["dynamic_mw"] / 3
    assert list(result.results["sweeps"][0]["plugins"]) == [
        "low_first.py",
        "bit_serial.py",
        "always.py",
    ]


@pytest.mark.slow
def test_wrapped_verilog_in_the_simulated_soc(folder):
    (folder / "soc.toml").write_text(DESIGN)
    result = litepair("run", "--json", "--design", folder / "soc.toml", "ecmul b163 2a")
    assert point_of(json.loads(result.stdout)) == oracles.multiple(B163, 0x2A)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "serial.v",
            "? POLYNOMIAL :",
            "? POLYNOMIAL - 1 :",
            "polymul of a = 0x2, b = 0x7f+, .* gave 0x7f+36, and the model gives 0x7f+37",
        ),
        ("bit_serial.py", "degree + 1", "degree + 2", "latency of 165, was done after 164 cycles"),
        ("bit_serial.py", "degree + 1", "degree", "a = 0x0, b = 0x0, .* was not done after"),
        ("bit_serial.py", "range(cycles)", "range(100)", "was not done after"),
    ],
    ids=["a wrong product", "too early", "too late", "started too soon"],
)
def test_a_faulty_unit_fails_with_its_first_failing_operands(folder, file, old, new, message):
    edit(folder / file, old, new)
    result = swept(folder, SERIAL)
    assert (result.status, result.rows) == (1, [])
    assert re.search(f"failed: unit serial is wrong: .*{message}", result.stdout)


@pytest.mark.slow
def test_a_failing_formula_costs_only_its_own_point(folder):
    (folder / "more.py").write_text(
        "from litepair.host.algorithms import register_formula\n"
        "print('chatter')\n"
        "register = lambda name: register_formula('ecmul', object, coordinates='', method=name)\n"
        "register('raises')(lambda curve, words: 1 / 0)\n"
        "register('wrong')(lambda curve, words: words[1:])\n"
    )
    text = SERIAL.replace('.py"]', '.py", "more.py"]') + "vary.registers = 32\n"
    result = swept(folder, text + 'vary.method = ["raises", "wrong", "montgomery"]')
    assert (result.status, [row["verified"] for row in result.rows]) == (1, [False, True])
    assert "failed: more.py, line 4: ZeroDivisionError" in result.stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("serial.v", "absent.v", r"bit_serial\.py, line \d+: FileNotFoundError"),
        ("def build", "def (build", r"SyntaxError.*bit_serial\.py, line \d+"),
        ('"serial"\n', '"divider"\n', "a unit of kind 'divider' is already registered"),
        ("class Serial", "class BinaryAlu", "another unit's class is called BinaryAlu"),
        ("@dataclass(frozen=True, kw_only=True)\n", "", "must be a dataclass"),
        ("(POLYMUL,)", "(POLYMUL)", "operations must be a tuple"),
        ("def build", "def built", "unit serial: .*abstract method"),
    ],
)
def test_a_plug_in_that_cannot_load_is_bad_input(folder, old, new, message):
    edit(folder / "bit_serial.py", old, new)
    (folder / "sweep.toml").write_text(SERIAL)
    result = litepair("sweep", "sweep.toml", cwd=folder)
    assert result.returncode == 2
    assert re.search(message, result.stderr)


@pytest.mark.slow
@pytest.mark.parametrize("file", ["bit_serial.py", "serial.v", "points.py"])
def test_editing_any_plug_in_runs_its_points_again(folder, file):
    """The third defines nothing that is registered, as one that only subclasses may not."""
    (folder / "points.py").write_text("")
    text = SERIAL.replace('.py"]', '.py", "points.py"]').replace("ecmul", "fieldmul")
    assert swept(folder, text).status == 0
    assert "1 are cached" in litepair("sweep", "sweep.toml", "--dry-run", cwd=folder).stdout
    (folder / file).write_text((folder / file).read_text() + "\n")
    assert "0 are cached" in litepair("sweep", "sweep.toml", "--dry-run", cwd=folder).stdout


def test_verilog_that_a_cluster_would_lack_is_refused_at_once(folder, tmp_path_factory):
    outside = (folder / "serial.v").rename(tmp_path_factory.mktemp("outside") / "serial.v")
    edit(folder / "bit_serial.py", 'Path(__file__).with_name("serial.v")', f'Path("{outside}")')
    (folder / "sweep.toml").write_text(SERIAL)
    result = litepair("sweep", "sweep.toml", "--scheduler", "unused", "--dry-run", cwd=folder)
    assert (result.returncode, "cannot be sent to a cluster" in result.stderr) == (2, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cycles", "file", "right", "wrong"),
    [
        ("helper.EXTRA", "helper.py", "EXTRA = 1", "EXTRA = 2"),
        pytest.param(
            'int(Path(__file__).with_name("extra.txt").read_text())',
            "extra.txt",
            "1",
            "2",
            marks=pytest.mark.slow,
        ),
    ],
    ids=["a module that it imports", "a file that it reads as it works"],
)
def test_a_unit_that_is_broken_from_afar_loses_its_row(folder, cycles, file, right, wrong):
    (folder / "helper.py").write_text("")
    importing = "import sys\nsys.path.insert(0, str(Path(__file__).parent))\nimport helper\n"
    edit(folder / "bit_serial.py", "import Path\n", f"import Path\n{importing}")
    edit(folder / "bit_serial.py", "degree + 1", f"degree + {cycles}")
    (folder / file).write_text(right)
    text = SERIAL.replace("ecmul", "fieldmul")
    assert [row["verified"] for row in swept(folder, text).rows] == [True]
    assert "1 are cached" in litepair("sweep", "sweep.toml", "--dry-run", cwd=folder).stdout
    (folder / file).write_text(wrong)
    result = swept(folder, text)
    assert (result.status, result.rows) == (1, [])


@pytest.mark.parametrize(
    "command",
    [["run", "info"], ["build", "--board", "ulx3s"], ["export", "--out", "build"]],
    ids=lambda command: command[0],
)
def test_nothing_is_built_from_a_faulty_unit(folder, command):
    edit(folder / "bit_serial.py", "degree + 1", "degree + 2")
    (folder / "soc.toml").write_text(DESIGN)
    result = litepair(*command, "--design", "soc.toml", cwd=folder)
    assert (result.returncode, result.stdout) == (1, "")
    assert "error: unit serial is wrong: polymul of" in result.stderr
    assert not (folder / "build").exists()
