"""AES, SHA-512, RSA and the Tate pairing on the simulated SoC."""

import hashlib
from random import Random

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from litepair.host.algebra.curves import CP256_K4
from litepair.host.design import load_design
from litepair.host.errors import RefusalError
from litepair.host.flow.soc.firmware import ZEPHYR
from litepair.host.flow.soc.sensor_model import SensorModel
from litepair.host.link.console import simulator_console
from litepair.host.link.pieces import in_pieces
from litepair.host.operations.catalogue import TASKS, find_task
from litepair.host.sweep.board.work import headline_lines
from support import oracles, vectors
from support.commands import refusal
from support.damaged_rom import simulator_with_a_flip
from support.laboratory import laboratory
from support.traces import costs_from_one_state

KEY, BLOCK = "2b" * 16, "6b" * 16


def encrypted(key, blocks, iv):
    return (
        Cipher(algorithms.AES(key), modes.CBC(iv) if iv else modes.ECB()).encryptor().update(blocks)
    )


@pytest.mark.parametrize("case", vectors.cases("nist_aes"))
def test_nist_aes(either, case):
    key, blocks = bytes.fromhex(case["key"]), bytes.fromhex(case["input"])
    iv = bytes.fromhex(case["iv"]) if case["mode"] == "cbc" else None
    assert getattr(either, f"aes_{case['op']}")(key, blocks, iv=iv).hex() == case["expect"]


@pytest.mark.parametrize("chains", [False, True])
@pytest.mark.parametrize(
    ("key_bytes", "count"),
    [pytest.param(16, 128 + 32 + 8 + 2 + 1, marks=pytest.mark.slow), (16, 11), (24, 1), (32, 7)],
)
def test_aes_agrees_with_cryptography(either, key_bytes, count, chains):
    rng = Random(key_bytes)
    key, blocks = rng.randbytes(key_bytes), rng.randbytes(16 * count)
    iv = rng.randbytes(16) if chains else None
    assert either.aes_encrypt(key, blocks, iv=iv) == encrypted(key, blocks, iv)
    assert either.aes_decrypt(key, encrypted(key, blocks, iv), iv=iv) == blocks


@pytest.mark.slow
def test_the_longest_lines(classic):
    key, data = bytes(16), Random(0).randbytes(16 * 1019)
    assert classic.aes_encrypt(key, data, iv=key) == encrypted(key, data, key)
    assert classic.sha512(data) == hashlib.sha512(data).digest()


@pytest.mark.slow
def test_feedback_costs_a_pipeline_its_speed(classic, unrolled):
    def cycles(device, operation):
        return device.bench(operation, "aes128").cycles

    assert cycles(unrolled, "aes") < cycles(classic, "aes") / 7
    assert cycles(unrolled, "aes_cbc") > 10 * 128
    assert cycles(unrolled, "aes_cbc_decrypt") < 3 * 128


@pytest.mark.parametrize("digits", [100, 256, 700])
def test_sha512_in_pieces(classic, digits):
    data = bytes(range(250)) * 3
    *_, reply = map(classic.run, in_pieces(f"sha512 {data.hex()}", digits))
    assert reply["out"] == hashlib.sha512(data).hexdigest()


@pytest.mark.parametrize("case", vectors.cases("nist_sha512", quick_share=4))
def test_nist_sha512(either, case):
    assert either.sha512(bytes.fromhex(case["msg"])).hex() == case["expect"]


@pytest.mark.parametrize("length", [0, 111, 112, 127, 128, 4 * 128 - 1, 16 * 128, 21 * 128 - 17])
def test_sha512_agrees_with_hashlib_wherever_the_padding_falls(either, length):
    message = Random(length).randbytes(length)
    assert either.sha512(message) == hashlib.sha512(message).digest()


