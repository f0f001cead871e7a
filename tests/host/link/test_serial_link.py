"""The link, against scripted boards on a pseudo-terminal."""

import os
import threading
import time
import tty
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest

from litepair.host.errors import LinkError, NoReplyError
from litepair.host.link import console, ports
from litepair.host.link.console import serial_console
from litepair.host.link.timeouts import reply_timeout_s
from litepair.host.link.transport import SerialTransport

INFO = "ok design=d build=1 protocol=1 simulated=0\r\n"
GREETING = "LitePair d has started; help lists the commands\r\n"
PROMPT = "\x1b[1;32muart:~$ \x1b[m"


class Board:
    """Answers the handshake as the firmware does, and other lines from `replies`."""

    def __init__(self, replies):
        self.replies, self.heard = {"info": INFO, **replies}, []
        self.wire, self.device = os.openpty()
        tty.setraw(self.device)
        self.port = os.ttyname(self.device)

    def say(self, text):
        os.write(self.wire, text.encode())

    def answer(self, line):
        if line.startswith("ping "):
            return f"ok echo={line[5:]}\r\n"
        reply = self.replies.get(line, "err unknown_command no such command\r\n")
        return reply(self) if callable(reply) else reply

    def serve(self):
        with suppress(OSError), os.fdopen(self.wire, "rb", buffering=0, closefd=False) as wire:
            for line in wire:
                self.heard.append(line.decode().rstrip("\n"))
                self.say(self.answer(self.heard[-1]))


class Shell(Board):
    """Echoes, wraps at 80 columns, prompts in colour and has its own word for unknown commands."""

    def answer(self, line):
        echo = "\r\n".join(line[at : at + 72] for at in range(0, len(line), 72))
        known = line in self.replies or line.startswith("ping ")
        reply = super().answer(line) if known else f"\x1b[1;31m{line}: command not found\r\n\x1b[m"
        return f"{echo}\r\n\x1b[8D\x1b[J{reply}{PROMPT}"


@contextmanager
def plugged_in(kind=Board, **replies):
    board = kind({line.replace("_", " "): reply for line, reply in replies.items()})
    thread = threading.Thread(target=board.serve, daemon=True)
    thread.start()
    try:
        yield board
    finally:
        os.close(board.device)
        thread.join()
        with suppress(OSError):
            os.close(board.wire)


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(console, "SILENCE_S", 2)
    monkeypatch.setattr(console, "SYNCHRONISE_S", 4)


def refusal(board):
    with pytest.raises(LinkError) as error, serial_console(board.port):
        pass
    return str(error.value)


def test_echo_prompts_colours_and_logs_are_not_replies():
    long_line = "check " + "0" * 66 + "ok valid=1"
    replies = {
        long_line: "[00:00:01.000] <inf> app: busy\r\nok valid=0\r\n",
        "help": "a: b\r\nok\r\n",
    }
    with plugged_in(Shell, **replies) as board, serial_console(board.port) as link:
        assert link.ask(long_line).lines == ("ok valid=0",)
        assert link.ask("HELP").lines == ("a: b", "ok")
        assert link.ask("ok valid=1").fields["code"] == "unknown_command"


def test_a_line_is_sent_as_any_shell_can_take_it():
    with plugged_in() as board, serial_console(board.port) as link:
        link.ask(" ECMUL\tP256 1é\x1b[A2")
        assert board.heard[-1] == " ecmul P256 1??[A2"


def test_opening_skips_old_replies_and_a_whole_boot():
    class Booting(Board):
        def answer(self, line):
            if len(self.heard) == 1:
                return (
                    "ok valid=1\r\nok echo=00\r\n\x1b[1m   Build your hardware, easily!\x1b[0m\n\r"
                )
            if len(self.heard) == 2:
                return f"Liftoff!\n\r*** Booting Zephyr OS build v3.7.1 ***\r\n{GREETING}"
            return super().answer(line)

    with plugged_in(Booting, check="ok valid=0\r\n") as board, serial_console(board.port) as link:
        assert link.ask("check").fields["valid"] == 0


def test_a_late_reply_never_answers_the_next_line():
    timed_out = threading.Event()
    replies = {"slow": lambda _: timed_out.wait() and "ok valid=1\r\n", "next": "ok valid=0\r\n"}
    with plugged_in(**replies) as board, serial_console(board.port, timeout_s=1) as link:
        with pytest.raises(NoReplyError, match="within 1 s"):
            link.ask("slow")
        threading.Timer(0.2, timed_out.set).start()
        assert link.ask("next").fields["valid"] == 0


