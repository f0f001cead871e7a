"""The `confirm` entries, by which the firmware checks a result that was made with a secret.

A wrong multiple of a point is often still on the curve, as when a bit of the scalar flips. So the
firmware multiplies a second time, by a related scalar, and an entry here checks that the two
products are related alike. The runs share no intermediate value, so a lasting fault spoils them
differently. The relation has a constant term, since a fault that negates or doubles every product
would keep one that has none. It doubles the second product and never the result, so that just one
result fits: doubling would hide an added point of order 2.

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
from litepair.host.algebra.field import Element, Word, call, repeat
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.group_law import complete_add
from litepair.host.algorithms.curves.ladder import XZ
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, all_in_range, decode, encode

# The program that checks each multiplier's products.
CONFIRMER = {"ecmul": "g1confirm", "x25519": "g1confirm", "g2mul": "g2confirm"}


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
    return (-k - 1) * pow(2, -1, order) % order


def related_x25519_scalar(k: int) -> int:
    """Return it for a clamped k. The point's order is not known, so it is taken in the integers."""
    return k // 2 - 5


def confirm_multiple(group: Group, words: Sequence[Word]) -> list[Word]:
    """Take the points Q, R and P, and give back P if Q is on the curve and Q + 2R = -P."""
    size, equation = 2 * group.parts, group.equation
    q, r, p = (group.affine(words[at : at + size]) for at in range(0, 3 * size, size))
    is_point = all_in_range(words[:size]) & (q.satisfies(equation) | q.is_infinity())
    total = call(complete_add, q.or_infinity(), r.or_infinity(), equation)
    total = call(complete_add, total, r.or_infinity(), equation)
    wanted = -p
    gap_x, gap_y = total.x - wanted.x * total.z, total.y - wanted.y * total.z
    echo = equation.point(p.x + gap_x, p.y + gap_y)
    return encode(is_point.unless(total.z.is_zero()).select(echo, wanted))


def confirm_binary_multiple(curve: BinaryCurve, words: Sequence[Word]) -> list[Word]:
    """Do as `confirm_multiple` on a binary curve: Q is the third point of the line from P to 2R.

    That the three lie on one line would not do, since it holds whenever two of them are equal.
    """
    qx, qy, rx, ry, x, y = decode(words)
    one = x.constant(1)

    # 2R has the abscissa twice.x / twice.z, and an ordinate over the denominator rx^3.
    twice = XZ(rx.square().square() + curve.b, rx.square())
    rise = (twice.z + y) * (rx * twice.z) + (twice.z + rx + ry) * twice.x
    chord = rise, rx * (twice.x + x * twice.z)
    is_tangent = chord[0].is_zero() & chord[1].is_zero()
    rise, run = is_tangent.select((x.square() + y, x), chord)

    # The three abscissas add up to slope^2 + slope + a.
    abscissas = (qx + x + curve.a) * twice.z + twice.x
    off_x = abscissas * run.square() + (rise + run) * rise * twice.z
    off_line = rise * (qx + x) + run * (qy + y)
    off_curve = (qy + qx) * qy + (qx + curve.a) * qx.square() + curve.b

    # A vertical line ends at infinity, unless 2R is there already.
    left_over = run.is_zero().select((qx, qy), (off_x, off_line + off_curve))
    left_over = rx.is_zero().select((qx + x, qy + y + x), left_over)
    off_y = all_in_range(words[:2]).select(left_over[1], one)
    # As a product, x cannot come back from a multiplier that gives only zeros.
    return encode((x * (left_over[0] + one), y + off_y))


def confirm_montgomery_multiple(curve: MontgomeryCurve, words: Sequence[Word]) -> list[Word]:
    """Take the u of Q, R and P, and give back P's if Q = 2R ± 10P.

    Q's is 0 just when 8P is infinity. With 2P or 6P for 10P, a fault that made every product 2P
    would pass.
    """
    q, r, u = decode(words)
    one = u.constant(1)
    a, twice = (call(_montgomery_double, XZ(each, one), curve) for each in (r, u))
    fivefold = _montgomery_add(_montgomery_add(XZ(u, one), twice, u), twice, u)
    b = call(_montgomery_double, fivefold, curve)
    eightfold = repeat(2, _montgomery_double, twice, curve)
    xx, zz, xz, zx = a.x * b.x, a.z * b.z, a.x * b.z, a.z * b.x
    middle = (xx + zz) * (xz + zx) + 2 * (xx * zz * curve.a)
    semaev = ((xz - zx).square() * q - 2 * middle) * q + (xx - zz).square()
    left_over = q.is_zero().select(eightfold.z, eightfold.z.is_zero().select(one, semaev))
    return encode(u + words[0].in_range().select(left_over, one))


def _montgomery_add(p: XZ, q: XZ, u: Element) -> XZ:
    """Return p + q, where p - q has the affine abscissa u."""
    return XZ((p.x * q.x - p.z * q.z).square(), u * (p.x * q.z - p.z * q.x).square())


def _montgomery_double(p: XZ, curve: MontgomeryCurve) -> XZ:
    xx, zz, xz = p.x.square(), p.z.square(), p.x * p.z
    return XZ((xx - zz).square(), 4 * (xz * (xx + curve.a * xz + zz)))
