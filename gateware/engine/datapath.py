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
# The widest limb whose signed differences two Karatsuba levels bring down to 36-bit tiles.
LIMB_BITS = 133


@dataclass(frozen=True, kw_only=True)
class PrimeDatapath:
    """Two's complement registers for any odd modulus of at most `bits` bits."""

    bits: int
    digit_bits: int = MAX_DIGIT_BITS
    field: ClassVar[str] = "prime"
    max_shift: ClassVar[int] = 3
    min_digits: ClassVar[int] = MIN_DIGITS

    def digits_for(self, modulus_bits: int) -> int:
        """Return the number of multiplier passes that a modulus of this size needs."""
        # An input of whole bytes, in range or not, must also fit as a positive number.
        needed = max(modulus_bits + HEADROOM_BITS, ceil(modulus_bits / 8) * 8 + 1)
        return max(self.min_digits, ceil(needed / self.digit_bits))

    @property
    def digits(self) -> int:
        """The digits in a register, which are enough for the largest modulus."""
        return self.digits_for(self.bits)

    def modulus_setting(self, modulus: int, digits: int) -> int:
        """Return operand b of `modulus`: the Montgomery factor, with the digit count above it."""
        radix = 1 << self.digit_bits
        return -pow(modulus, -1, radix) % radix + digits * radix

    def read_setting(self, modulus: int, setting: int) -> tuple[int, int]:
        """Undo `modulus_setting`: return the digit count and the Montgomery factor."""
        return divmod(setting, 1 << self.digit_bits)

    @property
    def width(self) -> int:
        """The bits in a register: whole digits, with headroom above the modulus."""
        return self.digits * self.digit_bits

    def factor_bits(self, digits: int) -> int:
        """Return how many bits of its operand b a product reads."""
        return self.width

    def divisor_bits(self, digits: int) -> int:
        """Return the size of modulus for which a division takes enough steps."""
        return self.bits

    @property
    def sign_lag(self) -> int:
        """The steps by which a divider's knowledge of its quotient's sign is out of date."""
        return 0


@dataclass(frozen=True, kw_only=True)
class LimbDatapath(PrimeDatapath):
    """A prime datapath of a few wide digits, called limbs. Its engine is pipelined more deeply."""

    digit_bits: int = LIMB_BITS
    min_digits: ClassVar[int] = 2
    # The low bits of the Montgomery factor follow from the modulus, so the count goes there.
    count_bits: ClassVar[int] = 3
    divider_segment_bits: ClassVar[int] = 68

    def modulus_setting(self, modulus: int, digits: int) -> int:
        radix = 1 << self.digit_bits * digits
        return -pow(modulus, -1, radix) % radix >> self.count_bits << self.count_bits | digits

    def read_setting(self, modulus: int, setting: int) -> tuple[int, int]:
        digits = setting % (1 << self.count_bits)
        return digits, setting - digits | (~modulus | 1) % (1 << self.count_bits)

    def factor_bits(self, digits: int) -> int:
        return digits * self.digit_bits

    def divisor_bits(self, digits: int) -> int:
        return min(self.bits, digits * self.digit_bits - HEADROOM_BITS)

    @property
    def divider_segments(self) -> int:
        """The carry chains that each of the divider's sums is cut into."""
        return ceil((self.width + 1) / self.divider_segment_bits)

    @property
    def sign_lag(self) -> int:
        return ceil(self.divider_segments / 2)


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
