"""The firmware's table of eta_T curves."""

from math import ceil

from litepair.host.algebra.curves import spelling_key
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algebra.supersingular import ETA_CURVES, EtaCurve
from litepair.host.algorithms.eta.programs import PIPELINE_STEP
from litepair.host.flow.codegen.c_source import string_literal
from litepair.host.flow.codegen.extension import FirmwareTable, register_table
from litepair.host.flow.codegen.table_store import absent_program, initialiser
from litepair.host.flow.samples import sample_of


@register_table
class EtaTable(FirmwareTable):
    """The table of eta_T curves. One whose program is absent has only its names, and the reason."""

    declaration = "lp_eta_curve lp_eta_curves[]"

    def _rows(self) -> list[str]:
        self._held: list[EtaCurve] = []
        return [self._row(curve) for curve in ETA_CURVES.values()]

    def _row(self, curve: EtaCurve) -> str:
        fields: dict[str, object] = {
            "name": string_literal(curve.name),
            "spellings": string_literal(spelling_key(curve.name)),
        }
        installed = self._contents.program(curve, "pairing")
        if isinstance(installed, str):
            return initialiser(fields | {"program": absent_program(installed)})
        self._held.append(curve)
        seeds = range(2 if PIPELINE_STEP in installed.image.entries else 1)
        samples = (sample_of("pair", curve, seed) for seed in seeds)
        stored = (word for sample in samples for word in (*sample.inputs, *sample.outputs))
        fields |= {
            "characteristic": curve.field.characteristic,
            "gt_words": curve.embedding_degree,
            "degree": curve.field.degree,
            "field_bytes": ceil((curve.field.size - 1).bit_length() / 8),
            "word_bytes": encoded_bytes(curve.field),
            "generators": self._store.words(curve, "generators", 2 * curve.generator),
            "samples": self._store.words(curve, "samples", stored),
            "program": self._store.curve_program(installed, curve),
        }
        return initialiser(fields)

    def definitions(self) -> dict[str, object]:
        return {
            "LP_HAS_ETA": int(bool(self._held)),
            "LP_ETA_LIST": f'"{",".join(curve.name for curve in self._held)}"',
            "LP_MAX_ETA_BYTES": max((encoded_bytes(x.field) for x in self._held), default=1),
        }
