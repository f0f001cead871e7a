"""The firmware's table of AES, SHA-512 and RSA programs."""

from collections.abc import Iterable

from litepair.gateware.engine.datapath import ModularDatapath
from litepair.host.compiler.image import operand_words
from litepair.host.flow.c_source import string_literal
from litepair.host.flow.firmware_contents import Contents
from litepair.host.flow.microcode import Installed
from litepair.host.flow.table_store import TableStore, initialiser, optional_text
from litepair.host.primitives import TASK_COMMANDS, aes, sha512
from litepair.host.primitives.modexp import Modexp
from litepair.host.primitives.task import Task

_CHECKSUM_FACTOR = 0x9E3779B1


def _checksum(words: Iterable[int]) -> int:
    """It stands for a sample's answer, which would take 2 KiB for each of AES's twelve."""
    checksum = 0
    for word in words:
        checksum = (checksum + word) * _CHECKSUM_FACTOR % (1 << 32)
        checksum ^= checksum >> 16
    return checksum


def _register_bytes(installed: Installed) -> int:
    return 4 * installed.image.spec.operand_words


class PrimitiveTable:
    def __init__(self, contents: Contents, store: TableStore) -> None:
        self._contents, self._store = contents, store
        self.rows = [self._row(task, held) for task, held in contents.tasks.items()]

    def _row(self, task: Task, installed: Installed) -> str:
        spec, size = installed.image.spec, _register_bytes(installed)
        sample = task.sample(spec)
        inputs = b"".join(value.to_bytes(size) for value in sample.inputs)
        fields = {
            "operation": string_literal(task.operation),
            "name": string_literal(task.name),
            "bits": task.bits,
            "payload_bits": task.payload_bits,
            "register_bytes": size,
            "last_entry": len(installed.image.entries) - 1,
            "sample": self._store.array("uint8_t", f"{task.command}_sample", inputs),
            "checksum": f"{_checksum(operand_words(spec, sample.outputs)):#x}u",
            "program": self._store.program_in_order(installed),
        }
        if isinstance(task, Modexp) and isinstance(spec.datapath, ModularDatapath):
            modular = {
                "width": spec.datapath.width,
                "digits": task.digits(spec),
                "digit_bits": spec.datapath.digit_bits,
                "goes_right_to_left": int(task.goes_right_to_left(spec)),
            }
            fields["modular"] = initialiser(modular)
        return initialiser(fields)

    def benchmarks(self) -> list[str]:
        return [
            initialiser(
                {
                    "name": string_literal(operation),
                    "is_primitive": "true",
                    "absence": optional_text(self._contents.command_absence(command)),
                }
            )
            for operation, command in TASK_COMMANDS.items()
        ]

    def definitions(self) -> dict[str, object]:
        sizes = {x: held for x, held in self._contents.tasks.items() if isinstance(x, Modexp)}
        return {
            "LP_HAS_PRIMITIVES": int(bool(self.rows)),
            "LP_CHECKSUM_FACTOR": f"{_CHECKSUM_FACTOR:#x}u",
            "LP_MAX_AES_BLOCKS": aes.BATCHES[-1],
            "LP_MAX_SHA512_BLOCKS": sha512.BATCHES[-1],
            "LP_MAX_MODULUS_BYTES": max((task.bits // 8 for task in sizes), default=4),
            "LP_MAX_MODULAR_REGISTER_BYTES": max(map(_register_bytes, sizes.values()), default=4),
        }
