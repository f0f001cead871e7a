"""Cycle counts are exact, so a slower schedule is a failure."""

import pytest


@pytest.mark.parametrize(
    ("design", "operation", "limit"),
    [
        ("hydra", "pair bn256_hydra", 225_000),
        ("hydra", "pair bn254", 275_000),
        ("hydra", "ecmul p256", 86_000),
        ("hydra", "x25519 curve25519", 74_000),
        ("default", "ecmul b163", 12_300),
        ("fast256", "pair bn254", 155_000),
        pytest.param("fast384", "pair bls12_381", 220_000, marks=pytest.mark.slow),
    ],
)
def test_cycle_budget(soc_of, design, operation, limit):
    assert soc_of(design).ask(f"bench {operation}").fields["cycles"] <= limit


@pytest.mark.parametrize("design", ["hydra", "fast256"])
def test_a_pairing_that_must_first_load_its_microcode_stays_within_15_percent(soc_of, design):
    console = soc_of(design)
    console.ask("ecmul p256 1")
    reply = console.ask("pair bn254").fields
    assert reply["total_cycles"] <= 1.15 * reply["cycles"]
