"""A bad job ends with its own status, and the next job works."""

from random import Random

import pytest

from litepair.gateware.bus.layout import Status, Step
from litepair.gateware.engine.isa import Control, Instruction, InstructionTable
from litepair.gateware.engine.operations import POLYMUL
from litepair.host.flow.core.bench import Bench
from support.engines import add_raw_program, binary_spec, random_image
from support.rtl import rtl_simulator

SPEC = binary_spec()
NOWHERE = 0x4000_0000
RETURN = Instruction(Control.RETURN, 1)


def statuses_then_good_job(bench):
    image, registers = random_image(Random(1), SPEC)
    bench.add_job(image, "main", [])
    *bad, good = bench.run([rtl_simulator(SPEC)])
    assert (good.status, good.outputs) == (Status.DONE, registers)
    return [result.status for result in bad]


@pytest.mark.parametrize(
    ("step", "status"),
    [
        ((Step.LOAD_PROGRAM, NOWHERE, 0, 1), Status.BUS_ERROR),
        ((Step.STORE_REGISTERS, NOWHERE, 0, 1), Status.BUS_ERROR),
        ((Step.LOAD_PROGRAM, 0, SPEC.program_words - 1, 2), Status.BAD_DESCRIPTOR),
        ((Step.LOAD_REGISTERS, 0, 0xFFFF, 2), Status.BAD_DESCRIPTOR),
        ((Step.STORE_REGISTERS, 0, 1, SPEC.registers), Status.BAD_DESCRIPTOR),
        ((Step.RUN, 0, SPEC.program_words, 0), Status.BAD_DESCRIPTOR),
        ((5, 0, 0, 0), Status.BAD_DESCRIPTOR),
        ((0x100 | Step.END, 0, 0, 0), Status.BAD_DESCRIPTOR),
        ((Step.LOAD_REGISTERS, NOWHERE, 0, 0), Status.DONE),
    ],
)
def test_descriptor(step, status):
    bench = Bench(SPEC)
    bench.add_steps([step])
    assert statuses_then_good_job(bench) == [status]


@pytest.mark.parametrize(
    "code",
    [
        [Instruction(0), RETURN],
        [Instruction(15), RETURN],
        [Instruction(InstructionTable(SPEC).offering(POLYMUL)[0].code), Instruction(0), RETURN],
        [Instruction(Control.CALL, 1, target=0), RETURN],
    ],
    ids=["zero", "unassigned", "with a product in flight", "endless recursion"],
)
def test_bad_instruction(code):
    bench = Bench(SPEC)
    add_raw_program(bench, SPEC, code)
    assert statuses_then_good_job(bench) == [Status.BAD_INSTRUCTION]
