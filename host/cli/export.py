"""`litepair export`."""

from pathlib import Path
from typing import Annotated

import typer

from litepair.gateware.bus.layout import WINDOW_BYTES
from litepair.gateware.ports.core import ADAPTERS
from litepair.host.cli.options import ProfileOption
from litepair.host.design import load_design
from litepair.host.errors import InputError
from litepair.host.export.driver import driver_files
from litepair.host.export.hardware import hardware_files
from litepair.host.export.microcode import microcode_files
from litepair.host.flow.user_folder import make_folder, write_files
from litepair.host.inputs import respell
from litepair.host.netlist.unit_check import check_users_units

# Where the driver looks for the first engine, unless its user says otherwise.
_FIRST_BASE = 0x8000_0000


def export(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")],
    design: Annotated[str, typer.Option(metavar="NAME|FILE")] = "default",
    profile: ProfileOption = None,
    bus: Annotated[str, typer.Option(metavar="|".join(ADAPTERS))] = "wishbone",
) -> None:
    """Write a design's Verilog, C driver, microcode and manual, for a system of your own."""
    if (bus := respell(bus, ADAPTERS)) not in ADAPTERS:
        raise InputError(f"--bus {bus}: must be one of {', '.join(ADAPTERS)}")
    chosen = load_design(design, profile=profile)
    check_users_units(chosen)
    make_folder(out)  # Before the microcode is compiled, which may take minutes.
    bases = [_FIRST_BASE + index * WINDOW_BYTES for index in range(len(chosen.specs))]
    files = hardware_files(chosen, bus) | driver_files(chosen, bases) | microcode_files(chosen)
    write_files(out, files)
    for name in sorted({name.split("/")[0] for name in files}):
        print(out / name)
