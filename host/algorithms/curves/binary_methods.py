"""The other ways to multiply a point of a binary curve, which sweeps compare with the firmware's.

Double-and-add and its signed form skip additions, so their time shows the scalar: no protocol may
give them a secret. All need 0 <= k < order and a point of that order.
"""

from collections.abc import Sequence
from functools import partial

from litepair.host.algebra.curve import BinaryCurve
from litepair.host.algebra.field import Element, Flag, Word, repeat, when
from litepair.host.algebra.inversion import divide
from litepair.host.algorithms.binary_points import (
    AffinePoint,
    JacobianPoint,
    LopezDahabPoint,
)
from litepair.host.algorithms.curves import lopez_dahab
from litepair.host.algorithms.curves.double_and_add import Point, Walk, add_step, double_and_add
from litepair.host.algorithms.curves.ladder import XZ, Ladder
from litepair.host.algorithms.formulas import register_formula


def with_triple(operands: Sequence[int]) -> list[int]:
    """Append 3k to the operands, on the host, since a binary engine cannot add integers."""
    return [*operands, 3 * operands[0]]


def add_or_subtract(kind: type[Point], curve: BinaryCurve, words: Sequence[Word]) -> list[Word]:
    """Multiply a point by the non-adjacent form of k. The words are k, x, y and 3k.

    Digit i of that form is bit i + 1 of 3k less that of k.
    """
    if curve.order % 4 != 3:
        raise ValueError("with this order, k = order - 2 would add a point to itself")
    x, y, length = words[1].to_element(), words[2].to_element(), (3 * curve.order).bit_length()
    start: Walk = kind.infinity(x), (words[3].to_bits(length), words[0].to_bits(length))
    point, _ = repeat(length - 1, _signed_step, start, x, y, curve)
    return [coordinate.to_word() for coordinate in point.affine()]


def _signed_step(walk: Walk, x: Element, y: Element, curve: BinaryCurve) -> Walk:
    point, (triple, scalar) = walk
    ((plus,), triple), ((minus,), scalar) = triple.take(1), scalar.take(1)
    doubled: Walk = point.double(curve), (triple, scalar)
    return when(plus ^ minus, _add_signed, doubled, x, y, minus, curve)


def _add_signed(walk: Walk, x: Element, y: Element, negative: Flag, curve: BinaryCurve) -> Walk:
    return add_step(walk, x, negative.select(x + y, y), curve)


@register_formula("ecmul", BinaryCurve, coordinates="affine", method="montgomery")
def affine_ladder(curve: BinaryCurve, words: Sequence[Word]) -> list[Word]:
    """The ladder on abscissas alone, with 0 for infinity: two divisions and no product a step."""
    x, y, length = words[1].to_element(), words[2].to_element(), curve.order.bit_length()
    start = Ladder(x.constant(0), x, x.constant(1).is_zero(), words[0].to_bits(length))
    low, high = (
        XZ(each, each.is_zero().select(x.constant(0), x.constant(1)))
        for each in repeat(length, _affine_climb, start, x, curve).low_and_high()
    )
    return [coordinate.to_word() for coordinate in lopez_dahab.recover(x, y, low, high)]


def _affine_climb(ladder: Ladder[Element], x: Element, curve: BinaryCurve) -> Ladder[Element]:
    swap, bit, scalar = ladder.next_bit()
    squared = swap.select(ladder.summed, ladder.doubled).square()
    gap = ladder.doubled + ladder.summed
    ratio = divide(ladder.doubled, gap)
    summed = gap.is_zero().select(gap, x + ratio + ratio.square())
    return Ladder(squared + divide(x.constant(curve.b), squared), summed, bit, scalar)


def _register_walks() -> None:
    kinds: dict[str, type[Point]] = {
        "affine": AffinePoint,
        "jacobian": JacobianPoint,
        "lopez_dahab": LopezDahabPoint,
    }
    for coordinates, kind in kinds.items():
        register = partial(
            register_formula, "ecmul", BinaryCurve, coordinates=coordinates, variable_time=True
        )
        register(method="binary")(partial(double_and_add, kind))
        register(method="naf", recode=with_triple)(partial(add_or_subtract, kind))


_register_walks()
