"""The two byte streams that lead to a console: a simulator's pipes and a serial port."""

import errno
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from select import select
from typing import IO, Protocol, cast

import serial

from litepair.gateware.serial_port import BAUD_RATE
from litepair.host.errors import LinkError
from litepair.host.link.ports import describe_ports, resolve_port

_WRITE_TIMEOUT_S = 120
_CANNOT_OPEN = {
    errno.EWOULDBLOCK: "another program holds it; close that terminal or command",
    errno.EBUSY: "another program holds it; close that terminal or command",
    errno.EACCES: "permission denied; add yourself to the dialout group, and log in again",
}


class Transport(Protocol):
    """A two-way byte stream to the firmware. Its methods raise LinkError if the far end is gone."""

    name: str
    is_timed: bool  # Whether a long wait means that something is wrong.

    def send(self, data: bytes) -> None: ...

    def receive(self, timeout_s: float) -> bytes:
        """Return what has come, as soon as anything has. Empty means that nothing did."""

    def close(self) -> None: ...


class SimulatorTransport:
    """The pipes of a simulator, which it starts.

    A simulated SoC has no fixed speed, so by default it is waited for as long as it lives.
    """

    name = "the simulator"

    def __init__(self, program: Path, arguments: Sequence[str], *, is_timed: bool) -> None:
        self.is_timed = is_timed
        self._process = subprocess.Popen(
            [program, *arguments],
            cwd=program.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            # Out of Ctrl-C's reach. It still ends with this process, when its pipes close.
            start_new_session=True,
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)

    def send(self, data: bytes) -> None:
        try:
            self._input.write(data)
        except BrokenPipeError:
            raise LinkError("the simulator has stopped") from None

    def receive(self, timeout_s: float) -> bytes:
        if not select([self._output], [], [], max(timeout_s, 0))[0]:
            return b""
        if not (data := os.read(self._output.fileno(), 1 << 16)):
            raise LinkError("the simulator has stopped")
        return data

    def close(self) -> None:
        with self._process:
            self._process.kill()


class SerialTransport:
    """A board's serial port, opened for this process alone."""

    is_timed = True

    def __init__(self, port: str) -> None:
        self.name = resolve_port(port)
        try:
            self._port = serial.Serial(
                self.name, BAUD_RATE, exclusive=True, write_timeout=_WRITE_TIMEOUT_S
            )
        except serial.SerialException as error:
            cause = os.strerror(error.errno) if error.errno else "it is not a serial port"
            advice = _CANNOT_OPEN.get(error.errno or 0) or f"{cause}. {describe_ports()}"
            raise LinkError(f"cannot open {self.name}: {advice}") from None

    def send(self, data: bytes) -> None:
        with self._plugged_in():
            self._port.write(data)

    def receive(self, timeout_s: float) -> bytes:
        with self._plugged_in():
            self._port.timeout = max(timeout_s, 0)
            return self._port.read(self._port.in_waiting or 1)

    def close(self) -> None:
        self._port.close()

    @contextmanager
    def _plugged_in(self) -> Iterator[None]:
        try:
            yield
        except serial.SerialTimeoutException:
            raise LinkError(f"{self.name} has taken no input for {_WRITE_TIMEOUT_S} s") from None
        except OSError:
            raise LinkError(f"lost {self.name}: the board was unplugged or switched off") from None