@pytest.mark.parametrize(
    "restart",
    [
        GREETING,
        f"ok x=12{GREETING}",
        "\n\r   Build your hardware, easily!\n",
        "*** Booting Zephyr OS\r\n",
    ],
)
def test_a_reboot_in_mid_command_is_an_error_and_the_next_line_works(restart):
    replies = {"check": f"{restart}ok valid=1\r\n", "next": "ok valid=0\r\n"}
    with plugged_in(**replies) as board, serial_console(board.port) as link:
        with pytest.raises(NoReplyError, match="has restarted"):
            link.ask("check")
        assert link.ask("next").fields["valid"] == 0


@pytest.mark.parametrize(
    "reply", ["ok valid=\r\n", "ok cycles=1x\r\n", "ok x=1\ufffd2\r\n", "err\r\n", "ok x=12\n\r"]
)
def test_a_garbled_reply_is_an_error(reply):
    with (
        plugged_in(check=reply) as board,
        serial_console(board.port) as link,
        pytest.raises(NoReplyError, match="garbled"),
    ):
        link.ask("check")


def test_a_long_power_run_is_not_a_timeout():
    replies = {"power 1500 x": lambda _: time.sleep(1.5) or "ok samples=1\r\n"}
    with plugged_in(**replies) as board, serial_console(board.port, timeout_s=1) as link:
        assert link.ask("POWER 1500 x").succeeded
    assert reply_timeout_s("power 600000 pair bn254", simulated=False) > 600
    assert reply_timeout_s("pair bn254", simulated=False) == 30
    assert reply_timeout_s("bench modexp rsa2048 10", simulated=True) > 10 * 3.2e6 / 100e3
    for line in ("modexp 2 3 5", "selftest"):
        assert reply_timeout_s(line, simulated=True) > 9.8e6 / 40e3
    longest = "bls aggregate_verify ".ljust(32768, "0")
    assert reply_timeout_s(longest, simulated=True) > 100e6 / 200e3  # Its cycles, at a slow rate.
    assert reply_timeout_s(f"power 1 {longest}", simulated=False) > 30 + 9 * 100e6 / 50e6


def test_an_unplugged_board():
    with (
        plugged_in(check=lambda board: os.close(board.wire) or "") as board,
        serial_console(board.port) as link,
        pytest.raises(LinkError, match="unplugged"),
    ):
        link.ask("check")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("", "no reply from .* within 2 s"),
        ("AT OK\r\n", "not as LitePair's firmware does at 115200 baud"),
        ("Command not found\n\r\x1b[92;1mlitex\x1b[0m> ", "firmware is missing; use --load"),
        ("Memory initialization failed\n\rlitex> ", "DRAM test failed"),
    ],
)
def test_what_is_not_the_firmware_is_named(answer, message):
    class Stranger(Board):
        def answer(self, line):
            return answer

    with plugged_in(Stranger) as board, pytest.raises(LinkError, match=message):
        serial_console(board.port).__enter__()


def test_another_protocol_is_refused():
    with plugged_in(info="ok protocol=2\r\n") as board:
        assert "speaks protocol 2, not 1" in refusal(board)


def test_a_port_is_held_by_one_program_at_a_time():
    with plugged_in() as board, serial_console(board.port):
        assert "another program holds it" in refusal(board)


def test_likely_ports_leave_out_jtag_and_the_motherboard(monkeypatch):
    class Port(SimpleNamespace):
        def __lt__(self, other):
            return self.device < other.device

    arty = {"vid": 0x0403, "pid": 0x6010, "description": "Digilent USB Device"}
    found = [
        Port(device="ttyS0", vid=None),
        Port(device="ttyUSB0", location="1-2:1.0", **arty),
        Port(device="ttyUSB1", location="1-2:1.1", **arty),
    ]
    monkeypatch.setattr(ports, "comports", lambda: found)
    assert ports.resolve_port("auto") == "ttyUSB1"
    with pytest.raises(LinkError, match=r"No such file.*Likely ports: ttyUSB1 \(Digilent"):
        SerialTransport("no-such-port")
    found.append(Port(device="ttyUSB2", vid=0x0403, pid=0x6015, description="ULX3S"))
    with pytest.raises(LinkError, match=r"several ports may be the board's.*ttyUSB1.*ttyUSB2"):
        ports.resolve_port("auto")
