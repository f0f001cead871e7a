"""Finds the registers that a program may read before it sets them."""

from collections.abc import Sequence

from litepair.gateware.array.isa import BRANCHES, FIELD_BITS, REGISTERS, Opcode, Operand


def unset_registers(words: Sequence[int]) -> set[int]:
    """Return the numbers of the registers that some path from the first word reads unset."""
    pending, seen, unset = [(0, frozenset[int]())], set(), set[int]()
    while pending:
        if (state := pending.pop()) in seen:
            continue
        seen.add(state)
        address, written = state
        opcode, destination, a, b = _fields(words[address])
        if opcode is Opcode.STOP:
            continue
        is_branch = opcode in BRANCHES
        sets_register = not is_branch and destination < Operand.INDIRECT
        operands = [] if opcode is Opcode.SET else [a, b]
        if not is_branch and not sets_register:
            operands.append(destination)  # It may be an address in a register.
        unset |= {field % REGISTERS for field in operands if field < Operand.INPUT} - written
        if is_branch:
            pending.append((destination, written))
        if not (opcode is Opcode.BEQ and a == b):  # That is a jump.
            pending.append((address + 1, written | {destination} if sets_register else written))
    return unset


def _fields(word: int) -> tuple[Opcode, int, int, int]:
    rest, b = divmod(word, 1 << FIELD_BITS)
    rest, a = divmod(rest, 1 << FIELD_BITS)
    opcode, destination = divmod(rest, 1 << FIELD_BITS)
    return Opcode(opcode), destination, a, b
