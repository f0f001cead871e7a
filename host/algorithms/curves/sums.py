"""The programs `g1sum` and `g2sum`: sums of points, and of their multiples.

A running sum goes from job to job in projective coordinates, so only its end costs an inversion.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.curves import BLS12_381, BN254, CURVES
from litepair.host.algebra.field import Element, Word, call
from litepair.host.algebra.inversion import invert
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.endomorphisms import Summation, summations
from litepair.host.algorithms.curves.group_law import complete_add
from litepair.host.algorithms.curves.weierstrass import Projective
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, encode

# The terms that share their doublings, by the words in a coordinate. Each needs a table.
MAX_TERMS = {1: 4, 2: 1}


def scalar_bytes(curve: PairingCurve) -> int:
    """Return the length of a term's scalar, which may be any value of that many bytes."""
    return ceil(curve.order.bit_length() / 8)


def sum_words(parts: int, terms: int) -> int:
    """Count the inputs of a running sum and some terms, each a scalar and a point."""
    return 3 * parts + terms * (1 + 2 * parts)


def running_sum(group: Group, inverse: Callable[[Element], Element]) -> dict[str, Entry]:
    """Return the entries `add`, which adds a point to a sum, and `affine`, which ends the sum."""
    total_words = 3 * group.parts

    def add(words: Sequence[Word]) -> list[Word]:
        total, point = group.projective(words[:total_words]), group.affine(words[total_words:])
        return encode(call(complete_add, total, point.or_infinity(), group.equation))

    def affine(words: Sequence[Word]) -> list[Word]:
        return encode(call(Projective.affine, group.projective(words), inverse))

    return {"add": Entry(add, 5 * group.parts), "affine": Entry(affine, total_words)}


def _sum_entries(parts: int, curve: PairingCurve) -> list[dict[str, Entry]]:
    # No protocol uses the other built-in curves, and the firmware has no room to spare for them.
    is_used = curve in (BN254, BLS12_381) or curve.name not in CURVES
    if not (is_used if parts == 1 else curve == BLS12_381):
        return []
    group, total_words, term_words = Group(curve, parts), 3 * parts, 1 + 2 * parts

    def check_curve(words: Sequence[Word]) -> list[Word]:
        return encode(group.verdicts(words)[:2])

    def negate(words: Sequence[Word]) -> list[Word]:
        return encode(-group.affine(words))

    def add_multiples(summation: Summation, words: Sequence[Word]) -> list[Word]:
        terms = [
            (words[at], group.affine(words[at + 1 : at + term_words]).or_infinity())
            for at in range(total_words, len(words), term_words)
        ]
        multiples = summation(terms, 8 * scalar_bytes(curve), group)
        total = group.projective(words[:total_words])
        return encode(call(complete_add, total, multiples, group.equation))

    common = {
        "check_curve": Entry(check_curve, 2 * parts),
        "negate": Entry(negate, 2 * parts),
        **running_sum(group, invert),
        "check": Entry(group.check, 2 * parts),
    }

    def form(most_terms: int, summation: Summation) -> dict[str, Entry]:
        return common | {
            f"terms{terms}": Entry(partial(add_multiples, summation), sum_words(parts, terms))
            for terms in range(1, most_terms + 1)
        }

    ways = summations(group)
    forms = [form(MAX_TERMS[parts], each) for each in ways]
    return [*forms, form(1, ways[-1])] if MAX_TERMS[parts] > 1 else forms


for _parts in (1, 2):
    register_algorithm(f"g{_parts}sum", PairingCurve)(partial(_sum_entries, _parts))
