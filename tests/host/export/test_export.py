"""`litepair export`, and its files under the tools that users give them to."""

import json
import re

import pytest

from litepair.gateware.memories import word_bus
from litepair.gateware.ports.core import ADAPTERS
from litepair.host.cli.export import export
from litepair.host.design import load_design
from litepair.host.errors import InputError
from litepair.host.export.manual import manual
from litepair.host.flow.user_folder import write_files
from litepair.host.inputs import preset_names
from support.commands import LITEPAIR, litepair
from support.exports import MODULE, files_of, run, simulate
from support.manual import examples, save_files

INITIAL_VALUE = r"(?m)^(reg .*) = .*(?=;)"
TOO_WIDE_FOR_ICARUS = "etat3-709-fast"
QUICK = (
    ("default", "wishbone"),
    ("compact384", "ahb"),
    ("hydra", "axi-lite"),
    ("dense256", "wishbone"),
)


def designs_and_buses(quick, buses=ADAPTERS):
    for name in sorted(set(preset_names("design")) - {TOO_WIDE_FOR_ICARUS}):
        for bus in buses:
            yield pytest.param(name, bus, marks=[] if (name, bus) in quick else [pytest.mark.slow])


@pytest.mark.parametrize(("name", "bus"), list(designs_and_buses(QUICK)))
def test_the_verilog_passes_lint_and_its_testbench(tmp_path, name, bus):
    design = load_design(name)
    write_files(tmp_path, files_of(name, bus))
    for module in (f"litepair_engine{index}" for index in range(len(design.specs))):
        lint = run(tmp_path, "verilator", "--lint-only", "-Wall", f"{module}.v")
        assert (lint.returncode, lint.stdout) == (0, "")
        assert "lint_off" not in (tmp_path / f"{module}.v").read_text()
        assert simulate(tmp_path, module).stdout == "PASS\n"


@pytest.mark.parametrize(
    ("name", "bus"), list(designs_and_buses([("binary163", "wishbone")], ["wishbone"]))
)
def test_the_split_verilog_does_too(tmp_path, name, bus):
    design = load_design(name)
    write_files(tmp_path, files_of(name, bus))
    for module in (f"litepair_engine{index}" for index in range(len(design.specs))):
        lint = run(tmp_path, "verilator", "--lint-only", "-Wall", "-y", "rtl", f"rtl/{module}.v")
        assert (lint.returncode, lint.stdout) == (0, "")
        script = f"iverilog -g2005 -o tb -y rtl {module}_tb.v && vvp tb"
        assert run(tmp_path, "sh", "-ec", script).stdout == "PASS\n"


@pytest.mark.slow
def test_the_widest_core_passes_lint_and_its_testbench_under_verilator(tmp_path):
    write_files(tmp_path, files_of(TOO_WIDE_FOR_ICARUS, "wishbone"))
    lint = run(tmp_path, "verilator", "--lint-only", "-Wall", f"{MODULE}.v")
    assert (lint.returncode, lint.stdout) == (0, "")
    options = "--binary", "--timing", "-Wno-fatal", "-Wno-lint", "-MAKEFLAGS", "OPT_FAST=-O0"
    built = run(tmp_path, "verilator", *options, "-o", "tb", f"{MODULE}.v", f"{MODULE}_tb.v")
    assert built.returncode == 0, built.stdout
    assert run(tmp_path, "obj_dir/tb").stdout.startswith("PASS\n")


@pytest.mark.parametrize("bus", ADAPTERS)
def test_a_reset_does_without_initial_values(tmp_path, bus):
    files = files_of("hydra", bus)
    files[f"{MODULE}.v"], removed = re.subn(INITIAL_VALUE, r"\1", files[f"{MODULE}.v"])
    write_files(tmp_path, files)
    assert removed
    assert simulate(tmp_path).stdout == "PASS\n"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (r" \^ ", " | ", "polymul gave a wrong result"),
        (r"cycles \+ 32'd1", "cycles + 32'd2", "polymul took"),
        (r"assign irq = .*", "assign irq = 0;", "the core hung"),
        (r"m_ahb_hresp\)", "1'b1)", "ended with status"),
    ],
)
def test_the_testbench_fails_on_a_broken_core(tmp_path, right, wrong, message):
    files = files_of("binary163", "ahb")
    files[f"{MODULE}.v"] = re.sub(right, wrong, files[f"{MODULE}.v"])
    write_files(tmp_path, files)
    result = simulate(tmp_path)
    assert result.returncode != 0
    assert message in result.stdout


