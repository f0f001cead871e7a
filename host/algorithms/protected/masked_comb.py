"""Multiplies the generator by a blinded scalar, from tables whose entries are masked.

The method is that of `curves.comb`. Its entries are constants that anyone can work out, so a round
first adds a fresh mask to all of a table. The chosen entry's mask comes off only together with a
random projective factor: X = scale * (x + mask) - scale * mask.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from litepair.host.algebra.curve import PrimeCurve
from litepair.host.algebra.field import Bits, Element, Flag, Word, repeat
from litepair.host.algorithms.curves.comb import TEETH, Comb, generator_multiple
from litepair.host.algorithms.curves.edwards import EdwardsPoint
from litepair.host.algorithms.curves.group_law import complete_add, complete_double, complete_sum
from litepair.host.algorithms.curves.windowed import pick
from litepair.host.algorithms.protected.blinding import STRIPS, TABLES, Blinding
from litepair.host.algorithms.protected.defences import Defence, Defences, steering
from litepair.host.algorithms.protected.ladder_laws import Coordinates
from litepair.host.algorithms.words import Group

# A mask is spread over so many moduli, so that a masked entry's top bits say little of the entry.
_MASK_SPREAD = 33


@dataclass(frozen=True)
class _Progress:
    total: Any
    addend: Any  # The round before found it, while it worked on the total.
    strips: tuple[Bits, ...]  # The lowest first.
    masks: tuple[Element, ...]  # Two for each table, and then the projective factor; or none.


def multiply(
    words: Sequence[Word], scale: Element, curve: PrimeCurve, blinding: Blinding, defences: Defences
) -> Coordinates:
    """Return the product in projective coordinates. `words` are from `Blinding.for_comb`."""
    comb = Comb(curve, TABLES, blinding.rounds)
    start = generator_multiple(curve, comb.start, scale).projective()
    lengths = (comb.rounds * (at + 1) for at in range(STRIPS // 2))
    low, high = zip(*([word.to_bits(x) for word in words] for x in lengths), strict=True)
    masks = (*_powers(scale + 1, 2 * TABLES), scale) if Defence.COORDINATES in defences else ()
    progress = _Progress(start, start.infinity(), (*low, *high), masks)
    total = repeat(comb.rounds + 1, _round, progress, comb, defences).total
    return total.x, total.y, total.z


def _powers(x: Element, count: int) -> list[Element]:
    powers = [x.square()]
    while len(powers) < count:
        powers += [powers[-1] * each for each in powers]
    return powers[:count]


def _round(progress: _Progress, comb: Comb, defences: Defences) -> _Progress:
    equation, masks = Group(comb.curve).equation, list(progress.masks)
    total = complete_add(complete_double(progress.total, equation), progress.addend, equation)
    taken = [strip.take(1) for strip in progress.strips]
    addends = []
    for number, first in enumerate(range(0, STRIPS, TEETH)):
        sign, *index = (steering(x, defences) for (x,), _ in reversed(taken[first : first + TEETH]))
        # A bit of the index is set where a tooth differs from the sign, so the order is reversed.
        scalars = reversed(comb.table_scalars(first))
        table = [generator_multiple(comb.curve, each, total.x) for each in scalars]
        if masks:
            own = slice(2 * number, 2 * number + 2)
            entry, masks[own] = _scaled_entry(table, index, sign, masks[own], masks[-1])
            addends.append(equation.from_ratios(*entry, masks[-1]))
        else:
            point = pick(table, index)
            addends.append(sign.select(point, -point).projective())
    masks[-1:] = [each.square() for each in masks[-1:]]
    strips = tuple(rest for _, rest in taken)
    return _Progress(total, complete_sum(addends, equation), strips, tuple(masks))


def _scaled_entry(
    table: Sequence[Any],
    index: Sequence[Flag],
    is_positive: Flag,
    masks: Sequence[Element],
    scale: Element,
) -> tuple[list[Element], list[Element]]:
    """Return the coordinates of ±table[index] times the scale, and the next round's masks."""
    coordinates, next_masks = [], []
    signed = "x" if isinstance(table[0], EdwardsPoint) else "y"
    for name, mask in zip("xy", masks, strict=True):
        spread = _MASK_SPREAD * mask
        chosen = pick([spread + getattr(each, name) for each in table], index)
        if name == signed:
            chosen = is_positive.select(chosen, 2 * spread - chosen)
        next_masks.append(scale * spread)
        coordinates.append(scale * chosen - next_masks[-1])
    return coordinates, next_masks
