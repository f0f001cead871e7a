"""How a scalar is blinded and recoded for an engine. The firmware's blinding.c does the same.

The CPU does it because a binary engine cannot add integers, and because logic on flags would
switch a whole register for each bit. An engine then only shifts the words and selects by them.
"""

import re
from dataclasses import dataclass
from math import ceil

from litepair.host.algebra.curve import Curve, MontgomeryCurve
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algorithms.curves.comb import TEETH
from litepair.host.algorithms.protected.defences import Defence, Defences

TABLES = 4  # Of the comb.
STRIPS = TEETH * TABLES
# A multiple of the order hides the bits beside a run of equal bits only if it overlaps them.
_OVERLAP_BITS = 16


@dataclass(frozen=True, kw_only=True)
class Blinding:
    """A scalar k becomes k + r * modulus, for an r of `random_bits` bits."""

    # The order of the points. X25519 takes any point, of its curve or else of the twist.
    moduli: tuple[int, ...]
    random_bits: int
    scale_bits: int  # An odd number of so many bits is an element other than 0.
    word_bits: int

    @property
    def bits(self) -> int:
        """The length of a blinded scalar."""
        return max(self.moduli).bit_length() + self.random_bits

    @property
    def rounds(self) -> int:
        """The length of each of the comb's strips."""
        return ceil(self.bits / STRIPS)

    @property
    def low_swaps(self) -> int:
        """How many of the ladder's swaps the low word can hold. Its top bit is not used."""
        return self.word_bits - 1

    def offset(self, modulus: int) -> int:
        """Return what makes up for the leading 1 that the ladder puts before every scalar."""
        return -(1 << self.bits) % modulus

    def for_ladder(self, k: int, r: int, *, on_twist: bool = False) -> list[int]:
        """Return two words, the low one first, whose bits say at which steps the points swap."""
        modulus = self.moduli[on_twist]
        blinded = (k + self.offset(modulus)) % modulus + r * modulus
        high, low = divmod(blinded ^ blinded << 1, 1 << self.low_swaps)
        return [low, high]

    def for_comb(self, k: int, r: int) -> list[int]:
        """Return two words of strips. A table's top strip has signs, and the others an index."""
        blinded, strip = k + r * self.moduli[0], (1 << self.rounds) - 1
        for first in range(0, STRIPS, TEETH):
            signs = blinded >> self.rounds * (first + TEETH - 1) & strip
            for tooth in range(first, first + TEETH - 1):
                blinded ^= signs << self.rounds * tooth
        high, low = divmod(blinded, 1 << self.rounds * STRIPS // 2)
        return [low, high]


def blinding_of(curve: Curve, defences: Defences) -> Blinding:
    """Return a curve's. r has half the order's bits, or more if the order has a longer run."""
    moduli = [curve.order]
    if isinstance(curve, MontgomeryCurve):
        points = curve.order * curve.cofactor
        moduli = [points, 2 * (curve.field.modulus + 1) - points]
    run = max(len(each) for x in moduli for each in re.findall("0+|1+", f"{x:b}"))
    random_bits = max(ceil(max(moduli).bit_length() / 2), run + _OVERLAP_BITS)
    word_bits = 8 * encoded_bytes(curve.field)
    return Blinding(
        moduli=tuple(moduli),
        random_bits=min(random_bits, word_bits - 3) if Defence.BLINDING in defences else 0,
        scale_bits=curve.field.bits - 1,
        word_bits=word_bits,
    )
