"""A tile or a whole array as Verilog with fixed port names."""

from migen import Cat

from litepair.gateware.array.mesh import ProcessorArray
from litepair.gateware.array.tile import Tile
from litepair.gateware.array.wiring import Side
from litepair.gateware.cores.standalone import Sources, Standalone
from litepair.gateware.verilog.module import lint_clean_verilog

ARRAY_TOP = "litepair_array"
_CONTROLS = ("run", "load", "load_address", "load_word")
TILE_INPUTS = (*(f"{side.name.lower()}_in" for side in Side), "sys_rst", *_CONTROLS)
TILE_OUTPUTS = (*(f"{side.name.lower()}_out" for side in Side), "state", "waits", "counter")


def standalone_tile() -> Sources:
    """Return one tile's Verilog, whose ports are sys_clk, `TILE_INPUTS` and `TILE_OUTPUTS`."""
    tile = Tile()
    top = Standalone(tile)
    for name in _CONTROLS:
        top.expose(name, getattr(tile, name), output=False)
    for side in Side:
        top.expose(f"{side.name.lower()}_in", tile.arriving[side], output=False)
        top.expose(f"{side.name.lower()}_out", tile.leaving[side], output=True)
    for name in ("state", "waits", "counter"):
        top.expose(name, getattr(tile.processor, name), output=True)
    fifos = {f"FIFO{number}": each for number, each in enumerate(tile.inputs)}
    return top.sources([], {"processor": tile.processor}, fifos | {"switch": tile})


def edge_name(side: Side, place: tuple[int, int]) -> str:
    """Name a bus at the edge after its side, and the column or row along that side."""
    return f"{side.name.lower()}{place[side % 2]}"


def array_verilog(*, columns: int, rows: int) -> dict[str, str]:
    """Return module `ARRAY_TOP` by file name. Its buses are named like west3_in and west3_out."""
    array = ProcessorArray(columns=columns, rows=rows)
    top = Standalone(array)
    for name in (*_CONTROLS, "load_tile"):
        top.expose(name, getattr(array, name), output=False)
    for (side, place), (arriving, leaving) in array.edges.items():
        top.expose(f"{edge_name(side, place)}_in", arriving, output=False)
        top.expose(f"{edge_name(side, place)}_out", leaving, output=True)
    top.expose("states", Cat(tile.processor.state for tile in array.tiles.values()), output=True)
    return lint_clean_verilog(top, name=ARRAY_TOP, ports=top.ports)
