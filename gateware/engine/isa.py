"""The instruction table: encodings and timings for the decoder, compiler, simulator and manual."""

from dataclasses import dataclass, replace
from enum import IntEnum
from math import ceil
from typing import NamedTuple

from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.unit import Timing

# A register for the result, and the write itself.
WRITE_CYCLES = 2
# The bit that a test reads passes through a register.
TEST_WAIT = 1
WAIT_BITS = 6
REPEAT_BITS = 10


class Control(IntEnum):
    """Opcodes that the sequencer executes itself. Zero is illegal, to trap empty memory."""

    NOP = 1
    CALL = 2  # Run the routine at `target`, 1 + `repeats` times.
    RETURN = 3  # With no call outstanding, ends the program.
    TEST = 4  # Read the top bit of register c.
    CALL_IF = 5  # Right after a TEST: a CALL, if that bit was set.


class Opcode(NamedTuple):
    """An operation on one particular unit."""

    code: int
    unit: int
    operation: Operation


class BitField(NamedTuple):
    """Where a field lies in an instruction word. `start` is its lowest bit."""

    start: int
    bits: int

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + self.bits)


@dataclass(frozen=True)
class Instruction:
    """One word of microcode. The next word issues 1 + `wait` cycles after this one."""

    code: int
    wait: int = 0
    d: int = 0
    a: int = 0
    b: int = 0
    c: int = 0
    target: int = 0
    repeats: int = 0


class InstructionTable:
    """One engine's instruction set: an opcode for each operation of each unit, and the word layout.

    A call's `target` and `repeats` lie over the register fields d, a, b and c.
    """

    def __init__(self, spec: EngineSpec) -> None:
        self.spec = spec
        offered = [(i, each) for i, unit in enumerate(spec.units) for each in unit.operations]
        self.opcodes = {
            code: Opcode(code, unit, operation)
            for code, (unit, operation) in enumerate(offered, start=max(Control) + 1)
        }
        code_bits = max(self.opcodes).bit_length()
        payload = code_bits + WAIT_BITS
        self.fields = {
            "code": BitField(0, code_bits),
            "wait": BitField(code_bits, WAIT_BITS),
            **{
                name: BitField(payload + index * spec.register_bits, spec.register_bits)
                for index, name in enumerate("dabc")
            },
            "target": BitField(payload, spec.address_bits),
            "repeats": BitField(payload + spec.address_bits, REPEAT_BITS),
        }
        self.word_bits = max(field.start + field.bits for field in self.fields.values())
        # An operation spends these reading its registers, so its wait is at least one less.
        self.issue_cycles = 2 // spec.read_ports
        # The instruction after a call or return is fetched during so many of its wait cycles.
        self.jump_wait = 3 if spec.is_deep else 1
        self.jump_cycles = 1 + self.jump_wait
        self.word_halves = ceil(self.word_bits / 16)

    def offering(self, operation: Operation) -> list[Opcode]:
        """Return the opcodes that perform an operation, one for each unit that can."""
        return [opcode for opcode in self.opcodes.values() if opcode.operation is operation]

    def timing(self, opcode: Opcode, digits: int, modulus: int = 0) -> Timing:
        """Return an opcode's timing from its issue to the first issue that may read its result."""
        timing = self.spec.units[opcode.unit].timing_with(opcode.operation, digits, modulus)
        read_cycles = self.issue_cycles + self.spec.is_deep
        return replace(timing, latency=read_cycles + timing.latency + WRITE_CYCLES)

    def encode(self, instruction: Instruction) -> int:
        """Return an instruction's word. Raises ValueError if a value does not fit its field."""
        word = 0
        for name, field in self.fields.items():
            value: int = getattr(instruction, name)
            if not 0 <= value < 1 << field.bits:
                raise ValueError(f"{name} = {value} does not fit its {field.bits} bits")
            word |= value << field.start
        return word

    def decode(self, word: int) -> Instruction:
        """Undo `encode`. The opcode decides whether the word holds registers or a call's fields."""

        def extract(name: str) -> int:
            return word >> self.fields[name].start & (1 << self.fields[name].bits) - 1

        is_call = extract("code") in (Control.CALL, Control.CALL_IF)
        payload = ("target", "repeats") if is_call else "dabc"
        return Instruction(**{name: extract(name) for name in ("code", "wait", *payload)})
