"""What is asked of openFPGALoader, which a script stands in for."""

import re
from threading import Timer
from types import SimpleNamespace

import pytest

from litepair.gateware.soc import SocOptions
from litepair.host.board import load as loading
from litepair.host.board.build import Build
from litepair.host.board.choices import choose_hardware
from litepair.host.errors import BuildError, LinkError
from litepair.host.flow.soc.firmware import Firmware
from litepair.host.flow.soc.project import Project
from litepair.host.flow.soc.simulator import build_simulator
from support.boards import SLOW_DESIGN, fake_loader, on_pseudo_terminal


@pytest.fixture(autouse=True)
def _no_ports(monkeypatch):
    monkeypatch.setattr("litepair.host.link.ports.comports", list)
    monkeypatch.setattr(loading, "_REAPPEAR_S", 0)


def built(folder, board="arty_a7_35t", design=SLOW_DESIGN):
    hardware = choose_hardware(board, device=None, firmware=Firmware())
    soc = SimpleNamespace(options=SocOptions(clock_hz=1, dram=hardware.dram), flash_offset=0x400000)
    project = Project(folder, "", {}, "")
    return Build(hardware=hardware, design=design, soc=soc, project=project, software=folder)


def test_flashing_checks_the_chip_then_writes_and_verifies_both_images(tmp_path, monkeypatch):
    calls = fake_loader(tmp_path, monkeypatch)
    loading.load(built(tmp_path), port=None, to_flash=True)
    assert [call.removeprefix("--board arty_a7_35t ") for call in calls()] == [
        "--detect",
        "--write-flash --verify --offset 0 litepair.bit",
        "--write-flash --verify --offset 4194304 firmware_flash.bin",
        "litepair.bit",
    ]


@pytest.mark.parametrize(
    ("board", "idcode", "message"),
    [
        ("arty_a7_35t", 0x13631093, "has XC7A100T, and this build is for XC7A35T"),
        ("ulx3s", 0x41112043, "has LFE5U-45F, and this build is for LFE5U-85F"),
        ("ulx3s", 0x81113043, "has LFE5UM5G-85F"),
        ("ulx3s", 0x020F30DD, "has 0x020f30dd"),
        ("ulx3s", None, "no ulx3s answers"),
    ],
)
def test_nothing_is_written_to_another_chip(tmp_path, monkeypatch, board, idcode, message):
    calls = fake_loader(tmp_path, monkeypatch, idcode=idcode)
    with pytest.raises(LinkError, match=message):
        loading.load(built(tmp_path, board), port=None, to_flash=True)
    assert calls() == [f"--board {board} --detect"]


@pytest.mark.parametrize(
    ("board", "idcode"), [("arty_a7_100t", 0x13631093), ("ecp5_evn", 0x01113043)]
)
def test_an_id_may_have_a_revision_or_lack_its_top_digit(tmp_path, monkeypatch, board, idcode):
    calls = fake_loader(tmp_path, monkeypatch, idcode=idcode)
    loading.load(built(tmp_path, board), port=None, to_flash=True)
    assert calls()[-1] == f"--board {board} litepair.bit"


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("Verifying write (May take time)\n\x1b[31mFail\x1b[0m\n", "failed: Fail"),
        ("Verifying write (May take time)\nVerification failed at 4194304", "Verification failed"),
        ("Error: can't enable write", "can't enable write"),
        ("Verifying write (May take time)\nDone\nRefresh: FAIL", "select master SPI"),
        ("Writing: [====] 100.00%\nDone", "did not verify"),
    ],
)
def test_a_failed_write_is_an_error_whatever_the_status(tmp_path, monkeypatch, output, message):
    calls = fake_loader(tmp_path, monkeypatch, flashed=output)
    with pytest.raises(BuildError, match=message):
        loading.load(built(tmp_path), port=None, to_flash=True)
    assert len(calls()) == 2


@pytest.mark.parametrize("status", [0, 1])
@pytest.mark.parametrize("ending", ["", "\nRefresh: FAIL"])
def test_unprotecting_the_flash_is_named_only_with_its_cost(tmp_path, monkeypatch, status, ending):
    refusal = "Error: block protection is set\n       can't unlock without --unprotect-flash"
    calls = fake_loader(
        tmp_path, monkeypatch, idcode=0x41113043, flashed=refusal + ending, flash_status=status
    )
    with pytest.raises(BuildError, match=r"litepair\.bit was not written.*Use --load") as caught:
        loading.load(built(tmp_path, "ulx3s"), port=None, to_flash=True)
    advice = re.findall(r"--unprotect-flash.{0,27}", str(caught.value))
    assert advice == ["--unprotect-flash would erase the bootloader"]
    assert calls()[2:] == ["--board ulx3s --write-flash --verify --offset 0 litepair.bit"]


def test_a_bootloader_is_saved_first_and_outlasts_later_flashing(tmp_path, monkeypatch):
    for held in (b"boot", b"ours"):
        calls = fake_loader(tmp_path, monkeypatch, idcode=0x41113043, held=held)
        loading.load(built(tmp_path, "ulx3s"), port=None, to_flash=True)
        assert calls()[1] == "--board ulx3s --dump-flash --file-size 2097152 flash.part"
    saved = {path.read_bytes() for path in tmp_path.glob("flash-*.bin")}
    assert saved == {b"boot" * (1 << 19), b"ours" * (1 << 19)}


def test_a_flash_that_was_saved_in_part_is_not_written(tmp_path, monkeypatch):
    calls = fake_loader(tmp_path, monkeypatch, idcode=0x41113043, held=b"bo")
    with pytest.raises(BuildError, match="not saved, nor written"):
        loading.load(built(tmp_path, "ulx3s"), port=None, to_flash=True)
    assert not any("--write-flash" in call for call in calls())


def test_firmware_that_needs_the_uart_is_not_loaded_without_one(tmp_path, monkeypatch):
    calls = fake_loader(tmp_path, monkeypatch)
    with pytest.raises(LinkError, match="--port"):
        loading.load(built(tmp_path), port=None)
    assert calls() == []


def test_a_port_that_comes_back_late_is_waited_for(tmp_path, monkeypatch):
    fake_loader(tmp_path, monkeypatch, idcode=0x81113043)
    monkeypatch.setattr(loading, "_REAPPEAR_S", 60)
    late = tmp_path / "port"
    with on_pseudo_terminal(build_simulator(SLOW_DESIGN)) as port:
        Timer(1, late.symlink_to, [port]).start()
        loading.load(built(tmp_path, "ecp5_evn"), port=str(late))
    assert late.is_symlink()


def test_the_console_must_then_be_of_this_build(tmp_path, monkeypatch):
    fake_loader(tmp_path, monkeypatch, idcode=0x81113043)
    with on_pseudo_terminal(build_simulator(SLOW_DESIGN)) as port:
        loading.load(built(tmp_path, "ecp5_evn"), port=port)
        other = SLOW_DESIGN.changed({"name": "other"}, "a test")
        with pytest.raises(LinkError, match="not what was loaded"):
            loading.load(built(tmp_path, "ecp5_evn", other), port=port)
