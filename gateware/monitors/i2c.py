"""An I2C master for chips with 16-bit registers behind an 8-bit pointer."""

from math import ceil
from typing import NamedTuple

from migen import Array, Case, Cat, If, Module, Mux, Signal
from migen.genlib.cdc import MultiReg

from litepair.gateware.logic import Expression

BUS_HZ = 100_000


class _Slot(NamedTuple):
    """One pulse of SCL: what SDA is as it rises, and what SDA becomes while it is high."""

    before: Expression
    after: Expression


_START, _STOP = _Slot(1, 0), _Slot(0, 1)
_LOW, _RELEASED = _Slot(0, 0), _Slot(1, 1)


def _send(byte: Expression) -> list[_Slot]:
    return [*(_Slot(byte[bit], byte[bit]) for bit in reversed(range(8))), _RELEASED]


class RegisterMaster(Module):
    """Reads or writes one register. It must be the only master, and ignores clock stretching."""

    def __init__(self, *, clock_hz: int) -> None:
        # The request must hold from `start`, given while not `busy`, until `done` pulses.
        self.address, self.pointer = Signal(7), Signal(8)
        self.write, self.value = Signal(), Signal(16)
        self.start, self.busy, self.done = Signal(), Signal(), Signal()
        # Valid from `done` until the next start.
        self.result, self.failed = Signal(16), Signal()
        # Open drain: 1 lets the line go.
        self.scl_out, self.sda_out = Signal(reset=1), Signal(reset=1)
        self.sda_in = Signal()

        selecting = [_START, *_send(Cat(0, self.address)), *_send(self.pointer)]
        writing = [*selecting, *_send(self.value[8:]), *_send(self.value[:8]), _STOP]
        reading = [*selecting, _START, *_send(Cat(1, self.address))]
        reading += [*[_RELEASED] * 8, _LOW, *[_RELEASED] * 9, _STOP]
        slot = Signal(max=len(reading))
        before, after = Signal(), Signal()
        for level, part in ((before, 0), (after, 1)):
            written, read = (Array(each[part] for each in slots) for slots in (writing, reading))
            self.comb += If(self.write, level.eq(written[slot])).Else(level.eq(read[slot]))
        last = slot == Mux(self.write, len(writing) - 1, len(reading) - 1)

        # Bit n is what SDA was n slots before the last.
        sda, seen = Signal(), Signal(len(reading), reset_less=True)
        self.specials += MultiReg(self.sda_in, sda)
        self.comb += self.result.eq(Cat(seen[2:10], seen[11:19]))
        unacknowledged_write = seen[1] | seen[10] | seen[19] | seen[28]
        # A line that is stuck low seems to acknowledge, but cannot pass the closing NACK.
        unacknowledged_read = seen[19] | seen[29] | seen[38] | ~seen[1]
        self.comb += self.failed.eq(Mux(self.write, unacknowledged_write, unacknowledged_read))

        quarter_cycles = ceil(clock_hz / BUS_HZ / 4)
        wait, quarter = Signal(max=quarter_cycles), Signal(2)
        steps = {
            0: self.scl_out.eq(0),
            1: self.sda_out.eq(before),
            2: self.scl_out.eq(1),
            3: [
                seen.eq(Cat(sda, seen)),
                self.sda_out.eq(after),
                slot.eq(Mux(last, 0, slot + 1)),
                If(last, self.busy.eq(0), self.done.eq(1)),
            ],
        }
        self.sync += [
            self.done.eq(0),
            If(self.start, self.busy.eq(1)),
            If(wait != 0, wait.eq(wait - 1)).Elif(
                self.busy,
                wait.eq(quarter_cycles - 1),
                quarter.eq(quarter + 1),
                Case(quarter, steps),
            ),
        ]
