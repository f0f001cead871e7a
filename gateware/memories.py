"""The SoC's memories. Their block RAMs spread over the die, so registers keep them off the bus.

A block RAM takes energy in each cycle in which it is enabled, so they are read only on demand.
"""

from typing import Any

from litex.soc.interconnect import stream, wishbone
from migen import READ_FIRST, Array, Cat, Constant, If, Memory, Module, Signal

from litepair.gateware.logic import Expression

_BURST_BITS = 3  # Only the CPU makes bursts, and each is one line of its caches.
LINE_WORDS = 4
LINE_BYTES = 4 * LINE_WORDS
BLOCK_LINES = 2048  # Block RAMs hold this many anyway.


def word_bus() -> wishbone.Interface:
    """Return a new 32-bit Wishbone interface whose addresses count words, not bytes."""
    return wishbone.Interface(data_width=32, address_width=32, addressing="word")


def _is_burst(bus: wishbone.Interface) -> Expression:
    return bus.cti == wishbone.CTI_BURST_INCREMENTING


def erase_when_empty(queue: stream.SyncFIFO) -> None:
    """Overwrite what has passed through a buffered FIFO, since a console line may hold a key."""
    fifo = queue.fifo.fifo
    (memory,) = (each for each in fifo._fragment.specials if isinstance(each, Memory))
    port, left = memory.ports[0], Signal(max=memory.depth + 1, reset=memory.depth)
    erasing = ~fifo.readable & ~fifo.we & (left != 0)
    fifo.sync += If(fifo.we, left.eq(memory.depth)).Elif(erasing, left.eq(left - 1))
    fifo.comb += If(erasing, port.adr.eq(left), port.dat_w.eq(0), port.we.eq(1))


class LineRom(Module):
    """Reads a line at a time and fetches the next ahead, for cache refills and microcode loads."""

    def __init__(self, size_bytes: int) -> None:
        self.bus = bus = word_bus()

        self._memory = Memory(32 * LINE_WORDS, size_bytes // LINE_BYTES, name="rom", init=[])
        port = self._memory.get_port(has_re=True, mode=READ_FIRST)
        port.re.reset = Constant(1)  # It is high in the cycle after each change of address.
        self.specials += self._memory, port
        offset_bits = (LINE_WORDS - 1).bit_length()
        # In a burst, the next word is chosen while the last is acknowledged.
        going_on = bus.ack & _is_burst(bus)
        in_burst, address = Signal(_BURST_BITS), Signal(offset_bits + len(port.adr))
        self.comb += in_burst.eq(bus.adr + going_on)
        self.comb += address.eq(Cat(in_burst, bus.adr[_BURST_BITS:]))
        wanted = address[offset_bits:]

        line = Signal(len(port.dat_r), reset_less=True)
        held = Signal(len(port.adr))  # The address of `line`; port.adr is the one being fetched.
        valid, taking = Signal(), Signal()
        words = Array(line[low : low + 32] for low in range(0, len(line), 32))
        self.sync += [
            bus.ack.eq(0),
            bus.dat_r.eq(words[address[:offset_bits]]),
            taking.eq(0),
            port.re.eq(0),
            If(
                taking,
                line.eq(port.dat_r),
                held.eq(port.adr),
                port.adr.eq(port.adr + 1),
                port.re.eq(1),
                valid.eq(1),
            ).Elif(
                bus.cyc & bus.stb & (~bus.ack | going_on),
                If(valid & (held == wanted), bus.ack.eq(1))
                .Elif(port.adr == wanted, taking.eq(1))
                .Else(port.adr.eq(wanted), port.re.eq(1)),
            ),
        ]

    def add_loader(self, size_bytes: int) -> Any:
        """Make it an empty memory of this size, and return a port that writes its lines."""
        self._memory.depth, self._memory.init = size_bytes // LINE_BYTES, None
        port = self._memory.get_port(write_capable=True, async_read=True)
        self._memory.attr = {("no_rw_check", 1)}
        self.specials += port
        return port

    def load(self, image: bytes, *, shrink: bool) -> None:
        """Set the contents and, with `shrink`, drop the unused depth."""
        starts = range(0, len(image), LINE_BYTES)
        lines = [int.from_bytes(image[at : at + LINE_BYTES], "little") for at in starts]
        self._memory.init = lines
        if shrink:
            lines += [0] * (-len(lines) % BLOCK_LINES)
            self._memory.depth = len(lines)


class RegisteredRam(Module):
    """LiteX's SRAM, with one more cycle for each read, or for a whole burst."""

    def __init__(self, size_bytes: int) -> None:
        self.bus = bus = word_bus()

        inner = wishbone.Interface.like(bus)
        inner.bursting = True
        self.submodules.sram = sram = wishbone.SRAM(size_bytes, bus=inner, name="sram")
        (port,) = sram.mem.ports
        port.mode, port.re = READ_FIRST, Signal()
        self.comb += port.re.eq(inner.cyc & inner.stb & ~inner.we)
        read = Signal()
        ending = read & ~_is_burst(bus)
        self.sync += [read.eq(sram.bus.ack & ~bus.we & ~ending), bus.dat_r.eq(sram.bus.dat_r)]
        self.comb += [
            bus.connect(sram.bus, omit={"stb", "ack", "dat_r"}),
            sram.bus.stb.eq(bus.stb & ~ending),
            bus.ack.eq(read | sram.bus.ack & bus.we),
        ]
