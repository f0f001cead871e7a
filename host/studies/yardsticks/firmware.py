"""The firmware's table of AES, SHA-512 and RSA programs."""

from litepair.gateware.engine.datapath import ModularDatapath
from litepair.host.flow.codegen.c_source import string_literal
from litepair.host.flow.codegen.extension import FirmwareTable, register_table
from litepair.host.flow.codegen.table_store import (
    CHECKSUM_FACTOR,
    checksum,
    initialiser,
    optional_text,
)
from litepair.host.flow.microcode import Installed
from litepair.host.operations.catalogue import TASKS
from litepair.host.operations.task import Task
from litepair.host.studies.yardsticks import aes, sha512
from litepair.host.studies.yardsticks.modexp import Modexp


def _register_bytes(installed: Installed) -> int:
    return 4 * installed.image.spec.operand_words


@register_table
class PrimitiveTable(FirmwareTable):
    """The firmware's table with a row for each size of each yardstick that the design runs."""

    declaration = "lp_primitive lp_primitives[]"

    def _rows(self) -> list[str]:
        return [self._row(task, held) for task, held in self._contents.tasks.items()]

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
            "checksum": checksum(spec, sample.outputs),
            "program": self._store.program_in_order(installed, self._guard_answer(task, installed)),
        }
        if isinstance(task, aes.Aes):
            fields["trials_checksum"] = checksum(spec, (x.outputs[0] for x in task.trials()))
        if isinstance(task, Modexp) and isinstance(spec.datapath, ModularDatapath):
            modular = {
                "width": spec.datapath.width,
                "digits": task.digits(spec),
                "digit_bits": spec.datapath.digit_bits,
                "goes_right_to_left": int(task.goes_right_to_left(spec)),
            }
            fields["modular"] = initialiser(modular)
        return initialiser(fields)

    def _guard_answer(self, task: Task, installed: Installed) -> str:
        if not isinstance(task, Modexp):
            return "NULL"
        entry = list(installed.image.entries).index("confirm")
        sample = task.false_claim(installed.image.spec)
        return self._store.guard_answer(installed, str(entry), sample)

    def benchmarks(self) -> list[str]:
        return [
            initialiser(
                {
                    "name": string_literal(operation),
                    "is_primitive": "true",
                    "absence": optional_text(self._contents.command_absence(command)),
                }
            )
            for operation, command in {x.operation: x.command for x in TASKS}.items()
        ]

    def definitions(self) -> dict[str, object]:
        sizes = {x: held for x, held in self._contents.tasks.items() if isinstance(x, Modexp)}
        absences = {task.command: self._contents.command_absence(task.command) for task in TASKS}
        return {
            **{f"LP_HAS_{name}": int(not why) for name, why in absences.items()},
            **{f"LP_ABSENCE_{name}": optional_text(why) for name, why in absences.items()},
            "LP_HAS_PRIMITIVES": int(bool(self.rows)),
            "LP_CHECKSUM_FACTOR": f"{CHECKSUM_FACTOR:#x}u",
            "LP_AES_TRIAL_KEYS": aes.TRIAL_KEYS,
            "LP_MAX_AES_BLOCKS": aes.BATCHES[-1],
            "LP_MAX_SHA512_BLOCKS": sha512.BATCHES[-1],
            "LP_MAX_MODULUS_BYTES": max((task.bits // 8 for task in sizes), default=4),
            "LP_MAX_MODULAR_REGISTER_BYTES": max(map(_register_bytes, sizes.values()), default=4),
        }
