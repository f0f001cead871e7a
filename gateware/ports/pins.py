"""What the adapters of all buses share."""

from typing import ClassVar, NamedTuple

from litex.soc.interconnect import wishbone
from migen import Cat, Constant, Module, Signal

from litepair.gateware.bus.layout import WINDOW_BYTES
from litepair.gateware.logic import Expression

WINDOW_BITS = (WINDOW_BYTES - 1).bit_length()
WHOLE_WORD = 0b1111


class Pin(NamedTuple):
    """A port of the exported module, under the name that it has in the Verilog."""

    name: str
    signal: Signal
    is_output: bool


class BusAdapter(Module):
    """Puts a core's two Wishbone interfaces on pins. Addresses on pins count bytes.

    `registers` answers from a flip-flop, and keeps its read data until the next access. `memory`
    holds an access steady until it is answered, and then rests for a cycle.
    """

    title: ClassVar[str]
    clock: ClassVar[str]
    reset: ClassVar[str]
    reset_level: ClassVar[int]

    def __init__(self, *, registers: wishbone.Interface, memory: wishbone.Interface) -> None:
        self.pins: list[Pin] = []
        self.serve_registers(registers)
        self.reach_memory(memory)

    def serve_registers(self, bus: wishbone.Interface) -> None:
        """Add the slave's pins, and turn their accesses into accesses on `bus`."""
        raise NotImplementedError

    def reach_memory(self, bus: wishbone.Interface) -> None:
        """Add the master's pins, and carry the accesses on `bus` out through them."""
        raise NotImplementedError

    def input(self, name: str, width: int = 1) -> Signal:
        """Add an input pin with exactly this name, and return its signal."""
        self.pins.append(Pin(name, Signal(width, name_override=name), is_output=False))
        return self.pins[-1].signal

    def output(self, name: str, value: Expression, width: int = 1) -> None:
        """Add an output pin with exactly this name, which follows `value` with no register."""
        self.pins.append(Pin(name, Signal(width, name_override=name), is_output=True))
        self.comb += self.pins[-1].signal.eq(value)


def byte_address(bus: wishbone.Interface) -> Expression:
    """Return the address on a bus that counts words, as a count of bytes."""
    return Cat(Constant(0, 2), bus.adr)
