"""Polynomials over GF(3), as two planes of bits: the form in which ternary registers hold them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Trits:
    """Coefficient i is 1 if bit i of `ones` is set, and 2 if that of `twos` is. Never both.

    The planes are integers in the model, and Migen expressions in hardware.
    """

    ones: Any = 0
    twos: Any = 0

    def __neg__(self) -> Trits:
        return Trits(self.twos, self.ones)

    def __add__(self, other: Trits) -> Trits:
        """Harrison, Page and Smart's seven gates."""
        one_is_zero = (self.ones | other.twos) ^ (self.twos | other.ones)
        return Trits(one_is_zero ^ (self.twos | other.twos), one_is_zero ^ (self.ones | other.ones))

    def __sub__(self, other: Trits) -> Trits:
        return self + -other

    def __lshift__(self, places: int) -> Trits:
        return Trits(self.ones << places, self.twos << places)

    def times_sign(self, sign: int) -> Trits:
        """Return the polynomial if `sign` is positive, and otherwise its negative."""
        return self if sign > 0 else -self


@dataclass(frozen=True, kw_only=True)
class Trinomial:
    """Arithmetic modulo x^degree - x^middle + 1. A word has the twos above the ones."""

    degree: int
    middle: int

    def unpack(self, word: int) -> Trits:
        """Split a register's word into its two planes, ignoring any bits above them."""
        twos, ones = divmod(word % (1 << 2 * self.degree), 1 << self.degree)
        return Trits(ones, twos)

    def pack(self, a: Trits) -> int:
        """Reduce a polynomial of any degree, and return it as a register's word."""
        mask = (1 << self.degree) - 1
        while (a.ones | a.twos) > mask:
            excess = Trits(a.ones >> self.degree, a.twos >> self.degree)
            a = Trits(a.ones & mask, a.twos & mask) + (excess << self.middle) - excess
        return int(a.ones | a.twos << self.degree)

    def add(self, *words: int) -> int:
        return self.pack(sum(map(self.unpack, words), Trits()))

    def negate(self, a: int) -> int:
        return self.pack(-self.unpack(a))

    def multiply(self, a: int, b: int) -> int:
        """One product of integers, with room between the coefficients for their sums."""
        size = 2 * self.degree
        product = (self._spaced(a) * self._spaced(b)).to_bytes(2 * size)
        # 256 is 1 modulo 3, so a coefficient's residue is that of the sum of its two bytes.
        high, low = (
            Trits(*(int(half.translate(table), 2) for table in _RESIDUE_IS))
            for half in (product[::2], product[1::2])
        )
        return self.pack(high + low)

    def cube(self, a: int, times: int = 1) -> int:
        """Return a^(3^times)."""
        for _ in range(times):
            planes = self.unpack(a)
            a = self.pack(Trits(int(f"{planes.ones:b}", 8), int(f"{planes.twos:b}", 8)))
        return a

    def _spaced(self, word: int) -> int:
        planes = self.unpack(word)
        ones, twos = (int("000".join(f"{each:b}"), 16) for each in (planes.ones, planes.twos))
        return ones + 2 * twos


_RESIDUE_IS = [bytes(ord("01"[byte % 3 == residue]) for byte in range(256)) for residue in (1, 2)]
