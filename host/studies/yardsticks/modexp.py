"""Modular exponentiation, for an odd modulus that is known only at run time.

Every bit of the exponent costs the same. If the engine can work on two products at once, it goes
from right to left, and squares beside each product. Otherwise it goes from left to right, with a
product for every two bits.

No value is reduced on the way. With R at least 2^(bits + 7) and operands within ±2^(bits + 2), a
Montgomery product is within 2^bits / 8 of the range from 0 to the modulus.
"""

from dataclasses import dataclass

from litepair.gateware.engine.datapath import MODULUS_BITS, ModularDatapath
from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.operations import (
    ADD,
    FOLD,
    MODULUS,
    MULTIPLY,
    SELECT,
    SHIFT,
    SUBTRACT,
)
from litepair.gateware.engine.spec import EngineSpec
from litepair.host.algorithms.workloads import Sample
from litepair.host.compiler.image import Image
from litepair.host.compiler.scheduling.timetable import Machine, Timetable
from litepair.host.operations.task import Task
from litepair.host.studies.yardsticks.assembler import InOrderAssembler
from litepair.host.studies.yardsticks.blocks import random_bytes

SHORT_EXPONENT_BITS = 32
# That of `confirm`'s known answer. It has every pair of bits, and reads alike in both directions.
_TRIAL_EXPONENT = 0b11_01_00_10_11

# The inputs. The exponent's first bit is the register's top one. The last is the modulus, shifted
# up until it has `bits` bits.
_BASE, _EXPONENT, _MODULUS, _SETTING, _MULTIPLE = range(_INPUTS := 5)
_TOTAL, _FACTOR, _UNITY, _SQUARE, _CUBE, _SPARE, _NEXT_BIT = range(_INPUTS, _INPUTS + 7)
# Only `confirm` uses these, so that no one stuck bit reaches both it and an exponentiation.
_REMAINDER, _CLAIM = _NEXT_BIT + 1, _NEXT_BIT + 2


def _datapath(spec: EngineSpec) -> ModularDatapath:
    assert isinstance(spec.datapath, ModularDatapath)
    return spec.datapath


