"""RFC 9380's map from field elements to BLS12-381: simplified SWU, an isogeny, and the cofactor.

The RFC lists each isogeny as four polynomials. Here Vélu's formulas give it from its kernel.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from litepair.host.algebra.curves import BLS12_381
from litepair.host.algebra.field import Flag, call
from litepair.host.algebra.tower import Pair
from litepair.host.algorithms.curves.group_law import complete_add, multiply_public
from litepair.host.algorithms.curves.twist import psi
from litepair.host.algorithms.curves.weierstrass import Equation, Jacobian, Projective
from litepair.host.algorithms.hashing.roots import is_odd, roots_of_ratios

Point = Projective[Any]


@dataclass(frozen=True, kw_only=True)
class Suite:
    """The curve y^2 = x^3 + a*x + b that SWU maps to, and the way from there."""

    a: int | Pair
    b: int | Pair
    non_square: int | Pair
    kernel: tuple[int | Pair, ...]  # The abscissas of the isogeny's kernel.
    scale: int  # Vélu's image (x, y) is then moved to (x/scale^2, y/scale^3).


# a, b and non_square are from section 8.8 of the RFC. Each kernel is the roots of x_den, and each
# scale follows from the leading coefficients, in its appendix E.
SUITES = {
    1: Suite(
        a=0x144698A3B8E9433D693A02C96D4982B0EA985383EE66A8D8E8981AEFD881AC98936F8DA0E0F97F5CF428082D584C1D,
        b=0x12E2908D11688030018B12E8753EEE3B2016C1F0F24F4070A0B9C14FCEF35EF55A23215A316CEAA5D1CC48E98E172BE0,
        non_square=11,
        kernel=(
            0x010EF325DD1E98BDF0D97A4C6B7F968ED7F31F2FBFF088ACB39D5319CFC261EA18773405F325612742F0C5D90634BCF4,
            0x0D7F2D0D03AE035321EED4C1479D13251ABF0E9A96479623EB5380B575E319851FB5E5A8B43B9C1A46880F54BF2B2F7C,
            0x105249B4CAC630CE5AA18E6C1189A18C82019B4E12E491FBAC012C259CA3A67F638560B8BB416AF02A4724385ED0FC8E,
            0x140D41735B10CE710727CD9356905701A2B866B803BAA468948B7F423DDCC560C9A8F1CD5F8ED4297C37464FB8BFE4A7,
            0x1665A9C648E78314490A94F654D9B1039AB85847223BFAED9AA54F0F07736D122D1CECA1AC0E9123E753FDE16E97C3D7,
        ),
        scale=11,
    ),
    2: Suite(a=(0, 240), b=(1012, 1012), non_square=(-2, -1), kernel=((-6, 6),), scale=-3),
}


@dataclass(frozen=True)
class _Candidate:
    """The first abscissa that SWU tries, top/bottom. The other is `factor` times that."""

    u: Any
    factor: Any
    top: Any
    bottom: Any


def map_to_curve(elements: Sequence[Any], suite: Suite) -> list[Projective[Any]]:
    """Return a point of the curve for each element, not yet in the subgroup."""
    return map_beside(elements, suite, [])[0]


def map_beside(
    elements: Sequence[Any], suite: Suite, ratios: Sequence[tuple[Any, Any]]
) -> tuple[list[Projective[Any]], list[tuple[Flag, Any]]]:
    """As `map_to_curve`, and also return `roots_of_ratios` of some others, for little more time."""
    prepared = [call(_first_candidate, u, suite) for u in elements]
    roots = roots_of_ratios([*(ratio for _, ratio in prepared), *ratios], suite.non_square)
    own = zip(prepared, roots, strict=False)
    points = [call(_chosen_point, candidate, *root, suite) for (candidate, _), root in own]
    return points, roots[len(points) :]


def _first_candidate(u: Any, suite: Suite) -> tuple[_Candidate, tuple[Any, Any]]:
    """Also return the right-hand side of the equation there, as a ratio."""
    factor = u.square() * suite.non_square
    spread = factor.square() + factor
    top = (spread + u.constant(1)) * suite.b
    bottom = spread.is_zero().select(u.constant(suite.non_square), -spread) * suite.a
    squared = bottom.square()
    cubed = squared * bottom
    right = (top.square() + squared * suite.a) * top + cubed * suite.b
    return _Candidate(u, factor, top, bottom), (right, cubed)


def _chosen_point(first: _Candidate, is_square: Flag, root: Any, suite: Suite) -> Projective[Any]:
    second = first.factor * first.top, first.factor * first.u * root
    top, y = is_square.select((first.top, root), second)
    y = (is_odd(first.u) ^ is_odd(y)).select(-y, y)
    return _isogeny(top, first.bottom, y, suite).projective()


def _isogeny(top: Any, bottom: Any, y: Any, suite: Suite) -> Jacobian[Any]:
    """Map x to x + sum of v/(x - k) + u/(x - k)^2 over the kernel, and y to y times its slope."""
    a, b = top.constant(suite.a), top.constant(suite.b)
    # The sums so far are x_sum/z^2 and slope/z^3.
    x_sum, slope, z = top * bottom, bottom.square() * bottom, bottom
    for k in map(top.constant, suite.kernel):
        v, u = 2 * (3 * k.square() + a), 4 * ((k.square() + a) * k + b)
        gap, constant_term = top - k * bottom, u * bottom
        term = v * gap + constant_term
        gap2, z2 = gap.square(), z.square()
        x_sum = x_sum * gap2 + term * bottom * z2
        slope = slope * (gap2 * gap) - (term + constant_term) * bottom.square() * (z2 * z)
        z = z * gap
    return Jacobian(x_sum, y * slope, z * suite.scale)


def clear_cofactor(point: Point, parts: int, equation: Equation) -> Point:
    """Multiply by the RFC's h_eff; in G2, by the method of Budroni and Pintore."""

    def times_u(p: Point) -> Point:
        return call(multiply_public, p, BLS12_381.u, equation)

    if parts == 1:
        return call(complete_add, point, -times_u(point), equation)
    shared = shared_term(point, times_u(point), equation)
    return cleared_in_g2(point, shared, times_u(shared), equation)


def shared_term(point: Point, u_point: Point, equation: Equation) -> Point:
    """Return u*P + psi(P), from P and u*P."""
    return call(complete_add, u_point, call(psi, point, BLS12_381), equation)


def cleared_in_g2(point: Point, shared: Point, u_shared: Point, equation: Equation) -> Point:
    """Return (u^2 - u - 1)*P + (u - 1)*psi(P) + 2*psi^2(P), from P and its `shared_term`."""

    def add(p: Point, q: Point) -> Point:
        return call(complete_add, p, q, equation)

    def moved(p: Point) -> Point:
        return call(psi, p, BLS12_381)

    return add(add(u_shared, -shared), add(moved(moved(add(point, point))), -point))
