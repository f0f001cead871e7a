"""The program `comb`, which multiplies a curve's generator from tables, in constant time.

The scalar's bits are cut into strips of equal length, and a round takes one bit from each. A bit
stands for +1 or -1 times a power of 2 of G/2, so a table of eight points serves four strips. The
digits add up to k*G less a constant, with which the sum starts. Every entry of a table is read.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from math import ceil
from typing import Any

from litepair.host.algebra.curve import EdwardsCurve, PrimeCurve, WeierstrassCurve
from litepair.host.algebra.field import Bits, Element, Word, repeat
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.group_law import (
    complete_add,
    complete_double,
    complete_sum,
    multiply_public,
)
from litepair.host.algorithms.curves.windowed import look_up
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, encode

TEETH = 4  # The strips that share a table.
TABLE_COUNTS = (4, 2)  # For ever smaller register files.


@dataclass(frozen=True)
class Comb:
    """A comb for scalars of `strips * rounds` bits."""

    curve: PrimeCurve
    tables: int
    rounds: int
    teeth: int = TEETH

    @property
    def strips(self) -> int:
        return self.teeth * self.tables

    @property
    def start(self) -> int:
        """The multiple of G that, doubled in every round, makes up what the digits leave out."""
        return ((1 << self.strips * self.rounds) - 1) * pow(2, -2 - self.rounds, self.curve.order)

    def table_scalars(self, first: int) -> list[int]:
        """Return a table's multiples of G, in `look_up`'s order: the top tooth is +1."""
        strips = range(first, first + self.teeth)
        weights = [pow(2, self.rounds * at - 1, self.curve.order) for at in strips]
        top, *others = reversed(weights)
        return [
            top + sum(sign * weight for sign, weight in zip(signs, others, strict=True))
            for signs in product((-1, 1), repeat=self.teeth - 1)
        ]


@dataclass(frozen=True)
class _Progress:
    total: Any
    addend: Any  # The round before found it, while it worked on the total.
    strips: tuple[Bits, ...]  # The lowest first.


@register_algorithm("comb", EdwardsCurve)
@register_algorithm("comb", WeierstrassCurve)
def _comb_entries(curve: PrimeCurve) -> list[dict[str, Entry]]:
    bits = curve.order.bit_length()
    combs = (Comb(curve, tables, ceil(bits / (TEETH * tables))) for tables in TABLE_COUNTS)
    fitting = (x for x in combs if x.strips * x.rounds <= 8 * encoded_bytes(curve.field))
    return [{"multiply": Entry(partial(_multiply, comb), 1)} for comb in fitting]


def _multiply(comb: Comb, words: Sequence[Word]) -> list[Word]:
    (k,) = words
    start = generator_multiple(comb.curve, comb.start, k.to_element()).projective()
    strips = tuple(k.to_bits(comb.rounds * (at + 1)) for at in range(comb.strips))
    progress = repeat(comb.rounds + 1, _round, _Progress(start, start.infinity(), strips), comb)
    return encode(progress.total.affine())


def _round(progress: _Progress, comb: Comb) -> _Progress:
    equation, like = Group(comb.curve).equation, progress.total.x
    taken = [strip.take(1) for strip in progress.strips]
    addends = []
    for first in range(0, comb.strips, TEETH):
        table = [generator_multiple(comb.curve, each, like) for each in comb.table_scalars(first)]
        window = [bit for (bit,), _ in reversed(taken[first : first + TEETH])]
        addends.append(look_up(table, window).projective())
    total = complete_add(complete_double(progress.total, equation), progress.addend, equation)
    return _Progress(total, complete_sum(addends, equation), tuple(rest for _, rest in taken))


def generator_multiple(curve: PrimeCurve, scalar: int, like: Element) -> Any:
    """Return an affine multiple of G, as constants beside an element."""
    return Group(curve).equation.point(
        *map(like.constant, _coordinates(curve, scalar % curve.order))
    )


@cache
def _coordinates(curve: PrimeCurve, scalar: int) -> tuple[int, int]:
    group = Group(curve)
    point = multiply_public(group.generator().projective(), scalar, group.equation).affine()
    return point.x.handle, point.y.handle