@dataclass(frozen=True)
class Modexp(Task):
    """RSA's exponentiation, for a modulus of up to `bits` bits.

    The entry `short` takes an exponent of 32 bits, and `full` one of `bits`. Each gives the power,
    and then whatever lay below the exponent, moved to the top. A mark there shows that every bit
    was taken. `confirm` checks a result against a second power.
    """

    bits: int

    command = "modexp"
    engine_field = "modular"

    @property
    def name(self) -> str:
        return f"rsa{self.bits}"

    @property
    def payload_bits(self) -> int:
        return self.bits

    def runs_on(self, spec: EngineSpec) -> bool:
        return isinstance(spec.datapath, ModularDatapath) and self.bits <= spec.datapath.bits

    def digits(self, spec: EngineSpec) -> int:
        """Return the multiplier's passes for this size of modulus, however wide the engine is."""
        return _datapath(spec).digits_for(self.bits)

    def goes_right_to_left(self, spec: EngineSpec) -> bool:
        """Return whether the engine overlaps two products enough to square beside each product."""
        timetable = Timetable(Machine(InstructionTable(spec), self.digits(spec)))
        first, second = (timetable.book_earliest(MULTIPLY, 0) for _ in range(2))
        return second.cycle < first.ready / 2

    def assemble(self, spec: EngineSpec) -> Image:
        assembler = InOrderAssembler(self.name, spec, self.digits(spec))
        one, top_bit = spec.registers - 2, spec.registers - 1
        radix_bits = self.digits(spec) * _datapath(spec).digit_bits
        is_rising = self.goes_right_to_left(spec)

        with assembler.routine() as doubling:
            assembler.issue(SHIFT, _FACTOR, _FACTOR, 1)
            assembler.issue(FOLD, _FACTOR, _FACTOR, _MULTIPLE, _FACTOR)
        with assembler.routine() as beginning:
            assembler.tell_all(MODULUS, _MODULUS, _SETTING)
            assembler.issue(SHIFT, _FACTOR, top_bit, 0)
            assembler.call(doubling, radix_bits + 2 - self.bits)  # It is now 2R.
            _enter_montgomery_form(assembler, radix_bits, one)
            if not is_rising:
                assembler.issue(MULTIPLY, _SQUARE, _BASE, _BASE)
                assembler.issue(MULTIPLY, _CUBE, _SQUARE, _BASE)
        with assembler.routine() as step:
            (_lowest_bit if is_rising else _highest_two_bits)(assembler)
        with assembler.routine() as ending:
            if is_rising:
                assembler.issue(MULTIPLY, _TOTAL, _TOTAL, _FACTOR)
            assembler.issue(MULTIPLY, _TOTAL, _TOTAL, one)  # From 0 to the modulus itself.
            assembler.issue(SUBTRACT, _SPARE, _TOTAL, _MODULUS, 0)
            assembler.issue(SELECT, 0, _TOTAL, _SPARE, _SPARE)

        bits_per_step = 1 if is_rising else 2
        # One call cannot repeat often enough, and a fault in a second would spoil only some bits.
        with assembler.routine() as half_of_the_bits:
            assembler.call(step, self.bits // 2 // bits_per_step)

        with assembler.entry("confirm", inputs=_INPUTS + 2, outputs=2):
            _compare_powers(assembler, beginning, one)
            # A faulty step can spoil two powers alike, so the known answer takes some steps too.
            assembler.call(step, _TRIAL_EXPONENT.bit_length() // bits_per_step)
            assembler.call(ending)
            for target, source in ((_REMAINDER, 0), (_TOTAL, _CLAIM), (_FACTOR, _UNITY)):
                assembler.issue(SHIFT, target, source, 0)
            assembler.call(ending)
            # The verdict is the second output, since the first is where b came from.
            assembler.issue(SHIFT, 1, 0, 0)
            assembler.issue(SHIFT, 0, _REMAINDER, 0)
        loops = {
            "short": (step, SHORT_EXPONENT_BITS // bits_per_step),
            "full": (half_of_the_bits, 2),
        }
        for name, loop in loops.items():
            with assembler.entry(name, inputs=_INPUTS, outputs=2):
                assembler.call(beginning)
                assembler.call(*loop)
                assembler.call(ending)
        return assembler.image(constants=[1, 1 << self.bits - 1])

    def operands(
        self, spec: EngineSpec, base: int, exponent: int, modulus: int, exponent_bits: int
    ) -> list[int]:
        """Return the five input registers, for an entry that takes `exponent_bits` of exponent."""
        datapath = _datapath(spec)
        if self.goes_right_to_left(spec):
            exponent = int(f"{exponent:0{exponent_bits}b}"[::-1], 2)
        return [
            base,
            exponent << datapath.width - exponent_bits,
            modulus,
            datapath.modulus_setting(modulus, self.digits(spec)),
            modulus << self.bits - modulus.bit_length(),
        ]

    def sample(self, spec: EngineSpec, seed: int = 0) -> Sample:
        base, exponent, modulus = (
            int.from_bytes(random_bytes(f"{self.name} {label}", seed, self.bits // 8))
            for label in ("base", "exponent", "modulus")
        )
        modulus |= 1 << self.bits - 1 | 1
        operands = self.operands(spec, base % modulus, exponent, modulus, self.bits)
        return Sample(operands, [pow(base, exponent, modulus), 0])

    def false_claim(self, spec: EngineSpec) -> Sample:
        """Return a known answer for `confirm`, which depends on every term of its equation."""
        second, _, modulus, *_ = self.sample(spec).inputs
        base, power = (self.sample(spec, seed).outputs[0] % modulus for seed in (1, 2))
        radix = 1 << self.digits(spec) * _datapath(spec).digit_bits
        echo = (base + (second**2 * base**3 - power) * pow(radix, -1, modulus)) % modulus
        operands = self.operands(
            spec, second, _TRIAL_EXPONENT, modulus, _TRIAL_EXPONENT.bit_length()
        )
        return Sample([*operands, base, power], [pow(base, _TRIAL_EXPONENT, modulus), echo])


def _enter_montgomery_form(assembler: InOrderAssembler, radix_bits: int, one: int) -> None:
    """2R is the Montgomery form of 2, so squaring and doubling it leads to that of R."""
    for bit in f"{radix_bits:b}"[1:]:
        assembler.issue(MULTIPLY, _FACTOR, _FACTOR, _FACTOR)
        if bit == "1":
            assembler.issue(SHIFT, _FACTOR, _FACTOR, 1)
    assembler.issue(MULTIPLY, _BASE, _BASE, _FACTOR)
    assembler.issue(MULTIPLY, _UNITY, _FACTOR, one)
    assembler.issue(SHIFT, _TOTAL, _UNITY, 0)
    assembler.issue(SHIFT, _FACTOR, _UNITY, 0)


def _compare_powers(assembler: InOrderAssembler, beginning: int, one: int) -> None:
    """Check y = b^e against a second power z = b^((e - c) / 2), for a c of two bits.

    z is in the base's place, c is in the exponent's, and b and y follow the other inputs. A flag
    could be stuck, so the claim's register is left with b, in Montgomery form, if y = z^2 * b^c.
    """
    for target, source in ((_REMAINDER, _EXPONENT), (_SPARE, _INPUTS), (_NEXT_BIT, _INPUTS + 1)):
        assembler.issue(SHIFT, target, source, 0)
    assembler.call(beginning)
    assembler.issue(SHIFT, _CLAIM, _BASE, 0)
    assembler.issue(SHIFT, _BASE, _SPARE, 0)
    assembler.call(beginning)
    for is_high_bit in (True, False):
        assembler.issue(SELECT, _SPARE, _BASE, _UNITY, _REMAINDER)
        assembler.issue(MULTIPLY, _CLAIM, _CLAIM, _SPARE)
        if is_high_bit:
            assembler.issue(MULTIPLY, _CLAIM, _CLAIM, _CLAIM)
            assembler.issue(SHIFT, _REMAINDER, _REMAINDER, 1)
    assembler.issue(MULTIPLY, _CLAIM, _CLAIM, one)
    assembler.issue(SUBTRACT, _CLAIM, _CLAIM, _NEXT_BIT, 0)
    assembler.issue(ADD, _CLAIM, _CLAIM, _BASE, 0)


def _lowest_bit(assembler: InOrderAssembler) -> None:
    """A bit's factor joins the total a step later, so that nothing in a step waits."""
    assembler.issue(MULTIPLY, _TOTAL, _TOTAL, _FACTOR)
    assembler.issue(SELECT, _FACTOR, _BASE, _UNITY, _EXPONENT)
    assembler.issue(MULTIPLY, _BASE, _BASE, _BASE)
    assembler.issue(SHIFT, _EXPONENT, _EXPONENT, 1)


def _highest_two_bits(assembler: InOrderAssembler) -> None:
    assembler.issue(MULTIPLY, _TOTAL, _TOTAL, _TOTAL)
    assembler.issue(SHIFT, _NEXT_BIT, _EXPONENT, 1)
    assembler.issue(SELECT, _FACTOR, _BASE, _UNITY, _NEXT_BIT)
    assembler.issue(SELECT, _SPARE, _CUBE, _SQUARE, _NEXT_BIT)
    assembler.issue(SELECT, _FACTOR, _SPARE, _FACTOR, _EXPONENT)
    assembler.issue(SHIFT, _EXPONENT, _EXPONENT, 2)
    assembler.issue(MULTIPLY, _TOTAL, _TOTAL, _TOTAL)
    assembler.issue(MULTIPLY, _TOTAL, _TOTAL, _FACTOR)


MODEXP_TASKS = [Modexp(bits) for bits in MODULUS_BITS]
