"""Assembles one processor's program. docs/array.md has the language."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from litepair.gateware.array.isa import (
    BRANCHES,
    FIELD_BITS,
    INPUTS,
    MEMORY_WORDS,
    OUTPUTS,
    REGISTERS,
    WORD_BITS,
    Opcode,
    Operand,
    encode,
)
from litepair.host.errors import InputError
from litepair.host.studies.array.registers import unset_registers

INPUT_PORTS = tuple(f"in{number}" for number in range(INPUTS))
OUTPUT_PORTS = tuple(f"out{number}" for number in range(OUTPUTS))
_REGISTERS = tuple(f"r{number}" for number in range(REGISTERS))
_MAX_CONSTANT = Operand.CONSTANT - 1
_MAX_WORD = (1 << WORD_BITS) - 1
_START = ":start"  # No user's label has a colon.
_ARITY = {opcode.name.lower(): 3 for opcode in Opcode} | {"stop": 0, "set": 2}
_ARITY |= {"mov": 2, "jump": 1, "repeat": 2, "end": 0}
_SPACED_MARK = re.compile(r" ?([][,|]) ?")
_SHOWN_CHARACTERS = 60


@dataclass(frozen=True, kw_only=True)
class Program:
    """One core's assembled instructions and data, with the text that they came from."""

    text: str
    words: tuple[int, ...]
    lines: tuple[int, ...]  # The line of the text that each word came from.
    data: tuple[int, ...]
    ports: frozenset[str]  # Those that it reads or writes.


def assemble(text: str) -> Program:
    """Assemble a program, which starts again after its last line. An InputError names the line."""
    # No reset clears a register, so a mesh that is loaded again holds the last program's words.
    program = _assemble(text, cleared=())
    unset = unset_registers(program.words)
    return _assemble(text, cleared=sorted(unset)) if unset else program


def _assemble(text: str, *, cleared: Sequence[int]) -> Program:
    listing, lines = _Listing(cleared), text.splitlines()
    for number, line in enumerate(lines, start=1):
        with _at(number, line):
            listing.add(number, line)
    written = len(listing.statements)
    listing.close()

    added = ", with the jump back to its start" if len(listing.statements) > written else ""
    if cleared:
        added += f", counting {len(cleared)} to clear registers that it may read before it sets"
    sizes = {f"instructions{added}": len(listing.statements), "data words": len(listing.data)}
    for what, used in sizes.items():
        if used > MEMORY_WORDS:
            raise InputError(f"it has {used} {what}, and a core holds {MEMORY_WORDS}")
    words, ports = [], set[str]()
    for number, name, operands in listing.statements:
        with _at(number, lines[number - 1]):
            words.append(_encoded(Opcode[name.upper()], operands, listing.labels, ports))
    return Program(
        text=text,
        words=tuple(words),
        lines=tuple(number for number, _, _ in listing.statements),
        data=tuple(listing.data),
        ports=frozenset(ports),
    )


@contextmanager
def _at(number: int, line: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"line {number}, {line.strip()[:_SHOWN_CHARACTERS]!r}: {error}") from None


