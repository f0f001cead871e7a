"""The program `bls_points`, which finds all three points of a BLS verification in one job.

Expanding the key, expanding the signature and hashing the message are each a long chain that leaves
the multiplier mostly idle. Here their square roots are taken together, and their multiplications by
the curve's parameter u keep in step.
"""

from collections.abc import Sequence

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.curves import BLS12_381
from litepair.host.algebra.field import Word, call
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.subgroups import g1_image
from litepair.host.algorithms.curves.twist import psi
from litepair.host.algorithms.curves.weierstrass import Projective, complete_add, multiply_each
from litepair.host.algorithms.hashing.hash_to_curve import (
    SUITES,
    cleared_in_g2,
    map_beside,
    shared_term,
)
from litepair.host.algorithms.hashing.programs import hashed_elements, signed_point
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, all_in_range, decode, encode

_G1, _G2 = Group(BLS12_381), Group(BLS12_381, 2)
_WORDS = 2 + 3 + 8  # Of the key, the signature and the hash.


@register_algorithm("bls_points", PairingCurve)
def _entries(curve: PairingCurve) -> dict[str, Entry]:
    return {"expand": Entry(_expand, _WORDS)} if curve == BLS12_381 else {}


def _expand(words: Sequence[Word]) -> list[Word]:
    """Take the inputs of G1's `decompress`, of G2's, and of G2's `hash`.

    Give a flag that is set if both compressed points pass their checks, and then the three points.
    """
    key_sign, signature_sign, halves = words[0], words[2], words[5:]
    key_x, *parts = decode(given := [words[1], *words[3:5]])
    (signature_x,) = _G2.coordinates(parts)
    # The key's root is taken in Fp2 too, so that one routine serves both rounds of powers.
    (key_right,) = _G2.coordinates([_G1.right_side(key_x), key_x.constant(0)])
    ratios = [(x, x.constant(1)) for x in (key_right, _G2.right_side(signature_x))]
    mapped, roots = map_beside(_G2.coordinates(hashed_elements(halves)), SUITES[2], ratios)
    (_, key_y), (is_on_twist, signature_y) = roots
    key = signed_point(key_x, key_y.c0, key_sign)
    signature = signed_point(signature_x, signature_y, signature_sign)
    is_valid = all_in_range(given) & key_y.c1.is_zero() & is_on_twist

    point, u = call(complete_add, *mapped, _G2.equation), BLS12_381.u
    equations = _G1.equation, _G2.equation, _G2.equation
    starts = key.projective(), point, signature.projective()
    u_key, u_point, u_signature = call(multiply_each, starts, u, equations)
    shared = shared_term(point, u_point, _G2.equation)
    uu_key, u_shared = call(multiply_each, (u_key, shared), u, equations[:2])
    hashed = call(Projective.affine, cleared_in_g2(point, shared, u_shared, _G2.equation))

    is_valid &= g1_image(key, BLS12_381).equals(uu_key)
    is_valid &= psi(signature.projective(), BLS12_381).equals(u_signature)
    return encode((is_valid, key, signature, hashed))
