"""A job that goes wrong gives an error, and the next one works."""

from itertools import product

import pytest

from litepair.host.algebra.curves import B163, P256
from litepair.host.flow.soc.firmware import ZEPHYR
from support import oracles
from support.commands import hexes, point_of
from support.flips import KEY, NO_CHECK, ON_THE_CURVE, SAME_TWICE, campaign, wrong_results
from support.laboratory import flip_flops, memories
from support.secrets import DIGEST, LINES

SLOW = pytest.mark.slow
LINE, ANSWER = "ecmul b163 c0ffee", (B163, 0xC0FFEE)
SIGNING_BLOCKS = 20  # SHA-256's compressions in `ecdsa sign`.


def bus_error(lab, core):
    lab.flip(core.runner._next_word, 27)  # No slave has that address.


def bad_descriptor(lab, core):
    lab.write(core.runner._next_word, 0)  # The firmware's first instruction is no kind of step.


def illegal_instruction(lab, core):
    (program,) = memories(core.engine.sequencer.program)
    lab.write(program, 0, lab.read(core.engine.sequencer.counter))


def hang(lab, core):
    lab.write(core.engine.sequencer.running, 0)


def reset(lab, core):
    lab.write(core.control.stop, 1)


FAULTS = {
    bus_error: "bus error",
    bad_descriptor: "bad descriptor",
    illegal_instruction: "illegal instruction",
    hang: "hung",
    reset: "reset during its job",
}


def with_fault(lab, fault):
    lab.type(f"{LINE}\n")
    lab.do("work", 5000)
    fault(lab, lab.soc.cores[1])
    return lab.idle()[0]


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.__name__)
def test_each_fault_is_named_and_the_next_job_works(lab, fault):
    said = with_fault(lab, fault)
    assert (said.startswith("err engine_fault"), FAULTS[fault] in said) == (True, True), said
    assert point_of(lab.ask(LINE)) == oracles.multiple(*ANSWER)


def test_a_reset_of_the_soc_gives_no_result_and_the_next_job_works(lab):
    assert with_fault(lab, lambda *_: lab.do("reset")).startswith("LitePair default has started")
    assert point_of(lab.ask(LINE)) == oracles.multiple(*ANSWER)


def answers_while_an_idle_engine_interrupts(lab):
    lab.ask("ecmul p256 1")
    said = with_fault(lab, lambda *_: lab.flip(lab.soc.cores[0].control.pending, 0))
    return said.startswith("ok") and point_of(lab.ask(LINE)) == oracles.multiple(*ANSWER)


def test_a_fault_in_an_idle_engine_harms_no_other(lab):
    assert answers_while_an_idle_engine_interrupts(lab)


@pytest.mark.slow
def test_it_would_if_the_interrupt_stayed_enabled(laboratory, firmware):
    if firmware == ZEPHYR:
        pytest.skip("Zephyr's port waits again until the job's own engine has interrupted")
    with laboratory(("lib/core/job.c", "IRQ_ENABLE, 0", "IRQ_ENABLE, 1")) as lab:
        assert not answers_while_an_idle_engine_interrupts(lab)


@pytest.mark.slow
def test_without_the_stop_register_a_hung_engine_stays_hung(laboratory):
    mutation = "lib/core/job.c", "LP_REGISTER_STOP, 1", "LP_REGISTER_STOP, 0"
    with laboratory(mutation) as lab:
        with_fault(lab, hang)
        assert lab.ask(LINE)["code"] == "engine_fault"


@pytest.mark.parametrize(
    "flips",
    [
        {"ecdsa sign": 14},
        pytest.param({"ecdsa sign": 60, "bls sign": 30}, marks=SLOW),
        pytest.param({"ed25519 sign": 40, "schnorr sign": 40}, marks=SLOW),
    ],
    ids=["ecdsa", "ecdsa and bls", "ed25519 and schnorr"],
)
def test_no_flip_lets_a_wrong_signature_leave_unless_the_check_is_taken_out(flips, firmware):
    checked = campaign(flips, firmware=firmware)
    assert (checked.total(), wrong_results(checked)) == (sum(flips.values()), 0)
    assert wrong_results(campaign(flips, NO_CHECK, firmware=firmware))


@pytest.fixture
def spoilt(lab):
    """The laboratory, for a test that leaves a lasting fault in it."""
    lab.do("save")
    yield lab
    lab.mend()
    lab.do("restore")


