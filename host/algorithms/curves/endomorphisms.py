"""Sums of multiples with a half or a quarter of the doublings, where a curve has an endomorphism.

On y^2 = x^3 + b, a cube root of unity times x multiplies by an eigenvalue (Gallant, Lambert and
Vanstone). On a twist, psi multiplies by p (Galbraith, Lin and Scott). The formulas are complete, so
any scalar will do, but every point must be in the subgroup or be infinity.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, starmap
from typing import Any

from litepair.host.algebra.curve import PairingCurve, WeierstrassCurve
from litepair.host.algebra.field import Bits, Flag, Word, call, repeat
from litepair.host.algorithms.curves import straus
from litepair.host.algorithms.curves.decomposition import Decomposition, decomposition
from litepair.host.algorithms.curves.group_law import (
    complete_add,
    complete_double,
    complete_sum,
    multiply_public,
)
from litepair.host.algorithms.curves.twist import psi
from litepair.host.algorithms.curves.weierstrass import Projective
from litepair.host.algorithms.curves.windowed import WINDOW_BITS, look_up
from litepair.host.algorithms.words import Group

Point = Projective[Any]
Terms = Sequence[tuple[Word, Point]]
Summation = Callable[[Terms, int, Group], Point]
# For each power of the eigenvalue, each term's table and window.
_Windows = Sequence[Sequence[tuple[Sequence[Point], Sequence[Flag]]]]
# Below this, `decomposition`'s sums would not fit the field.
_MIN_FIELD_BITS = 64


@dataclass(frozen=True)
class _Progress:
    total: Point
    scalars: tuple[tuple[Bits, ...], ...]  # Each term's parts.


def has_endomorphism(group: Group) -> bool:
    """Return whether `sum_of_multiples` suits the group."""
    curve, p = group.curve, group.curve.field.modulus
    is_sole_subgroup = curve.cofactor % curve.order != 0
    has_roots = (
        isinstance(curve, WeierstrassCurve) and curve.a == 0 and p % 3 == curve.order % 3 == 1
    )
    return has_roots and is_sole_subgroup and curve.field.bits >= _MIN_FIELD_BITS


def summations(group: Group) -> list[Summation]:
    """Return the ways to do `sum_of_multiples` in any group. The quickest needs most registers."""

    def plain(terms: Terms, length: int, group: Group) -> Point:
        return straus.sum_of_multiples(terms, length, group.equation)

    return [sum_of_multiples, plain] if has_endomorphism(group) else [plain]


def sum_of_multiples(terms: Terms, length: int, group: Group) -> Point:
    """Return the sum of k * point over the terms, where each k has at most `length` bits."""
    windows = _decomposition(group, length).part_bits // WINDOW_BITS
    scalars = tuple(call(_parts, k, group, length) for k, _ in terms)
    tables = tuple(call(straus.odd_multiples, point, group.equation) for _, point in terms)
    start = _Progress(terms[0][1].infinity(), scalars)
    return repeat(windows, _window, start, tables, group).total


def _decomposition(group: Group, length: int) -> Decomposition:
    eigenvalue = _cube_roots(group)[1] if group.parts == 1 else group.curve.field.modulus
    return decomposition(group.curve.order, eigenvalue, 2 * group.parts, length)


def _parts(k: Word, group: Group, length: int) -> tuple[Bits, ...]:
    return _decomposition(group, length).parts_of(k)


def _window(progress: _Progress, tables: Sequence[Sequence[Point]], group: Group) -> _Progress:
    taken = [[part.take(WINDOW_BITS) for part in parts] for parts in progress.scalars]
    by_power = [
        [(table, window) for table, (window, _) in zip(tables, each, strict=True)]
        for each in zip(*taken, strict=True)
    ]
    total = (_step_in_g1 if group.parts == 1 else _step_in_g2)(progress.total, by_power, group)
    return _Progress(total, tuple(tuple(rest for _, rest in each) for each in taken))


def _step_in_g1(total: Point, by_power: _Windows, group: Group) -> Point:
    """This is one block, so that the addends are summed while the doublings wait for each other."""
    equation = group.equation
    for _ in range(WINDOW_BITS):
        total = complete_double(total, equation)
    plain, other = (complete_sum(list(starmap(look_up, each)), equation) for each in by_power)
    image = replace(other, x=other.x * _cube_roots(group)[0])
    return complete_add(total, complete_add(plain, image, equation), equation)


def _step_in_g2(total: Point, by_power: _Windows, group: Group) -> Point:
    """Each step keeps the multiplier busy by itself, so it is called. Horner's rule applies psi."""
    assert isinstance(group.curve, PairingCurve)
    equation, addend = group.equation, None
    for of_power in reversed(by_power):
        addend = addend and call(psi, addend, group.curve)
        for table, window in of_power:
            entry = call(look_up, table, window)
            addend = call(complete_add, addend, entry, equation) if addend else entry
    return call(
        complete_add, repeat(WINDOW_BITS, complete_double, total, equation), addend, equation
    )


@cache
def _cube_roots(group: Group) -> tuple[int, int]:
    """Return a root of unity in the field, and the scalar by which it multiplies a point."""
    curve = group.curve
    beta, root = _cube_root(curve.field.modulus), _cube_root(curve.order)
    generator = group.generator().projective()
    multiple = multiply_public(generator, root, group.equation)
    is_matched = multiple.equals(replace(generator, x=generator.x * beta)).handle
    return beta, root if is_matched else curve.order - 1 - root


def _cube_root(prime: int) -> int:
    return next(root for base in count(2) if (root := pow(base, prime // 3, prime)) != 1)
