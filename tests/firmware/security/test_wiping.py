"""Nothing of a secret is left after its command.

A search would miss a key's Montgomery form, or one of its digits. So each line also runs with two
keys from one saved state, and every bit of the two SoCs must end up the same.
"""

from functools import partial

import pytest

from support.laboratory import laboratory as bare_metal
from support.secrets import LINES, SECRET_OPERATIONS, line_with_secret
from support.traces import KEYS, holds, leaves_a_trace

REFUSED = {
    "a bad point": lambda key: f"ecdh p256 {key} 1 2",
    "a bad digest": lambda key: f"ecdsa sign p256 {key} 00",
    "a missing argument": lambda key: f"bls sign {key}",
    "an unknown command": lambda key: f"sign {key}",
    "an erased key": lambda key: f"ping {key}" + "\b" * 64,
    "lost input": lambda key: f"ecmul p256 {key}\x1a",
    "pieces that another command ends": lambda key: f"begin ed25519 sign {key}\nping 00",
    "a damaged piece": lambda key: f"begin bls sign {key}\npiece 1\x1a",
    "a lost piece": lambda key: f"begin bls sign {key}\npiece 2 MSG=00",
    "too long a line": lambda key: f"ecmul p256 {key}".ljust(32769),
}
SLOW = ("schnorr sign", "ecdh p256", "joux key", "ibe encrypt", "too long a line")


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[pytest.mark.slow] * (x in SLOW)) for x in LINES | REFUSED]
)
def test_no_bit_of_the_soc_depends_on_the_key_afterwards(lab, name):
    assert not leaves_a_trace(lab, (LINES | REFUSED)[name])
    assert not holds(lab.state(), KEYS[1])


@pytest.mark.slow
@pytest.mark.parametrize("operation", SECRET_OPERATIONS, ids=lambda each: each.name)
def test_nor_after_any_operation_that_declares_a_secret(lab, operation):
    assert lab.ask(line_with_secret(operation, KEYS[0]))["ok"]
    assert not leaves_a_trace(lab, partial(line_with_secret, operation))


def test_the_search_finds_a_key_that_is_in_use(lab):
    lab.type(f"{LINES['ecdh b163'](KEYS[0])}\n")
    lab.do("work", 5000)
    assert holds(lab.state(), KEYS[0])
    assert lab.idle()[0].startswith("ok z=")


def a_stopped_job_leaves_a_trace(lab, line_of=LINES["ecdh b163"]):
    """The known answer that ends most commands would overwrite much by itself."""

    def stop_the_engine():
        lab.do("work", 5000)
        lab.flip(lab.soc.cores[1].engine.sequencer.running, 0)

    return leaves_a_trace(lab, line_of, stop_the_engine)


def long_line(key):
    return LINES["ecdh b163"](key) + " " * 512


@pytest.mark.parametrize("line_of", [LINES["ecdh b163"], long_line], ids=["short", "long"])
def test_after_a_fault(lab, line_of):
    assert not a_stopped_job_leaves_a_trace(lab, line_of)


@pytest.mark.parametrize(
    "moment",
    [("work", 5000), ("step", 41_000), pytest.param(("step", 84_000), marks=pytest.mark.slow)],
    ids=["in a job", "while the CPU derives the nonce", "later in that"],
)
def test_after_a_reset_in_mid_command(lab, moment):
    def reset():
        lab.do(*moment)
        lab.do("reset")

    assert not leaves_a_trace(lab, LINES["ecdsa sign"], reset)


def test_a_wipe_leaves_the_microcode_loaded_and_whole(lab):
    lab.ask("ecmul p256 1")
    first, again = (lab.ask("eth bn254_add " + f"{1:064x}{2:064x}" * 2) for _ in range(2))
    assert (again["out"], again["cycles"]) == (first["out"], first["cycles"])
    assert again["total_cycles"] < first["total_cycles"] - 1000


PORT_HEADER = "lib/include/litepair/vexriscv.h"
# The search for the stack's deepest use happens to refill the caches, while much of it is unused.
NO_SEARCH = "baremetal/port.c", "_top - lp_port_stack_used(&size));", "_bottom), (void)size;"
TAKEN_OUT = {
    "line": ("lib/console/line.c", "lp_wipe_bytes(text, length);", "(void)text, (void)length;"),
    "operands": (
        "lib/core/wipe.c",
        "lp_wipe_bytes(device->operands, sizeof device->operands);",
        "",
    ),
    "held outputs": ("lib/core/wipe.c", "sizeof device->held_outputs", "0"),
    "registers": (
        "lib/core/wipe.c",
        "TRY(clear_registers(device, index));",
        "(void)clear_registers;",
    ),
    "units": ("lib/core/wipe.c", "TRY(scrub_units(device, index));", "(void)scrub_units;"),
    "stack": (PORT_HEADER, "*word = 0;", ""),
}


