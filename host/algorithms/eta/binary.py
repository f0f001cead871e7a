"""The eta_T pairing over GF(2^m), with a Miller loop that splits as in Aranha et al."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from litepair.host.algebra.field import Element, call, repeat
from litepair.host.algebra.inversion import invert, repeated_frobenius
from litepair.host.algebra.supersingular import BinaryEtaCurve

# Enough to hide a loop's own cycles.
SKIPS_PER_PASS = 8


@dataclass(frozen=True)
class Quadratic:
    """c0 + c1*s, where s^2 = s + 1."""

    c0: Element
    c1: Element

    def __add__(self, other: Quadratic) -> Quadratic:
        return Quadratic(self.c0 + other.c0, self.c1 + other.c1)

    def __mul__(self, other: Quadratic) -> Quadratic:
        low = self.c0 * other.c0
        return Quadratic(
            low + self.c1 * other.c1, (self.c0 + self.c1) * (other.c0 + other.c1) + low
        )

    def times_s(self) -> Quadratic:
        return Quadratic(self.c1, self.c0 + self.c1)

    def conjugate(self) -> Quadratic:
        return Quadratic(self.c0 + self.c1, self.c1)

    def square(self) -> Quadratic:
        return Quadratic(self.c0.square(), self.c1.square()).conjugate()

    def inverse(self) -> Quadratic:
        conjugate = self.conjugate()
        scale = invert(self.c0 * conjugate.c0 + self.c1.square())
        return Quadratic(conjugate.c0 * scale, conjugate.c1 * scale)


@dataclass(frozen=True)
class Quartic:
    """low + high*t, where t^2 = t + s. The basis is 1, s, t, st."""

    low: Quadratic
    high: Quadratic

    @staticmethod
    def from_elements(elements: Sequence[Element]) -> Quartic:
        """Build one from its coefficients of 1, s, t and st."""
        return Quartic(Quadratic(*elements[:2]), Quadratic(*elements[2:]))

    def __mul__(self, other: Quartic) -> Quartic:
        low = self.low * other.low
        both = (self.low + self.high) * (other.low + other.high)
        return Quartic(low + (self.high * other.high).times_s(), both + low)

    def times_line(self, g: Quadratic) -> Quartic:
        """Multiply by g + t, in six products."""
        return Quartic(self.low * g + self.high.times_s(), self.high * g + self.low + self.high)

    def conjugate(self) -> Quartic:
        return Quartic(self.low + self.high, self.high)

    def with_basis_squared(self, times: int) -> Quartic:
        """Square s and t `times` times, and leave the coefficients as they are."""
        result = self
        for _ in range(times % 4):
            low, high = result.low.conjugate(), result.high.conjugate()
            result = Quartic(low + high.times_s(), high)
        return result


@dataclass(frozen=True)
class _Points:
    xp: Element
    yp: Element
    xq: Element
    yq: Element


def miller_part(points: Sequence[Element], curve: BinaryEtaCurve, start: int, stop: int) -> Quartic:
    """Return the product of the lines of these rounds. Round 0 also takes the first step."""
    xp, yp, xq, yq = points
    at = _Points(xp, yp + int(curve.trace_sign > 0), xq, yq)
    one, zero = xp.constant(1), xp.constant(0)
    if start == 0:
        g = _line(at, curve)
        shifted = g + Quadratic(xq + xp.square() + _alpha(curve), one)
        f = Quartic(shifted, Quadratic(one, zero)).times_line(g)
    else:
        passes, rest = divmod(start, SKIPS_PER_PASS)
        at = _skip(repeat(passes, _skip, at, SKIPS_PER_PASS), rest)
        f = Quartic.from_elements((one, zero, zero, zero))
    at = _skip(at, 1)
    f, g, _ = repeat(stop - start - 1, _round, (f, _line(at, curve), at), curve)
    return call(Quartic.times_line, f, g)


def _alpha(curve: BinaryEtaCurve) -> int:
    return int(curve.field.degree % 4 == 1)


def _line(at: _Points, curve: BinaryEtaCurve) -> Quadratic:
    alpha, beta = _alpha(curve), curve.b ^ (curve.field.degree % 8 > 4)
    xp = at.xp + alpha
    return Quadratic(xp * (at.xq + alpha) + (at.yp + at.yq + beta), xp + at.xq)


def _skip(at: _Points, rounds: int) -> _Points:
    xp, yp = at.xp, at.yp
    for _ in range(rounds):
        xp, yp = xp.square_root(), yp.square_root()
    return _Points(xp, yp, at.xq.frobenius(rounds), at.yq.frobenius(rounds))


_State = tuple[Quartic, Quadratic, _Points]


def _round(state: _State, curve: BinaryEtaCurve) -> _State:
    """The next line is worked out a round ahead, so that the multiplier need not wait for it."""
    f, g, at = state
    at = _skip(at, 1)
    return f.times_line(g), _line(at, curve), at


def final_exponentiation(f: Quartic, curve: BinaryEtaCurve) -> Quartic:
    """Raise to the power (q^2 - 1)(q + 1 - trace_sign * 2^((m + 1)/2))."""
    low2, high2 = f.low.square(), f.high.square()
    shared = low2 + high2.times_s()
    scale = (shared + f.low * f.high).inverse()
    v = Quartic((shared + high2) * scale, high2 * scale)
    w = repeated_frobenius(v, curve.rounds + 1).with_basis_squared(curve.rounds + 1)
    return call(
        Quartic.__mul__,
        call(Quartic.__mul__, v, v.with_basis_squared(curve.field.degree)),
        w.conjugate() if curve.trace_sign > 0 else w,
    )
