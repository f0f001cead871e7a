"""The kinds of register that an engine can be built around."""

from dataclasses import dataclass
from typing import ClassVar

# The widest unsigned digit that both the DSP48E1 and the MULT18X18D take in signed mode.
DIGIT_BITS = 17
# A sign bit and six bits of slack, so that sums need not be reduced one by one.
HEADROOM_BITS = 7
# The multiplier treats its two lowest columns and its top one specially.
MIN_DIGITS = 3


def digits_for(modulus_bits: int) -> int:
    """Return the number of multiplier passes that a modulus of this size needs."""
    # An input of whole bytes, in range or not, must also fit as a positive number.
    needed = max(modulus_bits + HEADROOM_BITS, -(-modulus_bits // 8) * 8 + 1)
    return max(MIN_DIGITS, -(-needed // DIGIT_BITS))


@dataclass(frozen=True, kw_only=True)
class PrimeDatapath:
    """Two's complement registers for any odd modulus of at most `bits` bits."""

    bits: int
    field: ClassVar[str] = "prime"
    max_shift: ClassVar[int] = 3

    @property
    def digits(self) -> int:
        return digits_for(self.bits)

    @property
    def width(self) -> int:
        return self.digits * DIGIT_BITS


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
        return -(-self.degree // 8) * 8


Datapath = PrimeDatapath | BinaryDatapath
