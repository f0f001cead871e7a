"""An export's data sheet and licence."""

import re
from pathlib import Path

import pytest

from litepair.host.design import load_design
from litepair.host.export.datasheet import Figures, datasheet
from litepair.host.export.operations import whole_operations
from litepair.host.flow.codegen.contents import Contents
from litepair.host.sweep import export_figures
from litepair.host.sweep.results import Row
from support.commands import litepair, swept
from support.exports import simulate

ROW = Row(
    design="binary163",
    parameters={},
    operation="ecmul",
    curve="b163",
    target="ecp5",
    part="LFE5U-85F",
    luts=12345,
    clock_mhz=80,
    fmax_mhz=71.25,
    fmax_source="routed",
    flags=["misses the clock: reaches 71.2 MHz"],
    cycles=6400,
    time_us=80,
    static_mw=100,
    dynamic_mw=25,
    power_mw=125,
    idle_mw=101,
    energy_uj=10,
    power_source="borrowed",
    verified=True,
)


def sheet_of(figures, **changes):
    design = load_design("binary163").model_copy(update=changes)
    return datasheet(design, "ahb", whole_operations(design, Contents(design)), figures)


def test_without_synthesis_it_has_all_else_and_says_what_is_missing(exported):
    folder = exported("default", "wishbone")
    sheet = (folder / "datasheet.md").read_text()
    assert "no area, clock limit or energy.** It was exported with --no-synthesis" in sheet
    assert "LUTs" not in sheet
    prime, binary = sheet.partition("## Operand order")[0].split("## `litepair_engine")[1:]
    assert "| `pair` | `bls12_381` |" in prime
    assert re.findall(r"(?m)^\| `(\w+)` \| `(\w+)`", binary) == [
        ("ecmul", "b163"),
        ("ecmul", "k163"),
    ]
    assert "| `P.x`, `P.y`, `Q.x.c0`, `Q.x.c1`, `Q.y.c0`, `Q.y.c1` | `gt0` to `gt11` |" in sheet
    assert (folder / "LICENSE.litepair").read_text() == (
        Path(__file__).parents[3] / "LICENSE"
    ).read_text()


def test_each_figure_says_how_it_was_obtained():
    sheet = sheet_of(Figures(rows={("ecmul", "b163"): ROW.model_dump()}))
    assert "those of the unsplit core" in sheet
    assert "| LUTs | 12,345 | Synthesised |" in sheet
    assert "| Clock limit | 71.25 MHz | Routed |" in sheet
    assert "| `ecmul` | `b163` | 6,400 | 125 | 10 | 2 |" in sheet
    assert "**Warning:** the core misses the clock" in sheet
    assert "borrowed from the Artix-7" in sheet


def test_a_wrong_answer_or_a_failure_gets_no_energy():
    wrong = ROW.model_dump() | {"verified": False}
    sheet = sheet_of(
        Figures(rows={("ecmul", "b163"): wrong}, skipped={("ecmul", "k163"): "failed"})
    )
    assert "| `ecmul` | `b163` | **The netlist gave a wrong answer** | | | |" in sheet
    assert "`ecmul` on `k163` has no energy: failed" in sheet


def test_only_an_engines_first_operation_is_simulated_however_long(monkeypatch):
    monkeypatch.setattr(export_figures, "MAX_CYCLES", 100)
    design = load_design("binary163")
    operations = whole_operations(design, Contents(design))
    assert [export_figures.is_worth_simulating(x, operations) for x in operations] == [True, False]


def test_a_users_text_stays_text():
    sheet = sheet_of(Figures(), name="<b>a|b", description="- [x](y)\n# *{{ 1 + 1 }}*")
    assert sheet.startswith(
        "# Data sheet of \\<b\\>a\\|b\n\n\\- \\[x\\](y) \\# \\*{{ 1 + 1 }}\\*\n"
    )


@pytest.mark.slow
def test_without_yosys_the_export_is_written_with_a_warning(tmp_path):
    missing = {"LITEPAIR_YOSYS": str(tmp_path / "none")}
    result = litepair("export", "--design", "binary163", "--out", tmp_path, **missing)
    assert result.returncode == 0
    assert "warning: datasheet.md has no area, clock limit or energy" in result.stderr
    assert "was not found" in (tmp_path / "datasheet.md").read_text()


@pytest.mark.slow
def test_a_failed_synthesis_loses_only_the_figures(tmp_path):
    yosys = tmp_path / "yosys"
    yosys.write_text('#!/bin/sh\ncase "$1" in -V|--version) echo Yosys 0.999;; *) exit 3;; esac\n')
    yosys.chmod(0o755)
    result = litepair(
        "export", "--design", "binary163", "--out", tmp_path, LITEPAIR_YOSYS=str(yosys)
    )
    assert result.returncode == 1
    assert "the files are written, but datasheet.md lacks figures" in result.stderr
    assert "`ecmul` on `b163` has no energy: failed" in (tmp_path / "datasheet.md").read_text()
    assert simulate(tmp_path).stdout == "PASS\n"


@pytest.mark.slow
@pytest.mark.parametrize("target", ["artix7", "asic"])
def test_the_figures_are_those_of_a_sweep(tmp_path, target):
    options = [] if target == "artix7" else ["--target", target]
    result = litepair("export", "--design", "binary163", *options, "--out", tmp_path / "ip")
    assert result.returncode == 0, result.stderr
    sheet = (tmp_path / "ip" / "datasheet.md").read_text()
    text = 'repeats = 0\n[[points]]\ndesign = "binary163"\noperation = "ecmul"\ncurve = "k163"'
    (row,) = swept(tmp_path, text, *options).rows
    assert f" | {row['luts'] or row['gates']:,} | Synthesised |" in sheet
    assert f"| Clock limit | {row['fmax_mhz']:.4g} MHz | {row['fmax_source'].title()} |" in sheet
    assert (
        f"| `k163` | {row['cycles']:,} | {row['power_mw']:.4g} | {row['energy_uj']:.4g} |" in sheet
    )
    assert not list((tmp_path / "ip").glob("earlier-*"))
