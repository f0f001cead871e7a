"""The programs for sums of points, and for BLS12-381's compressed points and hashes.

A running sum goes from job to job in projective coordinates, so only its end costs an inversion.
"""

from collections.abc import Callable, Sequence
from functools import partial

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.curves import BLS12_381, BN254
from litepair.host.algebra.field import Element, Word, call
from litepair.host.algebra.inversion import invert
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.straus import sum_of_multiples
from litepair.host.algorithms.curves.weierstrass import Affine, Projective, complete_add
from litepair.host.algorithms.hashing.hash_to_curve import SUITES, clear_cofactor, map_to_curve
from litepair.host.algorithms.hashing.roots import invert_by_root, is_large, roots_of_ratios
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, all_in_range, decode, encode

SCALAR_BITS = 256
# The terms that share their doublings, by the words in a coordinate. Each needs a table.
MAX_TERMS = {1: 4, 2: 2}
# A hash gives 512 bits for each element, which come in as two words.
HALF_HASH_BITS = 256


def sum_words(parts: int, terms: int) -> int:
    """Count the inputs of a running sum and some terms, each a scalar and a point."""
    return 3 * parts + terms * (1 + 2 * parts)


def _running_sum(group: Group, inverse: Callable[[Element], Element]) -> dict[str, Entry]:
    total_words = 3 * group.parts

    def add(words: Sequence[Word]) -> list[Word]:
        total, point = group.projective(words[:total_words]), group.affine(words[total_words:])
        return encode(call(complete_add, total, point.or_infinity(), group.equation))

    def affine(words: Sequence[Word]) -> list[Word]:
        return encode(call(Projective.affine, group.projective(words), inverse))

    return {"add": Entry(add, 5 * group.parts), "affine": Entry(affine, total_words)}


def _sum_entries(parts: int, curve: PairingCurve) -> list[dict[str, Entry]]:
    if curve != BLS12_381 and (curve, parts) != (BN254, 1):
        return []
    group, total_words, term_words = Group(curve, parts), 3 * parts, 1 + 2 * parts

    def check_curve(words: Sequence[Word]) -> list[Word]:
        return encode(group.verdicts(words)[:2])

    def negate(words: Sequence[Word]) -> list[Word]:
        return encode(-group.affine(words))

    def add_multiples(words: Sequence[Word]) -> list[Word]:
        terms = [
            (words[at], group.affine(words[at + 1 : at + term_words]).or_infinity())
            for at in range(total_words, len(words), term_words)
        ]
        multiples = sum_of_multiples(terms, SCALAR_BITS, group.equation)
        total = group.projective(words[:total_words])
        return encode(call(complete_add, total, multiples, group.equation))

    common = {
        "check_curve": Entry(check_curve, 2 * parts),
        "negate": Entry(negate, 2 * parts),
        **_running_sum(group, invert),
        "check": Entry(group.check, 2 * parts),
    }
    batches = {
        f"terms{terms}": Entry(add_multiples, sum_words(parts, terms))
        for terms in range(1, MAX_TERMS[parts] + 1)
    }
    return [common | batches, common | {"terms1": batches["terms1"]}]


def _bls_entries(parts: int, curve: PairingCurve) -> dict[str, Entry]:
    if curve != BLS12_381:
        return {}
    group, suite = Group(curve, parts), SUITES[parts]

    def decompress(words: Sequence[Word]) -> list[Word]:
        """From the sign and x, to the three flags of a check and then the point."""
        (x,) = group.coordinates(decode(words[1:]))
        right = x.square() * x + x.constant(group.equation.b)
        ((on_curve, y),) = roots_of_ratios([(right, x.constant(1))], suite.non_square)
        point = Affine(x, (is_large(y) ^ words[0].is_below(1)).select(y, -y))
        return encode((all_in_range(words[1:]), on_curve, group.has(point), point))

    def onto_group(elements: Sequence[Element]) -> Affine[Element]:
        total, *others = map_to_curve(group.coordinates(elements), suite)
        for other in others:
            total = call(complete_add, total, other, group.equation)
        cleared = call(clear_cofactor, total, parts, group.equation)
        return call(Projective.affine, cleared, invert_by_root)

    def hash_to_group(words: Sequence[Word]) -> list[Word]:
        halves = zip(decode(words[::2]), decode(words[1::2]), strict=True)
        return encode(onto_group([high * (1 << HALF_HASH_BITS) + low for high, low in halves]))

    def map_to_group(words: Sequence[Word]) -> list[Word]:
        return encode((all_in_range(words), onto_group(decode(words))))

    return {
        "decompress": Entry(decompress, 1 + parts),
        **_running_sum(group, invert_by_root),
        "hash": Entry(hash_to_group, 4 * parts),
        "map": Entry(map_to_group, parts),
    }


for _parts in (1, 2):
    register_algorithm(f"g{_parts}sum", PairingCurve)(partial(_sum_entries, _parts))
    register_algorithm(f"g{_parts}bls", PairingCurve)(partial(_bls_entries, _parts))
