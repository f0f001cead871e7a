"""The eta_T pairing over GF(3^m), without cube roots, after Chung et al."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from litepair.host.algebra.field import Element, repeat
from litepair.host.algebra.inversion import invert
from litepair.host.algebra.supersingular import TernaryEtaCurve

T = TypeVar("T", Element, "Complex")


@dataclass(frozen=True)
class Complex:
    """re + im*s, where s^2 = -1."""

    re: Element
    im: Element

    def __add__(self, other: Complex) -> Complex:
        return Complex(self.re + other.re, self.im + other.im)

    def __sub__(self, other: Complex) -> Complex:
        return Complex(self.re - other.re, self.im - other.im)

    def __mul__(self, other: Complex | Element | int) -> Complex:
        if not isinstance(other, Complex):
            return Complex(self.re * other, self.im * other)
        re, im = self.re * other.re, self.im * other.im
        return Complex(re - im, (self.re + self.im) * (other.re + other.im) - re - im)

    def frobenius(self, times: int = 1) -> Complex:
        """Raise to the power 3^times."""
        return Complex(self.re.frobenius(times), self.im.frobenius(times) * (-1) ** times)


@dataclass(frozen=True)
class Cubic(Generic[T]):
    """c0 + c1*o + c2*o^2, where o^3 = o + b."""

    c0: T
    c1: T
    c2: T
    b: int

    def __add__(self, other: Cubic[T]) -> Cubic[T]:
        return Cubic(self.c0 + other.c0, self.c1 + other.c1, self.c2 + other.c2, self.b)

    def __sub__(self, other: Cubic[T]) -> Cubic[T]:
        return Cubic(self.c0 - other.c0, self.c1 - other.c1, self.c2 - other.c2, self.b)

    def __mul__(self, other: Cubic[T]) -> Cubic[T]:
        x, y = (self.c0, self.c1, self.c2), (other.c0, other.c1, other.c2)
        same = [x[i] * y[i] for i in range(3)]
        at_1, at_2, at_3 = (
            (x[i] + x[j]) * (y[i] + y[j]) - same[i] - same[j] for i, j in ((0, 1), (0, 2), (1, 2))
        )
        return Cubic(
            same[0] + at_3 * self.b,
            at_1 + at_3 + same[2] * self.b,
            at_2 + same[1] + same[2],
            self.b,
        )

    def frobenius(self, times: int = 1) -> Cubic[T]:
        """The power 3^times, which takes o to o + times*b."""
        c0, c1, c2 = (each.frobenius(times) for each in (self.c0, self.c1, self.c2))
        step = (times * self.b + 1) % 3 - 1
        return Cubic(c0 + c1 * step + c2 * step**2, c1 - c2 * step, c2, self.b)


Sextic = Cubic[Complex]


def from_elements(elements: Sequence[Element], curve: TernaryEtaCurve) -> Sextic:
    """Build an element of GF(3^6m) from its coefficients of 1, s, o, s*o, o^2 and s*o^2."""
    c0, c1, c2 = map(Complex, elements[::2], elements[1::2])
    return Cubic(c0, c1, c2, curve.b)


@dataclass(frozen=True)
class _Walk:
    f: Sextic
    xq: Element
    yq: Element


def start_miller_loop(points: Sequence[Element], curve: TernaryEtaCurve) -> Callable[[], Sextic]:
    """Return a function that gives the loop's value. A Miller stage works until that is called."""
    xp, yp = points[0] + curve.b, points[1] * -curve.trace_sign
    xq, yq = points[2].frobenius(), points[3].frobenius()
    first, zero, evaluator = -(yp * (xp + xq)), xp.constant(0), xp.evaluator
    loop = evaluator.start_miller_stage(*(each.handle for each in (xp, yp, xq, yq, first)))

    def from_the_stage() -> Sextic:
        parts = [Element(evaluator, handle) for handle in evaluator.read_miller_stage(loop)]
        return _with_o_shifted_back(from_elements(parts, curve))

    def in_microcode() -> Sextic:
        line = from_elements((first, yq, yp, zero, zero, zero), curve)
        walk = _Walk(_times_line(line, xp + xq, yp * yq), xq, yq)
        return repeat(curve.rounds, _round, walk, xp, yp).f

    return in_microcode if loop is None else from_the_stage


