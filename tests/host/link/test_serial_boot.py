"""Uploads over a bad cable, to a model of LiteX's BIOS and to the real one."""

from contextlib import closing
from random import Random

import pytest

from litepair.gateware.soc import SocOptions
from litepair.host.errors import LinkError
from litepair.host.flow.soc.simulator import build_simulator
from litepair.host.link import serial_boot
from litepair.host.link.transport import SerialTransport
from support.bios import Bios
from support.boards import SLOW_DESIGN, on_pseudo_terminal

ADDRESS = 0x4000_0000
IMAGE = Random(1).randbytes(900)
JUMP = 4  # The number of the last frame.

MISHAPS = {
    "lost": lambda verdict: (b"", 0),
    "garbled": lambda verdict: (b"\xcb", 0),
    "garbled_to_C": lambda verdict: (b"C", 0),
    "garbled_to_U": lambda verdict: (b"U", 0),
    "after_noise": lambda verdict: (b"\0" + verdict, 0),
    "before_noise": lambda verdict: (verdict + b"\xff", 0),
    "late": lambda verdict: (verdict, 2.2),
    "later": lambda verdict: (verdict, 3),
    "later_than_two_probes": lambda verdict: (verdict, 9),
}
DAMAGE = {
    "lost": lambda frame: b"",
    "flipped": lambda frame: frame[:-1] + bytes([frame[-1] ^ 4]),
    "cut_short": lambda frame: frame[:-2],
    "without_its_length": lambda frame: frame[1:],
    "length_too_small": lambda frame: b"\1" + frame[1:],
    "length_too_large": lambda frame: b"\xff" + frame[1:],
    "after_noise": lambda frame: b"\0" + frame,
}


@pytest.fixture(params=[False, True], ids=["litex_2024", "litex_2026"])
def board(request, monkeypatch):
    def board(**faults):
        bios = Bios(ticks=request.param, **faults)
        monkeypatch.setattr(serial_boot, "time", bios)
        return bios

    return board


def assert_uploads(bios, image=IMAGE, *, boots=1):
    serial_boot.upload(bios, image, ADDRESS)
    assert bios.memory == dict(enumerate(image, ADDRESS))
    assert (bios.jumped_to, bios.boots) == (ADDRESS, boots)


def test_a_good_cable_carries_each_frame_once(board):
    assert_uploads(bios := board(), b"image")
    assert [frame[3:] for frame in bios.frames] == [b"\1@\0\0\0image", b"\2@\0\0\0"]
    assert bios.now < 0.1


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_bad_verdict_on_any_frame(board, mishap):
    for number in range(JUMP + 1):
        assert_uploads(board(mishaps={number: MISHAPS[mishap]}))


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_any_frame(board, damage):
    for number in range(JUMP + 1):
        assert_uploads(board(damage={number: DAMAGE[damage]}))


@pytest.mark.parametrize("mishap", ["late", "later", "later_than_two_probes"])
def test_a_late_verdict_does_not_vouch_for_a_later_frame_that_is_damaged(board, mishap):
    for number in range(1, 9):
        assert_uploads(board(mishaps={0: MISHAPS[mishap]}, damage={number: DAMAGE["flipped"]}))


@pytest.mark.parametrize("mishap", ["lost", "garbled"])
def test_a_jump_whose_verdict_is_missed_sends_the_firmware_nothing(board, mishap):
    assert_uploads(bios := board(mishaps={JUMP: MISHAPS[mishap]}))
    assert bios.console_input == b""


@pytest.mark.parametrize("flashed", [False, True])
def test_it_begins_again_if_the_bios_misses_the_answer_to_its_request(board, flashed):
    assert_uploads(board(deaf_for=1, flashed=flashed), boots=2)
    assert_uploads(board(deaf_for=1, flashed=flashed), bytes(9), boots=2)


