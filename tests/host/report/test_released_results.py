"""Results that the release wrote open whole.

`released` holds them as commit 901c1d2 saved them: a sweep with a row of each kind, and a
measurement of the simulated SoC.
"""

import json
from pathlib import Path

import pytest

from support.commands import litepair

RELEASED = Path(__file__).with_name("released")


def holds(new, old):
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return new == old


@pytest.mark.parametrize("name", ["sweep", "measured"])
def test_compare_keeps_every_value(tmp_path, name):
    result = litepair("compare", RELEASED / name, "--out", tmp_path)
    assert result.returncode == 0, result.stderr
    old, new = (json.loads((x / "results.json").read_text()) for x in (RELEASED / name, tmp_path))
    for key in ("rows", "skipped"):
        assert old[key]
        assert [row for row in old[key] if not any(holds(x, row) for x in new[key])] == []
    page = (tmp_path / "report.html").read_text()
    assert all(row["design"] in page and row["design"] in result.stdout for row in old["rows"])
