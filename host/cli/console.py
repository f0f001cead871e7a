"""`litepair run` and `litepair console`."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from io import TextIOWrapper
from typing import Annotated

import typer

from litepair.host.design import load_design
from litepair.host.errors import InputError
from litepair.host.flow.progress import note
from litepair.host.flow.simulated_soc import build_simulator
from litepair.host.link.console import Console, command_lines, serial_console, simulated_console
from litepair.host.link.pseudo_terminal import serve

DesignOption = Annotated[
    str | None,
    typer.Option(metavar="NAME|FILE", help="Simulate this design. [default: default]"),
]
PortOption = Annotated[str | None, typer.Option(metavar="DEVICE", help="A board's serial port.")]


def run(
    lines: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LINE]...", help="Console lines, each in quotes; else stdin."),
    ] = None,
    design: DesignOption = None,
    port: PortOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object per reply.")] = False,
) -> None:
    """Send lines to the simulated SoC or a board, and print one reply for each."""
    with _connect(design, port) as link:
        succeeded = _converse(link, lines or _standard_input(), as_json=as_json)
    raise typer.Exit(0 if succeeded else 1)


def console(
    design: DesignOption = None,
    port: PortOption = None,
    pty: Annotated[
        bool, typer.Option("--pty", help="Serve the simulated SoC on a pseudo-terminal.")
    ] = False,
) -> None:
    """Type console lines interactively."""
    if pty:
        if port is not None:
            raise InputError("--pty serves a simulated design, so it cannot go with --port")
        serve(build_simulator(load_design(design or "default")), _announce)
    with _connect(design, port) as link:
        _converse(link, _prompted() if sys.stdin.isatty() else _standard_input(), as_json=False)


def _connect(design: str | None, port: str | None) -> AbstractContextManager[Console]:
    if port is None:
        return simulated_console(load_design(design or "default"))
    if design is not None:
        raise InputError("give --design to simulate or --port for a board, not both")
    return serial_console(port)


def _converse(link: Console, texts: Iterable[str], *, as_json: bool) -> bool:
    succeeded = True
    for text in texts:
        for line in command_lines(text):
            reply = link.ask(line)
            print(json.dumps(reply.fields) if as_json else reply, flush=True)
            succeeded &= reply.succeeded
    return succeeded


def _standard_input() -> Iterable[str]:
    return TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")


def _prompted() -> Iterator[str]:
    # Line editing only: a history would keep the keys that are typed.
    import readline

    readline.set_auto_history(False)
    note("Type help for the commands, and exit or Ctrl-D to leave.")
    try:
        while (line := input("litepair> ")).strip().lower() not in ("exit", "quit"):
            yield line
    except EOFError:
        print()


def _announce(device: str) -> None:
    print(device, flush=True)
    note(f"Serving until Ctrl-C. Connect with: litepair run --port {device} info")
