"""The firmware's table of the entries of users' own programs."""

from math import ceil

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import spelling_key
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algorithms.registry import program_of
from litepair.host.flow.codegen.c_source import reply_literal, string_literal
from litepair.host.flow.codegen.extension import FirmwareTable, register_table
from litepair.host.flow.codegen.table_store import initialiser, spellings_of
from litepair.host.flow.microcode import Installed
from litepair.host.operations.entries import entry_workload

# Rounding keeps the header, and so every object file, the same through most edits.
_BUFFER_STEP_BYTES = 256


@register_table
class OwnTable(FirmwareTable):
    """The table of users' own programs, with a row for each entry on each curve."""

    declaration = "lp_own_entry lp_own_entries[]"

    def _rows(self) -> list[str]:
        self._input_bytes = 1
        rows: dict[str, list[str]] = {}
        for (curve, name), held in self._contents.own.items():
            stored = self._store.named_program(held) if isinstance(held, Installed) else ""
            for entry in program_of(curve, name).entries:
                full = f"{name}.{entry}"
                fields = {
                    "name": string_literal(full),
                    "spelling": string_literal(spelling_key(full)),
                    "curve": string_literal(curve.name),
                    "curve_spellings": spellings_of(curve),
                    **self._work(curve, name, entry, held, stored),
                }
                rows.setdefault(full, []).append(initialiser(fields))
        return [row for each in rows.values() for row in each]

    def _work(
        self, curve: Curve, name: str, entry: str, held: Installed | str, stored: str
    ) -> dict[str, object]:
        if isinstance(held, str):
            return {"absence": reply_literal(held)}
        if entry not in held.image.entries:
            return {"absence": reply_literal(f"in full, {held.image.shortfall}")}
        point, index = held.image.entries[entry], list(held.image.entries).index(entry)
        size = encoded_bytes(program_of(curve, name).field)
        sample = entry_workload(curve, name, entry).sample(curve)
        self._input_bytes = max(self._input_bytes, size * max(1, point.inputs))
        return {
            "word_bytes": size,
            "inputs": point.inputs,
            "outputs": point.outputs,
            "is_variable_time": int(point.variable_time),
            "program": stored,
            "known": self._store.guard_answer(held, str(index), sample),
        }

    def definitions(self) -> dict[str, object]:
        rounded = ceil(self._input_bytes / _BUFFER_STEP_BYTES) * _BUFFER_STEP_BYTES
        return {
            "LP_HAS_OWN_ENTRIES": int(bool(self.rows)),
            "LP_MAX_CALL_BYTES": rounded if self.rows else 1,
        }
