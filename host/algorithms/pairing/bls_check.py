"""The program `bls`, which checks one BLS signature in one job.

Expanding the key, expanding the signature and hashing the message are each a long chain that leaves
the multiplier mostly idle. Here their square roots are taken together. The key's subgroup test
keeps in step with the clearing of the hash's cofactor, and the Miller loop tests the signature.
"""

from collections.abc import Sequence

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.curves import BLS12_381
from litepair.host.algebra.field import Word, call
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.group_law import complete_add, multiply_each
from litepair.host.algorithms.curves.subgroups import g1_image
from litepair.host.algorithms.curves.weierstrass import Affine, Projective
from litepair.host.algorithms.hashing.hash_to_curve import (
    SUITES,
    cleared_in_g2,
    map_beside,
    shared_term,
)
from litepair.host.algorithms.hashing.programs import hashed_elements, signed_point
from litepair.host.algorithms.pairing.final_exponent import final_exponentiation
from litepair.host.algorithms.pairing.miller import checking_miller_loop
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, all_in_range, decode, encode

_G1, _G2 = Group(BLS12_381), Group(BLS12_381, 2)
_WORDS = 2 + 3 + 8  # Of the key, the signature and the hash.


@register_algorithm("bls", PairingCurve)
def _entries(curve: PairingCurve) -> dict[str, Entry]:
    return {"product": Entry(_product, _WORDS)} if curve == BLS12_381 else {}


def _product(words: Sequence[Word]) -> list[Word]:
    """Take the inputs of G1's `decompress`, of G2's, and of G2's `hash`.

    Give a flag that is set if both compressed points pass their checks, and then the product of the
    pairings, which is one for a valid signature.
    """
    key_sign, signature_sign, halves = words[0], words[2], words[5:]
    key_x, *parts = decode(given := [words[1], *words[3:5]])
    (signature_x,) = _G2.coordinates(parts)
    # The key's root is taken in Fp2 too, so that one routine serves both rounds of powers.
    (key_right,) = _G2.coordinates([_G1.equation.right_side(key_x), key_x.constant(0)])
    ratios = [(x, x.constant(1)) for x in (key_right, _G2.equation.right_side(signature_x))]
    mapped, roots = map_beside(_G2.coordinates(hashed_elements(halves)), SUITES[2], ratios)
    (_, key_y), (is_on_twist, signature_y) = roots
    key = signed_point(key_x, key_y.c0, key_sign)
    signature = signed_point(signature_x, signature_y, signature_sign)
    is_regular = all_in_range(given) & key_y.c1.is_zero() & is_on_twist

    point, equations = call(complete_add, *mapped, _G2.equation), (_G1.equation, _G2.equation)
    u_key, u_point = call(multiply_each, (key.projective(), point), BLS12_381.u, equations)
    shared = shared_term(point, u_point, _G2.equation)
    uu_key, u_shared = call(multiply_each, (u_key, shared), BLS12_381.u, equations)
    hashed = call(Projective.affine, cleared_in_g2(point, shared, u_shared, _G2.equation))
    is_regular &= g1_image(key, BLS12_381).equals(uu_key)

    generator = Affine(*map(key_x.constant, BLS12_381.generator))
    f, is_in_g2 = call(checking_miller_loop, ((-generator, signature), (key, hashed)), BLS12_381)
    return encode((is_regular & is_in_g2, call(final_exponentiation, f, BLS12_381)))
