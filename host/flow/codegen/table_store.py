"""The arrays and programs behind the firmware's tables, and the C that refers to them."""

from collections.abc import Iterable, Mapping, Sequence

from litepair.gateware.engine.spec import EngineSpec
from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import spelling_key
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algorithms.pairing.splitting import FINISH, JOIN, parts_of
from litepair.host.algorithms.workloads import Sample
from litepair.host.compiler.image import EntryPoint, Image, operand_words
from litepair.host.flow.codegen.c_source import constant_array, string_literal
from litepair.host.flow.codegen.contents import shortfall_of
from litepair.host.flow.microcode import Installed
from litepair.host.flow.progress import note
from litepair.host.flow.samples import guard_sample_of
from litepair.host.operations.guards import guarded_entry

CHECKSUM_FACTOR = 0x9E3779B1
_RUN_IN_PAIRS = "multiply", "confirm"  # By lp_run_both.
_MAX_CYCLES = 1 << 30  # The driver waits for twice an entry's, and counts in 32 bits.


def checksum(spec: EngineSpec, outputs: Iterable[int]) -> str:
    """Return a 32-bit checksum of a job's outputs, as a C literal.

    It is stored in place of a known answer, which would take 2 KiB for each of AES's twelve.
    """
    total = 0
    for word in operand_words(spec, outputs):
        total = (total + word) * CHECKSUM_FACTOR % (1 << 32)
        total ^= total >> 16
    return f"{total:#x}u"


def initialiser(fields: Mapping[str, object]) -> str:
    """Return a struct's designated initialiser, from C expressions by member."""
    return "{" + ", ".join(f".{name} = {value}" for name, value in fields.items()) + "}"


def absent_program(reason: str) -> str:
    """Return an lp_program that has no entry, and says why."""
    return initialiser({"absence": string_literal(reason)})


def optional_text(text: str) -> str:
    """Return a string literal, or NULL for an empty one."""
    return string_literal(text) if text else "NULL"


def spellings_of(curve: Curve) -> str:
    """Return the literal against which lp_is_spelled matches a curve's name."""
    return string_literal(" ".join(dict.fromkeys(map(spelling_key, (curve.name, *curve.aliases)))))


def _row(*members: object) -> str:
    return "{" + ", ".join(map(str, members)) + "}"


def _passing(image: Image, parts: int) -> list[EntryPoint]:
    """The values that a split pairing's `join` takes do not pass through the operands."""
    return [entry for name, entry in image.entries.items() if name != JOIN or parts == 1]


def _job_words(image: Image, parts: int) -> int:
    twice = [image.entries[name] for name in _RUN_IN_PAIRS if name in image.entries]
    counts = [max(x.inputs, x.outputs) for x in _passing(image, parts)]
    counts += (2 * max(x.inputs, x.outputs) for x in twice)
    return image.spec.operand_words * max(counts)


def _output_words(image: Image, parts: int) -> int:
    waiting = (parts - 1) * image.entries[FINISH].inputs if parts > 1 else 0
    return image.spec.operand_words * max(waiting, *(x.outputs for x in _passing(image, parts)))


