"""The RTL against the instruction-level simulator, in values and in cycles."""

from itertools import product
from random import Random

import pytest

from litepair.gateware.engine.datapath import defined_operand
from litepair.gateware.engine.isa import Control, Instruction, InstructionTable
from litepair.gateware.engine.operations import ADD, MODULUS, MULTIPLY, SUBTRACT
from litepair.gateware.engine.ternary_operations import (
    MILLER,
    MILLER_IM,
    MILLER_P,
    MILLER_Q,
    MILLER_RE,
)
from litepair.host.compiler.assembler import lasting
from support.engines import (
    awkward_values,
    binary_spec,
    image_of,
    prime_spec,
    random_image,
    ternary_spec,
)
from support.rtl import check_on_rtl

SPECS = {
    "hydra": prime_spec(adder="holding", adders=2, registers=128),
    "wide, two multipliers": prime_spec(bits=384, multipliers=2, registers=40, program_words=600),
    "narrowest": prime_spec(bits=32, registers=16, program_words=512),
    "full units, one port, 16-bit digits": prime_spec(
        bits=160, digit=16, multiplier="full", multipliers=2, adders=0, read_ports=1, registers=32
    ),
    "bit-serial, with a divider": prime_spec(
        bits=40, multiplier="carry_save", divider=True, registers=16, program_words=1024
    ),
    "serial, three bits": prime_spec(
        bits=160, multiplier="carry_save", digit=3, multipliers=2, registers=16, program_words=1024
    ),
    "two limbs": prime_spec(multiplier="sum_of_products", divider=True, registers=32),
    "three limbs, two cores": prime_spec(
        bits=384, multiplier="sum_of_products", multipliers=2, divider=True, registers=32
    ),
    "five limbs, one port": prime_spec(
        bits=640, multiplier="sum_of_products", divider=True, read_ports=1, registers=32
    ),
    "binary": binary_spec(),
    "binary, with a divider and roots": binary_spec(
        degree=233, divider=True, square_root=True, program_words=2100
    ),
    "binary, bit-serial": binary_spec(digit=1, multipliers=2, program_words=1024),
    "binary, one pass": binary_spec(digit=163, adders=2),
    "binary, with a ladder": binary_spec(multiplier="ladder", registers=16, program_words=4096),
    "ternary, one port": ternary_spec(degree=163, digit=9, read_ports=1),
    "ternary, pipelined": ternary_spec(multiplier="karatsuba", adder="three_input"),
}
SLOW_TO_BUILD = [
    "binary, one pass",
    "binary, with a ladder",
    "serial, three bits",
    "five limbs, one port",
    "ternary, pipelined",
]


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[pytest.mark.slow] * (x in SLOW_TO_BUILD)) for x in SPECS]
)
def test_random_programs_agree(name):
    check_on_rtl(SPECS[name], [random_image(Random(seed), SPECS[name]) for seed in range(40)])


@pytest.mark.slow
@pytest.mark.parametrize("degree", [97, 163])
def test_the_miller_stage_agrees_with_its_model_however_closely_its_operations_follow(degree):
    spec = ternary_spec(degree=degree, digit=1, miller_stage=True)
    table, rng = InstructionTable(spec), Random(degree)
    registers = [
        defined_operand(spec.datapath, rng.getrandbits(512)) for _ in range(spec.registers)
    ]

    def issue(operation, **fields):
        (opcode,) = table.offering(operation)
        return lasting(Instruction(opcode.code, **fields), len(table.timing(opcode, 0).claims))

    code = [*issue(MILLER_P, d=10, a=0, b=1), *issue(MILLER_Q, d=11, a=2, b=3)]
    code += [*issue(MILLER, d=12, a=4), *issue(MILLER, d=13, a=5)]
    for d, (power, read) in enumerate(product(range(3), (MILLER_RE, MILLER_IM)), start=14):
        code += issue(read, d=d, c=power)
    run = image_of(spec, [*code, Instruction(Control.RETURN, 4)], registers)
    assert len(set(run[1][14:20]) - set(registers)) == 6
    check_on_rtl(spec, [run])


@pytest.mark.parametrize("modulus", [2**256 - 1, 2**255 + 1, 2**256 - 2**224 + 2**192 + 2**96 - 1])
def test_carries_cross_every_limb(modulus):
    spec = SPECS["hydra"]
    table, width = InstructionTable(spec), spec.datapath.width
    values = awkward_values(width)
    first_result = 2 + len(values)
    room = spec.registers - first_result
    registers = [modulus, spec.datapath.modulus_setting(modulus, 16), *values, *[0] * room]
    cases = list(product((ADD, SUBTRACT, MULTIPLY), range(2, first_result), range(2, 8)))
    cases += [(operation, b, a) for operation, a, b in cases]

    def signed(register):
        return registers[register] - (registers[register] >> width - 1 << width)

    runs = []
    for batch in (cases[at : at + room] for at in range(0, len(cases), room)):
        code = [Instruction(table.offering(MODULUS)[0].code, a=0, b=1)]
        for d, (operation, a, b) in enumerate(batch, start=first_result):
            code.append(Instruction(table.offering(operation)[0].code, 60, d=d, a=a, b=b))
        runs.append(image_of(spec, [*code, Instruction(Control.RETURN, 1)], registers))

        for result, (operation, a, b) in zip(runs[-1][1][first_result:], batch, strict=False):
            if operation is MULTIPLY:
                result -= result >> width - 1 << width
                assert ((result << width) - signed(a) * signed(b)) % modulus == 0
            else:
                sign = 1 if operation is ADD else -1
                assert result == (signed(a) + sign * signed(b)) % (1 << width)
    check_on_rtl(spec, runs)
