"""`litepair run` and `litepair console`."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, fields
from io import TextIOWrapper
from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

from litepair.gateware.serial_port import BAUD_RATE
from litepair.gateware.soc import SocOptions
from litepair.host.board.choices import choose_bus
from litepair.host.cli.options import (
    App,
    AsJson,
    Bus,
    FirmwarePort,
    Port,
    ProfileOption,
    SimulatedDesign,
    Timeout,
)
from litepair.host.design import load_design
from litepair.host.errors import InputError, NoReplyError
from litepair.host.flow.progress import note
from litepair.host.flow.soc.firmware import BARE_METAL, ZEPHYR, Firmware, port_of
from litepair.host.flow.soc.sensor_model import parse_sensor_model
from litepair.host.flow.soc.simulator import build_simulator
from litepair.host.link.console import Console, serial_console, simulator_console
from litepair.host.link.lines import command_lines, lines_of, read_lines
from litepair.host.link.pseudo_terminal import serve
from litepair.host.link.timeouts import SIMULATED_REPLY_S
from litepair.host.netlist.unit_check import check_users_units

SensorModelOption = Annotated[
    str | None,
    typer.Option(
        metavar="'KIND [KEY=VALUE...]'",
        help="Simulate xadc, ina219, ina226 or none, and its current. [default: xadc]",
    ),
]
RealUart = Annotated[
    bool, typer.Option("--real-uart", help=f"Simulate the UART bit by bit, at {BAUD_RATE} baud.")
]


@dataclass(frozen=True)
class _Simulation:
    """The options that describe a simulated board, each named as its flag."""

    design: str | None
    profile: str | None
    bus: str | None
    firmware: str | None
    app: Path | None
    sensor_model: str | None
    real_uart: bool

    @property
    def _firmware(self) -> Firmware:
        return Firmware(
            (self.firmware or (port_of(self.app) if self.app else BARE_METAL)).lower(), self.app
        )

    def build(self) -> tuple[Path, list[str]]:
        """Return the simulator and its arguments."""
        design = load_design(self.design or "default", profile=self.profile)
        arguments = parse_sensor_model(self.sensor_model or "xadc").arguments
        if self.real_uart:
            arguments.append(f"baud={BAUD_RATE}")
        # A Zephyr application's threads may have work to do while the shell waits.
        if self.app and self._firmware.port == ZEPHYR:
            arguments.append("free_running=1")
        options = SocOptions(clock_hz=design.clock_hz, bus=choose_bus(self.bus))
        check_users_units(design)
        return build_simulator(design, options, self._firmware), arguments

    def connect(self, port: str | None, timeout_s: float | None) -> AbstractContextManager[Console]:
        if port is None:
            if self.app:  # An application need not answer at all.
                timeout_s = timeout_s or SIMULATED_REPLY_S
            return simulator_console(*self.build(), timeout_s=timeout_s)
        for given in (field.name for field in fields(self) if getattr(self, field.name)):
            flag = given.replace("_", "-")
            raise InputError(f"give --{flag} to simulate or --port for a board, not both")
        return serial_console(port, timeout_s=timeout_s)


def run(
    lines: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LINE]...", help="Console lines, each in quotes; else stdin."),
    ] = None,
    design: SimulatedDesign = None,
    port: Port = None,
    as_json: AsJson = False,
    timeout: Timeout = None,
    profile: ProfileOption = None,
    bus: Bus = None,
    firmware: FirmwarePort = None,
    app: App = None,
    sensor_model: SensorModelOption = None,
    real_uart: RealUart = False,
) -> None:
    """Send lines to the simulated SoC or a board, and print one reply for each."""
    simulation = _Simulation(design, profile, bus, firmware, app, sensor_model, real_uart)
    wanted = list(lines_of(lines, "line")) if lines else _standard_input()
    with simulation.connect(port, timeout) as link:
        errors = _converse(link, wanted, as_json=as_json)
    if "unknown_command" in errors and lines and lines[1:] and " " not in "".join(lines):
        note("Each argument is a whole line: put one that has several words in quotes.")
    raise typer.Exit(1 if errors else 0)


def console(
    design: SimulatedDesign = None,
    port: Port = None,
    pty: Annotated[
        bool, typer.Option("--pty", help="Serve the simulated SoC on a pseudo-terminal.")
    ] = False,
    timeout: Timeout = None,
    profile: ProfileOption = None,
    bus: Bus = None,
    firmware: FirmwarePort = None,
    app: App = None,
    sensor_model: SensorModelOption = None,
    real_uart: RealUart = False,
) -> None:
    """Type console lines interactively. With piped input, exit as `run` does."""
    simulation = _Simulation(design, profile, bus, firmware, app, sensor_model, real_uart)
    if pty:
        if port is not None:
            raise InputError("--pty serves a simulated design, so it cannot go with --port")
        serve(*simulation.build(), _announce)
    is_typed = bool(sys.stdin and sys.stdin.isatty())
    lines = takewhile(_is_no_exit, _prompted() if is_typed else _standard_input())
    with simulation.connect(port, timeout) as link:
        if not is_typed:
            raise typer.Exit(1 if _converse(link, lines, as_json=False) else 0)
        for line in lines:
            try:
                _converse(link, [line], as_json=False)
            except NoReplyError as error:
                note(f"error: {error}")


def _converse(link: Console, lines: Iterable[str], *, as_json: bool) -> set[str | None]:
    """Return the code of each line that failed, or None for a check that did."""
    errors = set()
    for line in lines:
        reply = link.ask(line)
        print(json.dumps(reply.fields) if as_json else reply, flush=True)
        if not reply.succeeded:
            errors.add(reply.fields.get("code"))
    return errors


def _standard_input() -> Iterable[str]:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    text = TextIOWrapper(sys.stdin.buffer, encoding="utf-8", errors="surrogateescape")
    return read_lines(text, "standard input")


def _is_no_exit(line: str) -> bool:
    return line.strip().lower() not in ("exit", "quit")


def _prompted() -> Iterator[str]:
    # Line editing only: a history would keep the keys that are typed.
    import readline

    readline.set_auto_history(False)
    note("Type help for the commands, and exit or Ctrl-D to leave.")
    while True:
        try:
            yield from command_lines(input("litepair> "))
        except (InputError, UnicodeDecodeError) as error:
            note(f"error: {error}")
        except KeyboardInterrupt:  # Leaving would lose the simulated SoC's keys.
            print()
        except EOFError:
            print()
            return


def _announce(device: str) -> None:
    print(device, flush=True)
    note(f"Serving until Ctrl-C. Connect with: litepair run --port {device} info")
