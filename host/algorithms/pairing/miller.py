"""The optimal ate Miller loop, for one pair of points or for several that share its squarings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.field import Element, Flag, call, repeat
from litepair.host.algebra.recoding import signed_digits, steps
from litepair.host.algebra.tower import Fp2, Fp4, Fp6, Fp12, wrapped_product
from litepair.host.algorithms.curves.twist import psi
from litepair.host.algorithms.curves.weierstrass import Affine, Projective

PointPair = tuple[Affine[Element], Affine[Fp2]]


@dataclass(frozen=True)
class _Line:
    """The line y_factor*y + x_factor*x + constant on the twist."""

    y_factor: Fp2
    x_factor: Fp2
    constant: Fp2


@dataclass(frozen=True)
class _Walk:
    """One pair's place in the loop: t is the running multiple of q."""

    t: Projective[Fp2]
    p: Affine[Element]
    q: Affine[Fp2]


_State = tuple[Fp12, tuple[_Walk, ...]]


def _loop_digits(curve: PairingCurve) -> tuple[int, Sequence[int]]:
    length = curve.family.loop_length(curve.u)
    return length, signed_digits(abs(length))[1:]


def loop_rounds(curve: PairingCurve) -> int:
    """Return the number of doublings in the Miller loop."""
    return len(_loop_digits(curve)[1])


def miller_loop(pairs: Sequence[PointPair], curve: PairingCurve) -> Fp12:
    """Return the product of the Miller functions of finite points, up to a factor in Fp2."""
    return miller_part(pairs, curve, 0, loop_rounds(curve))


def loop_relation(curve: PairingCurve) -> tuple[int, ...]:
    """Return a polynomial in psi that maps G2 to zero. The loop walks all but its last term."""
    walked = curve.family.loop_length(curve.u), *curve.family.closing_signs
    p, order = curve.field.modulus, curve.order
    is_plus = sum(x * p**power for power, x in enumerate((*walked, 1))) % order == 0
    return *walked, 1 if is_plus else -1


def checking_miller_loop(pairs: Sequence[PointPair], curve: PairingCurve) -> tuple[Fp12, Flag]:
    """As `miller_loop`, and also test `loop_relation` on the first pair's point of the twist.

    A step that the formulas do not cover leaves z = 0 to the end, and so fails the test.
    """
    f, (first, *_) = _walked(pairs, curve, 0, loop_rounds(curve))
    image = psi(first.q.projective(), curve)
    return f, first.t.equals(-image if loop_relation(curve)[-1] > 0 else image)


def miller_part(pairs: Sequence[PointPair], curve: PairingCurve, start: int, stop: int) -> Fp12:
    """Return the factor that these rounds give. Earlier ones move T, and later ones square f."""
    return _walked(pairs, curve, start, stop)[0]


def _walked(pairs: Sequence[PointPair], curve: PairingCurve, start: int, stop: int) -> _State:
    length, digits = _loop_digits(curve)
    walks = tuple(_Walk(q.projective(), p, q) for p, q in pairs)
    for doublings, digit in steps(digits[:start]):
        walks = repeat(doublings, _double_points, walks, curve)
        if digit:
            walks = call(_add_points, walks, digit, curve)

    state: _State = (Fp12.one(pairs[0][1].x), walks)
    for doublings, digit in steps(digits[start:stop]):
        state = repeat(doublings, _double_all, state, curve)
        if digit:
            state = call(_add_all, state, digit, curve)

    f, walks = repeat(len(digits) - stop, _twice_square, state[0]), state[1]
    if length < 0:
        f, walks = f.conjugate(), tuple(replace(walk, t=-walk.t) for walk in walks)
    if stop == len(digits):
        for sign in curve.family.closing_signs:
            walks = tuple(replace(walk, q=_affine_psi(walk.q, curve)) for walk in walks)
            f, walks = call(_add_all, (f, walks), sign, curve)
    return f, walks


def _double_points(walks: tuple[_Walk, ...], curve: PairingCurve) -> tuple[_Walk, ...]:
    """The compiler drops the lines, since nothing reads them."""
    one = Fp12.one(walks[0].q.x)
    return tuple(replace(walk, t=_double_step(one, walk, False, curve)[1]) for walk in walks)


def _add_points(walks: tuple[_Walk, ...], sign: int, curve: PairingCurve) -> tuple[_Walk, ...]:
    one = Fp12.one(walks[0].q.x)
    return tuple(replace(walk, t=_add_step(one, _signed(walk, sign), curve)[1]) for walk in walks)


def _signed(walk: _Walk, sign: int) -> _Walk:
    return walk if sign > 0 else replace(walk, q=-walk.q)