def _with_o_shifted_back(f: Sextic) -> Sextic:
    """Put o - b for o."""
    return Cubic(f.c0 - f.c1 * f.b + f.c2, f.c1 + f.c2 * f.b, f.c2, f.b)


def _round(walk: _Walk, xp: Element, yp: Element) -> _Walk:
    xq, yq = walk.xq.frobenius(2) - walk.f.b, -walk.yq.frobenius(2)
    return _Walk(_times_line(walk.f.frobenius(), xp + xq, yp * yq), xq, yq)


def _times_line(f: Sextic, t: Element, u: Element) -> Sextic:
    """Multiply by -t^2 + u*s - t*o - o^2. With t^2 and u, that is the paper's 17 products."""
    g = Complex(-t.square(), u)
    at_3 = f.c2 * t + f.c1
    return Cubic(
        f.c0 * g - at_3 * f.b,
        f.c1 * g - f.c0 * t - at_3 - f.c2 * f.b,
        f.c2 * g - f.c1 * t - f.c0 - f.c2,
        f.b,
    )


def final_exponentiation(f: Sextic, curve: TernaryEtaCurve) -> Sextic:
    """Raise to the power (q^3 - 1)(q + 1)(q + 1 - trace_sign * 3^((m + 1)/2))."""
    v = _torus_power(_into_torus(f), curve)
    w = v.frobenius(curve.rounds + 1)
    return _torus_power(v, curve) * (_conjugate(w) if curve.trace_sign > 0 else w)


def _halves(f: Sextic) -> tuple[Cubic[Element], Cubic[Element]]:
    return Cubic(f.c0.re, f.c1.re, f.c2.re, f.b), Cubic(f.c0.im, f.c1.im, f.c2.im, f.b)


def _joined(re: Cubic[Element], im: Cubic[Element]) -> Sextic:
    return Cubic(Complex(re.c0, im.c0), Complex(re.c1, im.c1), Complex(re.c2, im.c2), re.b)


def _scaled(a: Cubic[Any], factor: Element | int) -> Cubic[Any]:
    return Cubic(a.c0 * factor, a.c1 * factor, a.c2 * factor, a.b)


def _conjugate(f: Sextic) -> Sextic:
    re, im = _halves(f)
    return _joined(re, _scaled(im, -1))


def _into_torus(f: Sextic) -> Sextic:
    """The power q^3 - 1: the conjugate's square, over the norm."""
    re, im = _halves(f)
    re2, im2 = re * re, im * im
    adjugate, determinant = _adjugate(re2 + im2)
    # These products need not wait for the inversion.
    return _scaled(_joined((re2 - im2) * adjugate, re * im * adjugate), invert(determinant))


def _adjugate(a: Cubic[Element]) -> tuple[Cubic[Element], Element]:
    """Return the inverse's numerator and denominator."""
    c2c2 = a.c2.square()
    i2 = a.c1.square() - c2c2 - a.c0 * a.c2
    i1 = c2c2 * a.b - a.c0 * a.c1
    i0 = a.c0 * (a.c0 + a.c2) - a.c1 * a.c2 * a.b - i2
    return Cubic(i0, i1, i2, a.b), a.c0 * i0 + (a.c1 * i2 + a.c2 * i1) * a.b


def _torus_power(u: Sextic, curve: TernaryEtaCurve) -> Sextic:
    """The power q + 1 of an element whose norm is 1, in Beuchat et al.'s nine products."""
    low, middle, top = u.c0, u.c1, Complex(u.c2.re, -u.c2.im)
    is_forward = curve.field.degree % 3 == 1
    step = curve.b if is_forward else -curve.b
    low_top, middle_top = low * top, middle * top
    crossed = low.im * middle.re, low.re * middle.im
    dot = (low.re + low.im) * (middle.re + middle.im) - crossed[0] - crossed[1]
    at_o2 = middle_top.re + dot
    return Cubic(
        low_top + Complex(1 - middle_top.re * step, (crossed[0] - crossed[1]) * step),
        Complex(dot - middle_top.re if is_forward else -dot, middle_top.im - low_top.im * step),
        Complex(at_o2 * curve.b, middle_top.im * step),
        curve.b,
    )
