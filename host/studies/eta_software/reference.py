"""The Python model's pairing, which is cached because it takes seconds."""

import json
from collections.abc import Sequence
from pathlib import Path

from litepair.host.algebra.model import evaluate
from litepair.host.algorithms.registry import program_of
from litepair.host.flow.cache import surviving_deletion
from litepair.host.flow.derived import derived
from litepair.host.flow.progress import step
from litepair.host.studies.eta_software.points import CURVE

_FILE = "gt.json"


@surviving_deletion
def model_pairing(words: Sequence[int]) -> tuple[int, ...]:
    """Return the pairing's coefficients for xP, yP, xQ and yQ, which the C program must match."""

    def write(folder: Path) -> None:
        with step("Pairing in the Python model"):
            gt = evaluate(program_of(CURVE, "pairing"), "pair", words)
        (folder / _FILE).write_text(json.dumps(gt))

    return tuple(json.loads((derived("eta_model", list(words), write) / _FILE).read_text()))
