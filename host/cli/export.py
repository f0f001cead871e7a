"""`litepair export`."""

from functools import partial
from pathlib import Path
from typing import Annotated, cast

import typer

from litepair.gateware.bus.layout import WINDOW_BYTES
from litepair.gateware.ports.core import ADAPTERS
from litepair.host.cli.options import ProfileOption
from litepair.host.cli.pools import choose_pool
from litepair.host.cli.power_options import coefficients_for
from litepair.host.design import load_design
from litepair.host.errors import BuildError, InputError
from litepair.host.export.datasheet import DATASHEET, LICENCE, Figures, datasheet, licence_text
from litepair.host.export.driver import driver_files
from litepair.host.export.hardware import hardware_files
from litepair.host.export.microcode import microcode_files
from litepair.host.export.operations import whole_operations
from litepair.host.flow.codegen.contents import Contents
from litepair.host.flow.progress import note
from litepair.host.flow.user_folder import make_folder, write_files
from litepair.host.inputs import respell
from litepair.host.netlist.unit_check import check_users_units
from litepair.host.power.energy import TARGETS
from litepair.host.sweep.export_figures import sweep_figures
from litepair.host.sweep.sweep_file import Target

# Where the driver looks for the first engine, unless its user says otherwise.
_FIRST_BASE = 0x8000_0000
_LEFT_OUT = "It was exported with --no-synthesis. Export it again without that, to add them."
_UNFINISHED = "Their synthesis has not finished. If the export was stopped, run it again to resume."


def export(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")],
    design: Annotated[str, typer.Option(metavar="NAME|FILE")] = "default",
    profile: ProfileOption = None,
    bus: Annotated[str, typer.Option(metavar="|".join(ADAPTERS))] = "wishbone",
    target: Annotated[
        str | None,
        typer.Option(metavar="|".join(TARGETS), help="For the data sheet. [default: artix7]"),
    ] = None,
    route: Annotated[
        bool, typer.Option("--route", help="Route each core for the data sheet, on the ECP5.")
    ] = False,
    no_synthesis: Annotated[
        bool,
        typer.Option("--no-synthesis", help="Leave out the data sheet's area, clock and energy."),
    ] = False,
) -> None:
    """Write a design's Verilog, C driver, microcode and data sheet, for a system of your own."""
    if (bus := respell(bus, ADAPTERS)) not in ADAPTERS:
        raise InputError(f"--bus {bus}: must be one of {', '.join(ADAPTERS)}")
    if no_synthesis and (target or route):
        raise InputError("--target and --route are for the figures that --no-synthesis leaves out")
    chosen_target = _target(target, route=route)
    chosen = load_design(design, profile=profile)
    check_users_units(chosen)
    make_folder(out)  # Before the microcode is compiled, which may take minutes.
    bases = [_FIRST_BASE + index * WINDOW_BYTES for index in range(len(chosen.specs))]
    files = driver_files(chosen, bases)
    contents = Contents(chosen)
    operations = whole_operations(chosen, contents)
    files |= hardware_files(chosen, bus, operations) | microcode_files(chosen, contents)
    sheet = partial(datasheet, chosen, bus, operations)
    absence = _LEFT_OUT if no_synthesis else _UNFINISHED
    files |= {DATASHEET: sheet(Figures(absence=absence)), LICENCE: licence_text()}
    # All else is in place before the synthesis, so that stopping it loses only the figures.
    write_files(out, files)
    for name in sorted({name.split("/")[0] for name in files}):
        print(out / name, flush=True)
    if no_synthesis:
        return

    open_pool = choose_pool(None, None).open
    figures = sweep_figures(
        chosen, operations, target=chosen_target, route=route, open_pool=open_pool
    )
    write_files(out, {DATASHEET: sheet(figures)})
    if figures.absence:
        note(f"warning: {DATASHEET} has no area, clock limit or energy. {figures.absence}")
    if figures.failures:
        raise BuildError(
            f"the files are written, but {DATASHEET} lacks figures: {figures.failures[0]}"
        )


def _target(name: str | None, *, route: bool) -> Target:
    target = coefficients_for(name or ("ecp5" if route else "artix7"), None).target
    if route and target != "ecp5":
        raise InputError("--route needs --target ecp5, the only one that nextpnr routes here")
    return cast(Target, target)
