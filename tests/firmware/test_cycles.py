"""Cycle counts are exact, so a slower schedule is a failure."""

import pytest


@pytest.mark.parametrize(
    ("design", "operation", "limit"),
    [
        ("hydra", "pair bn254", 275_000),
        ("hydra", "ecmul p256", 86_000),
        ("default", "ecmul b163", 12_300),
    ],
)
def test_cycle_budget(soc_of, design, operation, limit):
    assert soc_of(design).ask(f"bench {operation}").fields["cycles"] <= limit
