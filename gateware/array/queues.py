"""The two ends of a link. The sender counts the FIFO's room, so a link may have any length."""

from migen import If, Memory, Signal

from litepair.gateware.array.isa import FIFO_WORDS, WORD_BITS
from litepair.gateware.logic import Expression, Logic


def add_memory(
    owner: Logic, name: str, words: int, *, write: Expression, address: Expression, data: Expression
) -> Memory:
    """Return a memory with this write port, and no read port yet."""
    memory = Memory(len(data), words, name=name)
    port = memory.get_port(write_capable=True, async_read=True)
    owner.specials += memory, port
    owner.comb += [port.we.eq(write), port.adr.eq(address), port.dat_w.eq(data)]
    return memory


def read_now(owner: Logic, memory: Memory, address: Expression) -> Signal:
    """Add a read port to `memory`, and return its data, which follows `address` at once."""
    port = memory.get_port(async_read=True)
    owner.specials += port
    owner.comb += port.adr.eq(address)
    return port.dat_r


class InputFifo(Logic):
    """A link's receiving end. `push` stores `pushed`, and `pop` drops the oldest word, `first`.

    Nothing here guards against overflow: the sender's `OutputCredits` does. Do not pop while
    `empty` is high.
    """

    def __init__(self, name: str) -> None:
        self.push = Signal(name=f"{name}_push")
        self.pushed = Signal(WORD_BITS, name=f"{name}_pushed")
        self.pop = Signal(name=f"{name}_pop")

        # The pointers have a bit more than an address, which tells full from empty.
        head, tail = (Signal(max=2 * FIFO_WORDS, name=f"{name}_{end}") for end in ("head", "tail"))
        self.sync += [If(self.push, tail.eq(tail + 1)), If(self.pop, head.eq(head + 1))]
        words = add_memory(
            self, f"{name}_words", FIFO_WORDS, write=self.push, address=tail[:-1], data=self.pushed
        )
        self.empty = self.wire(f"{name}_empty", 1, head == tail)
        self.first = read_now(self, words, head[:-1])  # Valid unless `empty`.


class OutputCredits(Logic):
    """A link's sending end, which counts the words that the receiver has not yet taken.

    `send` pulses for each word sent, and `credit` for each that has left the far FIFO. Do not send
    while `full` is high.
    """

    def __init__(self, name: str) -> None:
        self.send = Signal(name=f"{name}_send")
        self.credit = Signal(name=f"{name}_credit")

        unread = Signal(max=FIFO_WORDS + 1, name=f"{name}_unread")
        self.sync += unread.eq(unread + self.send - self.credit)
        self.full = unread[-1]
