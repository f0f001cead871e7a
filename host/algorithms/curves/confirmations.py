"""The `confirm` entries, by which the firmware checks a result that was made with a secret.

A wrong multiple of a point is often still on the curve, as when a bit of the scalar flips. So the
firmware multiplies a second time, by a related scalar, and an entry here checks that the two
products are related alike. The runs share no intermediate value, so a lasting fault spoils them
differently. The relation has a constant term, since a fault that negates or doubles every product
would keep one that has none.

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
    return (-2 * k - 1) % order


def confirm_multiple(group: Group, words: Sequence[Word]) -> list[Word]:
    """Take the points Q, R and P, and give back P if Q is on the curve and 2Q + R = -P."""
    size, equation = 2 * group.parts, group.equation
    q, r, p = (group.affine(words[at : at + size]) for at in range(0, 3 * size, size))
    is_point = all_in_range(words[:size]) & (q.satisfies(equation) | q.is_infinity())
    total = call(complete_add, q.or_infinity(), r.or_infinity(), equation)
    total = call(complete_add, total, q.or_infinity(), equation)
    wanted = -p
    gap_x, gap_y = total.x - wanted.x * total.z, total.y - wanted.y * total.z
    echo = equation.point(p.x + gap_x, p.y + gap_y)
    return encode(is_point.unless(total.z.is_zero()).select(echo, wanted))


def confirm_binary_multiple(curve: BinaryCurve, words: Sequence[Word]) -> list[Word]:
    """Do as `confirm_multiple` on a binary curve: 2Q, R and P must be the points of one line.

    If R is infinity or P, as it is for one scalar each, -Q passes as well as Q.
    """
    qx, qy, rx, ry, x, y = decode(words)
    zero, one = x.constant(0), x.constant(1)
    off_curve = qx.is_zero().select(qy, (qy + qx) * qy + (qx + curve.a) * qx.square() + curve.b)

    # 2Q has the abscissa twice.x / twice.z, and an ordinate over the denominator qx^3.
    twice = XZ(qx.square().square() + curve.b, qx.square())
    rise = (twice.z + y) * (qx * twice.z) + (twice.z + qx + qy) * twice.x
    run = qx * (twice.x + x * twice.z)
    off_line = rx.is_zero().select(zero, rise * (rx + x) + run * (ry + y))
    echo_y = all_in_range(words[:2]).select(y + off_curve + off_line, y + one)

    # A line through two equal points says nothing. Semaev's polynomial has no such gap.
    r = rx.is_zero().select(XZ(one, zero), XZ(rx, one))
    xx, zz = twice.x * r.x, twice.z * r.z
    semaev = (xx + x * (twice.x * r.z + twice.z * r.x)).square() + (x * xx + curve.b * zz) * zz
    # As a product, it cannot come back from a multiplier that gives only zeros.
    return encode((x * (semaev + one), echo_y))


def confirm_montgomery_multiple(curve: MontgomeryCurve, words: Sequence[Word]) -> list[Word]:
    """Take the u of Q, R and P, and give back P's if Q = 2R ± 6P.

    Q's is 0 just when 8P is infinity.
    """
    q, r, u = decode(words)
    one = u.constant(1)
    a, twice = (call(_montgomery_double, XZ(each, one), curve) for each in (r, u))
    thrice = XZ((twice.x * u - twice.z).square(), u * (twice.x - u * twice.z).square())
    b = call(_montgomery_double, thrice, curve)
    eightfold = repeat(2, _montgomery_double, twice, curve)
    xx, zz, xz, zx = a.x * b.x, a.z * b.z, a.x * b.z, a.z * b.x
    middle = (xx + zz) * (xz + zx) + 2 * (xx * zz * curve.a)
    semaev = ((xz - zx).square() * q - 2 * middle) * q + (xx - zz).square()
    left_over = q.is_zero().select(eightfold.z, eightfold.z.is_zero().select(one, semaev))
    return encode(u + words[0].in_range().select(left_over, one))


def _montgomery_double(p: XZ, curve: MontgomeryCurve) -> XZ:
    xx, zz, xz = p.x.square(), p.z.square(), p.x * p.z
    return XZ((xx - zz).square(), 4 * (xz * (xx + curve.a * xz + zz)))
