"""`litepair build`, which is also litex_build.py."""

from pathlib import Path
from typing import Annotated

import typer

from litepair.boards import BOARDS
from litepair.host.design import load_design
from litepair.host.errors import InputError
from litepair.host.flow.bitstream import build_bitstream, generate

_RESOURCES = {
    "TRELLIS_COMB": "LUT4",
    "TRELLIS_FF": "flip-flops",
    "MULT18X18D": "multipliers",
    "DP16KD": "block RAMs",
}


def build(
    board: Annotated[str, typer.Option(help=f"One of: {', '.join(BOARDS)}.")],
    design: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="[default: the board's own]")
    ] = None,
    firmware: Annotated[str, typer.Option(help="The firmware's port.")] = "baremetal",
    make_bitstream: Annotated[
        bool, typer.Option("--build", help="Make the bitstream, not only its sources.")
    ] = False,
    output_dir: Annotated[Path | None, typer.Option(help="[default: build/BOARD]")] = None,
    sys_clk_freq: Annotated[
        float | None, typer.Option(help="The clock in Hz. [default: the design's]")
    ] = None,
    nextpnr_seed: Annotated[int, typer.Option(min=1, help="The placer's seed.")] = 1,
) -> None:
    """Build the SoC and its firmware for a board."""
    if board not in BOARDS:
        raise InputError(f"--board {board}: must be one of {', '.join(BOARDS)}")
    if firmware != "baremetal":
        raise InputError(f"--firmware {firmware}: must be baremetal, the only port so far")
    chosen = load_design(design or BOARDS[board].DEFAULT_DESIGN)
    if sys_clk_freq is not None:
        chosen = chosen.changed({"clock_mhz": sys_clk_freq / 1e6}, "--sys-clk-freq, in Hz")

    project = generate(chosen, board, output_dir or Path("build") / board)
    if not make_bitstream:
        print(f"Sources are in {project.folder.parent}. Add --build for the bitstream.")
        return
    routed = build_bitstream(project, seed=nextpnr_seed)
    used = ", ".join(f"{routed.used[cell]:,} {name}" for cell, name in _RESOURCES.items())
    print(project.bitstream)
    print(f"Routed: {routed.fmax_mhz:.1f} MHz for a {routed.required_mhz:.1f} MHz clock; {used}")