@pytest.mark.parametrize("target", ["lint", "sim1", pytest.param("whole1", marks=pytest.mark.slow)])
def test_fusesoc_runs_the_core_file(exported, tmp_path, target):
    (tmp_path / "fusesoc.conf").write_text("[main]\ncache_root = cache\n")
    fusesoc = LITEPAIR.with_name("fusesoc"), "--config", "fusesoc.conf"
    options = "--cores-root", exported("default", "wishbone"), "run", "--target", target
    result = run(tmp_path, *fusesoc, *options, "litepair:wishbone:default")
    assert result.returncode == 0, result.stdout
    assert ("verilator" if target == "lint" else "PASS") in result.stdout


def test_the_manuals_commands(tmp_path):
    (script,) = (text for text in examples("sh") if text.startswith("litepair export"))
    result = run(tmp_path, "sh", "-ec", f'PATH="{LITEPAIR.parent}:$PATH"\n{script}')
    assert result.stdout.endswith("\nPASS\n")


@pytest.mark.parametrize("name", ["binary163", "dense256", "etat3-97"])
def test_the_manual_has_only_the_designs_own_operations(name):
    design, adapter = (
        load_design(name),
        ADAPTERS["wishbone"](registers=word_bus(), memory=word_bus()),
    )
    text = manual(design, adapter)
    table = text.partition("| Operation | Reads | Result |")[2].partition("##")[0]
    own = {x.name for unit in design.specs[0].units for x in unit.operations}
    assert set(re.findall(r"(?m)^\| `(\w+)`", table)) == own
    assert ("accumulator" in text) == (name == "dense256")
    assert ("GF(3^m)" in text) == (name == "etat3-97")
    assert "`join`" not in text


def test_a_design_of_ones_own_with_a_profile_goes_into_a_folder_that_exists(tmp_path):
    save_files(tmp_path)
    engine = '[[engine]]\nfield = "binary"\nmultiplier = "serial"'
    (tmp_path / "my design.toml").write_text(f'plugins = ["bit_serial.py"]\n{engine}')
    (tmp_path / "one.toml").write_text('curves = ["k163"]')
    options = "--design", "my design.toml", "--profile", "one.toml", "--no-synthesis"
    assert litepair("export", *options, "--out", ".", cwd=tmp_path).returncode == 0
    assert simulate(tmp_path, MODULE, "unit_serial.v").stdout == "PASS\n"
    assert "name: litepair:wishbone:my_design:" in (tmp_path / "litepair.core").read_text()
    assert "`serial`" in (tmp_path / "registers.md").read_text()
    index = json.loads((tmp_path / "microcode" / "index.json").read_text())
    assert sorted(index) == ["k163-ecmul", "k163-g1confirm", "k163-ladder", "k163-sec1", "scrub0"]
    assert (tmp_path / "one.toml").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--bus", "pci", "--out", "new"], "--bus pci: must be one of wishbone, axi-lite, ahb"),
        (["--design", "none", "--out", "new"], "none"),
        (["--out", "file"], "file: is a file, and must be a folder"),
        ([], "--out"),
    ],
)
def test_bad_usage_writes_nothing(tmp_path, options, message):
    (tmp_path / "file").touch()
    result = litepair("export", *options, cwd=tmp_path)
    assert result.returncode == 2
    assert message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "cpld"}, "--target cpld: must be one of artix7, ecp5, asic"),
        ({"target": "asic", "route": True}, "--route needs --target ecp5"),
        ({"route": True, "no_synthesis": True}, "that --no-synthesis leaves out"),
    ],
)
def test_bad_options_for_the_data_sheet_write_nothing(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        export(tmp_path / "new", **options)
    assert not (tmp_path / "new").exists()
