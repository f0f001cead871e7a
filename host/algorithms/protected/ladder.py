"""Multiplies any point by a blinded scalar, on a Montgomery ladder.

A value switches wires in much the same way wherever it passes, so one trace can show which value
went which way in a swap. So no value meets both halves of a bit. Its share swaps the points, both
begin to double, and its mask then chooses between their products. Their sum needs no order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from litepair.host.algebra.field import Element, Flag, Word, call, repeat
from litepair.host.algebra.structure import leaves, map_leaves
from litepair.host.algorithms.protected.blinding import Blinding
from litepair.host.algorithms.protected.defences import Defences
from litepair.host.algorithms.protected.ladder_laws import Coordinates, LadderLaw
from litepair.host.algorithms.protected.shared_bits import SharedBits


@dataclass(frozen=True)
class _Rung:
    doubled: Any
    summed: Any
    swaps: SharedBits


def multiply(
    swaps: Sequence[Word],
    base: Coordinates,
    scale: Element,
    law: LadderLaw,
    blinding: Blinding,
    defences: Defences,
) -> Coordinates:
    """Return the product in projective coordinates. `swaps` is from `Blinding.for_ladder`."""
    (low, high, mask), x = swaps, base[0]
    low_bits, high_bits = blinding.low_swaps, blinding.high_swaps
    point = law.lifted(base, scale)
    points = point, law.double(law.own_products(point))
    if high_bits:
        rung = _Rung(*points, SharedBits.of(high, mask, low_bits, defences))
        rung = repeat(high_bits, _climb, rung, x, law)
        points = rung.doubled, rung.summed
    rung = _Rung(*points, SharedBits.of(low, mask, low_bits, defences))
    rung = repeat(low_bits - 1, _climb, rung, x, law)
    return law.recovered(*call(_in_order, rung, x), base)


def _climb(rung: _Rung, x: Any, law: LadderLaw) -> _Rung:
    share, rest = rung.swaps.take_share()
    p, q = _swapped(share, rung.doubled, rung.summed)
    cross, own = law.cross_products(p, q), law.own_products(p)
    if rung.swaps.masks is not None:
        mask, rest = rung.swaps.take_mask_after(leaves(own)[0], noise=leaves(x)[0])
        own = mask.select(law.own_products(q), own)
    return _Rung(law.double(own), law.add(cross, x), rest)


def _in_order(rung: _Rung, x: Any) -> tuple[Any, Any]:
    """Make the last swap. Its values meet both halves, but one blinded bit says nothing."""
    (bit, _), points = rung.swaps.take(leaves(x)[0]), (rung.doubled, rung.summed)
    if bit.mask is not None:
        points = _swapped(bit.mask, *points)
    return _swapped(bit.share, *points)


def _swapped(flag: Flag, p: Any, q: Any) -> tuple[Any, Any]:
    """One coordinate at a time, which takes the fewest registers."""
    pairs = [flag.select(pair[::-1], pair) for pair in zip(leaves(p), leaves(q), strict=True)]
    first, second = (_shaped(p, each) for each in zip(*pairs, strict=True))
    return first, second


def _shaped(like: Any, values: tuple[Element, ...]) -> Any:
    remaining = iter(values)
    return map_leaves(lambda _: next(remaining), like)
