"""Writes a scalar as short ones, the multiples of an eigenvalue's powers, in constant time.

The parts m[i] have L bits each, and are read as the signed windows of `windowed`:

    k = sum of (2*m[i] - (2^L - 1)) * eigenvalue^i, modulo the order.

That is linear in k's four chunks, so each chunk has a vector of its own that stands for it. Their
weighted sum is too long, and Babai's rounding takes whole rows of a short basis off it. Every
number on the way is below the field's modulus, so the engine can compute it as an element.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil, floor

from litepair.host.algebra import lattice
from litepair.host.algebra.field import Bits, Element, Word, repeat
from litepair.host.algorithms.curves.windowed import WINDOW_BITS

_CHUNKS = 4
_GUARD_BITS = 8
# How far past 1 the cut fractions can leave a coordinate that was rounded down.
_SLACK = Fraction(_CHUNKS + 1, 1 << _GUARD_BITS)


@dataclass(frozen=True, kw_only=True)
class Decomposition:
    """The constants that split scalars of `_CHUNKS * chunk_bits` bits."""

    chunk_bits: int
    part_bits: int
    basis: Sequence[Sequence[int]]
    offsets: Sequence[int]  # They keep the parts from being negative.
    # For each chunk, and then for 1: the coordinates of its vector in the basis, from 0 to 1.
    fractions: Sequence[Sequence[Fraction]]

    def parts_of(self, k: Word) -> tuple[Bits, ...]:
        """Return the parts, that of the eigenvalue's lowest power first."""
        zero, size = k.to_element().constant(0), self.chunk_bits
        chunks = _numbers([k.to_bits(size * (at + 1)) for at in range(_CHUNKS)], size, zero)

        def weighed(weights: Sequence[int]) -> Element:
            *factors, constant = weights
            return sum((x * y for x, y in zip(chunks, factors, strict=True)), zero) + constant

        point, whole_bits = size + _GUARD_BITS, _whole_windows(size + _CHUNKS.bit_length())
        scaled = (
            weighed([floor(x * (1 << point)) for x in column])
            for column in zip(*self.fractions, strict=True)
        )
        wholes = _numbers([_bits_of(x, point + whole_bits) for x in scaled], whole_bits, zero)
        parts = []
        for column, offset in zip(zip(*self.basis, strict=True), self.offsets, strict=True):
            vector = [sum(x * y for x, y in zip(f, column, strict=True)) for f in self.fractions]
            rows = sum((x * y for x, y in zip(wholes, column, strict=True)), zero)
            parts.append(_bits_of(weighed(list(map(int, vector))) - rows + offset, self.part_bits))
        return tuple(parts)


@cache
def decomposition(order: int, eigenvalue: int, count: int, scalar_bits: int) -> Decomposition:
    """Return the way to write any scalar of so many bits as `count` parts."""
    powers = [pow(eigenvalue, at, order) for at in range(count)]
    rows = [
        [-x, *(int(at == each) for each in range(1, count))] for at, x in enumerate(powers) if at
    ]
    basis = lattice.reduced([[order] + [0] * (count - 1), *rows])
    columns = list(zip(*basis, strict=True))
    offsets = [ceil((1 + _SLACK) * sum(-x for x in column if x < 0)) for column in columns]
    spans = (ceil((1 + _SLACK) * sum(map(abs, column))) + 1 for column in columns)
    part_bits = _whole_windows(max(spans).bit_length())

    chunk_bits, half = ceil(scalar_bits / _CHUNKS), pow(2, -1, order)
    middle = ((1 << part_bits) - 1) * half
    constant = sum((middle - offset) * x for offset, x in zip(offsets, powers, strict=True))
    weights = [*(half << chunk_bits * at for at in range(_CHUNKS)), constant]
    vectors = ([weight] + [0] * (count - 1) for weight in weights)
    return Decomposition(
        chunk_bits=chunk_bits,
        part_bits=part_bits,
        basis=basis,
        offsets=offsets,
        fractions=[[x % 1 for x in lattice.coordinates(each, basis)] for each in vectors],
    )


def _whole_windows(bits: int) -> int:
    return ceil(bits / WINDOW_BITS) * WINDOW_BITS


def _bits_of(number: Element, length: int) -> Bits:
    """One product moves it most of the way to the top, where shifts would take dozens of words."""
    top = number.evaluator.field.size.bit_length() - 1
    return (number * (1 << top - length)).to_word().to_bits(top)


_Reading = tuple[tuple[Element, Bits], ...]


def _numbers(sources: Sequence[Bits], length: int, zero: Element) -> list[Element]:
    """Return the next `length` bits of each source, as an integer."""
    rounds, rest = divmod(length, WINDOW_BITS)
    reading = _read(tuple((zero, each) for each in sources), rest)
    return [number for number, _ in repeat(rounds, _read, reading, WINDOW_BITS)]


def _read(reading: _Reading, count: int) -> _Reading:
    further = []
    for number, source in reading:
        flags, rest = source.take(count)
        for flag in flags:
            number = 2 * number + flag.select(number.constant(1), number.constant(0))
        further.append((number, rest))
    return tuple(further)
