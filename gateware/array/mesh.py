"""The whole array: tiles in rows and columns, on one clock."""

from itertools import product

from migen import Module, Signal

from litepair.gateware.array.isa import INSTRUCTION_BITS
from litepair.gateware.array.tile import Tile
from litepair.gateware.array.wiring import LOAD_ADDRESS_BITS, Side

MAX_SIDE = 32
TILE_NUMBER_BITS = (MAX_SIDE**2 - 1).bit_length()


class ProcessorArray(Module):
    """Tiles are numbered along the rows. Streams enter and leave by the buses at the edge."""

    def __init__(self, *, columns: int, rows: int) -> None:
        self.run = Signal(name="array_run")
        self.load = Signal(name="array_load")
        self.load_tile = Signal(TILE_NUMBER_BITS, name="array_load_tile")
        self.load_address = Signal(LOAD_ADDRESS_BITS, name="array_load_address")
        self.load_word = Signal(INSTRUCTION_BITS, name="array_load_word")
        # The bus in and the bus out, by side and by their tile's column and row.
        self.edges: dict[tuple[Side, tuple[int, int]], tuple[Signal, Signal]] = {}

        self.tiles = {(x, y): Tile() for y, x in product(range(rows), range(columns))}
        self.submodules += self.tiles.values()
        for number, (place, tile) in enumerate(self.tiles.items()):
            self.comb += [
                tile.run.eq(self.run),
                tile.load.eq(self.load & (self.load_tile == number)),
                tile.load_address.eq(self.load_address),
                tile.load_word.eq(self.load_word),
            ]
            for side in Side:
                if neighbour := self.tiles.get(side.beyond(place)):
                    self.comb += tile.arriving[side].eq(neighbour.leaving[side.opposite])
                else:
                    self.edges[side, place] = tile.arriving[side], tile.leaving[side]
