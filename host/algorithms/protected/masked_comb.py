"""Multiplies the generator by a blinded scalar, from tables whose entries are masked.

The method is that of `curves.comb`. Its entries are constants that anyone can work out, so a round
first multiplies all of a table by a fresh projective factor.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from litepair.host.algebra.curve import PrimeCurve
from litepair.host.algebra.field import Element, Word, repeat
from litepair.host.algorithms.curves.comb import Comb, generator_multiple
from litepair.host.algorithms.curves.edwards import EdwardsPoint
from litepair.host.algorithms.curves.group_law import complete_double, complete_sum
from litepair.host.algorithms.curves.windowed import pick
from litepair.host.algorithms.protected.blinding import STRIPS, TABLES, TEETH, Blinding
from litepair.host.algorithms.protected.defences import Defence, Defences
from litepair.host.algorithms.protected.ladder_laws import Coordinates
from litepair.host.algorithms.protected.shared_bits import SharedBit, SharedBits
from litepair.host.algorithms.words import Group


@dataclass(frozen=True)
class _Progress:
    total: Any
    # The round before read them. Adding them up keeps the multiplier busy during the next reads.
    addends: tuple[Any, ...]
    strips: tuple[SharedBits, ...]  # The lowest first.
    scales: tuple[Element, ...]  # The projective factor, or none.


def multiply(
    words: Sequence[Word], scale: Element, curve: PrimeCurve, blinding: Blinding, defences: Defences
) -> Coordinates:
    """Return the product in projective coordinates. `words` are from `Blinding.for_comb`."""
    comb = Comb(curve, TABLES, blinding.rounds, TEETH)
    # Adding infinity would fill the first round with zeros, which hide no select. So it adds an
    # entry of each table, and the start makes up for them.
    entries = [comb.table_scalars(first)[0] for first in range(0, STRIPS, TEETH)]
    scalars = comb.start - sum(entries) * pow(2, -1, curve.order), *entries
    points = (generator_multiple(curve, each, scale) for each in scalars)
    equation = Group(curve).equation
    start, *addends = (equation.from_ratios(p.x * scale, p.y * scale, scale) for p in points)
    strips = tuple(
        SharedBits.of(shares, masks, comb.rounds * (at + 1), defences)
        for shares, masks in zip(words[:2], words[2:], strict=True)
        for at in range(STRIPS // 2)
    )
    scales = (scale.square(),) if Defence.COORDINATES in defences else ()
    progress = _Progress(start, tuple(addends), strips, scales)
    total = repeat(comb.rounds + 1, _round, progress, comb).total
    return total.x, total.y, total.z


def _round(progress: _Progress, comb: Comb) -> _Progress:
    equation, scale = Group(comb.curve).equation, next(iter(progress.scales), None)
    total = complete_sum([complete_double(progress.total, equation), *progress.addends], equation)
    bits, strips = zip(*(strip.take(scale) for strip in progress.strips), strict=True)
    addends = []
    for first in range(0, STRIPS, TEETH):
        sign, *index = reversed(bits[first : first + TEETH])
        # A bit of the index is set where a tooth differs from the sign, so the order is reversed.
        scalars = reversed(comb.table_scalars(first))
        table = [generator_multiple(comb.curve, each, total.x) for each in scalars]
        if scale is None:
            point = pick(table, index)
            addends.append(sign.select(point, -point).projective())
        else:
            addends.append(equation.from_ratios(*_scaled_entry(table, index, sign, scale), scale))
    return _Progress(total, tuple(addends), strips, tuple(x.square() for x in progress.scales))


def _scaled_entry(
    table: Sequence[Any], index: Sequence[SharedBit], is_positive: SharedBit, scale: Element
) -> list[Element]:
    """Return the coordinates of ±table[index] times the scale."""
    signed = "x" if isinstance(table[0], EdwardsPoint) else "y"
    chosen = {name: pick([scale * getattr(each, name) for each in table], index) for name in "xy"}
    chosen[signed] = is_positive.select(chosen[signed], chosen[signed].complement())
    return list(chosen.values())
