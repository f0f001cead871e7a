"""A trace's instructions as text, in the order in which they ran."""

from collections.abc import Iterator
from functools import cache

from litepair.gateware.engine.datapath import PrimeDatapath
from litepair.host.algebra.finite_field import FiniteField, PrimeField
from litepair.host.compiler.compile import Compilation
from litepair.host.compiler.graph import Role
from litepair.host.compiler.listing import TEXT_COLUMNS, instruction_text, source_text
from litepair.host.compiler.simulator import Executed
from litepair.host.flow.core.trace import Difference, Trace


class TraceText:
    """Values are those that the hardware wrote."""

    def __init__(self, trace: Trace, compilation: Compilation, field: FiniteField) -> None:
        self._trace, self._compilation, self._field = trace, compilation, field
        self._described = cache(self._describe)

    def lines(self, cycles: range) -> Iterator[str]:
        """Yield a heading, and a line for each instruction that issued in these cycles."""
        differing = {each.index: each.what for each in self._trace.differences()}
        yield f"{'cycle':>8} {'word':>6}  {'instruction':<{TEXT_COLUMNS}} result  source"
        for index, step in enumerate(self._trace.expected):
            if step.cycle in cycles:
                text, source = self._described(step.address)
                result = self._result(step)
                yield f"{step.cycle:8} {step.address:6}  {text:<{TEXT_COLUMNS}} {result}  {source}"
                if index in differing:
                    yield f"DIFFERS: {differing[index]}"

    def explain(self, difference: Difference) -> str:
        """Name the instruction, with its source and its operands."""
        step = self._trace.expected[difference.index]
        text, source = self._described(step.address)
        table = self._compilation.machine.table
        opcode = table.opcodes.get(self._compilation.words[step.address].instruction.code)
        unit = f", on unit {table.spec.units[opcode.unit].kind}" if opcode else ""
        return "\n  ".join(
            [
                f"The hardware first differs from the model at word {step.address},"
                f" issued in cycle {step.cycle}{unit}:",
                text,
                f"from {source}",
                *(f"r{register} = {value:#x}" for register, value in step.operands.items()),
                difference.what,
            ]
        )

    def _describe(self, address: int) -> tuple[str, str]:
        word = self._compilation.words[address]
        text = instruction_text(self._compilation.machine.table, word.instruction)
        return text, source_text(word.source)

    def _result(self, step: Executed) -> str:
        write = step.write and self._trace.writes.get(step.write.cycle)
        if not write:
            return "-"
        datapath, field = self._compilation.image.spec.datapath, self._field
        is_element = self._compilation.words[step.address].role is Role.ELEMENT
        if not (
            is_element and isinstance(field, PrimeField) and isinstance(datapath, PrimeDatapath)
        ):
            return f"{write.value:#x}"
        # The register holds the element times the Montgomery radix, signed and unreduced.
        signed = write.value - (write.value >> datapath.width - 1 << datapath.width)
        radix = 1 << datapath.digit_bits * datapath.digits_for(field.bits)
        return f"{write.value:#x} = {signed * _inverse(radix, field.modulus) % field.modulus:#x}"


@cache
def _inverse(value: int, modulus: int) -> int:
    return pow(value, -1, modulus)
