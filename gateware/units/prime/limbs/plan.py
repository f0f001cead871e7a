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

# The first pass's product shows its low limb: its limbs were chosen, subtracted and multiplied.
PRODUCT_CYCLE = 2 + CORE_CYCLES
# The cycle in which a trip's operands are loaded, and so that of an operation's start.
LOAD = -1


def limb_delay(place: int) -> int:
    """Return when a limb of a product shows, counted from the earliest trip that can use it."""
    # From the third limb on, a carry moves up by one in each cycle.
    return place if place > 1 else place + LOAD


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
        return [Pass(upper, x) for upper in range(self.limbs) for x in (upper, *range(upper))]

    def column(self, place: int) -> list[int]:
        """Return the passes that add up to the sum of a[i] * b[j] over i + j = place."""
        return [
            index
            for index, each in enumerate(self.passes)
            if (sum(each) == place if each.is_difference else 0 <= place - each.upper < self.limbs)
        ]

    def limb_cycle(self, place: int) -> int:
        """Return the cycle from which a limb of the product shows, for as long as a trip lasts."""
        return PRODUCT_CYCLE + len(self.passes) + 2 + limb_delay(place)

    @property
    def done_cycle(self) -> int:
        """The cycle in which all the upper limbs of the product show."""
        return self.limb_cycle(2 * self.limbs - 1)

    @property
    def trip_distance(self) -> int:
        """The cycles between the trips of one reduction, which are a whole number of trips."""
        return ceil(self.limb_cycle(1) / len(self.passes)) * len(self.passes)
