"""The arrays and programs behind the firmware's tables, and the C that refers to them."""

from collections.abc import Iterable, Mapping

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algorithms.splitting import parts_of
from litepair.host.compiler.image import EntryPoint, operand_words
from litepair.host.flow.c_source import constant_array, string_literal
from litepair.host.flow.firmware_contents import shortfall_of
from litepair.host.flow.microcode import Installed
from litepair.host.flow.progress import note

_MAX_CYCLES = 1 << 30  # The driver waits for twice an entry's, and counts in 32 bits.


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
        return self._program(installed, table, shortfall_of(installed, curve))

    def program_in_order(self, installed: Installed) -> str:
        rows = ", ".join(map(entry_row, installed.image.entries.values()))
        return self._program(installed, f"(const lp_entry[]){{{rows}}}")

    def _program(self, installed: Installed, entries: str, shortfall: str = "") -> str:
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
            }
        )
