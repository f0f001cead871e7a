"""The wires between tiles, and the words that configure a tile.

Each side of a tile has a bus in and a bus out, of two tracks. A track carries a word and its valid
bit, and a credit for the track that runs the other way: a pulse for each word that left the FIFO.
"""

from enum import IntEnum

from litepair.gateware.array.isa import MEMORY_WORDS, WORD_BITS

TRACKS = 2
VALID_BIT, CREDIT_BIT = WORD_BITS, WORD_BITS + 1
TRACK_BITS = WORD_BITS + 2
SIDE_BITS = TRACKS * TRACK_BITS

PROGRAM_BASE, DATA_BASE, SWITCH_ADDRESS = 0, MEMORY_WORDS, 2 * MEMORY_WORDS
LOAD_ADDRESS_BITS = SWITCH_ADDRESS.bit_length()


class Side(IntEnum):
    """The sides of a tile, numbered clockwise."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    def turned(self, quarters: int) -> "Side":
        """Return the side that lies so many quarter turns clockwise from this one."""
        return Side((self + quarters) % len(Side))

    @property
    def opposite(self) -> "Side":
        return self.turned(2)

    def beyond(self, place: tuple[int, int]) -> tuple[int, int]:
        """Return the next place on this side. A place is a column and row, from the north-west."""
        across, down = ((0, -1), (1, 0), (0, 1), (-1, 0))[self]
        return place[0] + across, place[1] + down


# The switch word has a field for each outgoing wire, then one for each FIFO. Zero connects nothing.
WIRES = len(Side) * TRACKS
WIRE_FIELD_BITS = 3  # 1 to 3: the same track of the side that many quarters on. From 4: an output.
FROM_OUTPUT = 4
FIFO_FIELD_BITS = 4  # From 8: an incoming wire.
FROM_WIRE = WIRES


def wire_number(side: Side, track: int) -> int:
    """Return a wire's index among a tile's eight, as the switch word counts them."""
    return side * TRACKS + track


def wire_field(side: Side, track: int) -> int:
    """Return the lowest bit of the switch word's field that chooses an outgoing wire's source."""
    return wire_number(side, track) * WIRE_FIELD_BITS


def fifo_field(index: int) -> int:
    """Return the lowest bit of the switch word's field that chooses what feeds a FIFO."""
    return WIRES * WIRE_FIELD_BITS + index * FIFO_FIELD_BITS
