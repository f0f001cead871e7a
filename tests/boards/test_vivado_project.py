"""The Arty's Vivado project. A Tcl interpreter with made-up reports stands in for Vivado."""

import re
import shutil
import subprocess

import pytest

from litepair.host.link.ports import likely_ports
from support.boards import fake_loader
from support.commands import litepair
from support.vivado import stand_in

pytestmark = pytest.mark.skipif(not shutil.which("tclsh"), reason="the stand-in needs tclsh")

BOARD = ["--board", "arty_a7_35t", "--design", "binary163", "--firmware", "baremetal"]
_BITSTREAM_COMMANDS = """
proc get_property {{name path}} {{return {slack}}}
proc write_bitstream {{option name}} {{close [open $name w]}}
proc quit {{}} exit
source [lindex"""


def vivado_in(folder, slack="1.000", period=12.5):
    program = folder / "vivado"
    stand_in(folder, slack=slack, period=period)
    commands = _BITSTREAM_COMMANDS.format(slack=slack)
    text = program.read_text().replace("source [lindex", commands)
    # It has a report for any file that is asked for.
    copying = "{catch {file copy -force $::here/$command [lindex $args end]}}"
    program.write_text(re.sub(r"\{file copy .*\}", copying, text))
    return str(program)


def build(out, *options, vivado="no-such-program"):
    arguments = [*BOARD, "--output-dir", out, "--build", "--no-fit-check", *options]
    return litepair("build", *arguments, LITEPAIR_VIVADO=vivado)


@pytest.mark.slow
def test_what_is_missing_is_named_before_the_long_steps(tmp_path, monkeypatch):
    fake_loader(tmp_path, monkeypatch)
    absent = dict.fromkeys(["LITEPAIR_VIVADO", "LITEPAIR_YOSYS"], "no-such-program")
    said = litepair("build", *BOARD, "--output-dir", tmp_path / "out", "--load", **absent).stderr
    assert said.index("Vivado was not found") < said.index("LITEPAIR_YOSYS")
    assert ("No USB serial port is plugged in" in said) == (not likely_ports())


@pytest.mark.slow
def test_a_project_finished_on_another_machine_is_taken_back(tmp_path):
    out, elsewhere = tmp_path / "with a space", tmp_path / "elsewhere"
    first = build(out)
    assert (first.returncode, "To finish by hand" in first.stderr) == (2, True)

    gateware = out / "gateware"
    texts = {path.name: path.read_text() for path in gateware.iterdir()}
    assert not any(str(tmp_path) in text or "site-packages" in text for text in texts.values())
    assert set(re.findall(r'\$readmemh\("(.*?)"', texts["litepair.v"])) <= texts.keys()
    assert "SPI_BUSWIDTH 1" in texts["litepair.tcl"]
    assert re.search(r"INIT_49 +\(16'd1538\)", texts["litepair.v"])  # Channels 1, 9 and 10.
    assert "LOC A15 [get_ports {sense10[0]}]" in texts["litepair.xdc"]

    gateware.rename(elsewhere)
    command = re.search(r"&& vivado (.*)", first.stderr)[1].split()
    subprocess.run([vivado_in(tmp_path / "tool"), *command], cwd=elsewhere, check=True)
    elsewhere.rename(gateware)

    # Another name changes the firmware, and nothing else.
    renamed = tmp_path / "renamed.toml"
    renamed.write_text('clock_mhz = 80\n[[engine]]\nfield = "binary"\ndigit = 33\nregisters = 16\n')
    firmware = (out / "software" / "firmware_flash.bin").read_bytes()
    second = build(out, "--design", renamed)
    assert not list(out.glob("*/earlier-*"))
    assert (second.returncode, "Routed by Vivado 2023.2" in second.stdout) == (0, True)
    assert (out / "software" / "firmware_flash.bin").read_bytes() != firmware

    slower = vivado_in(tmp_path / "slow tool", slack="-5.000", period=20)
    edited = ["gateware/litepair.xdc", "software/litepair_design.h"]
    for name in edited:
        (out / name).write_text("mine")
    third = build(out, "--engine-clk-freq", "50e6", vivado=slower)
    kept = {str(x.relative_to(out)): x.read_text() for x in out.glob("*/earlier-*/*")}
    assert kept == {name.replace("/", "/earlier-1/"): "mine" for name in edited}
    assert (third.returncode, (gateware / "litepair.bit").exists()) == (1, False)
    assert "routes at 40.0 MHz and needs 50.0 MHz" in third.stderr
    assert "--engine-clk-freq 30e6" in third.stderr
