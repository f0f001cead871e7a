"""Short bases of small integer lattices, for splitting a scalar among endomorphisms."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import starmap
from operator import mul

Vector = Sequence[int] | Sequence[Fraction]
_LOVASZ = Fraction(99, 100)


def _dot(a: Vector, b: Vector) -> Fraction:
    return Fraction(sum(starmap(mul, zip(a, b, strict=True))))


def _orthogonal(basis: Sequence[Sequence[int]]) -> list[list[Fraction]]:
    """Gram and Schmidt's process."""
    done: list[list[Fraction]] = []
    for row in basis:
        rest = list(map(Fraction, row))
        for other in done:
            share = _dot(row, other) / _dot(other, other)
            rest = [x - share * y for x, y in zip(rest, other, strict=True)]
        done.append(rest)
    return done


def reduced(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    """Return a short basis of the same lattice, by Lenstra, Lenstra and Lovász's method."""
    basis, at = [list(row) for row in rows], 1
    while at < len(basis):
        axes = _orthogonal(basis[: at + 1])
        for row, axis in reversed(list(zip(basis[:at], axes, strict=False))):
            times = round(_dot(basis[at], axis) / _dot(axis, axis))
            basis[at] = [x - times * y for x, y in zip(basis[at], row, strict=True)]
        before = _dot(axes[-2], axes[-2])
        if _dot(axes[-1], axes[-1]) + _dot(basis[at], axes[-2]) ** 2 / before >= _LOVASZ * before:
            at += 1
        else:
            basis[at - 1], basis[at] = basis[at], basis[at - 1]
            at = max(1, at - 1)
    return basis


def coordinates(vector: Sequence[int], basis: Sequence[Sequence[int]]) -> list[Fraction]:
    """Return the multiples of the basis's rows that add up to the vector."""
    rest, found = list(map(Fraction, vector)), []
    for row, axis in reversed(list(zip(basis, _orthogonal(basis), strict=True))):
        found.append(_dot(rest, axis) / _dot(axis, axis))
        rest = [x - found[-1] * y for x, y in zip(rest, row, strict=True)]
    return found[::-1]
