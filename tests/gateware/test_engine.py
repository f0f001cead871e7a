"""The RTL against the instruction-level simulator, in values and in cycles."""

from itertools import product
from random import Random

import pytest

from litepair.gateware.bus.layout import Status
from litepair.gateware.engine.isa import Control, Instruction, InstructionTable
from litepair.gateware.engine.operations import ADD, MODULUS, MULTIPLY, SUBTRACT
from litepair.host.flow.core_bench import Bench, JobResult, rtl_simulator
from support.engines import awkward_values, binary_spec, image_of, prime_spec, random_image

SPECS = {
    "hydra": prime_spec(adder="holding", adders=2, registers=128),
    "wide, two multipliers": prime_spec(bits=384, multipliers=2, registers=40, program_words=600),
    "narrowest": prime_spec(bits=32, registers=16, program_words=512),
    "full units, one port, 16-bit digits": prime_spec(
        bits=160, digit=16, multiplier="full", multipliers=2, adders=0, read_ports=1, registers=32
    ),
    "binary": binary_spec(),
    "binary, with a divider": binary_spec(degree=233, divider=True, program_words=2100),
    "binary, bit-serial": binary_spec(digit=1, multipliers=2, program_words=1024),
    "binary, one pass": binary_spec(digit=163, adders=2),
}
SLOW_TO_BUILD = ["binary, one pass"]


def check_on_rtl(spec, runs):
    bench = Bench(spec)
    for image, _ in runs:
        bench.add_job(image, "main", [])
    results = bench.run([rtl_simulator(spec)])
    for (image, registers), result in zip(runs, results, strict=True):
        assert result == JobResult(Status.DONE, image.entries["main"].cycles, registers)


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[pytest.mark.slow] * (x in SLOW_TO_BUILD)) for x in SPECS]
)
def test_random_programs_agree(name):
    check_on_rtl(SPECS[name], [random_image(Random(seed), SPECS[name]) for seed in range(40)])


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
