"""Fixes a few places in an ECP5 netlist that sums products, before nextpnr places the rest.

Left to itself, nextpnr shuffles DSPs along their row, up to 50 columns from their logic. Their
wires then fill the row's channels, and routing takes hours. Here each tile gets one block of four
DSPs, and each multiplier's tiles follow each other along a row.

It also packs logic as tightly as two multipliers' wires allow, or a little more, and has no option
against that. So some rows are filled with LUTs that connect to nothing, which frees their channels.
"""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

_TILES_PER_MULTIPLIER = 9
_DSP_OF_TILE = re.compile(r"tile(?:_(?P<tile>\d+))?\.dsp_x(?P<x>[01])y(?P<y>[01])")
_LUT_SITES = {"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6}
# Rows of DSPs or RAMs come every twelfth, and these two of the others are kept free.
_ROW_PERIOD, _FREE_ROWS = 12, (1, 7)
_MOST_FILLED = 0.8  # Of the LUTs, with those rows.


class _Grid(NamedTuple):
    """A chip's layout, from Project Trellis's database."""

    dsp_rows: Sequence[int]  # The nearest to the most block RAMs comes first.
    dsp_columns: Sequence[int]  # Where each block of four begins.
    logic_rows: range
    logic_columns: range
    luts: int


# By the size in a part's number. The smaller chips have no room for a multiplier.
_GRIDS = {
    "45F": _Grid((22, 46), (4, 13, 22, 31, 42, 51, 60, 69, 78), range(2, 70), range(2, 89), 43_848),
    "85F": _Grid(
        (58, 34, 10),
        (4, 13, 22, 31, 40, 49, 58, 69, 78, 87, 96, 105, 114),
        range(2, 94),
        range(2, 125),
        83_640,
    ),
}


def dsp_sites(names: Sequence[str], part: str) -> dict[str, str]:
    """Return nextpnr's site for each cell that is a tile's DSP, or none if they do not fit."""
    found = list(filter(None, map(_DSP_OF_TILE.fullmatch, names)))
    tiles, grid = sorted({int(each["tile"] or 0) for each in found}), _GRIDS.get(part.split("-")[1])
    if not grid or not 0 < len(tiles) <= len(grid.dsp_rows) * len(grid.dsp_columns):
        return {}
    per_row = max(_TILES_PER_MULTIPLIER, ceil(len(tiles) / len(grid.dsp_rows)))
    columns = grid.dsp_columns[(len(grid.dsp_columns) - per_row) // 2 :]
    sites = {}
    for each in found:
        row, place = divmod(tiles.index(int(each["tile"] or 0)), per_row)
        offset = 4 * int(each["x"]) + int(each["y"])
        sites[each.string] = f"X{columns[place] + offset}/Y{grid.dsp_rows[row]}/MULT18_{offset}"
    return sites


def filler_sites(kinds: Mapping[str, int], part: str) -> list[str]:
    """Return the LUT sites to keep free beside so many cells of each kind, if there is room."""
    grid = _GRIDS[part.split("-")[1]]
    rows = (y for y in grid.logic_rows if y % _ROW_PERIOD in _FREE_ROWS)
    places = product(rows, grid.logic_columns, "ABCD", "01")
    sites = [f"X{x}/Y{y}/SLICE{piece}.K{half}" for y, x, piece, half in places]
    used = sum(kinds.get(kind, 0) * size for kind, size in _LUT_SITES.items())
    return sites if used + len(sites) <= _MOST_FILLED * grid.luts else []


def write_with_floorplan(netlist: Path, part: str, destination: Path) -> int:
    """Copy Yosys's JSON netlist with its fixed places, and return how many LUTs it has gained."""
    design, fillers = json.loads(netlist.read_text()), []
    for cells in (module["cells"] for module in design["modules"].values()):
        for name, site in (dsps := dsp_sites(list(cells), part)).items():
            cells[name]["attributes"]["BEL"] = site
        if len(dsps) > 4 * _TILES_PER_MULTIPLIER:
            fillers = filler_sites(Counter(cell["type"] for cell in cells.values()), part)
            cells |= {f"filler{at}": _filler(site) for at, site in enumerate(fillers)}
    destination.write_text(json.dumps(design))
    return len(fillers)


def _filler(site: str) -> dict[str, Any]:
    return {"type": "LUT4", "attributes": {"BEL": site}, "port_directions": {}, "connections": {}}
