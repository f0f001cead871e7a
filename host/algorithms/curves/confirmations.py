"""The `confirm` entries, by which the firmware checks a result that was made with a secret.

A wrong multiple of a point is often still on the curve, as when a bit of the scalar flips. So the
firmware multiplies a second time, by a related scalar, and an entry here checks that the two
products are related alike. The runs share no intermediate value, so a lasting fault spoils them
differently.

The relation is Q + 256R = -2P, for the result Q and the second product R.
- It has a constant term, since a fault that negates or doubles every product would keep one that
  has none. With -P there, a ladder that stops one step short would often keep it.
- R's factor is large, so that errors in the two scalars seldom cancel.
- Q has no factor, so that just one result fits: doubling would hide an added point of order 2.

The engine that checks is the one in doubt, so no entry gives its verdict as a flag. It gives back
its last inputs, plus what the equation leaves over, and the CPU compares them with its own. A known
answer, from `operations.guards`, then shows that the entry itself works.

A multiple's check is a program of its own, so it shares no constant with the multiplication, and
the two need not fit the program memory together.
"""

from collections.abc import Sequence
from functools import partial

from litepair.host.algebra.curve import (
    BinaryCurve,
    EdwardsCurve,
    MontgomeryCurve,
    PairingCurve,
    PrimeCurve,
    WeierstrassCurve,
)
from litepair.host.algebra.field import Word, call, repeat
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.binary_points import LopezDahabPoint
from litepair.host.algorithms.curves.group_law import complete_add, complete_double
from litepair.host.algorithms.curves.ladder import XZ
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, all_in_range, decode, encode

# The program that checks each multiplier's products.
CONFIRMER = {"ecmul": "g1confirm", "x25519": "g1confirm", "g2mul": "g2confirm"}
_DOUBLINGS = 8


@register_algorithm("g1confirm", EdwardsCurve)
@register_algorithm("g1confirm", WeierstrassCurve)
def _prime_entries(curve: PrimeCurve) -> dict[str, Entry]:
    return {"confirm": Entry(partial(confirm_multiple, Group(curve)), 6)}


@register_algorithm("g2confirm", PairingCurve)
def _g2_entries(curve: PairingCurve) -> dict[str, Entry]:
    return {"confirm": Entry(partial(confirm_multiple, Group(curve, 2)), 12)}


@register_algorithm("g1confirm", BinaryCurve)
def _binary_entries(curve: BinaryCurve) -> dict[str, Entry]:
    return {"confirm": Entry(partial(confirm_binary_multiple, curve), 6)}


@register_algorithm("g1confirm", MontgomeryCurve)
def _montgomery_entries(curve: MontgomeryCurve) -> dict[str, Entry]:
    return {"confirm": Entry(partial(confirm_montgomery_multiple, curve), 3)}


def related_scalar(k: int, order: int) -> int:
    """Return the scalar of the second multiplication, on any curve but a Montgomery one."""
    return (-k - 2) * pow(2, -_DOUBLINGS, order) % order


def related_x25519_scalar(k: int) -> int:
    """Return it for a clamped k. The point's order is not known, so it is taken in the integers."""
    return k // 8 - 3


def confirm_multiple(group: Group, words: Sequence[Word]) -> list[Word]:
    """Take the points Q, R and P, and give back P if Q is on the curve and Q + 256R = -2P."""
    size, equation = 2 * group.parts, group.equation
    q, r, p = (group.affine(words[at : at + size]) for at in range(0, 3 * size, size))
    is_point = all_in_range(words[:size]) & (q.satisfies(equation) | q.is_infinity())
    total = repeat(_DOUBLINGS, complete_double, r.or_infinity(), equation)
    total = call(complete_add, total, q.or_infinity(), equation)
    total = call(complete_add, total, p.projective(), equation)
    wanted = -p
    gap_x, gap_y = total.x - wanted.x * total.z, total.y - wanted.y * total.z
    echo = equation.point(p.x + gap_x, p.y + gap_y)
    return encode(is_point.unless(total.z.is_zero()).select(echo, wanted))


def confirm_binary_multiple(curve: BinaryCurve, words: Sequence[Word]) -> list[Word]:
    """Do as `confirm_multiple` on a binary curve, by working out what -Q must be.

    It would not do to test that three points lie on a line, as they do whenever two are equal.
    """
    qx, qy, rx, ry, x, y = decode(words)
    one, double = x.constant(1), LopezDahabPoint.double
    multiple = repeat(_DOUBLINGS - 1, double, LopezDahabPoint(rx, ry, one), curve)
    total = call(double, multiple.add_any(x, y, curve), curve)
    gaps = qx * total.z + total.x, (qx + qy) * total.z.square() + total.y
    gap_x, gap_y = total.z.is_zero().select((qx, qy), gaps)
    # As a product, x cannot come back from a multiplier that gives only zeros.
    return encode((x * (gap_x + one), y + all_in_range(words[:2]).select(gap_y, one)))


def confirm_montgomery_multiple(curve: MontgomeryCurve, words: Sequence[Word]) -> list[Word]:
    """Take the u of Q, R and P, and give back P's if Q = 8R ± 24P.

    Q's is 0 just when 24P is infinity, since the curve and its twist have no point of order 3.
    """
    q, r, u = decode(words)
    one = u.constant(1)
    twice = call(_montgomery_double, XZ(u, one), curve)
    thrice = XZ((twice.x * u - twice.z).square(), u * (twice.x - u * twice.z).square())
    a, b = (repeat(3, _montgomery_double, each, curve) for each in (XZ(r, one), thrice))
    xx, zz, xz, zx = a.x * b.x, a.z * b.z, a.x * b.z, a.z * b.x
    middle = (xx + zz) * (xz + zx) + 2 * (xx * zz * curve.a)
    semaev = ((xz - zx).square() * q - 2 * middle) * q + (xx - zz).square()
    left_over = q.is_zero().select(b.z, b.z.is_zero().select(one, semaev))
    return encode(u + words[0].in_range().select(left_over, one))


def _montgomery_double(p: XZ, curve: MontgomeryCurve) -> XZ:
    xx, zz, xz = p.x.square(), p.z.square(), p.x * p.z
    return XZ((xx - zz).square(), 4 * (xz * (xx + curve.a * xz + zz)))