@pytest.mark.parametrize(
    "part", [pytest.param(x, marks=[pytest.mark.slow] * (x != "units")) for x in TAKEN_OUT]
)
def test_each_part_of_the_wipe_is_needed(laboratory, part):
    with laboratory(TAKEN_OUT[part]) as lab:
        if part == "held outputs":  # Only a guarded job has them.
            assert leaves_a_trace(lab, LINES["joux key"])
        elif part == "line":  # Zephyr keeps a short one in its editor, which has its own wipe.
            assert a_stopped_job_leaves_a_trace(lab, long_line)
        else:
            assert a_stopped_job_leaves_a_trace(lab)


@pytest.mark.slow
def test_the_cache_is_refilled_even_if_no_search_of_the_stack_does_so():
    no_refill = PORT_HEADER, "lp_fill_cache(harmless, LP_DATA_CACHE_BYTES)", "(void)harmless"
    with bare_metal(NO_SEARCH) as refilled, bare_metal(NO_SEARCH, no_refill) as stale:
        assert not leaves_a_trace(refilled, LINES["ecdsa sign"])
        assert leaves_a_trace(stale, LINES["ecdsa sign"])


@pytest.mark.slow
def test_the_zeros_reach_the_dram_only_because_its_cache_is_flushed():
    no_flush = PORT_HEADER, "lp_fill_cache(LP_DRAM_BASE, LP_L2_CACHE_BYTES);", ""
    for mutations, is_left in (([], False), ([NO_SEARCH], False), ([NO_SEARCH, no_flush], True)):
        with bare_metal(*mutations, dram=True) as lab:
            assert leaves_a_trace(lab, LINES["ecdh b163"]) == is_left


@pytest.mark.slow
def test_nothing_stays_in_dram(laboratory):
    with laboratory(dram=True) as lab:
        assert not leaves_a_trace(lab, LINES["ecdh b163"])


@pytest.mark.slow
def test_nothing_stays_in_a_reducer(laboratory):
    def stop_the_engine():
        lab.do("work", 5000)
        lab.flip(lab.soc.cores[0].engine.sequencer.running, 0)

    lines = "ecmul p256 {}", "ecmul secp256k1 {}", "x25519 {} 09" + "00" * 31
    with laboratory(design="dense256") as lab:
        assert not any(leaves_a_trace(lab, line.format, stop_the_engine) for line in lines)


@pytest.mark.slow
def test_nothing_stays_in_the_ladder_multiplier(laboratory):
    def stop_the_engine():
        lab.do("work", 600)
        lab.flip(lab.soc.cores[0].engine.sequencer.running, 0)

    def multiple(key):
        return f"ecmul b163 {key[:40]}"

    with laboratory(design="binary163-fast") as lab:
        assert lab.ask(multiple(KEYS[0]))["ok"]
        assert not leaves_a_trace(lab, multiple)
        assert not leaves_a_trace(lab, multiple, stop_the_engine)
    with laboratory(TAKEN_OUT["units"], design="binary163-fast") as lab:
        assert leaves_a_trace(lab, multiple, stop_the_engine)


@pytest.mark.slow
def test_nor_does_any_bit_of_the_yardsticks_engines(laboratory):
    lines = [
        lambda key: f"aes encrypt {key} {'5a' * 48}",
        lambda key: f"aes cbc_decrypt {key[:32]} {key[32:]} {key}",
        lambda key: f"sha512 {key}",
    ]

    def power(key):
        return f"modexp {key} {key[:8]} {'ab' * 64}"

    def traces(lab):
        return [*(leaves_a_trace(lab, x) for x in lines), a_stopped_job_leaves_a_trace(lab, power)]

    with laboratory(design="classic") as lab:
        assert not leaves_a_trace(lab, lambda key: f"modexp {key} {key} {'ab' * 64}")
        assert not any(traces(lab))
    with laboratory(TAKEN_OUT["units"], design="classic") as lab:
        assert all(traces(lab))
