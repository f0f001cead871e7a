"""The kinds of register that an engine can be built around."""

from dataclasses import dataclass
from math import ceil
from typing import ClassVar

from litepair.gateware.models.trits import Trinomial

# The widest unsigned digit that both the DSP48E1 and the MULT18X18D take in signed mode.
MAX_DIGIT_BITS = 17
# A sign bit and six bits of slack, so that sums need not be reduced one by one.
HEADROOM_BITS = 7
# The multiplier treats its two lowest columns and its top one specially.
MIN_DIGITS = 3
# The sizes of a modular engine, and of the RSA keys that it runs.
MODULUS_BITS = (512, 1024, 1536, 2048)


@dataclass(frozen=True, kw_only=True)
class PrimeDatapath:
    """Two's complement registers for any odd modulus of at most `bits` bits."""

    bits: int
    digit_bits: int = MAX_DIGIT_BITS
    field: ClassVar[str] = "prime"
    max_shift: ClassVar[int] = 3

    def digits_for(self, modulus_bits: int) -> int:
        """Return the number of multiplier passes that a modulus of this size needs."""
        # An input of whole bytes, in range or not, must also fit as a positive number.
        needed = max(modulus_bits + HEADROOM_BITS, ceil(modulus_bits / 8) * 8 + 1)
        return max(MIN_DIGITS, ceil(needed / self.digit_bits))

    @property
    def digits(self) -> int:
        """The digits in a register, which are enough for the largest modulus."""
        return self.digits_for(self.bits)

    def modulus_setting(self, modulus: int, digits: int) -> int:
        """Return operand b of `modulus`: the Montgomery factor, with the digit count above it."""
        radix = 1 << self.digit_bits
        return -pow(modulus, -1, radix) % radix + digits * radix

    @property
    def width(self) -> int:
        """The bits in a register: whole digits, with headroom above the modulus."""
        return self.digits * self.digit_bits


class ModularDatapath(PrimeDatapath):
    """A prime datapath that is as wide as an RSA modulus. No curve is given to it."""

    field = "modular"


@dataclass(frozen=True, kw_only=True)
class BinaryDatapath:
    """Registers for GF(2)[z] modulo a fixed polynomial, whose bit i is the coefficient of z^i."""

    polynomial: int
    field: ClassVar[str] = "binary"
    max_shift: ClassVar[int] = 1

    @property
    def degree(self) -> int:
        return self.polynomial.bit_length() - 1

    @property
    def width(self) -> int:
        """Whole bytes, so that a register holds an encoded element before its range check."""
        return ceil(self.degree / 8) * 8


@dataclass(frozen=True, kw_only=True)
class TernaryDatapath:
    """Registers for GF(3^m), with two planes of bits and, since m is odd, a spare top bit."""

    trinomial: Trinomial
    curve_b: int  # Of y^2 = x^3 - x + b. Only a Miller stage depends on it.
    field: ClassVar[str] = "ternary"
    max_shift: ClassVar[int] = 0

    @property
    def degree(self) -> int:
        return self.trinomial.degree

    @property
    def width(self) -> int:
        """The bits in a register: two for each coefficient, rounded up to whole bytes."""
        return ceil(2 * self.degree / 8) * 8


@dataclass(frozen=True)
class BlockDatapath:
    """Registers of 16 bytes, the first byte highest, for ciphers and hashes."""

    field: ClassVar[str] = "block"
    max_shift: ClassVar[int] = 3
    width: ClassVar[int] = 128
    digits: ClassVar[int] = 14  # Here latencies depend on AES's rounds, and these are the most.


Datapath = PrimeDatapath | BinaryDatapath | TernaryDatapath | BlockDatapath


def most_digits(datapath: Datapath) -> int:
    """Return the digit count at which operations take longest."""
    return datapath.digits if isinstance(datapath, PrimeDatapath | BlockDatapath) else 0


def defined_operand(datapath: Datapath, bits: int) -> int:
    """Return the nearest register contents on which every operation is defined."""
    bits %= 1 << datapath.width
    if isinstance(datapath, TernaryDatapath):
        return bits & ~(bits % (1 << datapath.degree) << datapath.degree)
    return bits