def test_it_begins_again_if_the_remainder_of_a_frame_reads_as_an_abort(board):
    """The word 1 and a zero byte are a frame with that command, and a right checksum."""
    bios = board(damage={0: lambda frame: b"\4" + frame[1:]}, flashed=True)
    assert_uploads(bios, b"\1\0\0\0\0" + IMAGE, boots=2)


@pytest.mark.parametrize("number", [1, JUMP])
def test_after_a_reset_older_firmware_is_not_taken_for_ours(board, number):
    bios = board(damage={number: lambda frame: bios.reset() or b""}, flashed=True)
    assert_uploads(bios, boots=3)


def test_many_faults_at_once_never_start_a_wrong_image(board):
    """They may outlast the tries, or hit the same frame and its verdict."""
    random, started = Random(2), 0
    for _ in range(200):
        bios = board(
            damage={random.randrange(12): random.choice([*DAMAGE.values()]) for _ in range(3)},
            mishaps={random.randrange(12): random.choice([*MISHAPS.values()]) for _ in range(3)},
        )
        try:
            serial_boot.upload(bios, IMAGE, ADDRESS)
        except LinkError:
            assert bios.jumped_to is None
        else:
            assert (bios.jumped_to, bios.memory) == (ADDRESS, dict(enumerate(IMAGE, ADDRESS)))
            started += 1
    assert started > 190


def test_a_frame_that_never_gets_through_is_sent_five_times(board):
    def spoil_loads(frame):
        return DAMAGE["flipped"](frame) if frame[3] == 1 else frame

    bios = board(damage=dict.fromkeys(range(100), spoil_loads))
    with pytest.raises(LinkError, match="stopped taking firmware; check the cable"):
        serial_boot.upload(bios, IMAGE, ADDRESS)
    assert (bios.frames.count(bios.frames[0]), bios.jumped_to) == (5, None)


def test_a_cable_that_goes_dead_is_given_up_on(board):
    bios = board(mishaps=dict.fromkeys(range(2, 100), MISHAPS["lost"]))
    with pytest.raises(LinkError, match="stopped taking firmware"):
        serial_boot.upload(bios, IMAGE, ADDRESS)
    assert (bios.now < 20, bios.jumped_to) == (True, None)


def test_an_upload_that_always_breaks_off_is_given_up_on(board):
    bios = board(deaf_for=100)
    with pytest.raises(LinkError, match="broke off 3 times"):
        serial_boot.upload(bios, IMAGE, ADDRESS)
    assert bios.boots == 3


class LossyCable(SerialTransport):
    """Of the verdicts `K`, it loses the first, garbles the third and loses the fifth."""

    def __init__(self, port):
        super().__init__(port)
        self.commands, self._fates = [], [b"", b"K", b"k", b"K", b""]

    def send(self, data):
        if len(data) == data[0] + 4:
            self.commands.append(data[3:4])
        super().send(data)

    def receive(self, timeout_s):
        data = super().receive(timeout_s)
        if self.commands and self._fates and data.startswith(b"K"):
            return self._fates.pop(0) + data[1:]
        return data


@pytest.mark.slow
def test_the_real_bios_takes_repeats_and_probes_and_announces_its_jump(monkeypatch):
    options = SocOptions(clock_hz=10_000_000, engine_clock_hz=7_000_000, dram=True)
    for name, seconds in {"_BOOT_S": 600, "_FRAME_S": 60, "_SETTLE_S": 10}.items():
        monkeypatch.setattr(serial_boot, name, seconds)
    monkeypatch.setattr(serial_boot, "_FRAME_BYTES", 4)
    nop, spin = bytes.fromhex("13000000"), bytes.fromhex("6f000000")
    simulator = build_simulator(SLOW_DESIGN, options)
    with on_pseudo_terminal(simulator) as port, closing(LossyCable(port)) as cable:
        serial_boot.upload(cable, nop + spin, ADDRESS)
    assert b"".join(cable.commands) == b"\1?\1" * 2 + b"\2"