@pytest.mark.parametrize(
    "case",
    [
        *vectors.cases("nist_rsa_dp", slow=lambda case: case["expect"] != "reject"),
        *vectors.cases("nist_rsa_sp1", slow=lambda case: case["expect"] != "reject"),
    ],
)
def test_nist_rsa(classic, case):
    numbers = [int(x, 16) for x in (case.get("c") or case["m"], case["d"], case["n"])]
    if case["expect"] == "reject":
        assert refusal(classic.modexp, *numbers) == "out_of_range"
    else:
        assert classic.modexp(*numbers) == int(case["expect"], 16)


def odd_number(bits):
    return Random(bits).getrandbits(bits) | 1 << bits - 1 | 1


@pytest.mark.parametrize(
    ("base", "exponent", "modulus"),
    [
        (0, 0, 1),
        (0, 0, 3),
        (0, 5, 3),
        (3, 2, 9),
        (2**512 - 2, 2**32 - 1, 2**512 - 1),
        (odd_number(300), 2**32, odd_number(301)),
        (odd_number(500), 65537, odd_number(513)),
        pytest.param(7, odd_number(513), 11, marks=pytest.mark.slow),
        pytest.param(*map(odd_number, (1023, 1022, 1024)), marks=pytest.mark.slow),
    ],
    ids=lambda number: f"{number.bit_length()} bits",
)
def test_modexp_agrees_with_python(either, base, exponent, modulus):
    assert either.modexp(base, exponent, modulus) == pow(base, exponent, modulus)


@pytest.mark.parametrize("bits", [pytest.param(1536, marks=pytest.mark.slow), 2048])
def test_a_public_key_operation_at_the_largest_sizes(classic, bits):
    base, modulus = odd_number(bits - 1), odd_number(bits)
    assert classic.modexp(base, 65537, modulus) == pow(base, 65537, modulus)


def test_a_power_is_as_long_as_its_modulus_without_leading_zeros(classic):
    assert classic.run(f"MODEXP 0x2 0X03 {'0' * 600}10001")["out"] == "000008"


@pytest.mark.slow
def test_a_smaller_engine_states_its_limit(unrolled):
    with pytest.raises(RefusalError, match="MOD is out of range: it does not fit in 128 bytes"):
        unrolled.modexp(odd_number(2047), 3, odd_number(2048))
    with pytest.raises(RefusalError, match=r"takes rsa512 rsa1024$"):
        unrolled.bench("modexp", "rsa2048")


def as_points(case):
    return tuple(int(x, 16) for x in case["P"]), tuple(
        tuple(int(x, 16) for x in part) for part in case["Q"]
    )


@pytest.mark.parametrize("case", vectors.cases("pairing_tate_k4", quick_share=4))
def test_public_tate_pairings(classic, case):
    assert classic.pair("cp256_k4", *as_points(case)) == tuple(int(x, 16) for x in case["result"])


def test_the_tate_pairing_agrees_with_pari(classic):
    p = tuple(oracles.multiple(CP256_K4, 12345))
    q = CP256_K4.twist_generator
    assert list(classic.pair("cp256_k4", p, q)) == oracles.tate_pairing(CP256_K4, p, q)


