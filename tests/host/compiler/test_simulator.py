"""The simulator refuses microcode that the hardware would silently get wrong."""

import pytest

from litepair.gateware.engine.isa import Control, Instruction, InstructionTable
from litepair.gateware.engine.operations import POLYMUL, XOR
from litepair.host.compiler.simulator import HazardError
from support.engines import binary_spec, image_of

SPEC = binary_spec(digit=16)
TABLE = InstructionTable(SPEC)
PRODUCT, SUM = (TABLE.offering(operation)[0].code for operation in (POLYMUL, XOR))
END = Instruction(Control.RETURN, 40)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ([Instruction(PRODUCT, 9, d=1), Instruction(PRODUCT, d=2), END], "still busy"),
        ([Instruction(PRODUCT, 9, d=1), Instruction(SUM, d=2), END], "need the write port"),
        ([Instruction(SUM, 2, d=1), Instruction(SUM, d=2, a=1), END], "read while written"),
        ([Instruction(PRODUCT, d=1), Instruction(Control.RETURN, 1)], "in flight"),
        ([Instruction(Control.RETURN, 0)], "no time to fetch"),
        ([Instruction(0), END], "illegal opcode"),
    ],
)
def test_hazards(code, message):
    with pytest.raises(HazardError, match=message):
        image_of(SPEC, code, [0] * SPEC.registers)


def test_a_field_that_does_not_fit_is_refused():
    with pytest.raises(ValueError, match="wait = 64 does not fit its 6 bits"):
        TABLE.encode(Instruction(SUM, 64))
