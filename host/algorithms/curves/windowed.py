"""Constant-time point multiplication with signed windows, in a group of prime order n.

An odd number of L bits is the sum of (2*b[i] - 1) * 2^i, where b is the number shifted right by
one with its top bit set. So each window of b gives an odd digit directly, and no digit is zero.
The method computes (k | 1) * P that way, then takes P off again if k is even.

Before the last window the running multiple is positive and, even when doubled four times,
smaller than n by more than any digit. It therefore never meets infinity or a table entry, and
the cheap Jacobian addition is safe. The last two additions use the complete formula.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from litepair.host.algebra.field import Bits, Flag, Word, call, repeat
from litepair.host.algorithms.curves.group_law import complete_add
from litepair.host.algorithms.curves.weierstrass import (
    Affine,
    Equation,
    F,
    Jacobian,
    Projective,
    add_distinct,
    double,
)

WINDOW_BITS = 4
Point = TypeVar("Point")


@dataclass(frozen=True)
class _Progress(Generic[F]):
    total: Jacobian[F]
    scalar: Bits


def multiply(point: Affine[F], k: Word, order: int, equation: Equation) -> Affine[F]:
    """Return k * point, for 0 <= k < order and a finite point of that order."""
    windows = math.ceil(order.bit_length() / WINDOW_BITS)
    table = _odd_multiples(point, equation)

    leading, scalar = k.to_bits(windows * WINDOW_BITS).take(WINDOW_BITS - 1)
    progress = _Progress(pick(table, leading), scalar)
    progress = repeat(windows - 2, _window, progress, table, equation)

    last, scalar = progress.scalar.take(WINDOW_BITS)
    (odd,), _ = scalar.take(1)
    addend, base = look_up(table, last).projective(), table[0].projective()
    correction = odd.select(base.infinity(), -base)
    total: Projective[F] = repeat(WINDOW_BITS, double, progress.total, equation).projective()
    for point_to_add in (addend, correction):
        total = call(complete_add, total, point_to_add, equation)
    return total.affine()


def _odd_multiples(point: Affine[F], equation: Equation) -> tuple[Jacobian[F], ...]:
    table = [Jacobian(point.x, point.y, point.x.constant(1))]
    twice = call(double, table[0], equation)
    while len(table) < 1 << (WINDOW_BITS - 1):
        table.append(call(add_distinct, table[-1], twice))
    return tuple(table)


def _window(
    progress: _Progress[F], table: Sequence[Jacobian[F]], equation: Equation
) -> _Progress[F]:
    total = progress.total
    for _ in range(WINDOW_BITS):
        total = double(total, equation)
    window, scalar = progress.scalar.take(WINDOW_BITS)
    return _Progress(add_distinct(total, look_up(table, window)), scalar)


def look_up(table: Sequence[Point], window: Sequence[Flag]) -> Point:
    """Return the multiple 2*window - 15 of a point, from a table of its odd multiples."""
    positive, *index = window
    entry: Any = pick(table, [positive.select(bit, ~bit) for bit in index])
    signed: Point = positive.select(entry, -entry)
    return signed


class Chooser(Protocol):
    """A flag, or what stands for one."""

    def select(self, if_true: Point, if_false: Point) -> Point: ...


def pick(table: Sequence[Point], index: Sequence[Chooser]) -> Point:
    """Return table[index] without a secret address. The index is bits, most significant first."""
    if not index:
        return table[0]
    half = len(table) // 2
    return index[0].select(pick(table[half:], index[1:]), pick(table[:half], index[1:]))
