"""Microcode as text, an instruction a line, beside the Python that each came from."""

import linecache
from collections.abc import Iterator
from pathlib import Path

from litepair.gateware.engine.isa import Control, Instruction, InstructionTable
from litepair.gateware.engine.operations import SHIFT_BITS
from litepair.gateware.engine.sum_operations import Mode
from litepair.host.compiler.compile import Compilation
from litepair.host.compiler.graph import callers_first
from litepair.host.compiler.source_lines import SourceLine

TEXT_COLUMNS = 40  # Room for the longest instruction.


def instruction_text(table: InstructionTable, instruction: Instruction) -> str:
    """Return it without its wait, as in `r5 = multiply r1, r240`."""
    if opcode := table.opcodes.get(instruction.code):
        operation = opcode.operation
        operands = [f"r{getattr(instruction, name)}" for name in operation.reads if name != "s"]
        mode, shift = divmod(instruction.c, 1 << SHIFT_BITS)
        if "s" in operation.reads and shift:
            operands[0] += f" << {shift}"
        if operation.has_mode:
            source, is_negative = Mode.from_bits(mode)
            start = source.name.lower() if source else "0"
            operands = [f"{start} {'-' if is_negative else '+'} {' * '.join(operands)}"]
        result = f"r{instruction.d} = " if operation.writes else ""
        unit = f" on unit {opcode.unit}" if len(table.offering(operation)) > 1 else ""
        return f"{result}{operation.name} {', '.join(operands)}{unit}"
    name = Control(instruction.code).name.lower()
    if instruction.code == Control.TEST:
        return f"{name} r{instruction.c}"
    if instruction.code in (Control.CALL, Control.CALL_IF):
        times = f", {1 + instruction.repeats} times" if instruction.repeats else ""
        return f"{name} {instruction.target}{times}"
    return name


def source_text(source: SourceLine | None) -> str:
    """Return `FILE:LINE  code`."""
    if source is None:
        return ""
    return f"{Path(source.file).name}:{source.number}  {linecache.getline(*source).strip()}"


def listing(compilation: Compilation, entry: str) -> Iterator[str]:
    """Yield the lines for an entry and all that it calls, in the order of the program memory."""
    image, table = compilation.image, compilation.machine.table
    pages = compilation.pages[entry]
    yield f"{'word':>6} {'wait':>4}  {'instruction':<{TEXT_COLUMNS}} source"
    for routine in reversed(callers_first(pages)):
        is_paged = len(pages) > 1 and routine in pages
        page = f", page {pages.index(routine) + 1} of {len(pages)}" if is_paged else ""
        yield f"{routine.name}{page}:"
        for address in compilation.spans[routine]:
            instruction = table.decode(image.code[address])
            text = instruction_text(table, instruction)
            source = source_text(compilation.words[address].source)
            yield f"{address:6} {instruction.wait:4}  {text:<{TEXT_COLUMNS}} {source}".rstrip()
