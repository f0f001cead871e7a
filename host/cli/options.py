"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from litepair.gateware.soc import BUSES

SimulatedDesign = Annotated[
    str | None,
    typer.Option(metavar="NAME|FILE", help="Simulate this design. [default: default]"),
]
AsJson = Annotated[bool, typer.Option("--json", help="One JSON object per reply.")]
Port = Annotated[
    str | None,
    typer.Option(metavar="DEVICE", help="A board's serial port, or auto for the only likely one."),
]
Timeout = Annotated[
    float | None,
    typer.Option(min=0.1, max=86400, metavar="SECONDS", help="How long a board may take to reply."),
]
Bus = Annotated[
    str | None, typer.Option(help=f"The cores' bus: {' or '.join(BUSES)}. [default: {BUSES[0]}]")
]
FirmwarePort = Annotated[
    str | None,
    typer.Option(help="zephyr or baremetal. [default: zephyr for a board, if it is installed]"),
]
App = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Your own application, in the console's place."),
]
ProfileOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE", help="The firmware's commands and curves. [default: the design's]"
    ),
]
Device = Annotated[
    str | None, typer.Option(metavar="CHIP", help="A ULX3S's FPGA: 12F, 25F, 45F or 85F (default).")
]
Milliseconds = Annotated[
    int | None,
    typer.Option(
        "--ms",
        min=1,
        max=600_000,
        help="How long to measure each line. [default: 2000; simulated, 10]",
    ),
]
Sensor = Annotated[
    str | None,
    typer.Option(metavar="'KIND [KEY=VALUE...]'", help="As the console's `sensor` takes them."),
]
