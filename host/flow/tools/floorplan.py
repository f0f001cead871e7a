"""Fixes where an ECP5 netlist's tiles of four DSPs go, before nextpnr places the rest.

Left to itself, nextpnr shuffles DSPs along their row, up to 50 columns from their logic. Their
wires then fill the row's channels, and routing takes hours. Here each tile gets one block of four
DSPs, and each multiplier's tiles follow each other along a row.
"""

import json
import re
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple

_TILES_PER_MULTIPLIER = 9
_DSP_OF_TILE = re.compile(r"tile(?:_(?P<tile>\d+))?\.dsp_x(?P<x>[01])y(?P<y>[01])")


class _Blocks(NamedTuple):
    """Where a chip's blocks of DSPs begin, by Project Trellis's tile grid."""

    rows: Sequence[int]  # The nearest to the most block RAMs comes first.
    columns: Sequence[int]


# By the size in a part's number. The smaller chips have no room for a multiplier.
_BLOCKS = {
    "45F": _Blocks((22, 46), (4, 13, 22, 31, 42, 51, 60, 69, 78)),
    "85F": _Blocks((58, 34, 10), (4, 13, 22, 31, 40, 49, 58, 69, 78, 87, 96, 105, 114)),
}


def dsp_sites(names: Sequence[str], part: str) -> dict[str, str]:
    """Return nextpnr's site for each cell that is a tile's DSP, or none if they do not fit."""
    found = list(filter(None, map(_DSP_OF_TILE.fullmatch, names)))
    tiles = sorted({int(each["tile"] or 0) for each in found})
    rows, columns = _BLOCKS.get(part.split("-")[1], _Blocks((), ()))
    if not 0 < len(tiles) <= len(rows) * len(columns):
        return {}
    per_row = max(_TILES_PER_MULTIPLIER, ceil(len(tiles) / len(rows)))
    margin = (len(columns) - per_row) // 2
    sites = {}
    for each in found:
        row, place = divmod(tiles.index(int(each["tile"] or 0)), per_row)
        offset = 4 * int(each["x"]) + int(each["y"])
        sites[each.string] = f"X{columns[margin + place] + offset}/Y{rows[row]}/MULT18_{offset}"
    return sites


def write_with_floorplan(netlist: Path, part: str, destination: Path) -> None:
    """Copy Yosys's JSON netlist, with the sites as its cells' attributes."""
    design = json.loads(netlist.read_text())
    for module in design["modules"].values():
        for name, site in dsp_sites(list(module["cells"]), part).items():
            module["cells"][name]["attributes"]["BEL"] = site
    destination.write_text(json.dumps(design))
