"""The programs that multiply and check points: `ecmul`, `g2mul` and `x25519`.

A `check` entry takes an untrusted point and gives three flags: in range, on the curve, in the
subgroup. Each is meaningful only if those before it are 1. All other entries trust their inputs.
"""

from collections.abc import Sequence
from functools import partial

from litepair.host.algebra.curve import (
    BinaryCurve,
    EdwardsCurve,
    MontgomeryCurve,
    PairingCurve,
    WeierstrassCurve,
)
from litepair.host.algebra.field import Word, call
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves import (
    endomorphisms,
    lopez_dahab,
    montgomery_ladder,
    straus,
    windowed,
)
from litepair.host.algorithms.curves.group_law import complete_add
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, all_in_range, decode, encode


@register_algorithm("ecmul", WeierstrassCurve)
def _weierstrass_entries(curve: WeierstrassCurve) -> list[dict[str, Entry]]:
    group = Group(curve)

    def add(words: Sequence[Word]) -> list[Word]:
        p, q = group.affine(words[:2]).or_infinity(), group.affine(words[2:]).or_infinity()
        return encode(call(complete_add, p, q, group.equation).affine())

    return [
        {"check": Entry(group.check, 2), "multiply": multiply, "add": Entry(add, 4)}
        for multiply in _multiplications(group)
    ]


@register_algorithm("ecmul", EdwardsCurve)
def _edwards_entries(curve: EdwardsCurve) -> dict[str, Entry]:
    group = Group(curve)

    def multiply(words: Sequence[Word]) -> list[Word]:
        term = words[0], group.affine(words[1:]).projective()
        product = straus.sum_of_multiples([term], curve.order.bit_length(), group.equation)
        return encode(product.affine())

    return {"check": Entry(group.check, 2), "multiply": Entry(multiply, 3)}


@register_algorithm("ecmul", BinaryCurve)
def _binary_entries(curve: BinaryCurve) -> dict[str, Entry]:
    def check(words: Sequence[Word]) -> list[Word]:
        x, y = decode(words)
        on_curve = lopez_dahab.is_on_curve(curve, x, y)
        return encode((all_in_range(words), on_curve, lopez_dahab.is_in_subgroup(curve, x, y)))

    def multiply(words: Sequence[Word]) -> list[Word]:
        x, y = decode(words[1:])
        return encode(lopez_dahab.multiply(curve, x, y, words[0]))

    return {"check": Entry(check, 2), "multiply": Entry(multiply, 3)}


@register_algorithm("g2mul", PairingCurve)
def _g2_entries(curve: PairingCurve) -> list[dict[str, Entry]]:
    group = Group(curve, 2)
    return [{"multiply": x, "check": Entry(group.check, 4)} for x in _multiplications(group)]


@register_algorithm("x25519", MontgomeryCurve)
def _montgomery_entries(curve: MontgomeryCurve) -> dict[str, Entry]:
    def multiply(words: Sequence[Word]) -> list[Word]:
        return encode(montgomery_ladder.multiply(curve, words[1].to_element(), words[0]))

    return {"multiply": Entry(multiply, 2)}


def _multiplications(group: Group) -> list[Entry]:
    """The quickest comes first, and needs the most registers."""
    ways = [_split_multiply] if endomorphisms.has_endomorphism(group) else []
    return [Entry(partial(x, group), 1 + 2 * group.parts) for x in (*ways, multiply_by_windows)]


def _split_multiply(group: Group, words: Sequence[Word]) -> list[Word]:
    term, length = (words[0], group.affine(words[1:]).projective()), group.curve.order.bit_length()
    return encode(endomorphisms.sum_of_multiples([term], length, group).affine())


def multiply_by_windows(group: Group, words: Sequence[Word]) -> list[Word]:
    """Take a scalar and a point to their product, with no use of an endomorphism."""
    point = group.affine(words[1:])
    return encode(windowed.multiply(point, words[0], group.curve.order, group.equation))
