"""Converts between a program's words and the values that algorithms work on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import Any

from litepair.host.algebra.curve import EdwardsCurve, PairingCurve, PrimeCurve
from litepair.host.algebra.field import Element, Flag, Word, call
from litepair.host.algebra.model import IntegerModel
from litepair.host.algebra.structure import leaves
from litepair.host.algebra.tower import Fp2
from litepair.host.algorithms.curves.edwards import EdwardsEquation
from litepair.host.algorithms.curves.subgroups import has_order, is_in_g1, is_in_g2
from litepair.host.algorithms.curves.twist import twist_equation
from litepair.host.algorithms.curves.weierstrass import Equation, Projective


def all_in_range(words: Sequence[Word]) -> Flag:
    """Test whether every word is the encoding of an element. There must be at least one."""
    return reduce(and_, (word.in_range() for word in words))


def decode(words: Sequence[Word]) -> list[Element]:
    """Turn words into elements, without checking their range."""
    return [word.to_element() for word in words]


def encode(structure: object) -> list[Word]:
    """Turn a structure's elements and flags into output words, in the order of its leaves."""
    return list(call(_to_words, tuple(leaves(structure))))


def _to_words(values: tuple[Element | Flag, ...]) -> tuple[Word, ...]:
    return tuple(value.to_word() for value in values)


@dataclass(frozen=True)
class Group:
    """A curve's points, with `parts` words to a coordinate: 1 in G1, and 2 on the twist."""

    curve: PrimeCurve
    parts: int = 1

    @property
    def _paired(self) -> PairingCurve:
        assert isinstance(self.curve, PairingCurve)
        return self.curve

    @property
    def equation(self) -> Any:
        """An `Equation` or an `EdwardsEquation`. It also decides the classes of the points."""
        if isinstance(self.curve, EdwardsCurve):
            return EdwardsEquation(a=self.curve.a, d=self.curve.d)
        if self.parts == 1:
            return Equation(a=self.curve.a, b=self.curve.b)
        return twist_equation(self._paired)

    def coordinates(self, elements: Sequence[Element]) -> list[Any]:
        """Group elements into coordinates: singly in G1, and as pairs c0, c1 on the twist."""
        if self.parts == 1:
            return list(elements)
        pairs = zip(elements[::2], elements[1::2], strict=True)
        return [Fp2(c0, c1, self._paired.tower) for c0, c1 in pairs]

    def affine(self, words: Sequence[Word]) -> Any:
        """Read a point from the words of x and y, without checking it."""
        return self.equation.point(*self.coordinates(decode(words)))

    def generator(self, like: Element | None = None) -> Any:
        """Return G1's generator as constants beside an element, or else on the integer model."""
        like = Element(IntegerModel(self.curve.field), 0) if like is None else like
        return self.equation.point(*map(like.constant, self.curve.generator))

    def projective(self, words: Sequence[Word]) -> Projective[Any]:
        """Read a point from the words of x, y and z, without checking it."""
        return Projective(*self.coordinates(decode(words)))

    def has(self, point: Any) -> Flag:
        """Whether a point of the curve has the generator's order."""
        if isinstance(self.curve, EdwardsCurve):
            return has_order(point, self.curve.order, self.equation).unless(point.is_infinity())
        return is_in_g1(point, self.curve) if self.parts == 1 else is_in_g2(point, self._paired)

    def verdicts(self, words: Sequence[Word]) -> tuple[Flag, Flag, Flag]:
        """Return whether a point is in range, on the curve and in the subgroup."""
        point = self.affine(words)
        on_curve = point.satisfies(self.equation)
        return all_in_range(words), on_curve, self.has(point)

    def check(self, words: Sequence[Word]) -> list[Word]:
        """Return the three `verdicts` as words, which is what a `check` entry gives."""
        return encode(self.verdicts(words))
