"""Cycle counts are exact, so a slower schedule is a failure."""

import pytest

from litepair.host.algebra.curves import BN254, BN254N, BN256_HYDRA
from litepair.host.flow.soc.firmware import BARE_METAL, ZEPHYR
from support.commands import fp2_hexes, hexes
from support.costs import total_cycles

# In cycles. Zephyr switches threads twice for each job.
MOST_ADDED = {BARE_METAL: 25_000, ZEPHYR: 42_000}


@pytest.mark.parametrize(
    ("design", "operation", "limit"),
    [
        ("hydra", "pair bn256_hydra", 220_000),
        ("hydra", "pair bn254", 260_000),
        ("hydra", "ecmul p256", 84_000),
        ("hydra", "x25519 curve25519", 74_000),
        ("default", "ecmul b163", 11_800),
        ("binary233", "ecmul b233", 10_000),
        pytest.param("binary163-fast", "ecmul b163", 1500, marks=pytest.mark.slow),
        pytest.param("dense256", "pair bn254", 117_000, marks=pytest.mark.slow),
        pytest.param("dense256", "ecmul p256", 39_000, marks=pytest.mark.slow),
        pytest.param("dense256", "x25519 curve25519", 38_000, marks=pytest.mark.slow),
        pytest.param("dense256", "ecdsa_verify p256", 43_000, marks=pytest.mark.slow),
        pytest.param("fast256", "pair bn254", 76_000, marks=pytest.mark.slow),
        pytest.param("fast256", "ecmul p256", 68_000, marks=pytest.mark.slow),
        pytest.param("fast256", "x25519 curve25519", 48_000, marks=pytest.mark.slow),
        pytest.param("fast384", "pair bls12_381", 125_000, marks=pytest.mark.slow),
    ],
)
def test_cycle_budget(soc_of, design, operation, limit):
    assert soc_of(design).ask(f"bench {operation}").fields["cycles"] <= limit


@pytest.mark.parametrize(
    ("design", "operation", "limit"),
    [
        ("default", "bls_verify bls12_381", 320_000),
        ("default", "groth16 bn254", 190_000),
        pytest.param("dense256", "ecdsa_verify p256", 65_000, marks=pytest.mark.slow),
    ],
)
def test_whole_commands_on_bare_metal(started_soc, design, operation, limit):
    """A multiplication leaves no other program in the engine, but a Groth16 key stays prepared."""
    lines = f"bench {operation}", "ecmul secp256k1 1", f"bench {operation}"
    *_, reply = map(started_soc(BARE_METAL, design).ask, lines)
    assert reply.fields["total_cycles"] <= limit


@pytest.mark.slow
@pytest.mark.parametrize(
    ("design", "operation"),
    [
        *(("default", x) for x in ("ecdsa_sign p256", "ecdh p256", "bls_sign bls12_381")),
        *(("dense256", x) for x in ("ecdsa_sign p256", "ecdh p256")),
    ],
)
def test_the_defences_add_at_most_half_or_to_ecdsa_a_little_more(design, operation):
    bare, defended = (total_cycles(design, operation, defences) for defences in ([], None))
    assert bare < defended <= (1.65 if operation.startswith("ecdsa") else 1.5) * bare
    assert (design, operation) != ("dense256", "ecdsa_sign p256") or bare <= 72_000


@pytest.mark.slow
@pytest.mark.parametrize("curve", [BN254, BN254N, BN256_HYDRA], ids=lambda curve: curve.name)
def test_the_cpu_and_the_bus_add_little_to_a_pairing(soc_of, firmware, curve):
    """The first line must also load the pairing's microcode, and the second that of the checks."""
    console, most = soc_of("fast256"), MOST_ADDED[firmware]
    console.ask("ecmul p256 1")
    points = f"{hexes(*curve.generator)} {fp2_hexes(*curve.twist_coordinates)}"
    for line in (f"pair {curve.name}", f"pair {curve.name} {points}", f"bench pair {curve.name}"):
        reply = console.ask(line).fields
        assert reply["total_cycles"] <= reply["cycles"] + most, line