def test_the_tate_pairing_checks_both_points(classic):
    p, (qx, qy) = CP256_K4.generator, CP256_K4.twist_generator
    outside = tuple(oracles.point_outside_subgroup(CP256_K4))
    for points, code in (
        (((p[0], p[1] + 1), (qx, qy)), "not_on_curve"),
        ((p, (qx, qx)), "not_on_curve"),
        ((outside, (qx, qy)), "not_in_subgroup"),
        ((p, oracles.tate_twist_point_outside_subgroup(CP256_K4)), "not_in_subgroup"),
        ((p, ((CP256_K4.field.modulus, 0), qy)), "out_of_range"),
    ):
        assert refusal(classic.pair, "cp256_k4", *points) == code


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        (f"aes encrypt {KEY}00 {BLOCK}", "bad_length", "16, 24 or 32 bytes"),
        (f"aes decrypt - {BLOCK}", "bad_length", "16, 24 or 32 bytes"),
        (f"aes encrypt {KEY} {BLOCK}00", "bad_length", "partial block"),
        (f"aes cbc_encrypt {KEY} 00 {BLOCK}", "bad_length", "IV must be 16 bytes"),
        (f"aes cbc_decrypt {KEY} {BLOCK}", "usage", "KEY IV BLOCKS"),
        (f"aes encrypt {KEY} {BLOCK} {BLOCK}", "usage", "take an IV"),
        (f"aes {KEY} {KEY} {BLOCK}", "usage", "encrypt decrypt cbc_encrypt cbc_decrypt"),
        ("sha512 abc", "bad_hex", "odd number"),
        ("modexp 2 3 10", "even_modulus", "MOD is even"),
        ("modexp 0 3 0", "even_modulus", "MOD is even"),
        ("modexp b 3 b", "out_of_range", "BASE is not below MOD"),
        (f"modexp 2 3 {2**2048 + 1:x}", "out_of_range", "MOD is out of range"),
        (f"modexp 2 {2**2048:x} 3", "out_of_range", "256 bytes"),
        ("bench aes p256", "unknown_curve", "aes128 aes192 aes256"),
        ("ecdh cp256_k4 1 2 3", "unsupported", "too weak"),
    ],
    ids=lambda value: value[:24],
)
def test_a_refusal_names_its_cause(classic, line, code, cause):
    with pytest.raises(RefusalError, match=cause) as caught:
        classic.run(line)
    assert (caught.value.code, KEY in caught.value.message) == (code, False)


def test_no_blocks_give_none(classic):
    assert classic.aes_encrypt(bytes(16), b"") == b""


@pytest.mark.parametrize("line", ["aes encrypt 00 00", "modexp 1 1 3", "bench sha512 sha512"])
def test_another_design_names_this_one(device, line):
    with pytest.raises(RefusalError, match=r"no engine for \w+; design classic has it"):
        device.run(line)


@pytest.mark.parametrize(
    "task", [x for x in TASKS if x.bits <= 512], ids=lambda x: f"{x.operation} {x.name}"
)
def test_bench_checks_its_answer_and_says_how_much_it_worked_through(classic, task):
    reply = classic.run(f"bench {task.operation} {task.name.upper()}")
    assert reply["bits"] == task.payload_bits
    per_block = {"aes": task.bits // 32 + 6, "sha512": 83}
    if task.operation in per_block:
        blocks = task.payload_bits // (128 if task.operation == "aes" else 1024)
        assert reply["cycles"] <= per_block[task.operation] * blocks + 40


def test_bench_notices_a_wrong_answer(tmp_path):
    sample = find_task("sha512", "sha512").sample(load_design("classic").specs[0])
    simulator = simulator_with_a_flip("classic", sample.inputs[-1].to_bytes(16), tmp_path)
    with simulator_console(simulator, SensorModel().arguments) as soc:
        assert soc.ask("bench aes aes128").succeeded
        assert soc.ask("bench sha512 sha512").fields["code"] == "wrong_answer"


def test_measure_tries_each_yardstick(classic):
    lines = ["bench aes aes128", "bench sha512 sha512", "bench modexp rsa512"]
    assert headline_lines(classic.info())[2:] == lines


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("aes cbc_decrypt {:064x} " + f"{BLOCK} {BLOCK}", (0, 2**256 - 1, odd_number(200))),
        ("modexp 2 {:0128x} " + f"{odd_number(512):x}", (2**32, 2**512 - 1, odd_number(300))),
    ],
    ids=["aes", "modexp"],
)
def test_every_key_takes_the_same_cycles(classic, firmware, line, keys):
    lines = [line.format(key) for key in keys]
    if firmware == ZEPHYR:  # Its tick falls elsewhere in each run.
        with laboratory(design="classic", firmware=firmware) as lab:
            costs = costs_from_one_state(lab, lines)
    else:
        costs = {(reply["cycles"], reply["total_cycles"]) for reply in map(classic.run, lines)}
    assert len(costs) == 1


@pytest.mark.slow
def test_selftest_and_the_stack(either):
    assert either.selftest() > 13
    assert either.stack()["used"] < 8 << 10
