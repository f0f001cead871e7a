"""`litex_build.py`, as far as it can go with no board and no Vivado."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from litepair.boards import known_boards
from litepair.host.board import clock_advice
from litepair.host.board.choices import choose_hardware
from litepair.host.board.fit import require_fit
from litepair.host.design import load_design
from litepair.host.errors import BuildError
from litepair.host.flow.soc.firmware import Firmware
from litepair.host.flow.soc.project import ROM_FILE, Project, write_project
from support.commands import litepair
from support.firmwares import FIRMWARES

SCRIPT = Path(__file__).parents[2] / "litex_build.py"


def build(folder, board, *options):
    arguments = ["--board", board, "--firmware", "baremetal", "--output-dir", folder, *options]
    return subprocess.run([sys.executable, SCRIPT, *arguments], capture_output=True, text=True)


def rom_of(folder):
    lines = (folder / "gateware" / ROM_FILE).read_text().split()
    return b"".join(int(line, 16).to_bytes(16, "little") for line in lines)


def hardware_of(board, device=None, **options):
    return choose_hardware(board, device=device, firmware=Firmware(), **options)


def test_without_dram_the_sources_hold_the_firmware_and_no_stale_bitstream(tmp_path):
    out = tmp_path / "with a space"
    (out / "gateware").mkdir(parents=True)
    (out / "gateware" / "litepair.bit").touch()
    assert build(out, "ecp5_evn", "--design", "binary163").returncode == 0
    assert rom_of(out).startswith((out / "software" / "firmware.bin").read_bytes())
    assert not (out / "gateware" / "litepair.bit").exists()


@pytest.mark.parametrize("firmware", FIRMWARES)
def test_the_evaluation_boards_own_firmware_leaves_room_in_its_block_ram(tmp_path, firmware):
    """It holds 288 KiB beside `hydra`. Another compiler may make a larger image."""
    assert build(tmp_path, "ecp5_evn", "--firmware", firmware).returncode == 0
    assert (tmp_path / "software" / "firmware.bin").stat().st_size <= (288 - 4) * 1024


@pytest.mark.parametrize(
    ("board", "options", "clocks"),
    [
        ("arty_a7_35t", {}, (100, 60)),
        ("arty_a7_35t", {"system_hz": 80e6}, (80, 60)),
        ("arty_a7_35t", {"engine_hz": 100e6}, (100, 100)),
        ("ulx3s", {}, (50, 60)),
        ("ulx3s", {"system_hz": 40e6}, (40, 40)),
        ("ecp5_evn", {}, (60, 60)),
        ("ecp5_evn", {"engine_hz": 90e6}, (90, 90)),
        ("ecp5_evn", {"system_hz": 60e6, "engine_hz": 90e6}, (60, 90)),
    ],
)
def test_the_clocks_that_a_60_mhz_design_gets(board, options, clocks):
    chosen = hardware_of(board).options(load_design("hydra"), **options)
    assert (chosen.clock_hz / 1e6, chosen.engine_hz / 1e6) == clocks


@pytest.mark.parametrize("board", known_boards().values(), ids=lambda board: board.name)
def test_every_board_can_clock_its_default_designs(board):
    for chip in board.designs:
        hardware = hardware_of(board.name, chip)
        options = hardware.options(hardware.on_board(None, None))
        assert options.engine_hz == board.engine_clocks_hz.get(chip, options.engine_hz)
        assert board.make_soc([], options, chip).crg.can_make(options)


@pytest.mark.parametrize(
    ("board", "missed", "advice"),
    [
        ("ecp5_evn", {60.0: 57.2}, "--sys-clk-freq 55e6"),
        ("ulx3s", {60.002: 48.0}, "--sys-clk-freq 50e6 --engine-clk-freq 45e6"),
        ("arty_a7_35t", {60.0: 56.0}, "--sys-clk-freq 100e6 --engine-clk-freq 50e6"),
        ("arty_a7_35t", {100.0: 91.0}, "--sys-clk-freq 80e6 --engine-clk-freq 50e6"),
        ("arty_a7_35t", {100.0: 75.0}, "try a smaller design"),
    ],
)
def test_after_missed_timing_a_clock_that_the_pll_can_make_is_named(board, missed, advice):
    hardware = hardware_of(board)
    options = hardware.options(load_design("hydra"))
    soc = hardware.board.make_soc([], options, hardware.chip_name)
    assert clock_advice.after_missing(hardware, soc, missed).endswith(advice)


def test_the_esp32s_gpio0_is_high_on_every_revision_of_the_ulx3s(tmp_path):
    """It is L2 up to v3.1.4 and F1 from v3.1.6, where the ESP32 may drive L2 itself."""
    hardware = hardware_of("ulx3s")
    soc = hardware.board.make_soc([], hardware.options(load_design("hydra")), hardware.chip_name)
    project = write_project(soc, tmp_path, constraints_suffix=".lpf")
    verilog = project.files["litepair.v"]
    (f1,) = re.findall(r'LOCATE COMP "(\w+)" SITE "F1"', project.constraints)
    (l2,) = re.findall(r'LOCATE COMP "(\w+)" SITE "L2"', project.constraints)
    assert re.search(rf"output +wire +{f1}\b", verilog)
    assert f"assign {f1} = 1'd1;" in verilog
    assert re.search(rf"input +wire +{l2}\b", verilog)
    assert f'IOBUF PORT "{l2}" PULLMODE=UP;' in project.constraints


def test_what_cannot_fit_is_refused_with_the_figures(tmp_path):
    multipliers = """
    module litepair(input [17:0] a, input [539:0] b, output [1079:0] y);
        genvar i;
        for (i = 0; i < 30; i = i + 1) assign y[36 * i +: 36] = a * b[18 * i +: 18];
    endmodule
    """
    project = Project(tmp_path, "", {"litepair.v": multipliers, ROM_FILE: ""}, "")
    require_fit(hardware_of("ulx3s", "45f"), project)
    with pytest.raises(BuildError, match="does not fit the LFE5U-25F: it needs 30 of 28 DSPs"):
        require_fit(hardware_of("ulx3s", "25F"), project)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--board arty", "must be one of arty_a7_35t, arty_a7_100t, ecp5_evn, ulx3s"),
        ("--board ulx3s --device 5F", "ulx3s has LFE5U-85F or"),
        ("--board ulx3s --firmware linux", "must be zephyr or baremetal"),
        ("--board ulx3s --firmware zephyr", "ZEPHYR_BASE"),
        ("--board ulx3s --firmware baremetal --app nowhere", "is not a folder"),
        ("--board ulx3s --bus ahb", "must be wishbone or axi-lite"),
        ("--board ulx3s --sys-clk-freq 70", "in Hz"),
        ("--board ecp5_evn --sys-clk-freq 61.234e6", "61.234 MHz. Try --sys-clk-freq 60e6"),
        ("--board arty_a7_35t --sys-clk-freq 70e6", "needs 80e6 to"),
        ("--board arty_a7_35t --sys-clk-freq 300e6", "to 133e6"),
    ],
)
def test_bad_options(tmp_path, monkeypatch, options, message):
    monkeypatch.delenv("ZEPHYR_BASE", raising=False)
    result = litepair("build", *options.split(), cwd=tmp_path)
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("board", ["ecp5_evn", "ulx3s"])
@pytest.mark.parametrize("firmware", FIRMWARES)
def test_an_ecp5_boards_default_bitstream_meets_its_clocks(tmp_path, board, firmware):
    result = build(tmp_path / "with a space", board, "--firmware", firmware, "--build")
    clocks = re.findall(r"([\d.]+) MHz for a ([\d.]+)", result.stdout)
    assert clocks, result.stderr
    assert all(float(reached) >= float(needed) for reached, needed in clocks)
    assert (tmp_path / "with a space" / "gateware" / "litepair.bit").stat().st_size > 100_000


@pytest.mark.slow
@pytest.mark.parametrize("board", ["arty_a7_35t", "arty_a7_100t"])
def test_an_artys_default_design_fits(tmp_path, monkeypatch, board):
    monkeypatch.setenv("LITEPAIR_VIVADO", "no-such-program")
    result = build(tmp_path, board, "--build")
    assert (result.returncode, "Synthesised by Yosys" in result.stderr) == (2, True)
    assert "To finish by hand" in result.stderr
