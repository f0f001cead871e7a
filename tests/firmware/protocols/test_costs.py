"""The protocols' cycles and memory on the default design, and their limits."""

from functools import partial

import pytest

from litepair.host.algebra.curves import BLS12_381, BN254, CURVES, P256
from litepair.host.api import Device
from litepair.host.design import load_design
from litepair.host.flow.microcode import install
from litepair.host.flow.samples import transcript_of
from litepair.host.flow.soc.firmware import ZEPHYR
from litepair.host.link.console import simulator_console
from litepair.host.link.pieces import MAX_LINE_BYTES
from litepair.host.operations.catalogue import PROTOCOLS, find_protocol
from support import arkworks
from support.commands import refusal
from support.costs import MAX_CPU_SHARE, MAX_RATIO, cpu_share, four_pairs_and_one
from support.firmwares import simulator_of
from support.proofs import make_proof

HEADLINES = [("bls_verify", BLS12_381), ("groth16", BN254), ("ecdsa_verify", P256)]
STACK_BUDGET = 8192  # The ports allow a call this much.


def samples():
    for operation in PROTOCOLS:
        for curve in filter(partial(find_protocol, operation), CURVES.values()):
            if load_design("default").engines_for(curve):
                marks = [pytest.mark.slow] * ((operation, curve) not in HEADLINES)
                yield pytest.param(operation, curve, id=f"{operation}-{curve.name}", marks=marks)


@pytest.mark.parametrize(("operation", "curve"), list(samples()))
def test_a_sweep_runs_the_jobs_that_the_firmware_does(device, firmware, operation, curve):
    design, jobs = load_design("default"), transcript_of(operation, curve).jobs
    entries = [install(design, curve, job.program).image.entries[job.entry] for job in jobs]
    if operation == "groth16":  # Its sample is for a key that was seen before.
        device.bench(operation, curve.name)
    cost = device.bench(operation, curve.name)
    assert cost.cycles == sum(entry.cycles for entry in entries)
    if (operation, curve) in HEADLINES:
        # The kernel adds an interrupt and two thread switches to each job.
        assert cpu_share(cost) < (1 / 3 if firmware == ZEPHYR else MAX_CPU_SHARE)


def test_programs_stay_loaded_side_by_side(device):
    """A secret's multiplication makes the driver forget what the engine holds."""
    device.bench("groth16", "bn254")
    device.ecmul("p256", 1)
    cold = device.bench("groth16", "bn254").total_cycles
    device.bench("pair", "bn254")
    warm = device.bench("groth16", "bn254").total_cycles
    words = len(install(load_design("default"), BN254, "groth16").image.code)
    assert cold >= warm + 2.5 * words


@pytest.mark.parametrize("curve", [BN254, BLS12_381], ids=lambda curve: curve.name)
def test_four_pairings_cost_little_more_than_two(device, curve):
    four, one = four_pairs_and_one(device, curve)
    assert four.cycles <= MAX_RATIO * one.cycles
    assert four.total_cycles <= MAX_RATIO * one.total_cycles


def product_of(count):
    """Return an input of that many pairs, whose product is one."""
    factors = [*range(2, count + 1), -sum(range(2, count + 1))]
    return b"".join(
        arkworks.padded(arkworks.multiple(1, k), arkworks.multiple(2, 1)) for k in factors
    )


@pytest.mark.slow
def test_eight_kib_of_pairs_take_no_more_stack_than_five_pairs(firmware):
    with simulator_console(simulator_of(load_design("default"), firmware), []) as fresh:
        device = Device(fresh)
        assert device.eth("eip2537_pairing", product_of(5))[-1] == 1
        before = device.stack()["used"]
        assert len(data := product_of(22)) >= 8192
        assert device.eth("eip2537_pairing", data)[-1] == 1
        # Zephyr's tick may come in the deepest call, and save its registers there.
        assert device.stack()["used"] - before <= (128 if firmware == ZEPHYR else 0)


@pytest.mark.slow
def test_past_the_limit_no_work_is_done(device):
    assert refusal(device.eth, "bn254_add", bytes(MAX_LINE_BYTES // 2)) == "line_too_long"


@pytest.mark.slow
def test_the_longest_inputs_of_one_line(device):
    message = bytes(range(256)) * 60
    key, signature = arkworks.compressed(1, 5), arkworks.signature(5, message)
    assert device.bls_verify(key, message, signature)
    assert device.bls_aggregate([signature] * 86) == arkworks.signature(5 * 86, message)
    assert device.groth16(*make_proof("bn128", list(range(162))))


@pytest.mark.parametrize(
    "lines",
    [
        ["bench bls_fast_aggregate_verify bls12_381"],
        pytest.param(
            ["power 1 bench bls_fast_aggregate_verify bls12_381", "selftest"],
            marks=pytest.mark.slow,
        ),
    ],
    ids=["bench", "power and selftest"],
)
def test_the_stack_stays_within_what_the_ports_allow(device, lines):
    for line in lines:
        device.run(line)
    assert 4096 < device.stack()["used"] <= STACK_BUDGET
