"""The processor's sizes and instruction encoding, for the decoder and the assembler alike."""

from enum import IntEnum

WORD_BITS = 16
INSTRUCTION_BITS = 32
ADDRESS_BITS = 7
MEMORY_WORDS = 1 << ADDRESS_BITS  # Of program, and of data.
REGISTERS = 8
INPUTS = 2
OUTPUTS = 4
FIFO_WORDS = 32
# A processor that has waited this long reports that its clock could stop.
STALL_CYCLES = 8

# An instruction is, from its lowest bit: operand b, operand a, the destination, the opcode.
FIELD_BITS = 9


class Opcode(IntEnum):
    """What an instruction does. SAR and BLT take words as signed, and MUL keeps the low 16 bits."""

    STOP = 0  # So a processor with an empty memory does nothing.
    ADD = 1
    SUB = 2
    MUL = 3
    AND = 4
    OR = 5
    XOR = 6
    SHL = 7
    SHR = 8
    SAR = 9
    SET = 10  # Its two operand fields are one constant.
    BEQ = 11  # A branch's destination field is its target.
    BNE = 12
    BLT = 13


BRANCHES = (Opcode.BEQ, Opcode.BNE, Opcode.BLT)


class Operand(IntEnum):
    """A field's highest set bit gives its kind, and the bits below that a number."""

    REGISTER = 0
    INDIRECT = 1 << 3  # The word of data that a register points to.
    INPUT = 1 << 4
    DIRECT = 1 << 7
    CONSTANT = 1 << 8  # As a destination, a bit for each output that gets the result.


class State(IntEnum):
    """What a processor does in a cycle, in the classes that the chip's energy model prices."""

    HALTED = 0
    STALLED = 1  # In a wait's first cycles, or the cycle after a taken branch.
    ACTIVE = 2


def encode(opcode: Opcode, destination: int = 0, a: int = 0, b: int = 0) -> int:
    """Return an instruction word. Each field must fit `FIELD_BITS`, which is not checked."""
    return ((opcode << FIELD_BITS | destination) << FIELD_BITS | a) << FIELD_BITS | b
