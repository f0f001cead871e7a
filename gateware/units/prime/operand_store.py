"""The operands of the three products that a Montgomery multiplier works on in turn.

They rest in small RAMs and only a few bits per product go round, because a ring of whole operands
would switch half of its flip-flops in every cycle.
"""

from typing import NamedTuple

from migen import Array, Cat, If, Memory, Mux, Signal

from litepair.gateware.engine.operations import MULTIPLY
from litepair.gateware.engine.unit import UnitPort
from litepair.gateware.logic import Expression, Logic

INTERLEAVE = 3
# Four choices and their select fill a six-input LUT.
_SELECT_BITS = 2


class Stage(NamedTuple):
    """One pass of one product. With no product here, the fields after `last` keep their values."""

    active: Signal
    resumed: Signal  # This is not the product's first pass.
    last: Signal
    a_digit: Signal  # Only the last can be negative.
    b_digit: Signal  # The lowest.
    following: Signal  # The number of the next pass.
    entry: Signal  # Where the operands are.


class OperandStore(Logic):
    """Presents each product once per pass: in `head` the cycle after its start, and so on."""

    def __init__(self, port: UnitPort, digits: Signal, digit_bits: int) -> None:
        shapes = (1, 1, 1, (digit_bits + 1, True), digit_bits, len(digits), 2)
        self.head, self.middle, self.tail = head, middle, tail = [
            Stage._make(
                Signal(shape, name=f"{name}{index}", reset_less=at > 2)
                for at, (name, shape) in enumerate(zip(Stage._fields, shapes, strict=True))
            )
            for index in range(INTERLEAVE)
        ]
        self._start = start = port.start[MULTIPLY]
        # Products end in the order in which they start, so the entries can take turns.
        self._free = free = Signal(2, name="free_entry")
        self.sync += If(start, free.eq(Mux(free == INTERLEAVE - 1, 0, free + 1)))

        # For the product in `tail`: all of b but its lowest digit and, in its last pass, its tag.
        # With two enables on one word, synthesis leaves b's register to the DSPs, not to the RAM.
        word = self._stored("b_store", Cat(port.tag, port.b[digit_bits:]), middle.entry)
        tag, upper_b = word[: len(port.tag)], word[len(port.tag) :]
        self.tag = self.register("stored_tag", len(tag), tag, enable=middle.last)
        self.upper_b = self.register("upper_b", len(upper_b), upper_b, enable=middle.active)

        continuing = self.strobes("continuing", middle.active & ~middle.last, 1)
        again, next_digit = continuing[1], self._next_digit(port.a, digit_bits, continuing[0])
        ending = self.strobes("ending", continuing[0] & (middle.following + 1 == digits), 1)[-1]
        self.sync += [
            head.active.eq(start | again),
            head.resumed.eq(again),
            head.last.eq(ending),
            If(
                start,
                head.a_digit.eq(port.a[:digit_bits]),
                head.b_digit.eq(port.b),
                head.following.eq(1),
                head.entry.eq(free),
            ).Elif(
                again,
                head.a_digit.eq(Cat(next_digit, ending & next_digit[-1])),
                head.b_digit.eq(tail.b_digit),
                head.following.eq(tail.following + 1),
                head.entry.eq(tail.entry),
            ),
        ]
        for source, target in ((head, middle), (middle, tail)):
            self.sync += [new.eq(old) for old, new in zip(source, target, strict=True)]

    def _stored(self, name: str, value: Expression, entry: Signal) -> Signal:
        memory = Memory(len(value), INTERLEAVE, name=name)
        writer = memory.get_port(write_capable=True, async_read=True)
        reader = memory.get_port(async_read=True)
        self.specials += memory, writer, reader
        self.comb += [
            writer.we.eq(self._start),
            writer.adr.eq(self._free),
            writer.dat_w.eq(value),
            reader.adr.eq(entry),
        ]
        return reader.dat_r

    def _next_digit(self, a: Signal, digit_bits: int, wanted: Signal) -> Signal:
        """Return the digit of a for the next pass of the product in `tail`.

        Each RAM and multiplexer keeps its own select, so only those on the digit's way switch.
        """
        number, entry = self.middle.following, self.middle.entry
        choices: list[Expression] = [0]  # Digit 0 goes straight to `head`.
        for index, low in enumerate(range(digit_bits, len(a), digit_bits), start=1):
            held = self.register(f"a_entry{index}", 2, entry, enable=wanted & (number == index))
            choices.append(self._stored(f"a_store{index}", a[low : low + digit_bits], held))
        while len(choices) > 1:
            low_bits, number = number[:_SELECT_BITS], Cat(number, 0)[_SELECT_BITS:]
            groups, choices, size = choices, [], 1 << _SELECT_BITS
            for index, first in enumerate(range(0, len(groups), size)):
                enable = wanted & (number == index) if len(groups) > size else wanted
                select = self.register("a_select", _SELECT_BITS, low_bits, enable=enable)
                choices.append(
                    self.wire("a_choice", digit_bits, Array(groups[first : first + size])[select])
                )
        return choices[0]
