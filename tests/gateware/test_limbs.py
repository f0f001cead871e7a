"""The multiplier that sums products, at its bounds, against plain integer arithmetic."""

from itertools import combinations, product

import pytest

from litepair.gateware.engine.datapath import LIMB_BITS
from litepair.gateware.engine.isa import Control, Instruction, InstructionTable
from litepair.gateware.engine.operations import ADD, MODULUS, MULTIPLY, SHIFT_BITS, SUBTRACT
from litepair.gateware.engine.sum_operations import ACCUMULATE, SUM, Mode, Source, most_terms
from litepair.host.compiler.assembler import lasting
from support.engines import image_of, prime_spec
from support.rtl import check_on_rtl

TWO = prime_spec(multiplier="sum_of_products", divider=True, registers=32)
THREE = prime_spec(
    bits=384, multiplier="sum_of_products", multipliers=2, divider=True, registers=32
)
EVERY_PLAN = pytest.mark.parametrize(
    ("spec", "limbs"), [(TWO, 2), (THREE, 2), (THREE, 3)], ids=["2", "2 of 3", "3"]
)
# Where the core's two Karatsuba levels and its tiles cut a limb.
CUTS = (17, 33, 50, 67, 84, 101, 118, LIMB_BITS)


def signed(value, bits):
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def check_sums(spec, limbs, sums):
    """Each sum is (a, b, is_negative, terms): so many equal products, reduced once."""
    table, bits = InstructionTable(spec), limbs * LIMB_BITS
    modulus, width = (1 << min(spec.datapath.bits, bits - 7)) - 1, spec.datapath.width

    def issue(operation, **fields):
        opcode = table.offering(operation)[-1]
        return lasting(Instruction(opcode.code, **fields), table.timing(opcode, limbs).latency)

    runs = []
    for batch in (sums[at : at + 10] for at in range(0, len(sums), 10)):
        registers = [modulus, spec.datapath.modulus_setting(modulus, limbs)]
        code = [Instruction(each.code, a=0, b=1) for each in table.offering(MODULUS)]
        for a, b, is_negative, terms in batch:
            at = len(registers)
            registers += [a % (1 << width), b % (1 << width), 0]
            for term in range(terms):
                mode = Mode(Source.PARTIAL if term else Source.ZERO, is_negative).bits
                last = SUM if terms > 1 or is_negative else MULTIPLY
                operation = last if term == terms - 1 else ACCUMULATE
                code += issue(operation, d=at + 2, a=at, b=at + 1, c=mode << SHIFT_BITS)
        registers += [0] * (spec.registers - len(registers))
        runs.append(image_of(spec, [*code, Instruction(Control.RETURN, 3)], registers))

        for result, (a, b, is_negative, terms) in zip(runs[-1][1][4::3], batch, strict=False):
            total = (-terms if is_negative else terms) * signed(a, bits) * signed(b, bits)
            multiple = -total * pow(modulus, -1, 1 << bits) % (1 << bits)
            assert result == (total + multiple * modulus >> bits) % (1 << width)
    check_on_rtl(spec, runs)


@EVERY_PLAN
def test_a_full_accumulator_of_the_largest_products(spec, limbs):
    bits = limbs * LIMB_BITS
    # Limbs that are all ones or all zeros give the largest columns and the largest differences.
    masks = [((1 << LIMB_BITS) - 1) << LIMB_BITS * place for place in range(limbs)]
    patterns = [sum(each) for each in product(*((0, mask) for mask in masks))]
    values = [*patterns[1:], *(each ^ 1 << bits - 1 for each in patterns)]
    cases = product(values, values, (False, True))
    check_sums(spec, limbs, [(*case, most_terms(limbs)) for case in cases])


@EVERY_PLAN
def test_carries_cross_every_limb_and_every_split(spec, limbs):
    edges = [LIMB_BITS * place + cut for place in range(limbs) for cut in CUTS]
    values = [each for edge in edges for each in ((1 << edge) - 1, 1 << edge - 1, -(1 << edge - 1))]
    cases = [(a, b) for a in values for b in (a, -a, ~a, -1, values[-3], values[-1])]
    cases += [(b, a) for a, b in cases]
    check_sums(spec, limbs, [(a, b, at % 3 == 0, 1) for at, (a, b) in enumerate(cases)])


@pytest.mark.parametrize("spec", [TWO, THREE], ids=["2", "3"])
def test_the_adders_carry_runs_from_any_bit_to_any_other(spec):
    table, width = InstructionTable(spec), spec.datapath.width
    spans = list(combinations([*range(0, width, 19), width], 2))
    runs = []
    for batch in (spans[at : at + 8] for at in range(0, len(spans), 8)):
        registers, code = [0] * spec.registers, []
        for at, (low, high) in zip(range(0, spec.registers, 4), batch, strict=False):
            registers[at : at + 2] = (1 << high) - (1 << low), 1 << low
            code += [
                Instruction(table.offering(ADD)[0].code, 7, d=at + 2, a=at, b=at + 1),
                Instruction(table.offering(SUBTRACT)[0].code, 7, d=at + 3, a=at + 2, b=at + 1),
            ]
        runs.append(image_of(spec, [*code, Instruction(Control.RETURN, 3)], registers))
        assert runs[-1][1][3::4] == registers[::4]
    check_on_rtl(spec, runs)
