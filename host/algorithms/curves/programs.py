"""The built-in programs: the entry points that the firmware calls, from words to words.

A `check` entry takes an untrusted point and gives three flags: in range, on the curve, in the
subgroup. Each is meaningful only if those before it are 1. All other entries trust their inputs.
"""

from collections.abc import Sequence
from functools import partial

from litepair.host.algebra.curve import BinaryCurve, MontgomeryCurve, PairingCurve, WeierstrassCurve
from litepair.host.algebra.field import Word, call
from litepair.host.algebra.program import Entry
from litepair.host.algebra.tower import Fp12
from litepair.host.algorithms.curves import lopez_dahab, montgomery_ladder, windowed
from litepair.host.algorithms.curves.weierstrass import complete_add
from litepair.host.algorithms.pairing import lean_exponent
from litepair.host.algorithms.pairing.final_exponent import final_exponentiation
from litepair.host.algorithms.pairing.miller import PointPair, loop_rounds, miller_loop, miller_part
from litepair.host.algorithms.pairing.splitting import Loop
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, all_in_range, decode, encode

PAIR_WORDS = 6
GT_WORDS = 12
# The pairs that share one Miller loop. Longer products multiply the loops' results.
MAX_BATCH = 4


@register_algorithm("ecmul", WeierstrassCurve)
def _weierstrass_entries(curve: WeierstrassCurve) -> dict[str, Entry]:
    group = Group(curve)

    def add(words: Sequence[Word]) -> list[Word]:
        p, q = group.affine(words[:2]).or_infinity(), group.affine(words[2:]).or_infinity()
        return encode(call(complete_add, p, q, group.equation).affine())

    return {
        "check": Entry(group.check, 2),
        "multiply": Entry(partial(_multiply, group), 3),
        "add": Entry(add, 4),
    }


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


@register_algorithm("pairing", PairingCurve)
def _pairing_entries(curve: PairingCurve) -> list[dict[str, Entry]]:
    def pair(words: Sequence[Word]) -> list[Word]:
        f = call(miller_loop, _point_pairs(words, curve), curve)
        return encode(call(final_exponentiation, f, curve))

    def lean_pair(words: Sequence[Word]) -> list[Word]:
        f = call(miller_loop, _point_pairs(words, curve), curve)
        return encode(call(lean_exponent.final_exponentiation, f, curve.u))

    def accumulate(words: Sequence[Word]) -> list[Word]:
        f = call(miller_loop, _point_pairs(words[GT_WORDS:], curve), curve)
        return encode(f * call(_gt_value, tuple(words[:GT_WORDS]), curve))

    # An entry needs only the code up to its own, so the commonest comes first and loads soonest.
    single = {
        "pair": Entry(pair, PAIR_WORDS),
        "check": Entry(Group(curve).check, 2),
        "check_g2": Entry(Group(curve, 2).check, 4),
    }
    products = {
        **{
            f"accumulate{pairs}": Entry(accumulate, GT_WORDS + pairs * PAIR_WORDS)
            for pairs in range(1, MAX_BATCH + 1)
        },
        "finish": Entry(partial(_finish, curve), GT_WORDS),
    }
    lean = [single | {"pair": Entry(lean_pair, PAIR_WORDS)}] if curve.family == "bn" else []
    return [single | products, single, *lean]


def ate_loop(curve: PairingCurve) -> Loop:
    def part(start: int, stop: int, words: Sequence[Word]) -> list[Word]:
        pairs = _point_pairs(words, curve)
        return encode(call(miller_part, pairs, curve, start, stop))

    def join(words: Sequence[Word]) -> list[Word]:
        f, g = (call(_gt_value, tuple(x), curve) for x in (words[:GT_WORDS], words[GT_WORDS:]))
        return encode(f * g)

    return Loop(
        rounds=loop_rounds(curve),
        pair_words=PAIR_WORDS,
        value_words=GT_WORDS,
        part=part,
        join=join,
        finish=partial(_finish, curve),
    )


def _finish(curve: PairingCurve, words: Sequence[Word]) -> list[Word]:
    return encode(call(final_exponentiation, call(_gt_value, tuple(words), curve), curve))


@register_algorithm("g2mul", PairingCurve)
def _g2_entries(curve: PairingCurve) -> dict[str, Entry]:
    group = Group(curve, 2)
    return {"multiply": Entry(partial(_multiply, group), 5), "check": Entry(group.check, 4)}


@register_algorithm("x25519", MontgomeryCurve)
def _montgomery_entries(curve: MontgomeryCurve) -> dict[str, Entry]:
    def multiply(words: Sequence[Word]) -> list[Word]:
        return encode(montgomery_ladder.multiply(curve, words[1].to_element(), words[0]))

    return {"multiply": Entry(multiply, 2)}


def _multiply(group: Group, words: Sequence[Word]) -> list[Word]:
    point = group.affine(words[1:])
    return encode(windowed.multiply(point, words[0], group.curve.order, group.equation))


def _gt_value(words: Sequence[Word], curve: PairingCurve) -> Fp12:
    return Fp12.from_elements(decode(words), curve.tower)


def _point_pairs(words: Sequence[Word], curve: PairingCurve) -> tuple[PointPair, ...]:
    g1, g2 = Group(curve), Group(curve, 2)
    return tuple(
        (g1.affine(words[at : at + 2]), g2.affine(words[at + 2 : at + PAIR_WORDS]))
        for at in range(0, len(words), PAIR_WORDS)
    )