def test_an_inverted_result_bit_of_the_multiplier_is_caught_until_it_is_mended(spoilt):
    engine = spoilt.soc.cores[1].engine
    done, *_ = flip_flops(engine.units["digit_serial0"])
    *_, write_back = (each for each in flip_flops(engine) if len(each) >= 163)
    spoilt.invert(write_back, 0, strobe=done)
    assert spoilt.ask("bench ecmul b163")["code"] == "wrong_answer"
    for line in ("ecmul b163 2", LINES["ecdh b163"](KEY)):
        assert spoilt.ask(line)["code"] == "fault_detected"
    spoilt.mend()
    assert point_of(spoilt.ask(LINE)) == oracles.multiple(*ANSWER)


def test_a_stuck_register_number_cannot_make_the_check_pass_everything(spoilt):
    """With one of these, results miss their registers, and the equation holds for a wrong point."""
    alu = spoilt.soc.cores[1].engine.units["binary_alu1"]
    (tag,) = (each for each in flip_flops(alu) if 1 < len(each) < 16)
    for bit, value in product(range(4), (0, 1)):
        spoilt.stick(tag, bit, at=value)
        assert spoilt.ask(LINES["ecmul b163"](KEY))["code"] == "fault_detected"


def test_a_stuck_bit_of_the_sha256_unit_stops_signing(spoilt):
    """Two digests could otherwise get one nonce."""
    words = [each for each in flip_flops(spoilt.soc.sha256) if len(each) == 32]
    for bit, word in enumerate(words[::5]):
        spoilt.stick(word, 5 * bit, at=bit % 2)
        assert spoilt.ask(LINES["ecdsa sign"](KEY))["code"] == "fault_detected"
    assert spoilt.ask(LINES["joux key"](KEY))["code"] == "fault_detected"


def test_a_flip_in_the_sha256_unit_never_gives_a_nonce_near_the_right_one(spoilt):
    """The flip comes as each block's result is about to be read."""
    secret, digest, order = int(KEY, 16), int(DIGEST, 16), P256.order

    def nonce_of(reply):
        return (digest + int(reply["r"], 16) * secret) * pow(int(reply["s"], 16), -1, order) % order

    right = nonce_of(spoilt.ask(line := LINES["ecdsa sign"](KEY)))
    signals = flip_flops(spoilt.soc.sha256)
    count, last_word = next(x for x in signals if len(x) == 7), signals[-1]
    spoilt.type(f"{line}\n")
    caught = 0
    for block in range(SIGNING_BLOCKS):
        for is_erasing in (False, True):
            while (spoilt.read(count) > 70) != is_erasing:
                spoilt.do("step", 8)
        if block >= SIGNING_BLOCKS - 5:
            spoilt.do("save")
            spoilt.flip(last_word, 3)
            reply = spoilt.reply()
            caught += not reply["ok"]
            assert not reply["ok"] or (nonce_of(reply) ^ right).bit_count() > 64
            spoilt.do("restore")
    assert caught == 3  # The nonce's two last compressions, and the known answer.
    spoilt.idle()
    spoilt.do("save")


def test_a_stuck_bit_does_not_make_a_forged_signature_valid(spoilt):
    registers = memories(spoilt.soc.cores[0].engine.registers)[0]
    spoilt.stick(registers, 0, 0, at=1)
    keys = (hexes(*oracles.multiple(P256, k)) for k in range(1, 7))
    replies = [spoilt.ask(f"ecdsa verify p256 {key} 01 2 3") for key in keys]
    assert {reply["valid"] for reply in replies if reply["ok"]} == {0}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("design", "runs"),
    [
        ("default", {"ecdh b163": 16, "ecdsa sign": 4}),
        pytest.param("default", {"x25519": 16, "bls sign": 8, "ibe encrypt": 4}, marks=SLOW),
        pytest.param("default", {"ed25519 sign": 24, "schnorr sign": 24}, marks=SLOW),
        pytest.param("classic", {"aes": 32, "modexp": 12}, marks=SLOW),
    ],
    ids=["ecdh and ecdsa", "x25519 and pairings", "ed25519 and schnorr", "aes and rsa"],
)
def test_no_stuck_bit_lets_a_wrong_result_leave(design, runs, firmware):
    counts = campaign(runs, lasting=True, design=design, firmware=firmware)
    assert (counts.total(), wrong_results(counts)) == (sum(runs.values()), 0)
    assert all(counts[command, "caught"] for command in runs)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mutations", "lasting", "count"),
    [(SAME_TWICE, True, 24), ([ON_THE_CURVE], False, 200)],
    ids=["the same run twice", "one run and the curve's equation"],
)
def test_a_lesser_check_would(mutations, lasting, count):
    assert wrong_results(campaign({"ecmul b163": count}, *mutations, lasting=lasting))