class _Listing:
    """Lays out the machine's own instructions, and expands the others."""

    def __init__(self, cleared: Sequence[int]) -> None:
        self.statements = [(1, "set", [_REGISTERS[number], "0"]) for number in cleared]
        self.labels = {_START: len(cleared)}
        self.data: list[int] = []
        self._loops: list[tuple[int, str]] = []  # The line and the counter of each open one.

    def add(self, number: int, line: str) -> None:
        code = line.partition("#")[0].strip().lower()
        if label := re.match(r"([a-z_]\w*):", code):
            if label[1] in self.labels:
                raise InputError("that label is already defined")
            self.labels[label[1]] = len(self.statements)
            code = code[label.end() :]
        if not code:
            return
        name, *rest = code.split(maxsplit=1)
        operands = _SPACED_MARK.sub(r"\1", " ".join(rest[0].split())).split(",") if rest else []
        if name == "data":
            self.data += map(parse_word, operands)
        elif name not in _ARITY:
            raise InputError(f"unknown instruction; allowed: {', '.join(_ARITY)}, data")
        elif len(operands) != _ARITY[name]:
            raise InputError(f"{name} takes {_ARITY[name]} operands, with commas between them")
        else:
            self.statements += ((number, *each) for each in self._expanded(number, name, operands))

    def close(self) -> None:
        if self._loops:
            raise InputError(f"line {self._loops[-1][0]}: this repeat has no end")
        if not self.statements:
            raise InputError("it has no instructions")
        number, name, operands = self.statements[-1]
        runs_on = name != "stop" and (name, operands[:2]) != ("beq", ["0", "0"])
        if runs_on or len(self.statements) in self.labels.values():
            self.statements.append((number, "beq", ["0", "0", _START]))

    def _expanded(self, number: int, name: str, operands: list[str]) -> list[tuple[str, list[str]]]:
        match name:
            case "mov":
                return [("or", [*operands, "0"])]
            case "jump":
                return [("beq", ["0", "0", *operands])]
            case "repeat":
                counter, count = operands
                if counter not in _REGISTERS or counter in (each for _, each in self._loops):
                    raise InputError("it counts in a register, which no loop around it may use")
                _number(count, 1, _MAX_WORD)
                self._loops.append((number, counter))
                self.labels[f":{number}"] = len(self.statements) + 1
                return [("set", operands)]
            case "end":
                if not self._loops:
                    raise InputError("there is no repeat to end")
                opened, counter = self._loops.pop()
                return [("sub", [counter, counter, "1"]), ("bne", [counter, "0", f":{opened}"])]
        return [(name, operands)]


def _encoded(opcode: Opcode, operands: list[str], labels: dict[str, int], ports: set[str]) -> int:
    if opcode is Opcode.STOP:
        return encode(opcode)
    if opcode in BRANCHES:
        *sources, label = operands
        if label not in labels:
            raise InputError("there is no such label")
        return encode(opcode, labels[label], *(_source(each, ports) for each in sources))
    destination, *sources = operands
    field = _destination(destination, ports)
    if opcode is Opcode.SET:
        return encode(opcode, field, *divmod(parse_word(sources[0]), 1 << FIELD_BITS))
    return encode(opcode, field, *(_source(each, ports) for each in sources))


def _source(text: str, ports: set[str]) -> int:
    if text in INPUT_PORTS:
        ports.add(text)
        return Operand.INPUT | INPUT_PORTS.index(text)
    if re.match(r"[-+\d]", text):
        return Operand.CONSTANT | _number(text, 0, _MAX_CONSTANT, "; use set for others")
    return _storage(text, f"a constant, {' or '.join(INPUT_PORTS)}")


def _destination(text: str, ports: set[str]) -> int:
    if (named := set(text.split("|"))) <= set(OUTPUT_PORTS):
        ports |= named
        return Operand.CONSTANT | sum(1 << OUTPUT_PORTS.index(each) for each in named)
    return _storage(text, f"or any of {'|'.join(OUTPUT_PORTS)}")


def _storage(text: str, others: str) -> int:
    if text in _REGISTERS:
        return Operand.REGISTER | _REGISTERS.index(text)
    if inside := re.fullmatch(r"\[([-+\d].*|r\d)\]", text):
        if inside[1] in _REGISTERS:
            return Operand.INDIRECT | _REGISTERS.index(inside[1])
        if not inside[1].startswith("r"):
            return Operand.DIRECT | _number(inside[1], 0, MEMORY_WORDS - 1)
    raise InputError(
        f"{text[:_SHOWN_CHARACTERS]!r} must be r0 to {_REGISTERS[-1]}, [register], [address],"
        f" {others}"
    )


def parse_word(text: str) -> int:
    """Read a 16-bit word in decimal or 0x hex. A negative number gives its two's complement."""
    return _number(text, -(1 << WORD_BITS - 1), _MAX_WORD) & _MAX_WORD


def _number(text: str, low: int, high: int, advice: str = "") -> int:
    found = re.fullmatch(r"[-+]?(0x[0-9a-f]{1,8}|[0-9]{1,8})", text)
    if not found or not low <= (value := int(text, 16 if "x" in text else 10)) <= high:
        shown = text[:_SHOWN_CHARACTERS]
        raise InputError(f"{shown!r} must be a number from {low} to {high}{advice}")
    return value
