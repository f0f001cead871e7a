"""Multiplies any point by a blinded scalar, on a Montgomery ladder.

A ladder has no table, so no value is met twice. Every step swaps both points or neither, so the
values that a bit chooses between never reach a multiplier themselves.

The bit itself still has to switch a few wires, and the engine would be quiet just then. So the
multiplier works on a random decoy while the points swap.
"""

from dataclasses import dataclass
from typing import Any

from litepair.host.algebra.field import Bits, Element, Word, call, repeat
from litepair.host.algebra.structure import leaves, map_leaves
from litepair.host.algorithms.protected.blinding import Blinding
from litepair.host.algorithms.protected.defences import Defence, Defences, steering
from litepair.host.algorithms.protected.ladder_laws import Coordinates, LadderLaw


@dataclass(frozen=True)
class _Rung:
    doubled: Any
    summed: Any
    decoys: tuple[Element, ...]
    swaps: Bits  # Its top bit is spent.


def multiply(
    swaps: tuple[Word, Word],
    base: Coordinates,
    scale: Element,
    law: LadderLaw,
    blinding: Blinding,
    defences: Defences,
) -> Coordinates:
    """Return the product in projective coordinates. `swaps` is from `Blinding.for_ladder`."""
    (low, high), x = swaps, base[0]
    low_bits = min(blinding.bits + 1, blinding.low_swaps)
    high_bits = blinding.bits + 1 - low_bits
    point = law.lifted(base, scale)
    decoys: tuple[Element, ...] = (scale,) if Defence.SELECTS in defences else ()
    state = point, law.double(point), decoys
    if high_bits:
        rung = repeat(
            high_bits, _climb, _Rung(*state, high.to_bits(high_bits + 1)), x, law, defences
        )
        state = rung.doubled, rung.summed, rung.decoys
    rung = repeat(low_bits - 1, _climb, _Rung(*state, low.to_bits(low_bits + 1)), x, law, defences)
    rung = call(_swapped, rung, x, defences)
    return law.recovered(rung.doubled, rung.summed, base)


def _swapped(rung: _Rung, x: Any, defences: Defences) -> _Rung:
    """One coordinate at a time, which takes the fewest registers."""
    decoys = tuple(each * leaves(x)[0] for each in rung.decoys)
    _, swaps = rung.swaps.take(1)  # This keeps the selects waiting until the decoy is under way.
    (bit,), _ = swaps.take(1)
    pairs = zip(leaves(rung.doubled), leaves(rung.summed), strict=True)
    swapped = [steering(bit, defences).select(pair[::-1], pair) for pair in pairs]
    doubled, summed = (_shaped(rung.doubled, each) for each in zip(*swapped, strict=True))
    return _Rung(doubled, summed, decoys, swaps)


def _shaped(like: Any, values: tuple[Element, ...]) -> Any:
    remaining = iter(values)
    return map_leaves(lambda _: next(remaining), like)


def _climb(rung: _Rung, x: Any, law: LadderLaw, defences: Defences) -> _Rung:
    rung = _swapped(rung, x, defences)
    summed = law.add(rung.doubled, rung.summed, x)
    return _Rung(law.double(rung.doubled), summed, rung.decoys, rung.swaps)
