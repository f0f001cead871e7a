"""Both counts of cycles are the same for every key, whatever ran before.

Zephyr's tick falls elsewhere in each run, so there every key starts from one saved state.
"""

from random import Random

import pytest

from litepair.host.algebra.curves import B163, BLS12_381, P256, SECP256K1
from litepair.host.flow.soc.firmware import ZEPHYR
from support.laboratory import laboratory as bare_metal
from support.secrets import DIGEST, LINES
from support.traces import costs_from_one_state


def costs(ask, lines):
    replies = []
    for line, between in zip(
        lines, ["ping 00", "bench ecmul b163", "sha256 -", "info"], strict=True
    ):
        ask(between)
        replies.append(ask(line))
    return {(reply["cycles"], reply["total_cycles"]) for reply in replies}


def keys(largest):
    return [1, largest, 1 << largest.bit_length() - 1, Random(1).randrange(largest)]


@pytest.mark.parametrize(
    ("line", "largest"),
    [
        ("ecmul b163 {:x}", 2**168 - 1),
        ("ecmul p256 {:x}", 2**256 - 1),
        ("ecdh b163 {:x} " + "{:x} {:x}".format(*B163.generator), B163.order - 1),
        ("ecdh p256 {:x} " + "{:x} {:x}".format(*P256.generator), P256.order - 1),
        ("x25519 {:064x} 09" + "00" * 31, 2**256 - 1),
        ("ecdsa sign p256 {:x} " + DIGEST, P256.order - 1),
        ("ecdsa sign secp256k1 {:x} " + DIGEST, SECP256K1.order - 1),
        ("schnorr sign {:x} 00 " + DIGEST, SECP256K1.order - 1),
        ("ed25519 sign {:064x} " + DIGEST, 2**256 - 1),
        pytest.param("bls sign {:x} " + DIGEST, BLS12_381.order - 1, marks=pytest.mark.slow),
    ],
    ids=lambda value: value.partition(" {")[0] if isinstance(value, str) else "",
)
def test_every_key_takes_the_same_cycles(firmware, lab, line, largest):
    if firmware == ZEPHYR:  # A key of fewer digits would be typed sooner.
        padded = line.replace("{:x}", f"{{:0{len(f'{largest:x}')}x}}")
        assert len(costs_from_one_state(lab, map(padded.format, keys(largest)))) == 1
    else:
        assert len(costs(lab.ask, map(line.format, keys(largest)))) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "mutation",
    [
        ("lib/console/work.c", "lp_port_empty_caches();", ""),
        (
            "lib/core/scalars.c",
            "any |= *(const lp_four_bytes *)bytes;",
            "if (*(const lp_four_bytes *)bytes) return false;",
        ),
    ],
    ids=["warm caches", "an early exit"],
)
def test_a_leak_would_show(mutation):
    with bare_metal(mutation) as lab:
        lines = (LINES["ecdh b163"](f"{key:064x}") for key in keys(2**160 - 1))
        assert len(costs(lab.ask, lines)) > 1
