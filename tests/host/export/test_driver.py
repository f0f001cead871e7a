"""The exported driver, compiled natively, on the exported Verilog of the default design."""

import subprocess
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.hashes import SHA256

from litepair.host.algebra.curves import CURVES
from litepair.host.flow.tools.verilator import verilate
from support.oracles import bn254_pairing, multiple

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def results(exported, tmp_path_factory):
    folder, library = exported("default", "wishbone"), tmp_path_factory.mktemp("user") / "user.so"
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-Wl,--no-undefined"]
    flags += ["-I.", "-Idriver", f"-I{HERE}", '-DLP_CONFIG="driver_bus.h"']
    sources = [*folder.rglob("*.c"), HERE / "driver_user.c"]
    subprocess.run(["gcc", *flags, *sources, "-o", library], cwd=folder, check=True)

    verilog = [*sorted(folder.glob("litepair_engine?.v")), HERE / "two_engines.v"]
    simulator = verilate(
        {path.name: path.read_text() for path in verilog},
        top="two_engines",
        harness=[HERE / "driver_main.cpp", HERE / "driver_bus.h"],
        label="the exported engines",
    )
    lines = subprocess.check_output([simulator, library], text=True, timeout=600).splitlines()
    rows = [line.split(" ") for line in lines]
    assert [status for _, status, _ in rows] == ["0"] * 4, lines
    return {name: bytes.fromhex(result) for name, _, result in rows}


def numbers(data, size):
    return [int.from_bytes(data[at : at + size]) for at in range(0, len(data), size)]


def test_a_multiple_on_the_binary_engine(results):
    assert numbers(results["ecmul"], 21) == multiple(CURVES["b163"], 7)


def test_a_signature_on_the_prime_engine(results):
    method = ec.ECDSA(utils.Prehashed(SHA256()), deterministic_signing=True)
    expected = ec.derive_private_key(7, ec.SECP256R1()).sign(bytes([1]) + bytes(31), method)
    assert tuple(numbers(results["sign"], 32)) == utils.decode_dss_signature(expected)


def test_a_pairing_after_a_wipe(results):
    assert numbers(results["pair"], 32) == bn254_pairing()
