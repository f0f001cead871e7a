"""A sum of multiples that share their doublings (Straus), with the signed windows of `windowed`.

The formulas are complete, so any scalars and any points of odd order will do, infinity included.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, cast

from litepair.host.algebra.field import Bits, Word, call, repeat
from litepair.host.algorithms.curves.group_law import Law, P, complete_add, complete_double, negated
from litepair.host.algorithms.curves.windowed import WINDOW_BITS, look_up, pick

Table = tuple[P, ...]


@dataclass(frozen=True)
class _Progress(Generic[P]):
    total: P
    scalars: tuple[Bits, ...]


def sum_of_multiples(terms: Sequence[tuple[Word, P]], length: int, equation: Law) -> P:
    """Return the sum of k * point over the terms, where each k has at most `length` bits."""
    windows = math.ceil(length / WINDOW_BITS)
    neutral = cast(P, terms[0][1].infinity())
    total, tables, scalars = neutral, [], []
    for k, point in terms:
        total, scalar, table = call(_open_term, total, k, point, windows, equation)
        tables.append(table)
        scalars.append(scalar)

    progress = _Progress(total, tuple(scalars))
    progress = repeat(windows - 1, _window, progress, tuple(tables), equation)

    total = progress.total
    for scalar, table in zip(progress.scalars, tables, strict=True):
        (odd,), _ = scalar.take(1)
        total = call(complete_add, total, odd.select(neutral, negated(table[0])), equation)
    return total


def odd_multiples(point: P, equation: Law) -> Table[P]:
    """Return the table that `look_up` reads."""
    table, twice = [point], call(complete_add, point, point, equation)
    while len(table) < 1 << (WINDOW_BITS - 1):
        table.append(call(complete_add, table[-1], twice, equation))
    return tuple(table)


def _open_term(
    total: P, k: Word, point: P, windows: int, equation: Law
) -> tuple[P, Bits, Table[P]]:
    """Make a point's table of odd multiples, and add that of its scalar's leading window."""
    table = odd_multiples(point, equation)
    leading, scalar = k.to_bits(windows * WINDOW_BITS).take(WINDOW_BITS - 1)
    return call(complete_add, total, pick(table, leading), equation), scalar, table


def _window(progress: _Progress[P], tables: Sequence[Table[P]], equation: Law) -> _Progress[P]:
    total, scalars = progress.total, []
    for _ in range(WINDOW_BITS):
        total = complete_double(total, equation)
    # The addends are summed apart, which can go on while the doublings wait for each other.
    addend = None
    for scalar, table in zip(progress.scalars, tables, strict=True):
        window, rest = scalar.take(WINDOW_BITS)
        entry = look_up(table, window)
        addend = entry if addend is None else complete_add(addend, entry, equation)
        scalars.append(rest)
    assert addend is not None
    return _Progress(complete_add(total, addend, equation), tuple(scalars))
