"""Booting: through LiteX's BIOS and its models of DRAM and flash, and on the wrong gateware."""

import shutil
import subprocess

import pytest

from litepair.boards import simulated
from litepair.gateware.soc import SocOptions
from litepair.host.algebra.curves import B163
from litepair.host.board.build import Build
from litepair.host.board.choices import choose_hardware
from litepair.host.board.load import load
from litepair.host.errors import LinkError
from litepair.host.flow.soc.baremetal import build_firmware, soc_files
from litepair.host.flow.soc.firmware import ZEPHYR, Firmware
from litepair.host.flow.soc.project import ROM_FILE, Project
from litepair.host.flow.soc.simulator import FLASH_FILE, build_simulator
from litepair.host.link import serial_boot
from litepair.host.link.console import serial_console, simulator_console
from support.boards import SLOW_DESIGN, fake_loader, on_pseudo_terminal, with_sensor
from support.commands import point_of
from support.costs import pairing_on_ulx3s_ms
from support.firmwares import simulator_of

# As on an Arty, the engine has a slower clock of its own.
WITH_DRAM = SocOptions(clock_hz=10_000_000, engine_clock_hz=7_000_000, dram=True)


def copy_of(simulator, folder):
    return shutil.copytree(simulator.parent, folder / "soc") / simulator.name


@pytest.mark.slow
def test_firmware_boots_from_flash_into_dram(firmware):
    with simulator_console(simulator_of(SLOW_DESIGN, firmware, WITH_DRAM), []) as soc:
        assert soc.info["firmware"] == firmware
        assert (soc.info["clock_hz"], soc.info["cpu_clock_hz"]) == (7_000_000, 10_000_000)
        assert point_of(soc.ask("ecmul b163 1").fields) == list(B163.generator)
        assert soc.ask("selftest").succeeded
        bench = soc.ask("bench ecmul b163 3").fields
    most = 3 if firmware == ZEPHYR else 2  # Its switches of threads take as long as this job.
    assert bench["cycles"] < bench["total_cycles"] < most * bench["cycles"]


@pytest.mark.slow
def test_a_pairing_on_the_ulx3s_takes_under_one_and_a_half_milliseconds():
    first, later = pairing_on_ulx3s_ms()
    assert later <= min(first, 1.5)


@pytest.mark.slow
@pytest.mark.parametrize("baud", [0, 115200])
def test_with_an_empty_flash_it_waits_at_the_bios_until_loaded(tmp_path, monkeypatch, baud):
    simulator = copy_of(build_simulator(SLOW_DESIGN, WITH_DRAM), tmp_path)
    (simulator.parent / FLASH_FILE).write_text("ffffffff\n" * 2048)
    if not baud:  # With nothing to pace them, the answer and a frame must fit the BIOS's 127 bytes.
        monkeypatch.setattr(serial_boot, "_FRAME_BYTES", 96)
    calls = fake_loader(tmp_path, monkeypatch)
    build = Build(
        hardware=choose_hardware("arty_a7_35t", device=None, firmware=Firmware()),
        design=SLOW_DESIGN,
        soc=simulated.make_soc(SLOW_DESIGN.specs, WITH_DRAM),
        project=Project(tmp_path, "", {}, ""),
        software=simulator.parent,
    )
    monkeypatch.setattr("litepair.host.link.console.SILENCE_S", 300)
    monkeypatch.setattr("litepair.host.link.console.SYNCHRONISE_S", 600)
    monkeypatch.setattr(serial_boot, "_BOOT_S", 600)
    monkeypatch.setattr(serial_boot, "_FRAME_S", 600)
    with on_pseudo_terminal(simulator, f"baud={baud}") as port:
        with pytest.raises(LinkError, match=r"litex> prompt.* firmware is missing"):
            serial_console(port).__enter__()
        load(build, port=port)
        with serial_console(port) as board:
            assert board.ask("selftest").succeeded
    assert calls() == ["--board arty_a7_35t --detect", "--board arty_a7_35t litepair.bit"]


def test_reboot_starts_afresh_and_the_link_follows(firmware):
    with with_sensor("xadc", firmware=firmware) as soc:
        assert soc.ask("sensor xadc gain=20").fields["gain"] == 20
        assert soc.ask("reboot").succeeded
        assert soc.ask("sensor").fields["gain"] == 50


@pytest.mark.parametrize(
    "changes",
    [{"clock_mhz": 20.0}, {"engine": [{"field": "binary", "digit": 16}]}],
    ids=["clock", "engine"],
)
def test_firmware_refuses_the_gateware_of_another_design(tmp_path, changes):
    other = SLOW_DESIGN.changed(changes, "a test")
    soc = simulated.make_soc(other.specs, SocOptions(clock_hz=other.clock_hz))
    image = (build_firmware(other, soc_files(soc)) / "firmware.bin").read_bytes()
    simulator = copy_of(build_simulator(SLOW_DESIGN), tmp_path)
    lines = (image[at : at + 16][::-1].hex() for at in range(0, len(image), 16))
    (simulator.parent / ROM_FILE).write_text("\n".join(lines) + "\n")

    refusal = pytest.raises(LinkError, match="gateware is of another design")
    with refusal, simulator_console(simulator, []):
        pass
    lines = "ecmul b163 1\nsensor\n"
    run = subprocess.run(
        [simulator], cwd=simulator.parent, input=lines, capture_output=True, text=True
    )
    assert [line.split()[1] for line in run.stdout.splitlines()[1:]] == ["wrong_gateware"] * 2
