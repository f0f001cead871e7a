"""The arrays and programs behind the firmware's tables, and the C that refers to them."""

from collections.abc import Iterable, Mapping

from litepair.gateware.engine.spec import EngineSpec
from litepair.host.algebra.curve import Curve
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algorithms.pairing.splitting import parts_of
from litepair.host.algorithms.workloads import Sample
from litepair.host.compiler.image import EntryPoint, operand_words
from litepair.host.flow.codegen.c_source import constant_array, string_literal
from litepair.host.flow.codegen.contents import shortfall_of
from litepair.host.flow.microcode import Installed
from litepair.host.flow.progress import note
from litepair.host.operations.guards import guard_sample, guarded_entry

CHECKSUM_FACTOR = 0x9E3779B1
_MAX_CYCLES = 1 << 30  # The driver waits for twice an entry's, and counts in 32 bits.


def checksum(spec: EngineSpec, outputs: Iterable[int]) -> str:
    """It stands for a known answer, which would take 2 KiB for each of AES's twelve."""
    total = 0
    for word in operand_words(spec, outputs):
        total = (total + word) * CHECKSUM_FACTOR % (1 << 32)
        total ^= total >> 16
    return f"{total:#x}u"


def initialiser(fields: Mapping[str, object]) -> str:
    return "{" + ", ".join(f".{name} = {value}" for name, value in fields.items()) + "}"


def absent_program(reason: str) -> str:
    return initialiser({"absence": string_literal(reason), "entries": "no_entries"})


def optional_text(text: str) -> str:
    return string_literal(text) if text else "NULL"


def entry_row(x: EntryPoint) -> str:
    return f"{{{x.address}, {x.code_end}, {x.inputs}, {x.outputs}, {min(x.cycles, _MAX_CYCLES)}}}"


class TableStore:
    """Each method returns a C expression, and keeps the definitions that it needs."""

    def __init__(self) -> None:
        self.installed: list[Installed] = []
        self.definitions = ["static const lp_entry no_entries[LP_ENTRY_COUNT];"]
        self._names: dict[tuple[str, tuple[int, ...]], str] = {}

    def array(self, element: str, name: str, values: Iterable[int]) -> str:
        """Equal arrays are stored once."""
        key = element, tuple(values)
        if key not in self._names:
            # Users name curves, so names alone could clash.
            self._names[key] = f"{name}_{len(self.definitions)}"
            self.definitions.append(constant_array(element, self._names[key], key[1]))
        return self._names[key]

    def words(self, curve: Curve, name: str, values: Iterable[int]) -> str:
        data = b"".join(value.to_bytes(encoded_bytes(curve.field)) for value in values)
        return self.array("uint8_t", f"{curve.name}_{name}", data)

    def curve_program(self, installed: Installed, curve: Curve) -> str:
        if installed.image.shortfall:
            note(f"Reduced: {installed.image.shortfall}")
        entries = installed.image.entries.items()
        rows = ", ".join(f"[LP_ENTRY_{name.upper()}] = {entry_row(x)}" for name, x in entries)
        table = f"(const lp_entry[LP_ENTRY_COUNT]){{{rows}}}"
        guard_answer = self._curve_guard_answer(installed, curve)
        return self._program(installed, table, shortfall_of(installed, curve), guard_answer)

    def _curve_guard_answer(self, installed: Installed, curve: Curve) -> str:
        program = installed.image.name.removeprefix(f"{curve.name}_")
        if (entry := guarded_entry(curve, program)) is None:
            return "NULL"
        sample, size = guard_sample(curve, program, entry), encoded_bytes(curve.field)
        return self.guard_answer(installed, f"LP_ENTRY_{entry.upper()}", sample, size)

    def guard_answer(self, installed: Installed, entry: str, sample: Sample, size: int) -> str:
        """`entry` is an expression for its index, and each of its inputs has `size` bytes."""
        inputs = b"".join(value.to_bytes(size) for value in sample.inputs)
        fields = {
            "entry": entry,
            "inputs": self.array("uint8_t", "guard_inputs", inputs),
            "checksum": checksum(installed.image.spec, sample.outputs),
        }
        return f"&(const lp_guard_answer){initialiser(fields)}"

    def program_in_order(self, installed: Installed, guard_answer: str) -> str:
        rows = ", ".join(map(entry_row, installed.image.entries.values()))
        return self._program(installed, f"(const lp_entry[]){{{rows}}}", "", guard_answer)

    def _program(
        self, installed: Installed, entries: str, shortfall: str, guard_answer: str
    ) -> str:
        self.installed.append(installed)
        image = installed.image
        constants = operand_words(image.spec, image.constants)
        return initialiser(
            {
                "engine": installed.engine,
                "parts": parts_of(image.entries),
                "shortfall": optional_text(shortfall),
                "code": self.array("uint32_t", "code", image.code_words()),
                "constants": self.array("uint32_t", "constants", constants),
                "first_constant": image.first_constant,
                "constant_count": len(image.constants),
                "entries": entries,
                "guard_answer": guard_answer,
            }
        )
