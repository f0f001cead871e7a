"""The two byte streams that lead to a console: a simulator's pipes and a serial port."""

import subprocess
from pathlib import Path
from typing import IO, Protocol, cast

import serial

from litepair.host.errors import LinkError

BAUD_RATE = 115200


class Transport(Protocol):
    def send(self, data: bytes) -> None: ...

    def receive_line(self, timeout_s: float) -> bytes: ...

    def close(self) -> None: ...


class SimulatorTransport:
    """A simulated SoC has no fixed speed, so it is waited for as long as it lives."""

    def __init__(self, program: Path) -> None:
        self._process = subprocess.Popen(
            [program], cwd=program.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)

    def send(self, data: bytes) -> None:
        try:
            self._input.write(data)
        except BrokenPipeError:
            raise LinkError("the simulator has stopped") from None

    def receive_line(self, timeout_s: float) -> bytes:
        if not (line := self._output.readline()):
            raise LinkError("the simulator has stopped")
        return line

    def close(self) -> None:
        with self._process:
            self._process.kill()


class SerialTransport:
    def __init__(self, port: str) -> None:
        try:
            self._port = serial.Serial(port, BAUD_RATE, exclusive=True, write_timeout=120)
        except serial.SerialException as error:
            raise LinkError(f"cannot open {port}: {error}") from None

    def send(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except serial.SerialException as error:
            raise LinkError(f"lost {self._port.port}: {error}") from None

    def receive_line(self, timeout_s: float) -> bytes:
        try:
            self._port.timeout = timeout_s
            line = self._port.readline()
        except serial.SerialException as error:
            raise LinkError(f"lost {self._port.port}: {error}") from None
        if not line.endswith(b"\n"):
            raise LinkError(
                f"no reply from {self._port.port} within {timeout_s:g} s;"
                " it is still busy, or no LitePair bitstream is loaded"
            )
        return line

    def close(self) -> None:
        self._port.close()
