"""Turns what a board prints into plain lines: no colours, no prompts and no echo."""

import re
import time
from collections import deque

from litepair.host.link.transport import Transport

BIOS_PROMPT = "litex>"
BIOS_DRAM_FAILURE = "Memory initialization failed"
GREETING = re.compile(r"LitePair \S+ has started")
# The first things that LiteX's BIOS and Zephyr print, and the last that the BIOS does.
BANNERS = re.compile(r"Build your hardware|Liftoff!|\*\*\* Booting Zephyr")

_ESCAPES = re.compile(rb"\x1b(\[[0-?]*[ -/]*[@-~]|[0-Z])|[\0\r]")
_SHELL_PROMPTS = re.compile(r"^(\s*\w+:~\$ ?)+")
# Small enough for the system to hold its echo until we next read.
_SEND_BYTES = 256


def plain(data: bytes) -> str:
    """Decode terminal output, without its escape sequences, carriage returns and zero bytes."""
    return _ESCAPES.sub(b"", data).decode(errors="replace")


class TerminalText:
    """Sends lines over a transport, and collects what comes back as plain lines."""

    def __init__(self, transport: Transport) -> None:
        self.name = transport.name
        self.heard_anything = False
        self.ended_in_cr = False  # Whether the last line returned had a CR before its LF.
        self._transport = transport
        self._lines: deque[bytes] = deque()
        self._unfinished = b""
        self._echo = ""

    def send_line(self, line: str, *, echoed: bool = False) -> None:
        """Send a line. With `echoed`, the far end will repeat it, and `next_line` skips that."""
        self._echo = "".join(line.split()) if echoed else ""
        data = f"{line}\n".encode()
        for start in range(0, len(data), _SEND_BYTES):
            self._transport.send(data[start : start + _SEND_BYTES])
            self._take(0)

    def catch_up(self) -> None:
        """Take in what has come, without waiting."""
        self._take(0)

    def wait(self, deadline: float) -> bool:
        """Wait until more has come. False means that the deadline passed first."""
        while (left_s := deadline - time.monotonic()) > 0 or not self._transport.is_timed:
            if self._take(left_s if self._transport.is_timed else 1):
                return True
        return False

    def _take(self, timeout_s: float) -> bool:
        data = self._transport.receive(timeout_s)
        *finished, self._unfinished = (self._unfinished + data).split(b"\n")
        self._lines.extend(finished)
        self.heard_anything |= bool(data)
        if BIOS_PROMPT in plain(self._unfinished[-100:]):  # No line end follows a prompt.
            self._lines.append(BIOS_PROMPT.encode())
            self._unfinished = b""
        return bool(data)

    def next_line(self) -> str | None:
        """Return a line that has already come, if there is one."""
        while self._lines:
            data = self._lines.popleft()
            line, self.ended_in_cr = _SHELL_PROMPTS.sub("", plain(data)).strip(), data[-1:] == b"\r"
            # A shell breaks a long echo wherever the screen ends.
            if self._echo.startswith(letters := "".join(line.split())):
                self._echo = self._echo[len(letters) :]
            else:
                return line
        return None
