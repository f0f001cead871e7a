import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import litepair

SCRIPT = Path(__file__).parents[2] / "litex_build.py"


def build(folder, *options):
    arguments = ["--board", "ulx3s", "--design", "hydra", "--firmware", "baremetal"]
    command = [sys.executable, SCRIPT, *arguments, "--output-dir", folder, *options]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_sources_hold_the_firmware_and_no_stale_bitstream(tmp_path):
    gateware = tmp_path / "with a space" / "gateware"
    gateware.mkdir(parents=True)
    (gateware / "litepair.bit").touch()
    build(gateware.parent)
    firmware = (gateware.parent / "software" / "firmware.bin").read_bytes()
    rom = (gateware / "litepair_rom.init").read_text().split()
    assert b"".join(int(word, 16).to_bytes(16, "little") for word in rom).startswith(firmware)
    assert not (gateware / "litepair.bit").exists()


@pytest.mark.slow
def test_the_bitstream_meets_its_clock(tmp_path):
    output = build(tmp_path / "with a space", "--build")
    achieved, required = map(float, re.search(r"([\d.]+) MHz for a ([\d.]+)", output).groups())
    assert achieved >= required == 60
    assert (tmp_path / "with a space" / "gateware" / "litepair.bit").stat().st_size > 100_000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--board", "arty"], "must be one of ulx3s"),
        (["--board", "ulx3s", "--firmware", "zephyr"], "must be baremetal"),
        (["--board", "ulx3s", "--sys-clk-freq", "70"], "in Hz"),
        (["--board", "ulx3s", "--sys-clk-freq", "61.234e6"], "cannot make 61.234 MHz"),
    ],
)
def test_bad_options(tmp_path, options, message):
    result = litepair("build", *options, cwd=tmp_path)
    assert (result.returncode, message in result.stderr) == (2, True)
