"""The part of the Zephyr console that needs no Zephyr, over the real library, on the host."""

import subprocess
from pathlib import Path

import pytest

from litepair.boards.simulated import make_soc
from litepair.gateware.serial_port import LOSS_MARK
from litepair.gateware.soc import SocOptions
from litepair.host.design import load_design
from litepair.host.flow.sources import package_path
from litepair.host.flow.zephyr import write_zephyr_inputs
from support.native import without_sha256_unit

MAX_LINE = 32768


@pytest.fixture(scope="module")
def type_line(tmp_path_factory):
    """Give a function from what is typed, after `ping `, to the echo and the reply."""
    folder, root = tmp_path_factory.mktemp("raw_line"), package_path("firmware")
    design = load_design("binary163")
    write_zephyr_inputs(design, make_soc(design.specs, SocOptions(clock_hz=50_000_000)), folder)
    header = folder / "litepair_soc.h"
    header.write_text(without_sha256_unit(header.read_text()))
    shell = root / "zephyr/shell"
    sources = [
        *root.glob("lib/**/*.c"),
        "litepair_design.c",
        "litepair_commands.c",
        shell / "raw_line.c",
    ]
    options = [
        "-std=c11",
        "-w",
        "-I.",
        f"-I{root}/lib",
        f"-I{root}/lib/include",
        f"-I{shell}",
        "-o",
        "raw_line",
    ]
    main = Path(__file__).with_name("raw_line_host.c")
    subprocess.run(["gcc", *options, main, *sources, "-lm"], cwd=folder, check=True)

    def run(typed, after_cursor=""):
        command = [folder / "raw_line", "ping ", after_cursor]
        output = subprocess.run(command, input=typed, capture_output=True, check=True).stdout
        *_, echo, reply, _ = output.decode().split("\r\n")
        return echo, reply

    return run


def test_the_longest_line_is_echoed_and_run_whole(type_line):
    digits = "5a" * ((MAX_LINE - len("ping  ")) // 2)
    assert type_line(f" {digits}".encode()) == (f" {digits}", f"ok echo={digits}")


@pytest.mark.parametrize("afterwards", [b"", b"\b" * 9], ids=["as_it_is", "shortened"])
def test_one_more_character_is_refused(type_line, afterwards):
    echo, reply = type_line(b"0" * (MAX_LINE + 1 - len("ping ")) + afterwards)
    assert reply.startswith("err line_too_long")
    assert echo.count("0") == MAX_LINE - len("ping ")


def test_text_right_of_the_cursor_stays_there(type_line):
    assert type_line(b"12", after_cursor="34") == ("12", "ok echo=1234")


def test_backspace_erases(type_line):
    assert type_line(b"12x\x7f") == ("12x\b \b", "ok echo=12")


def test_odd_bytes_spoil_the_line_and_are_not_echoed(type_line):
    echo, reply = type_line("1é\x1b2".encode())
    assert echo == "1???2"
    assert reply.startswith("err ")


def test_lost_input_spoils_the_line(type_line):
    assert type_line(b"12" + bytes([LOSS_MARK]) + b"34")[1].startswith("err input_lost")


def test_ctrl_c_leaves_nothing_for_the_next_line(type_line):
    spoilt = bytes([LOSS_MARK]) + b"0" * MAX_LINE
    assert type_line(spoilt + b"\x0312") == ("12", "ok echo=12")
