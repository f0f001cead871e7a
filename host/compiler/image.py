"""A compiled program, and its layout in the memory that the core reads it from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from litepair.gateware.engine.isa import Control, InstructionTable
from litepair.gateware.engine.spec import EngineSpec


@dataclass(frozen=True, kw_only=True)
class Page:
    """A stretch of an entry, which runs once its own constants have been loaded."""

    address: int
    first_constant: int
    constants: tuple[int, ...]
    cycles: int


@dataclass(frozen=True, kw_only=True)
class EntryPoint:
    """Inputs and outputs both use registers 0 upwards."""

    address: int
    code_end: int  # The entry and all that it calls lie below this word.
    inputs: int
    outputs: int
    cycles: int  # At most, if the time varies.
    variable_time: bool = False
    # If it has any, they run in turn in the place of `address`, and `cycles` is their sum.
    pages: tuple[Page, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Image:
    """The microcode and the constants that a program's entries share, for one engine."""

    name: str
    spec: EngineSpec
    code: tuple[int, ...]
    constants: tuple[int, ...]  # The contents of the top registers.
    entries: Mapping[str, EntryPoint]
    form: int = 0  # 0 for the whole program, n for its nth fallback.
    shortfall: str = ""  # For a fallback: what the whole program needs.

    @property
    def first_constant(self) -> int:
        """The register of the first constant. The constants fill the top of the register file."""
        return self.spec.registers - len(self.constants)

    def code_words(self, base: int = 0) -> list[int]:
        """Return the code as the 32-bit words that a core loads it from, to run it from `base`."""
        table = InstructionTable(self.spec)
        step, codes = base << table.fields["target"].start, 1 << table.fields["code"].bits
        moved = (x + step if x % codes in (Control.CALL, Control.CALL_IF) else x for x in self.code)
        return _pack(moved, 2 * table.word_halves)


def operand_words(spec: EngineSpec, values: Iterable[int]) -> list[int]:
    """Return registers' contents as the 32-bit words that a core loads, lowest first."""
    return _pack((value % (1 << spec.datapath.width) for value in values), 4 * spec.operand_words)


def operand_values(spec: EngineSpec, words: list[int]) -> list[int]:
    """Undo `operand_words`."""
    return [
        sum(word << 32 * index for index, word in enumerate(words[at : at + spec.operand_words]))
        for at in range(0, len(words), spec.operand_words)
    ]


def _pack(items: Iterable[int], item_bytes: int) -> list[int]:
    data = b"".join(item.to_bytes(item_bytes, "little") for item in items)
    return [int.from_bytes(data[at : at + 4], "little") for at in range(0, len(data), 4)]
