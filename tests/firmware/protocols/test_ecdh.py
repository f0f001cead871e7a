"""Cofactor ECDH, on the simulated SoC."""

from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from litepair.host.algebra.curves import B163, BLS12_381, CURVES
from litepair.host.api import Device
from support import oracles, vectors
from support.commands import refusal


@pytest.fixture
def device_for(soc_of):
    return lambda curve: Device(soc_of("binary233" if "233" in curve else "default"))


@pytest.mark.parametrize(
    ("name", "theirs"),
    [("p256", ec.SECP256R1), ("p384", ec.SECP384R1), ("secp256k1", ec.SECP256K1)],
)
def test_against_cryptography(device, name, theirs):
    secret, other = (Random(seed).randrange(CURVES[name].order) for seed in (1, 2))
    peer = ec.derive_private_key(other, theirs()).public_key()
    expected = ec.derive_private_key(secret, theirs()).exchange(ec.ECDH(), peer)
    assert device.ecdh(name, secret, (peer.public_numbers().x, peer.public_numbers().y)) == expected


@pytest.mark.parametrize("name", ["b163", "k163", "b233", "k233", "bls12_381"])
def test_the_cofactor_is_applied(device_for, name):
    curve = CURVES[name]
    peer = oracles.multiple(curve, 0xC0FFEE)
    for secret in (1, curve.order // 2 + 1, curve.order - 1):
        shared = device_for(name).ecdh(name, secret, peer)
        assert int.from_bytes(shared) == oracles.multiple(curve, curve.cofactor * secret, peer)[0]


@pytest.mark.parametrize("curve", [B163, BLS12_381], ids=lambda curve: curve.name)
def test_bad_secrets_and_peers_are_refused(device, curve):
    x, y = curve.generator
    for secret, peer, code in [
        (0, (x, y), "out_of_range"),
        (curve.order, (x, y), "out_of_range"),
        (1, (0, 0), "not_on_curve"),
        (1, (x, y ^ 1), "not_on_curve"),
        (1, (x + curve.field.size, y), "out_of_range"),
        (1, oracles.point_outside_subgroup(curve), "not_in_subgroup"),
    ]:
        assert refusal(device.ecdh, curve.name, secret, peer) == code


@pytest.mark.parametrize("case", vectors.cases("nist_ecc_cdh", quick_share=6))
def test_nist_agreements(device_for, case):
    secret, *peer = (int(case[name], 16) for name in ("d", "peer_x", "peer_y"))
    shared = device_for(case["curve"]).ecdh(case["curve"], secret, peer)
    assert int.from_bytes(shared) == int(case["expect"], 16)
