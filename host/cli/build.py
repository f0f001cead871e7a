"""`litepair build`, which is also litex_build.py."""

from pathlib import Path
from typing import Annotated

import typer

from litepair.boards import known_boards
from litepair.host.board.build import generate, make_bitstream
from litepair.host.board.choices import board_firmware, choose_hardware
from litepair.host.board.load import load
from litepair.host.cli.options import App, Bus, Device, FirmwarePort, Port, ProfileOption
from litepair.host.flow.progress import note
from litepair.host.flow.soc.vivado_bitstream import how_to_finish
from litepair.host.flow.tools.external import OPENFPGALOADER
from litepair.host.link.ports import likely_ports


def build(
    board: Annotated[str, typer.Option(help=f"One of: {', '.join(known_boards())}.")],
    device: Device = None,
    design: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="[default: the board's own]")
    ] = None,
    profile: ProfileOption = None,
    firmware: FirmwarePort = None,
    app: App = None,
    bus: Bus = None,
    to_bitstream: Annotated[
        bool, typer.Option("--build", help="Make the bitstream, not only its sources.")
    ] = False,
    to_board: Annotated[
        bool, typer.Option("--load", help="Build what has changed, and run it until power-off.")
    ] = False,
    to_flash: Annotated[
        bool,
        typer.Option("--flash", help="The same, and write it to the flash; saves any bootloader."),
    ] = False,
    port: Port = None,
    output_dir: Annotated[Path | None, typer.Option(help="[default: build/BOARD]")] = None,
    sys_clk_freq: Annotated[
        float | None, typer.Option(metavar="HZ", help="[default: the DRAM's, else the engines']")
    ] = None,
    engine_clk_freq: Annotated[
        float | None, typer.Option(metavar="HZ", help="[default: the design's]")
    ] = None,
    no_dram: Annotated[
        bool, typer.Option("--no-dram", help="Keep the firmware in block RAM, in the bitstream.")
    ] = False,
    no_fit_check: Annotated[
        bool, typer.Option("--no-fit-check", help="Route even if Yosys counts too many cells.")
    ] = False,
    nextpnr_seed: Annotated[int, typer.Option(min=1, help="The placer's seed.")] = 1,
) -> None:
    """Build the SoC and its firmware for a board, and load or flash them."""
    hardware = choose_hardware(
        board,
        device=device,
        firmware=board_firmware(firmware, app),
        bus=bus,
        dram=not no_dram,
    )
    chosen = hardware.on_board(design, profile)
    options = hardware.options(chosen, system_hz=sys_clk_freq, engine_hz=engine_clk_freq)
    if to_board or to_flash:
        OPENFPGALOADER.path()
        if not port and not likely_ports():
            note("No USB serial port is plugged in. Plug the board in before the build ends.")

    output = output_dir or Path("build") / hardware.board.name
    built = generate(hardware, chosen, options, output)
    if not (to_bitstream or to_board or to_flash):
        print(f"Sources are in {output.absolute()}. Add --build for the bitstream.")
        if built.needs_vivado:
            print(how_to_finish(built.project))
        return
    figures = make_bitstream(built, seed=nextpnr_seed, check_fit=not no_fit_check)
    print(built.project.bitstream)
    print(figures, flush=True)
    if to_board or to_flash:
        load(built, port=port, to_flash=to_flash)