class TableStore:
    """Collects the C definitions that the firmware's tables refer to.

    Each method returns a C expression, and keeps the definitions that it needs.
    """

    def __init__(self, entry_names: Sequence[str]) -> None:
        self._entry_names = entry_names  # In the order of LP_ENTRY_*.
        # The most 32-bit words that pass through the driver's operands, and its held outputs.
        self.job_words = self.output_words = 1
        self.definitions = list[str]()
        self.pages = ["{0}"]  # The rows of lp_pages. Index 0 stands for none.
        self._names: dict[tuple[str, tuple[int, ...]], str] = {}

    def array(self, element: str, name: str, values: Iterable[int]) -> str:
        """Return the name of a constant array of the C type `element`, storing equal ones once."""
        key = element, tuple(values)
        if key not in self._names:
            # Users name curves, so names alone could clash.
            self._names[key] = f"{name}_{len(self.definitions)}"
            self.definitions.append(constant_array(element, self._names[key], key[1]))
        return self._names[key]

    def words(self, curve: Curve, name: str, values: Iterable[int]) -> str:
        """Store numbers big-endian, each in the bytes of the curve's field."""
        data = b"".join(value.to_bytes(encoded_bytes(curve.field)) for value in values)
        return self.array("uint8_t", f"{curve.name}_{name}", data)

    def limbs(self, curve: Curve, name: str, values: Iterable[int]) -> str:
        """Store numbers as 32-bit words, lowest first, in as many as hold a field element."""
        places = range(0, 8 * encoded_bytes(curve.field), 32)
        words = (value >> at & 0xFFFFFFFF for value in values for at in places)
        return self.array("uint32_t", f"{curve.name}_{name}", words)

    def entry(self, image: Image, point: EntryPoint) -> str:
        """Return an lp_entry, and store its pages."""
        first_page = len(self.pages) if point.pages else 0
        for page in point.pages:
            constants = self.array("uint32_t", "page", operand_words(image.spec, page.constants))
            place = page.first_constant, len(page.constants), page.address
            self.pages.append(_row(constants, *place, min(page.cycles, _MAX_CYCLES)))
        if point.pages:
            self.pages.append("{0}")
        sizes = point.code_end, point.inputs, point.outputs
        return _row(point.address, *sizes, first_page, min(point.cycles, _MAX_CYCLES))

    def curve_program(self, installed: Installed, curve: Curve) -> str:
        """Return a built-in program, whose entries are indexed by LP_ENTRY_*."""
        if installed.image.shortfall:
            note(f"Reduced: {installed.image.shortfall}")
        entries = {x: self.entry(installed.image, y) for x, y in installed.image.entries.items()}
        count = 1 + max(map(self._entry_names.index, entries))
        table = [entries.get(name, "{0}") for name in self._entry_names[:count]]
        guard_answer = self._curve_guard_answer(installed, curve)
        shortfall = shortfall_of(installed, curve)
        return self._program(installed, table, shortfall, guard_answer, parts_of(entries))

    def _curve_guard_answer(self, installed: Installed, curve: Curve) -> str:
        program = installed.image.name.removeprefix(f"{curve.name}_")
        if (entry := guarded_entry(curve, program)) is None:
            return "NULL"
        sample = guard_sample_of(curve, program, entry)
        return self.guard_answer(installed, f"LP_ENTRY_{entry.upper()}", sample)

    def guard_answer(self, installed: Installed, entry: str, sample: Sample) -> str:
        """`entry` is an expression for its index."""
        operands = operand_words(installed.image.spec, sample.inputs)
        fields = {
            "entry": entry,
            "operands": self.array("uint32_t", "guard_operands", operands),
            "checksum": checksum(installed.image.spec, sample.outputs),
        }
        return f"&(const lp_guard_answer){initialiser(fields)}"

    def program_in_order(self, installed: Installed, guard_answer: str) -> str:
        """Return a program whose entries are indexed by their order in the image."""
        rows = [self.entry(installed.image, each) for each in installed.image.entries.values()]
        return self._program(installed, rows, "", guard_answer, 1)

    def named_program(self, installed: Installed) -> str:
        """Return the address of such a program, for several rows to share."""
        program = self.program_in_order(installed, "NULL")
        name = f"program_{len(self.definitions)}"
        self.definitions.append(f"static const lp_program {name} = {program};")
        return f"&{name}"

    def _program(
        self,
        installed: Installed,
        entries: Sequence[str],
        shortfall: str,
        guard_answer: str,
        parts: int,
    ) -> str:
        image = installed.image
        self.job_words = max(self.job_words, _job_words(image, parts))
        self.output_words = max(self.output_words, _output_words(image, parts))
        constants = operand_words(image.spec, image.constants)
        return initialiser(
            {
                "engine": installed.engine,
                "parts": parts,
                "shortfall": optional_text(shortfall),
                "code": self.array("uint32_t", "code", image.code_words(installed.base)),
                "base": installed.base,
                "constants": self.array("uint32_t", "constants", constants),
                "first_constant": image.first_constant,
                "constant_count": len(image.constants),
                "entry_count": len(entries),
                "entries": f"(const lp_entry[]){_row(*entries)}",
                "guard_answer": guard_answer,
            }
        )
