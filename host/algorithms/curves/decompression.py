"""Points from one coordinate and a bit of the other: the program `sec1`, and `combine` entries."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from litepair.host.algebra.curve import BinaryCurve, EdwardsCurve, WeierstrassCurve
from litepair.host.algebra.field import Element, Flag, Word, call, repeat
from litepair.host.algebra.inversion import divide
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.endomorphisms import Summation
from litepair.host.algorithms.curves.group_law import multiply_public
from litepair.host.algorithms.curves.square_roots import square_roots
from litepair.host.algorithms.hashing.roots import is_odd
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, encode


def _low_bit(word: Word) -> Flag:
    (bit,), _ = word.to_bits(1).take(1)
    return bit


def _lift(group: Group, sign: Word, coordinate: Word) -> tuple[Flag, Any]:
    """Return whether there is such a point, and the point. On an Edwards curve, y is given."""
    given, curve = coordinate.to_element(), group.curve
    if isinstance(curve, EdwardsCurve):
        square = divide(1 - given.square(), curve.a - curve.d * given.square())
    else:
        square = group.equation.right_side(given)
    (root,) = square_roots(square)
    other = (is_odd(root) ^ _low_bit(sign)).select(-root, root)
    point = group.equation.point(
        *(other, given) if isinstance(curve, EdwardsCurve) else (given, other)
    )
    return point.satisfies(group.equation), point


@register_algorithm("sec1", WeierstrassCurve)
def _prime_entries(curve: WeierstrassCurve) -> dict[str, Entry]:
    def decompress(words: Sequence[Word]) -> list[Word]:
        """Take y's low bit and x, to a check's flags and y. The subgroup is not checked."""
        on_curve, point = _lift(Group(curve), *words)
        return encode((words[1].in_range(), on_curve, on_curve, point.y))

    return {"ordinate": Entry(decompress, 2)}


@register_algorithm("sec1", BinaryCurve)
def _binary_entries(curve: BinaryCurve) -> dict[str, Entry]:
    def decompress(words: Sequence[Word]) -> list[Word]:
        """Do the same with the low bit of z = y/x, which solves z^2 + z = x + a + b/x^2.

        Last comes y/x, worked out anew, from which the CPU sees that the right root was chosen.
        """
        sign, x = words[0], words[1].to_element()
        right = x + curve.a + divide(x.constant(curve.b), x.square())
        z = repeat(curve.field.degree // 2, _half_trace_step, right, right)
        on_curve = (z.square() + z + right).is_zero().unless(x.is_zero())
        z = (_low_bit(z.to_word()) ^ _low_bit(sign)).select(z + 1, z)
        y = x * z
        return encode((words[1].in_range(), on_curve, on_curve, y, divide(y, x)))

    return {"ordinate": Entry(decompress, 2)}


def _half_trace_step(total: Element, value: Element) -> Element:
    return total.frobenius(2) + value


def weighed_with_generator(u: Word, v: Word, point: Any, group: Group, summation: Summation) -> Any:
    """Return u*G + v*point, from an affine point to a projective one."""
    terms = [(u, group.generator(point.x).projective()), (v, point.projective())]
    return summation(terms, group.curve.order.bit_length(), group)


def combination(group: Group, summation: Summation) -> Entry:
    """Return the entry that takes a compressed point P, u and v, and finds u*G + v*P.

    Three flags come first: P is in range, is on the curve, and is not of small order.
    """
    return Entry(partial(_combine, group, summation), 4)


def _combine(group: Group, summation: Summation, words: Sequence[Word]) -> list[Word]:
    sign, coordinate, u, v = words
    on_curve, point = _lift(group, sign, coordinate)
    total = call(weighed_with_generator, u, v, point, group, summation)
    is_small = multiply_public(
        point.projective(), group.curve.cofactor, group.equation
    ).is_infinity()
    return encode((coordinate.in_range(), on_curve, ~is_small, total.affine()))
