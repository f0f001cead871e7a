"""The Python model's pairing, which is cached because it takes seconds."""

import json
from collections.abc import Sequence
from pathlib import Path

from litepair.host.algebra.model import evaluate
from litepair.host.algorithms import programs_for
from litepair.host.eta_software.points import CURVE
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.progress import step
from litepair.host.flow.sources import package_digest

_FILE = "gt.json"


def model_pairing(words: Sequence[int]) -> tuple[int, ...]:
    def write(folder: Path) -> None:
        with step("Pairing in the Python model"):
            gt = evaluate(programs_for(CURVE)["pairing"], "pair", words)
        (folder / _FILE).write_text(json.dumps(gt))

    key = digest(package_digest("host.algebra", "host.algorithms"), list(words))
    return tuple(json.loads((cached("eta_model", key, write) / _FILE).read_text()))
