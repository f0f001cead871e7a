"""A job that goes wrong gives an error, and the next one works."""

import pytest

from litepair.host.algebra.curves import B163
from support import oracles
from support.commands import point_of
from support.flips import NO_CHECK, campaign
from support.laboratory import memories

LINE, ANSWER = "ecmul b163 c0ffee", (B163, 0xC0FFEE)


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
def test_it_would_if_the_interrupt_stayed_enabled(laboratory):
    with laboratory(("lib/job.c", "IRQ_ENABLE, 0", "IRQ_ENABLE, 1")) as lab:
        assert not answers_while_an_idle_engine_interrupts(lab)


@pytest.mark.slow
def test_without_the_stop_register_a_hung_engine_stays_hung(laboratory):
    mutation = "lib/job.c", "LP_REGISTER_STOP, 1", "LP_REGISTER_STOP, 0"
    with laboratory(mutation) as lab:
        with_fault(lab, hang)
        assert lab.ask(LINE)["code"] == "engine_fault"


@pytest.mark.parametrize(
    "flips",
    [{"ecdsa sign": 15}, pytest.param({"ecdsa sign": 60, "bls sign": 30}, marks=pytest.mark.slow)],
    ids=["ecdsa", "ecdsa and bls"],
)
def test_no_flip_lets_a_wrong_signature_leave_unless_the_check_is_taken_out(flips, firmware):
    checked = campaign(flips, firmware=firmware)
    unchecked = campaign(flips, NO_CHECK, firmware=firmware)
    assert checked.total() == sum(flips.values())
    assert not any(outcome == "wrong" for _, _, outcome in checked)
    assert any(outcome == "wrong" for _, _, outcome in unchecked)
