"""The parameters from which an engine is generated."""

from dataclasses import dataclass
from math import ceil

from litepair.gateware.engine.datapath import Datapath, LimbDatapath
from litepair.gateware.engine.unit import Unit

CALL_DEPTH = 8
MAX_PROGRAM_WORDS = 32768


@dataclass(frozen=True, kw_only=True)
class EngineSpec:
    """All that fixes an engine's hardware and instruction set. Its repr gives its signature."""

    datapath: Datapath
    units: tuple[Unit, ...]
    registers: int
    program_words: int
    read_ports: int = 2  # With 1, an instruction reads b and then a, in two cycles.

    @property
    def is_deep(self) -> bool:
        """Whether a register follows every RAM, which costs cycles and buys a faster clock."""
        return isinstance(self.datapath, LimbDatapath)

    @property
    def register_bits(self) -> int:
        """The bits in a register's number, not in its contents."""
        return (self.registers - 1).bit_length()

    @property
    def address_bits(self) -> int:
        """The bits in an address of the program memory."""
        return (self.program_words - 1).bit_length()

    @property
    def reads_whole_c(self) -> bool:
        """Whether an operation reads all of register c, which takes a full third read port."""
        return any(each.whole_c for unit in self.units for each in unit.operations)

    @property
    def operand_words(self) -> int:
        """The 32-bit words that a register takes in memory."""
        return ceil(self.datapath.width / 32)
