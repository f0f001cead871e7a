"""`litepair measure`."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from litepair.host.cli.options import Milliseconds, Sensor, Timeout
from litepair.host.cli.results import publish
from litepair.host.errors import CommandError, InputError
from litepair.host.flow.progress import step
from litepair.host.link.console import serial_console
from litepair.host.link.lines import lines_of
from litepair.host.sweep.board.rows import (
    choose_sensor,
    design_on,
    measure_row,
)
from litepair.host.sweep.board.work import headline_lines, work_of
from litepair.host.sweep.results import FAILURE_PREFIX, Results, Skipped


def measure(
    port: Annotated[str, typer.Option(metavar="DEVICE", help="The board's serial port, or auto.")],
    lines: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LINE]...", help="[default: a pairing and a point multiplication]"),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR")] = Path("results/measured"),
    ms: Milliseconds = None,
    sensor: Sensor = None,
    design: Annotated[
        str | None, typer.Option(metavar="FILE", help="The board's design, if it is not built in.")
    ] = None,
    timeout: Timeout = None,
) -> None:
    """Measure the power and energy of console lines with a board's sensor."""
    wanted = [line for line in lines_of(lines or (), "line") if line.strip()]
    if lines and not wanted:
        raise InputError("there is nothing to measure: every line is blank or a comment")
    results = Results(tools={"litepair": version("litepair")}, rows=[], skipped=[])
    with serial_console(port, timeout_s=timeout) as board:
        if not (wanted := wanted or headline_lines(board.info)):
            raise InputError("there is nothing to measure by default on this firmware: give a LINE")
        out.mkdir(parents=True, exist_ok=True)
        known, name = design_on(board, design), board.info["design"]
        settings = choose_sensor(board, sensor)
        try:
            for number, line in enumerate(wanted, start=1):
                try:
                    with step(f"Measuring line {number}"):
                        row = measure_row(
                            board, work_of(line), sensor=settings, design=known, milliseconds=ms
                        )
                    results.rows.append(row)
                except CommandError as error:
                    reason = f"{FAILURE_PREFIX}{error}"
                    results.skipped.append(
                        Skipped(
                            design=name,
                            parameters={},
                            operation="line",
                            curve=str(number),
                            reason=reason,
                        )
                    )
        finally:
            if results.rows or results.skipped:
                publish(f"LitePair measurement: {name}", name, results, out)
    raise typer.Exit(0 if results.rows and not results.skipped else 1)
