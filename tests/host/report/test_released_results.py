"""Results that the release wrote open whole.

`released` holds them as commit 901c1d2 saved them: a sweep with a row of each kind, and a
measurement of the simulated SoC.
"""

import json
from pathlib import Path

import pytest

from litepair.host.report.files import load_results
from support.commands import litepair

RELEASED = Path(__file__).with_name("released")


def holds(new, old):
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("name", ["sweep", "measured"])
def test_every_value_is_kept_and_compare_shows_every_row(tmp_path, name):
    result = litepair("compare", RELEASED / name, "--out", tmp_path)
    assert result.returncode == 0, result.stderr
    old = json.loads((RELEASED / name / "results.json").read_text())
    new = load_results(RELEASED / name).model_dump(mode="json")
    assert (bool(old["rows"]), bool(old["skipped"]), holds(new, old)) == (True, True, True)
    page = (tmp_path / "report.html").read_text()
    assert all(row["design"] in page and row["design"] in result.stdout for row in old["rows"])
