"""Public conformance vectors, which are not part of the project."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("LITEPAIR_VECTORS", Path(__file__).parents[3] / "shared" / "vectors"))


def cases(name, *, curves=None, slow=lambda case: False, quick_share=1):
    """Return a file's cases as test parameters. Only one in `quick_share` is not marked slow."""
    path = FOLDER / f"{name}.jsonl"
    if not path.exists():
        reason = f"{path.name} is absent; set LITEPAIR_VECTORS to the folder of public vectors"
        return [pytest.param(None, marks=pytest.mark.skip(reason=reason))]
    loaded = [json.loads(line) for line in path.read_text().splitlines()]
    chosen = [case for case in loaded if curves is None or case["curve"] in curves]
    marks = ([pytest.mark.slow] * bool(slow(x) or at % quick_share) for at, x in enumerate(chosen))
    return [
        pytest.param(case, id=case.get("name"), marks=[pytest.mark.vectors, *own])
        for case, own in zip(chosen, marks, strict=True)
    ]