def _double_all(state: _State, curve: PairingCurve) -> _State:
    f, walks = state
    doubled = []
    for index, walk in enumerate(walks):
        f, t = call(_double_step, f, walk, index == 0, curve)
        doubled.append(replace(walk, t=t))
    return f, tuple(doubled)


def _add_all(state: _State, sign: int, curve: PairingCurve) -> _State:
    f, walks = state
    added = []
    for walk in walks:
        f, t = call(_add_step, f, _signed(walk, sign), curve)
        added.append(replace(walk, t=t))
    return f, tuple(added)


def _affine_psi(q: Affine[Fp2], curve: PairingCurve) -> Affine[Fp2]:
    image = psi(q.projective(), curve)
    return Affine(image.x, image.y)


def _double_step(
    f: Fp12, walk: _Walk, with_square: bool, curve: PairingCurve
) -> tuple[Fp12, Projective[Fp2]]:
    f = _twice_square(f) if with_square else f
    x, y, z = walk.t.x, walk.t.y, walk.t.z
    xx, yy, zz = x.square(), y.square(), z.square()
    two_xy, two_yz = (x + y).square() - (xx + yy), (y + z).square() - (yy + zz)
    three_b = curve.tower.multiply(curve.twist_b, (3, 0))
    if curve.twist == "D" and not curve.tower.is_cheap(three_b):
        # A point and a line can be scaled at will, and xi clears the denominator of b/xi.
        xx, yy, two_xy, two_yz = (each.times_xi() for each in (xx, yy, two_xy, two_yz))
        three_b = 3 * curve.b, 0
    offset = zz * three_b
    doubled = Projective(
        two_xy * (yy - 3 * offset),
        (yy + 3 * offset).square() - 12 * offset.square(),
        4 * (yy * two_yz),
    )
    return _times_line(f, _Line(two_yz, -3 * xx, yy - offset), walk.p, curve), doubled


def _twice_square(f: Fp12) -> Fp12:
    """Return 2*f^2, since the final exponentiation removes the 2: 33 products, not 36.

    This is Chung and Hasan's third squaring formula, for f as a quadratic in w over Fp4.
    """
    if f.c0.c0.sums_products:
        cross, mixed = f.c0 * f.c1, (f.c0 + f.c1) * (f.c0 + f.c1.times_v())
        return Fp12((mixed - (cross + cross.times_v())) * 2, cross * 4)
    a, b, c = (Fp4(*f.powers[j::3]) for j in range(3))
    aa, cc, two_bc = a.square(), c.square(), (b * c).doubled()
    at_one, at_minus_one = (a + c + b).square(), (a + c - b).square()
    return Fp12.from_fp4(
        (aa + two_bc.times_w3()).doubled(),
        (cc.times_w3() - two_bc).doubled() + (at_one - at_minus_one),
        (at_one + at_minus_one) - (aa + cc).doubled(),
    )


def _add_step(f: Fp12, walk: _Walk, curve: PairingCurve) -> tuple[Fp12, Projective[Fp2]]:
    t, q = walk.t, walk.q
    rise, run = t.y - q.y * t.z, t.x - q.x * t.z
    run2 = run.square()
    run3, anchor = run * run2, t.x * run2
    x = run3 + t.z * rise.square() - 2 * anchor
    added = Projective(run * x, rise * (anchor - x) - t.y * run3, t.z * run3)
    return _times_line(f, _Line(run, -rise, rise * q.x - run * q.y), walk.p, curve), added


def _times_line(f: Fp12, line: _Line, p: Affine[Element], curve: PairingCurve) -> Fp12:
    """Multiply by a line's value at p, which has three coefficients of six: 13 Fp2 products."""
    at_y, at_x, zero = line.y_factor * p.y, line.x_factor * p.x, line.constant.constant(0)
    if zero.sums_products:
        by_power = (
            {0: at_y, 1: at_x, 3: line.constant}
            if curve.twist == "D"
            else {0: line.constant, 2: at_x, 3: at_y}
        )
        return Fp12.from_powers(wrapped_product(f.powers, by_power))
    if curve.twist == "D":  # The value is at_y + at_x*w + constant*w^3.
        low, high = f.c0 * at_y, f.c1 * Fp6(at_x, line.constant, zero)
        both = Fp6(at_y + at_x, line.constant, zero)
    else:  # The value is constant + at_x*w^2 + at_y*w^3.
        low, high = f.c0 * Fp6(line.constant, at_x, zero), (f.c1 * at_y).times_v()
        both = Fp6(line.constant, at_x + at_y, zero)
    return Fp12(low + high.times_v(), (f.c0 + f.c1) * both - (low + high))
