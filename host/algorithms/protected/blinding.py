"""How a scalar is blinded and recoded for an engine. The firmware's blinding.c does the same.

The CPU does it because a binary engine cannot add integers, and because logic on flags would
switch a whole register for each bit. An engine then only shifts the words and selects by them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from litepair.host.algebra.curve import Curve, MontgomeryCurve
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algorithms.protected.defences import Defence, Defences

# Of the comb. A larger table would cost more in selects than it saves in additions.
TABLES, TEETH = 4, 3
STRIPS = TEETH * TABLES
# For each operand of a job that holds shares, the operand that holds their masks.
LADDER_MASKS, COMB_MASKS = {1: 3, 2: 3}, {1: 3, 2: 4}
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
    mask_bits: int  # Of each random word that splits the scalar's bits into shares.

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
        """How many of the ladder's swaps the low word holds. Its lowest bit is not used."""
        return min(self.bits + 1, self.word_bits - 1)

    @property
    def high_swaps(self) -> int:
        """How many the high word holds, in the places of the low word's first ones."""
        return self.bits + 1 - self.low_swaps

    def offset(self, modulus: int) -> int:
        """Return what makes up for the leading 1 that the ladder puts before every scalar."""
        return -(1 << self.bits) % modulus

    def for_ladder(self, k: int, r: int, mask: int, *, on_twist: bool = False) -> list[int]:
        """Return the words whose bits say at which steps the points swap.

        One word masks both, since they steer different steps, and registers are few.
        """
        modulus = self.moduli[on_twist]
        blinded = (k + self.offset(modulus)) % modulus + r * modulus
        shares = _shares(blinded ^ blinded << 1, self.low_swaps, self.high_swaps, [mask, mask])
        return [*shares, mask]

    def for_comb(self, k: int, r: int, masks: Sequence[int]) -> list[int]:
        """Return the words of strips. A table's top strip has signs, and the others an index."""
        blinded, strip = k + r * self.moduli[0], (1 << self.rounds) - 1
        for first in range(0, STRIPS, TEETH):
            signs = blinded >> self.rounds * (first + TEETH - 1) & strip
            for tooth in range(first, first + TEETH - 1):
                blinded ^= signs << self.rounds * tooth
        half = self.rounds * STRIPS // 2
        return [*_shares(blinded, half, half, masks), *masks]


def _shares(number: int, low_bits: int, high_bits: int, masks: Sequence[int]) -> list[int]:
    """Return the shares of its low and of its high bits, for `SharedBits`."""
    low, high = number % (1 << low_bits), number >> high_bits
    return [(low ^ masks[0]) << 1, (high ^ masks[1]) << 1]


def blinding_of(curve: Curve, defences: Defences) -> Blinding:
    """Return a curve's. r has half the order's bits, or more if the order has a longer run."""
    moduli = [curve.order]
    if isinstance(curve, MontgomeryCurve):
        points = curve.order * curve.cofactor
        moduli = [points, 2 * (curve.field.modulus + 1) - points]
    run = max(len(each) for x in moduli for each in re.findall("0+|1+", f"{x:b}"))
    random_bits = max(ceil(max(moduli).bit_length() / 2), run + _OVERLAP_BITS)
    word_bits = 8 * encoded_bytes(curve.field)
    most = max(0, word_bits - STRIPS - 1)  # Half of the comb's strips must fit in a word.
    return Blinding(
        moduli=tuple(moduli),
        random_bits=min(random_bits, most) if Defence.BLINDING in defences else 0,
        scale_bits=curve.field.bits - 1,
        word_bits=word_bits,
        mask_bits=word_bits - 1 if Defence.SELECTS in defences else 0,
    )
