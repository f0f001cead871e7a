"""The microcode's RAM, in banks, so that a fetch wakes only the block RAMs that hold its word."""

from migen import READ_FIRST, Array, Memory, Signal

from litepair.gateware.logic import Logic

# At this depth an 18 kbit block is 18 bits wide, so a word lies in two or three.
BANK_BITS = 10


class ProgramMemory(Logic):
    """A RAM with one `address` for both reads and writes.

    A word shows in the cycle after its read or, if `buffered`, after the next read.
    """

    def __init__(self, *, word_bits: int, words: int, buffered: bool) -> None:
        self.reads_ahead = 1 + buffered
        self.address = Signal((words - 1).bit_length())
        self.write = Signal()
        self.write_data = Signal(word_bits)
        self.read = Signal()  # Ignored during a write.
        self.read_data = Signal(word_bits)  # It holds between reads.

        bank = self.wire("bank", max(1, len(self.address) - BANK_BITS), self.address >> BANK_BITS)
        outputs = []
        for index, first in enumerate(range(0, words, 1 << BANK_BITS)):
            memory = Memory(word_bits, min(1 << BANK_BITS, words - first), name=f"program{index}")
            port = memory.get_port(write_capable=True, has_re=True, mode=READ_FIRST)
            self.specials += memory, port
            self.comb += [
                port.adr.eq(self.address),
                port.we.eq(self.write & (bank == index)),
                port.re.eq(self.read & ~self.write & (bank == index)),
                port.dat_w.eq(self.write_data),
            ]
            outputs.append(port.dat_r)
        read_bank = self.register("read_bank", len(bank), bank, enable=self.read)
        if buffered:
            outputs = [
                self.register("buffer", word_bits, word, enable=self.read & (read_bank == index))
                for index, word in enumerate(outputs)
            ]
            read_bank = self.register("buffer_bank", len(bank), read_bank, enable=self.read)
        self.comb += self.read_data.eq(Array(outputs)[read_bank])
