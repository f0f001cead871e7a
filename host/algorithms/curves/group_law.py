"""Sums and public multiples, on any curve whose equation has complete formulas."""

from collections.abc import Sequence
from itertools import starmap
from typing import Any, Protocol, TypeVar, cast

from litepair.host.algebra.field import call, repeat
from litepair.host.algebra.recoding import signed_digits, steps
from litepair.host.algorithms.curves.edwards import Extended
from litepair.host.algorithms.curves.weierstrass import Projective

P = TypeVar("P", bound=Projective[Any] | Extended)
Points = tuple[Projective[Any], ...]


class Law(Protocol):
    """A Weierstrass or an Edwards equation. Each has its own classes of point."""

    def point(self, x: Any, y: Any) -> Any: ...
    def add(self, p: Any, q: Any) -> Any: ...
    def double(self, p: Any) -> Any: ...


def complete_add(p: P, q: P, equation: Law) -> P:
    """Add any two points of odd order. Unlike a method, this can be given to `call`."""
    total: P = equation.add(p, q)
    return total


def complete_double(p: P, equation: Law) -> P:
    """Double any point of odd order."""
    twice: P = equation.double(p)
    return twice


def complete_sum(points: Sequence[P], equation: Law) -> P:
    """Add one or more such points as a balanced tree, whose branches can overlap."""
    if not (half := len(points) // 2):
        return points[0]
    left, right = complete_sum(points[:half], equation), complete_sum(points[half:], equation)
    return complete_add(left, right, equation)


def multiply_public(point: P, k: int, equation: Law) -> P:
    """Return k * point for a constant k other than 0."""
    total = point = _signed(point, k)
    for doublings, digit in steps(signed_digits(abs(k))[1:]):
        total = repeat(doublings, _double_beside, total, point, equation)
        if digit:
            total = call(_add_signed, total, point, digit, equation)
    return total


def negated(point: P) -> P:
    """Return -point, which the type checker cannot tell to be of the same class."""
    return cast(P, -point)


def _signed(point: P, sign: int) -> P:
    return point if sign > 0 else negated(point)


def _double_beside(total: P, _: P, equation: Law) -> P:
    # Taking the base point along keeps it in the registers where the addition expects it.
    return complete_double(total, equation)


def _add_signed(total: P, point: P, sign: int, equation: Law) -> P:
    return cast(P, call(complete_add, total, _signed(point, sign), equation))


def multiply_each(points: Points, k: int, equations: Sequence[Law]) -> Points:
    """As `multiply_public`, for points of any curves. Their steps overlap, but take more words."""
    totals = points = tuple(_signed(point, k) for point in points)
    for doublings, digit in steps(signed_digits(abs(k))[1:]):
        totals = repeat(doublings, _double_each, totals, points, equations)
        if digit:
            triples = zip(totals, points, equations, strict=True)
            totals = tuple(_add_signed(total, x, digit, equation) for total, x, equation in triples)
    return totals


def _double_each(totals: Points, _: Points, equations: Sequence[Law]) -> Points:
    return tuple(starmap(complete_double, zip(totals, equations, strict=True)))
