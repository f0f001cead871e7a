"""The built-in programs: the entry points that the firmware calls, from words to words.

A `check` entry takes an untrusted point and gives three flags: in range, on the curve, in the
subgroup. Each is meaningful only if those before it are 1. All other entries trust their inputs.
"""

from collections.abc import Sequence
from functools import partial, reduce
from operator import and_

from litepair.host.algebra.curve import BinaryCurve, MontgomeryCurve, PairingCurve, WeierstrassCurve
from litepair.host.algebra.field import Element, Flag, Word, call
from litepair.host.algebra.program import Entry
from litepair.host.algebra.structure import leaves
from litepair.host.algebra.tower import Fp2, Fp12
from litepair.host.algorithms import lean_exponent, lopez_dahab, montgomery_ladder, windowed
from litepair.host.algorithms.final_exponent import final_exponentiation
from litepair.host.algorithms.miller import PointPair, miller_loop
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.subgroups import is_in_g1, is_in_g2
from litepair.host.algorithms.twist import twist_equation
from litepair.host.algorithms.weierstrass import Affine, Equation, Projective, complete_add

PAIR_WORDS = 6
GT_WORDS = 12
# The pairs that share one Miller loop. Longer products multiply the loops' results.
MAX_BATCH = 4


@register_algorithm("ecmul", WeierstrassCurve)
def _weierstrass_entries(curve: WeierstrassCurve) -> dict[str, Entry]:
    equation = Equation(a=curve.a, b=curve.b)

    def multiply(words: Sequence[Word]) -> list[Word]:
        return _encode(windowed.multiply(_g1_point(words[1:]), words[0], curve.order, equation))

    def add(words: Sequence[Word]) -> list[Word]:
        p, q = _or_infinity(_g1_point(words[:2])), _or_infinity(_g1_point(words[2:]))
        return _encode(call(complete_add, p, q, equation).affine())

    return {
        "check": Entry(partial(_check_g1, curve), 2),
        "multiply": Entry(multiply, 3),
        "add": Entry(add, 4),
    }


@register_algorithm("ecmul", BinaryCurve)
def _binary_entries(curve: BinaryCurve) -> dict[str, Entry]:
    def check(words: Sequence[Word]) -> list[Word]:
        x, y = _decode(words)
        on_curve = lopez_dahab.is_on_curve(curve, x, y)
        return _encode((_all_in_range(words), on_curve, lopez_dahab.is_in_subgroup(curve, x, y)))

    def multiply(words: Sequence[Word]) -> list[Word]:
        x, y = _decode(words[1:])
        return _encode(lopez_dahab.multiply(curve, x, y, words[0]))

    return {"check": Entry(check, 2), "multiply": Entry(multiply, 3)}


@register_algorithm("pairing", PairingCurve)
def _pairing_entries(curve: PairingCurve) -> list[dict[str, Entry]]:
    def pair(words: Sequence[Word]) -> list[Word]:
        f = call(miller_loop, _point_pairs(words, curve), curve)
        return _encode(call(final_exponentiation, f, curve))

    def lean_pair(words: Sequence[Word]) -> list[Word]:
        f = call(miller_loop, _point_pairs(words, curve), curve)
        return _encode(call(lean_exponent.final_exponentiation, f, curve.u))

    def accumulate(words: Sequence[Word]) -> list[Word]:
        f = call(miller_loop, _point_pairs(words[GT_WORDS:], curve), curve)
        return _encode(f * call(_gt_value, tuple(words[:GT_WORDS]), curve))

    def finish(words: Sequence[Word]) -> list[Word]:
        return _encode(call(final_exponentiation, call(_gt_value, tuple(words), curve), curve))

    # An entry needs only the code up to its own, so the commonest comes first and loads soonest.
    single = {
        "pair": Entry(pair, PAIR_WORDS),
        "check": Entry(partial(_check_g1, curve), 2),
        "check_g2": Entry(partial(_check_g2, curve), 4),
    }
    products = {
        **{
            f"accumulate{pairs}": Entry(accumulate, GT_WORDS + pairs * PAIR_WORDS)
            for pairs in range(1, MAX_BATCH + 1)
        },
        "finish": Entry(finish, GT_WORDS),
    }
    lean = [single | {"pair": Entry(lean_pair, PAIR_WORDS)}] if curve.family == "bn" else []
    return [single | products, single, *lean]


@register_algorithm("g2mul", PairingCurve)
def _g2_entries(curve: PairingCurve) -> dict[str, Entry]:
    def multiply(words: Sequence[Word]) -> list[Word]:
        point = _g2_point(words[1:], curve)
        return _encode(windowed.multiply(point, words[0], curve.order, twist_equation(curve)))

    return {"multiply": Entry(multiply, 5), "check": Entry(partial(_check_g2, curve), 4)}


@register_algorithm("x25519", MontgomeryCurve)
def _montgomery_entries(curve: MontgomeryCurve) -> dict[str, Entry]:
    def multiply(words: Sequence[Word]) -> list[Word]:
        return _encode(montgomery_ladder.multiply(curve, words[1].to_element(), words[0]))

    return {"multiply": Entry(multiply, 2)}


def _check_g1(curve: WeierstrassCurve, words: Sequence[Word]) -> list[Word]:
    point = _g1_point(words)
    on_curve = point.satisfies(Equation(a=curve.a, b=curve.b))
    return _encode((_all_in_range(words), on_curve, is_in_g1(point, curve)))


def _check_g2(curve: PairingCurve, words: Sequence[Word]) -> list[Word]:
    point = _g2_point(words, curve)
    on_curve = point.satisfies(twist_equation(curve))
    return _encode((_all_in_range(words), on_curve, is_in_g2(point, curve)))


def _all_in_range(words: Sequence[Word]) -> Flag:
    return reduce(and_, (word.in_range() for word in words))


def _decode(words: Sequence[Word]) -> list[Element]:
    return [word.to_element() for word in words]


def _to_words(values: tuple[Element | Flag, ...]) -> tuple[Word, ...]:
    return tuple(value.to_word() for value in values)


def _encode(structure: object) -> list[Word]:
    return list(call(_to_words, tuple(leaves(structure))))


def _g1_point(words: Sequence[Word]) -> Affine[Element]:
    return Affine(*_decode(words))


def _g2_point(words: Sequence[Word], curve: PairingCurve) -> Affine[Fp2]:
    x0, x1, y0, y1 = _decode(words)
    return Affine(Fp2(x0, x1, curve.tower), Fp2(y0, y1, curve.tower))


def _gt_value(words: Sequence[Word], curve: PairingCurve) -> Fp12:
    return Fp12.from_elements(_decode(words), curve.tower)


def _point_pairs(words: Sequence[Word], curve: PairingCurve) -> tuple[PointPair, ...]:
    return tuple(
        (_g1_point(words[at : at + 2]), _g2_point(words[at + 2 : at + PAIR_WORDS], curve))
        for at in range(0, len(words), PAIR_WORDS)
    )


def _or_infinity(point: Affine[Element]) -> Projective[Element]:
    finite = point.projective()
    return point.is_infinity().select(finite.infinity(), finite)
