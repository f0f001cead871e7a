"""The testbench that runs a whole pairing or point multiplication."""

import re
import shutil

import pytest

from litepair.host.algebra.curves import BN254, CURVES
from support.commands import litepair
from support.exports import MODULE, run, simulate
from support.manual import TUTORIAL, save_files
from support.oracles import ate_pairing, multiple

BENCH = f"{MODULE}_whole_tb.v"


@pytest.fixture
def folder(exported, tmp_path):
    return shutil.copytree(exported("binary163", "ahb"), tmp_path / "ip")


def edit(path, right, wrong):
    text, count = re.subn(right, wrong, path.read_text())
    assert count
    path.write_text(text)


def vector(path):
    """Return a testbench's operands and results, by the names that the data sheet gives them."""
    text = path.read_text()
    inputs = {name: int(x, 16) for x, name in re.findall(r"put\(.*'h(\w+)\);  // (\S+)", text)}
    outputs = {name: int(x, 16) for name, x in re.findall(r'check\("(\S+) .*\'h(\w+)', text)}
    return inputs, outputs


def test_a_point_multiplication_passes_in_the_cycles_of_the_data_sheet(folder):
    (cycles,) = re.findall(
        r"`b163-ecmul` \| `multiply` \| ([\d,]+)", (folder / "datasheet.md").read_text()
    )
    printed = simulate(folder, bench="whole_tb").stdout
    assert printed == f"ecmul on b163 took {cycles.replace(',', '')} cycles\nPASS\n"


def test_it_finds_a_fault_that_single_operations_miss(folder):
    # No single operation of the other testbench selects by a top bit that is set.
    edit(folder / f"{MODULE}.v", r"(_top_bits_ram_write_data =) .*;", r"\1 1'd0;")
    assert simulate(folder).stdout == "PASS\n"
    result = simulate(folder, bench="whole_tb")
    assert result.returncode != 0
    assert "x of ecmul on b163 gave a wrong result" in result.stdout


def test_the_multiplications_vector_is_paris(folder):
    given, wanted = vector(folder / BENCH)
    point = given["x"], given["y"]
    assert [wanted["x"], wanted["y"]] == multiple(CURVES["b163"], given["k"], point)


def test_the_pairings_vector_is_paris(exported):
    given, wanted = vector(exported("default", "wishbone") / BENCH)
    q = [given[f"Q.{axis}.{part}"] for axis in "xy" for part in ("c0", "c1")]
    answer = ate_pairing(BN254, (given["P.x"], given["P.y"]), q)
    assert [wanted[f"gt{index}"] for index in range(12)] == answer


@pytest.mark.slow
@pytest.mark.parametrize(
    ("design", "bus", "engine", "title"),
    [
        ("hydra", "axi-lite", 0, "pair on bn254"),
        ("hydra-x2", "wishbone", 1, "pair on bn254"),
        ("dense256", "wishbone", 0, "pair on bn254"),
        ("etat3-97", "ahb", 0, "pair on etat3_97"),
        ("classic", "wishbone", 0, "aes on aes128"),
    ],
)
def test_other_engines_pass_under_verilator(exported, tmp_path, design, bus, engine, title):
    top = f"litepair_engine{engine}"
    sources = (exported(design, bus) / f"{top}{end}.v" for end in ("", "_whole_tb"))
    options = "--binary", "--timing", "-Wno-fatal", "-Wno-lint", "-MAKEFLAGS", "OPT_FAST=-O0"
    built = run(tmp_path, "verilator", *options, "-o", "tb", *sources)
    assert built.returncode == 0, built.stdout
    assert re.match(rf"{title} took \d+ cycles\nPASS\n", run(tmp_path, "obj_dir/tb").stdout)


@pytest.mark.slow
def test_with_no_built_in_operation_it_runs_the_users_own(tmp_path):
    save_files(tmp_path, TUTORIAL)
    (tmp_path / "own.toml").write_text('commands = []\ncurves = ["bn254"]')
    options = "--design", "hashes.toml", "--profile", "own.toml", "--no-synthesis"
    assert litepair("export", *options, "--out", "ip", cwd=tmp_path).returncode == 0
    printed = simulate(tmp_path / "ip", bench="whole_tb").stdout
    assert re.fullmatch(r"poseidon.hash2 on bn254 took \d+ cycles\nPASS\n", printed)
