"""The programs `g1bls` and `g2bls`: BLS12-381's compressed points and hashes."""

from collections.abc import Sequence
from functools import partial

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.curves import BLS12_381
from litepair.host.algebra.field import Element, Word, call
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.group_law import complete_add
from litepair.host.algorithms.curves.sums import running_sum
from litepair.host.algorithms.curves.weierstrass import Affine, F, Projective
from litepair.host.algorithms.hashing.hash_to_curve import SUITES, clear_cofactor, map_to_curve
from litepair.host.algorithms.hashing.roots import invert_by_root, is_large, roots_of_ratios
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, all_in_range, decode, encode

# A hash gives 512 bits for each element, which come in as two words.
HALF_HASH_BITS = 256


def hashed_elements(words: Sequence[Word]) -> list[Element]:
    """Reduce each pair of words, the high half first, to an element."""
    halves = zip(decode(words[::2]), decode(words[1::2]), strict=True)
    return [high * (1 << HALF_HASH_BITS) + low for high, low in halves]


def signed_point(x: F, y: F, sign: Word) -> Affine[F]:
    """Return (x, y) or (x, -y), as a compressed point's sign says."""
    return Affine(x, (is_large(y) ^ sign.is_below(1)).select(y, -y))


def _bls_entries(parts: int, curve: PairingCurve) -> dict[str, Entry]:
    if curve != BLS12_381:
        return {}
    group, suite = Group(curve, parts), SUITES[parts]

    def decompress(words: Sequence[Word]) -> list[Word]:
        """From the sign and x, to the three flags of a check and then the point."""
        (x,) = group.coordinates(decode(words[1:]))
        ((on_curve, y),) = roots_of_ratios(
            [(group.equation.right_side(x), x.constant(1))], suite.non_square
        )
        point = signed_point(x, y, words[0])
        return encode((all_in_range(words[1:]), on_curve, group.has(point), point))

    def onto_group(elements: Sequence[Element]) -> Affine[Element]:
        total, *others = map_to_curve(group.coordinates(elements), suite)
        for other in others:
            total = call(complete_add, total, other, group.equation)
        cleared = call(clear_cofactor, total, parts, group.equation)
        return call(Projective.affine, cleared, invert_by_root)

    def hash_to_group(words: Sequence[Word]) -> list[Word]:
        return encode(onto_group(hashed_elements(words)))

    def map_to_group(words: Sequence[Word]) -> list[Word]:
        return encode((all_in_range(words), onto_group(decode(words))))

    return {
        "decompress": Entry(decompress, 1 + parts),
        **running_sum(group, invert_by_root),
        "hash": Entry(hash_to_group, 4 * parts),
        "map": Entry(map_to_group, parts),
    }


for _parts in (1, 2):
    register_algorithm(f"g{_parts}bls", PairingCurve)(partial(_bls_entries, _parts))
