"""A model of the serial boot of LiteX's BIOS, behind a cable that damages what it carries."""

from binascii import crc_hqx
from collections import deque

REQUEST, ANSWER = b"sL5DdSMmkekro\n", b"z6IHG7cYDID6o\n"
_TIMEOUT_S = 0.25
_BANNER = b"\n\r\x1b[1m   Build your hardware, easily!\x1b[0m\n\rCPU: VexRiscv\n\rROM: 128.0KiB\n\r"
_LIFTOFF = b"Executing booted program at 0x40000000\n\r\n\r--=== \x1b[1mLiftoff!\x1b[0m ===--\n\r"
_GREETING = b"LitePair d has started; help lists the commands\r\n"
_PROMPT = b"\x1b[92;1mlitex\x1b[0m> "


class Bios:
    """A transport with a clock of its own, so that waiting for it takes no time.

    `damage` maps the number of a frame, as the host sends them, to a function that returns what
    arrives. `mishaps` maps the number of a verdict to one that returns what arrives, and how late.
    """

    name, is_timed = "the model", True

    def __init__(self, *, damage=(), mishaps=(), ticks=False, flashed=False, deaf_for=0):
        self.damage, self.mishaps = dict(damage), dict(mishaps)
        self.ticks = ticks  # Newer than LiteX 2024.12: it times out between frames too.
        self.flashed = flashed  # Whether the flash holds older firmware.
        self.deaf_for = deaf_for  # How many answers to its request are lost.
        self.now, self.frames, self.verdicts, self.boots = 0.0, [], 0, 0
        self.memory, self.jumped_to, self.console_input = {}, None, b""
        self._state, self._input, self._deadline, self._output = "console", b"", None, deque()

    def monotonic(self):
        return self.now

    def send(self, data):
        if data == ANSWER and self.deaf_for:
            self.deaf_for -= 1
            return
        if data != ANSWER and not data.endswith(b"reboot\n"):
            self.frames.append(data)
            data = self.damage.get(len(self.frames) - 1, bytes)(data)
        for byte in data:
            self._take(bytes([byte]))

    def receive(self, timeout_s):
        """Like a serial port that was waited on, it gives one byte."""
        until = self.now + timeout_s
        while True:
            arrival = self._output[0][0] if self._output else float("inf")
            if self._deadline is not None and self._deadline < min(arrival, until):
                self.now = max(self.now, self._deadline)
                self._time_out()
            elif arrival <= until:
                self.now = max(self.now, arrival)
                return self._output.popleft()[1]
            else:
                self.now = until
                return b""

    def reset(self):
        self.boots += 1
        self.memory, self.jumped_to, self.console_input = {}, None, b""
        self._say(_BANNER + b"Booting from serial...\n\r" + REQUEST)
        self._enter("asking", _TIMEOUT_S)

    def _enter(self, state, timeout_s=None):
        self._state, self._input = state, b""
        self._deadline = timeout_s and self.now + timeout_s

    def _say(self, data, late_s=0):
        self._output.extend((self.now + 0.02 + late_s, bytes([byte])) for byte in data)

    def _judge(self, verdict):
        self._say(*self.mishaps.get(self.verdicts, lambda same: (same, 0))(verdict))
        self.verdicts += 1
        self._enter("frames", _TIMEOUT_S if self.ticks else None)

    def _time_out(self):
        if self._state == "asking":
            self._say(b"Timeout\n\r")
            self._boot_from_flash()
        elif self._input:
            self._judge(b"E")
        else:
            self._say(b"E")
            self._enter("frames", _TIMEOUT_S)

    def _boot_from_flash(self):
        self._say(b"Booting from flash...\n\r")
        self._say(_LIFTOFF + _GREETING if self.flashed else b"No boot medium found\n\r" + _PROMPT)
        self._enter("console")

    def _take(self, byte):
        self._input += byte
        if self._state == "console":
            self.console_input += byte
            if self._input.endswith(b"\nreboot\n"):
                self.reset()
        elif self._state == "asking":
            if self._input.endswith(ANSWER):
                self._enter("frames", _TIMEOUT_S if self.ticks else None)
            elif byte in b"Q\x1b":
                self._say(b"Cancelled\n\r" + _PROMPT)
                self._enter("console")
        else:
            if len(self._input) == 1 or self.ticks:
                self._deadline = self.now + _TIMEOUT_S
            if len(self._input) == self._input[0] + 4 and (self._input[0] or self.ticks):
                self._execute(int.from_bytes(self._input[1:3]), self._input[3:])

    def _execute(self, crc, body):
        command, address = body[0], int.from_bytes(body[1:5])
        if crc != crc_hqx(body, 0):
            self._judge(b"C")
            return
        self._judge(b"K" if command <= 2 else b"U")
        if command == 0:
            self._boot_from_flash()
        elif command == 1:
            self.memory |= dict(enumerate(body[5:], address))
        elif command == 2:
            self.jumped_to = address
            self._say(_LIFTOFF + _GREETING)
            self._enter("console")
