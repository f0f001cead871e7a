"""The program `svdw`: RFC 9380's hash to G1 of BN254, by Shallue and van de Woestijne's map."""

from collections.abc import Sequence
from functools import partial

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.curves import BN254
from litepair.host.algebra.field import Element, Word, call
from litepair.host.algebra.inversion import invert
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.group_law import complete_add
from litepair.host.algorithms.curves.square_roots import square_roots
from litepair.host.algorithms.curves.weierstrass import Affine
from litepair.host.algorithms.hashing.programs import hashed_elements
from litepair.host.algorithms.hashing.roots import is_odd
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, encode


@register_algorithm("svdw", PairingCurve)
def _entries(curve: PairingCurve) -> dict[str, Entry]:
    return {"hash": Entry(partial(_hash, curve), 4)} if curve == BN254 else {}


def _hash(curve: PairingCurve, words: Sequence[Word]) -> list[Word]:
    p, q = (call(_map, u, curve).projective() for u in hashed_elements(words))
    return encode(complete_add(p, q, Group(curve).equation).affine())


def _map(u: Element, curve: PairingCurve) -> Affine[Element]:
    """Section 6.6.1 of the RFC, with Z = 1. One of three abscissas is that of a point."""
    p, at_z, equation = curve.field.modulus, 1 + curve.b, Group(curve).equation
    root = pow(-3 * at_z, (p + 1) // 4, p)
    even_root = p - root if root % 2 else root
    above, below = 1 + at_z * u.square(), 1 - at_z * u.square()
    scale = invert(above * below)
    offset, middle = u * below * scale * even_root, p // 2
    last = 1 + (above.square() * scale).square() * (-4 * at_z * pow(3, -1, p))
    abscissas = last, middle + offset, middle - offset
    ordinates = square_roots(*map(equation.right_side, abscissas))
    point, *preferred = map(Affine, abscissas, ordinates)
    for each in preferred:
        point = each.satisfies(equation).select(each, point)
    return (is_odd(u) ^ is_odd(point.y)).select(-point, point)
