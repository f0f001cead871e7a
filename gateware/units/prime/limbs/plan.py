"""When each part of the multiplier does what, for a modulus of so many limbs.

A trip multiplies two whole operands, in one pass through the core for each limb and for each pair
of limbs. This is Karatsuba's method once more, spread over time. A product that is only added to an
accumulator makes one trip. One that is reduced makes two more: to find Montgomery's multiple of
the modulus, and to multiply by it.

Cycles count from a trip's start, in which its first pass's limbs are chosen.
"""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from litepair.gateware.units.prime.limbs.core import CORE_CYCLES

# The first pass's limbs were chosen, subtracted and multiplied, and its first quarter shows.
PRODUCT_CYCLE = 2 + CORE_CYCLES
# The cycle in which a trip's operands are loaded, and so that of an operation's start. A limb that
# is fed back is loaded as many cycles later as its place.
LOAD = -1


class Pass(NamedTuple):
    """a[i] * b[i] if both are i, else (a[upper] - a[lower]) * (b[lower] - b[upper])."""

    upper: int
    lower: int

    @property
    def is_difference(self) -> bool:
        return self.upper != self.lower


@dataclass(frozen=True)
class Plan:
    """The passes and cycles of a trip."""

    limbs: int

    @property
    def passes(self) -> list[Pass]:
        """Those for fewer limbs come first, so that a pass has one meaning for every modulus."""
        return [Pass(upper, x) for upper in range(self.limbs) for x in range(upper + 1)]

    def column(self, place: int) -> list[int]:
        """Return the passes that add up to the sum of a[i] * b[j] over i + j = place."""
        return [
            index
            for index, each in enumerate(self.passes)
            if (sum(each) == place if each.is_difference else 0 <= place - each.upper < self.limbs)
        ]

    def half_cycle(self, place: int) -> int:
        """Return the cycle from which a half limb of the sum shows, for as long as a trip lasts.

        Carries move up by a half in each cycle. The last pass ends every column from the operands'
        top limb on, so that limb follows it by three cycles: to accumulate, to end and to join.
        """
        last_pass = PRODUCT_CYCLE + len(self.passes) - 1
        return last_pass + 3 + place - 2 * (self.limbs - 1)

    @property
    def done_cycle(self) -> int:
        """The cycle in which the sum's top half shows."""
        return self.half_cycle(4 * self.limbs - 1)

    @property
    def trip_distance(self) -> int:
        """The cycles between the trips of one reduction, which are a whole number of trips."""
        top = self.limbs - 1
        soonest = self.half_cycle(2 * top + 1) - (LOAD + top)
        return ceil(soonest / len(self.passes)) * len(self.passes)
