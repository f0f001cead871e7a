"""Public conformance vectors, which are not part of the project."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("LITEPAIR_VECTORS", Path(__file__).parents[3] / "shared" / "vectors"))


def cases(name, *, curves=None, quick_every=1):
    """Return a file's cases as test parameters; all but every nth are marked slow."""
    path = FOLDER / f"{name}.jsonl"
    if not path.exists():
        reason = f"{path.name} is absent; set LITEPAIR_VECTORS to the folder of public vectors"
        return [pytest.param(None, marks=pytest.mark.skip(reason=reason))]
    loaded = [json.loads(line) for line in path.read_text().splitlines()]
    chosen = [case for case in loaded if curves is None or case["curve"] in curves]
    return [
        pytest.param(
            case, id=case.get("name"), marks=[pytest.mark.slow] if index % quick_every else []
        )
        for index, case in enumerate(chosen)
    ]
