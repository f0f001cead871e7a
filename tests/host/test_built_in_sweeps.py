"""The sweeps that come with LitePair, whole."""

import json

import pytest

from support.commands import litepair


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("quick", 6),
        ("hydra", 12),
        ("speed", 28),
        ("ecc163", 193),
        ("asic", 1),
        ("binary", 8),
        ("protocols", 25),
    ],
)
def test_every_point_is_verified(tmp_path, name, count):
    assert litepair("sweep", name, "--out", tmp_path).returncode == 0
    rows = json.loads((tmp_path / "results.json").read_text())["rows"]
    assert [row["verified"] for row in rows] == [True] * count
