"""The program `pairing` of a BN or BLS12 curve: one pairing, products of them, and checks."""

from collections.abc import Callable, Sequence
from functools import partial

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.field import Word, call
from litepair.host.algebra.program import Entry
from litepair.host.algebra.tower import Fp12
from litepair.host.algorithms.pairing.final_exponent import final_exponentiation
from litepair.host.algorithms.pairing.miller import PointPair, loop_rounds, miller_loop, miller_part
from litepair.host.algorithms.pairing.splitting import Loop
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, decode, encode

PAIR_WORDS = 6
GT_WORDS = 12
# The pairs that share one Miller loop. Longer products multiply the loops' results.
MAX_BATCH = 4


@register_algorithm("pairing", PairingCurve)
def _pairing_entries(curve: PairingCurve) -> list[dict[str, Entry]]:
    def pair(words: Sequence[Word]) -> list[Word]:
        f = call(miller_loop, _point_pairs(words, curve), curve)
        return encode(call(final_exponentiation, f, curve))

    def lean_pair(power: Callable[[Fp12, int], Fp12], words: Sequence[Word]) -> list[Word]:
        f = call(miller_loop, _point_pairs(words, curve), curve)
        return encode(call(power, f, curve.u))

    def accumulate(words: Sequence[Word]) -> list[Word]:
        f = call(miller_loop, _point_pairs(words[GT_WORDS:], curve), curve)
        return encode(f * call(gt_value, tuple(words[:GT_WORDS]), curve))

    # An entry needs only the code up to its own, so the commonest comes first and loads soonest.
    single = {
        "pair": Entry(pair, PAIR_WORDS),
        "check": Entry(Group(curve).check, 2),
        "check_g2": Entry(Group(curve, 2).check, 4),
    }
    products = {
        "finish": Entry(partial(_finish, curve), GT_WORDS),
        **{
            f"accumulate{pairs}": Entry(accumulate, GT_WORDS + pairs * PAIR_WORDS)
            for pairs in range(1, MAX_BATCH + 1)
        },
    }
    lean = (
        single | {"pair": Entry(partial(lean_pair, power), PAIR_WORDS)}
        for power in curve.family.lean_exponentiations()
    )
    return [single | products, single, *lean]


def ate_loop(curve: PairingCurve) -> Loop:
    """Return the optimal ate pairing in the pieces that several engines can share."""

    def part(start: int, stop: int, words: Sequence[Word]) -> list[Word]:
        pairs = _point_pairs(words, curve)
        return encode(call(miller_part, pairs, curve, start, stop))

    def join(words: Sequence[Word]) -> list[Word]:
        f, g = (call(gt_value, tuple(x), curve) for x in (words[:GT_WORDS], words[GT_WORDS:]))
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
    return encode(call(final_exponentiation, call(gt_value, tuple(words), curve), curve))


def gt_value(words: Sequence[Word], curve: PairingCurve) -> Fp12:
    """Read an element of Fp12 from its words."""
    return Fp12.from_elements(decode(words), curve.tower)


def _point_pairs(words: Sequence[Word], curve: PairingCurve) -> tuple[PointPair, ...]:
    g1, g2 = Group(curve), Group(curve, 2)
    return tuple(
        (g1.affine(words[at : at + 2]), g2.affine(words[at + 2 : at + PAIR_WORDS]))
        for at in range(0, len(words), PAIR_WORDS)
    )
