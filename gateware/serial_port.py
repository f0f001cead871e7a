"""The UART's pins, with a mark in the input wherever bytes were lost."""

from types import SimpleNamespace

from litex.soc.cores.uart import RS232PHYRX, RS232PHYTX
from litex.soc.interconnect import stream
from migen import If, Module, Mux, Signal

BAUD_RATE = 115200
LOSS_MARK = 0x1A  # ASCII's "substitute". The console refuses a line that holds one.


def tuning_word(clock_hz: int) -> int:
    """Return what LiteX's UART adds to its 32-bit phase in each cycle, to run at `BAUD_RATE`."""
    return (BAUD_RATE << 32) // clock_hz


class SerialPort(Module):
    """There is no flow control, so input that finds the FIFO full is lost."""

    def __init__(self, *, rx: Signal, tx: Signal, tuning: int | Signal) -> None:
        pads = SimpleNamespace(rx=rx, tx=tx)
        self.submodules.transmitter = RS232PHYTX(pads, tuning)
        self.submodules.receiver = RS232PHYRX(pads, tuning)
        self.sink = self.transmitter.sink
        self.source = source = stream.Endpoint([("data", 8)])

        received, lost = self.receiver.source, Signal()
        self.comb += [
            source.valid.eq(lost | received.valid),
            source.data.eq(Mux(lost, LOSS_MARK, received.data)),
        ]
        self.sync += If(received.valid & (lost | ~source.ready), lost.eq(1)).Elif(
            source.ready, lost.eq(0)
        )
