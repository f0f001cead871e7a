"""EIP-4844's point evaluation on the simulated SoC, against arkworks."""

from hashlib import sha256

import pytest
from py_arkworks_bls12381 import G1Point

from support import vectors
from support.arkworks import ORDER, compressed, multiple, outside_subgroup, times
from support.commands import refusal

# From Ethereum's trusted setup.
TAU_G1 = G1Point.from_compressed_bytes(
    bytes.fromhex(
        "ad3eb50121139aa34db1d545093ac9374ab7bca2c0f3bf28"
        "e27c8dcd8fc7cb42d25926fc0c97b336e9f0fb35e5a04c81"
    )
)
SUCCESS = (4096).to_bytes(32) + ORDER.to_bytes(32)


def claim(commitment, z, y, proof):
    versioned_hash = b"\1" + sha256(commitment).digest()[1:]
    return versioned_hash + z.to_bytes(32) + y.to_bytes(32) + commitment + proof


def of_line(a, b, z, y):
    commitment = times(TAU_G1, a) + multiple(1, b)
    return claim(commitment.to_compressed_bytes(), z, y, compressed(1, a))


@pytest.mark.parametrize(("a", "b", "z"), [(3, 4, ORDER - 1), (0, 4, 0), (0, 0, 5)])
def test_a_right_value_passes(device, a, b, z):
    assert device.eth("point_evaluation", of_line(a, b, z, (a * z + b) % ORDER)) == SUCCESS


def test_each_failure_is_named(device):
    right, outside = of_line(3, 4, 5, 19), outside_subgroup(1).to_compressed_bytes()
    for data, code in [
        (of_line(3, 4, 5, 20), "wrong_proof"),
        (b"\2" + right[1:], "wrong_hash"),
        (of_line(3, 4, 5 + ORDER, 19), "out_of_range"),
        (of_line(3, 4, 5, 19 + ORDER), "out_of_range"),
        (right + b"\0", "bad_length"),
        (right[:-48] + outside, "not_in_subgroup"),
        (right[:-48] + b"\xe0" + bytes(47), "bad_encoding"),
    ]:
        assert refusal(device.eth, "point_evaluation", data) == code


@pytest.mark.parametrize("case", vectors.cases("eip4844_point_evaluation", quick_share=9))
def test_published_calls(ask, case):
    assert (
        ask(f"eth point_evaluation {case['input'] or '-'}").get("out", "reject") == case["expect"]
    )


@pytest.mark.parametrize("case", vectors.cases("eip4844_verify_kzg_proof", slow=lambda _: True))
def test_published_proofs(ask, case):
    versioned_hash = "01" + sha256(bytes.fromhex(case["commitment"])).hexdigest()[2:]
    data = versioned_hash + "".join(case[name] for name in ("z", "y", "commitment", "proof"))
    reply = ask(f"eth point_evaluation {data}")
    assert (reply.get("out") == SUCCESS.hex()) == (case["expect"] == "accept")
    assert (reply.get("code") == "wrong_proof") == (str(case.get("reason")).lower() == "false")


@pytest.mark.parametrize("case", vectors.cases("eip4844_setup"))
def test_the_published_setup(ask, case):
    reply = ask(f"bls decompress {case['compressed']}")
    assert {name: reply[name] for name in "xy"} == case["expect"]
