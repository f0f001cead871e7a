"""A tile's share of the statically configured mesh. Every wire leaves from a register."""

from collections.abc import Sequence
from itertools import product

from migen import Array, Cat, If, Mux, Signal

from litepair.gateware.array.isa import INSTRUCTION_BITS, WORD_BITS
from litepair.gateware.array.queues import InputFifo, OutputCredits
from litepair.gateware.array.wiring import (
    CREDIT_BIT,
    FIFO_FIELD_BITS,
    FROM_OUTPUT,
    FROM_WIRE,
    SIDE_BITS,
    TRACK_BITS,
    TRACKS,
    VALID_BIT,
    WIRE_FIELD_BITS,
    Side,
    fifo_field,
    wire_field,
    wire_number,
)
from litepair.gateware.logic import Logic, any_of

_TURNS = (1, 2, 3)


class Switch(Logic):
    """Joins a tile's FIFOs and outputs to the wires on its four sides, as `setting` says.

    `arriving` and `leaving` hold a bus for each `Side`, laid out as `wiring` describes. A word or a
    credit takes one cycle to cross the tile.
    """

    def __init__(
        self, inputs: Sequence[InputFifo], outputs: Sequence[OutputCredits], result: Signal
    ) -> None:
        self.arriving = [Signal(SIDE_BITS, name=f"from_{side.name.lower()}") for side in Side]
        self.leaving = [Signal(SIDE_BITS, name=f"to_{side.name.lower()}") for side in Side]
        self.setting = Signal(INSTRUCTION_BITS, name="setting")

        wires = list(product(Side, range(TRACKS)))
        incoming = {
            (side, n): self.wire("incoming", TRACK_BITS, self.arriving[side][n * TRACK_BITS :])
            for side, n in wires
        }
        source = {
            x: self.wire("source", WIRE_FIELD_BITS, self.setting[wire_field(*x) :]) for x in wires
        }
        feeds = [
            self.wire("feed", FIFO_FIELD_BITS, self.setting[fifo_field(n) :])
            for n in range(len(inputs))
        ]

        # Into the processor.
        for fifo, feed in zip(inputs, feeds, strict=True):
            chosen = Array(incoming[wire][:CREDIT_BIT] for wire in wires)[feed[:-1]]
            both = self.wire("fed", CREDIT_BIT, chosen)
            self.comb += [fifo.pushed.eq(both[:WORD_BITS]), fifo.push.eq(both[-1] & feed[-1])]
        for number, port in enumerate(outputs):
            credits = ((source[x] == FROM_OUTPUT + number) & incoming[x][CREDIT_BIT] for x in wires)
            self.comb += port.credit.eq(any_of(*credits))

        # Out of the tile.
        tracks = {}
        for side, track in wires:
            name, chosen = f"{side.name.lower()}{track}", source[side, track]
            passing = [incoming[side.turned(turn), track] for turn in _TURNS]
            valids = [0, *(each[VALID_BIT] for each in passing), *(x.send for x in outputs)]
            words = [result, *(each[:WORD_BITS] for each in passing)]
            offered = self.wire(f"{name}_offered", 1, Array(valids)[chosen])
            from_side = self.wire(f"{name}_turn", 2, Mux(chosen >= FROM_OUTPUT, 0, chosen))
            word = self.register(f"{name}_word", WORD_BITS, Array(words)[from_side], enable=offered)

            # This credit is for the wire that comes in here, from whatever that wire feeds.
            taken = [
                fifo.pop & (feed == FROM_WIRE + wire_number(side, track))
                for fifo, feed in zip(inputs, feeds, strict=True)
            ]
            for turn in _TURNS:
                onward = side.turned(-turn), track
                taken.append((source[onward] == turn) & incoming[onward][CREDIT_BIT])
            valid, credit = Signal(name=f"{name}_valid"), Signal(name=f"{name}_credit")
            self.sync += [valid.eq(offered), credit.eq(any_of(*taken))]
            tracks[side, track] = Cat(word, valid, credit)
        for side in Side:
            self.comb += self.leaving[side].eq(Cat(tracks[side, n] for n in range(TRACKS)))

    def configure(self, write: Signal, word: Signal) -> None:
        """Add the logic that loads `setting` from `word` in each cycle in which `write` is high."""
        self.sync += If(write, self.setting.eq(word))
