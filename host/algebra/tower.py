"""Fp12 as the tower Fp2 = Fp[i], Fp6 = Fp2[v], Fp12 = Fp6[w], with v^3 = xi and w^2 = v."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from litepair.host.algebra.field import Element, Flag, call
from litepair.host.algebra.inversion import invert

# An Fp2 constant: c0 + c1*i.
Pair = tuple[int, int]
# Below this, a few additions are cheaper than a share of Karatsuba's products.
SMALL_CONSTANT = 64


@dataclass(frozen=True, kw_only=True)
class Tower:
    """The tower's parameters, and arithmetic on its constants."""

    p: int
    i_squared: int
    xi: Pair

    def multiply(self, a: Pair, b: Pair) -> Pair:
        return (
            (a[0] * b[0] + self.i_squared * a[1] * b[1]) % self.p,
            (a[0] * b[1] + a[1] * b[0]) % self.p,
        )

    def is_cheap(self, constant: Pair) -> bool:
        """Whether a part is so small that multiplying part by part beats Karatsuba's method."""
        return any(min(k % self.p, -k % self.p) < SMALL_CONSTANT for k in constant)

    def power(self, base: Pair, exponent: int) -> Pair:
        """Return a power of an Fp2 constant other than 0. The exponent may be negative."""
        result = (1, 0)
        for bit in f"{exponent % (self.p**2 - 1):b}":
            result = self.multiply(result, result)
            if bit == "1":
                result = self.multiply(result, base)
        return result

    def frobenius_factor(self, w_power: int, p_power: int = 1) -> Pair:
        """Return (w^j)^(p^k) / w^j, for j = `w_power` and k = `p_power`."""
        return _frobenius_factor(self, w_power, p_power)


@cache
def _frobenius_factor(tower: Tower, w_power: int, p_power: int) -> Pair:
    return tower.power(tower.xi, w_power * (tower.p**p_power - 1) // 6)


@dataclass(frozen=True)
class Fp2:
    """c0 + c1*i, where i^2 is the tower's `i_squared`."""

    c0: Element
    c1: Element
    tower: Tower

    def _of(self, c0: Element, c1: Element) -> Fp2:
        return Fp2(c0, c1, self.tower)

    @property
    def sums_products(self) -> bool:
        """Whether formulas should spend products to save reductions and additions."""
        return self.c0.evaluator.sums_products

    def constant(self, value: int | Pair) -> Fp2:
        """Return a fixed element of the same field, from an integer or a pair (c0, c1)."""
        c0, c1 = (value, 0) if isinstance(value, int) else value
        return self._of(self.c0.constant(c0), self.c0.constant(c1))

    def __add__(self, other: Fp2) -> Fp2:
        return self._of(self.c0 + other.c0, self.c1 + other.c1)

    def __sub__(self, other: Fp2) -> Fp2:
        return self._of(self.c0 - other.c0, self.c1 - other.c1)

    def __neg__(self) -> Fp2:
        return self._of(-self.c0, -self.c1)

    def __mul__(self, other: Fp2 | Element | int | Pair) -> Fp2:
        if isinstance(other, Element | int):
            return self._of(self.c0 * other, self.c1 * other)
        if isinstance(other, tuple):
            return self._times_constant(other)
        if self.sums_products:  # Each half is then a sum of two products, one of them shared.
            shared = self.c0 * (other.c0 + other.c1)
            real = shared - (self.c0 - self.tower.i_squared * self.c1) * other.c1
            return self._of(real, shared + (self.c1 - self.c0) * other.c0)
        low, high = self.c0 * other.c0, self.c1 * other.c1
        cross = (self.c0 + self.c1) * (other.c0 + other.c1) - (low + high)
        return self._of(low + self.tower.i_squared * high, cross)

    def __rmul__(self, other: int) -> Fp2:
        return self * other

    def _times_constant(self, constant: Pair) -> Fp2:
        k0, k1 = constant
        if self.tower.is_cheap(constant):
            return self._of(
                k0 * self.c0 + (k1 * self.tower.i_squared) * self.c1, k1 * self.c0 + k0 * self.c1
            )
        return self * self.constant(constant)

    def square(self) -> Fp2:
        beta = self.tower.i_squared
        cross = self.c0 * self.c1
        real = (self.c0 + self.c1) * (self.c0 + beta * self.c1) - (beta + 1) * cross
        return self._of(real, 2 * cross)

    def times_xi(self) -> Fp2:
        return self * self.tower.xi

    def conjugate(self) -> Fp2:
        """Return c0 - c1*i, which is the p-th power."""
        return self._of(self.c0, -self.c1)

    def norm(self) -> Element:
        """Return the product with the conjugate, which lies in the base field."""
        return self.c0.square() - self.tower.i_squared * self.c1.square()

    def inverse(self, in_base_field: Callable[[Element], Element] = invert) -> Fp2:
        """Return the inverse, or 0 for 0. `in_base_field` does the one inversion in Fp."""
        return self.conjugate() * in_base_field(self.norm())

    def is_zero(self) -> Flag:
        return self.c0.is_zero() & self.c1.is_zero()


def wrapped_product(a: Sequence[Fp2], b: Mapping[int, Fp2]) -> list[Fp2]:
    """Multiply polynomials modulo x^len(a) - xi, so that each coefficient is one sum of products.

    `b` has its coefficients by their power, and may leave some out.
    """
    sums = []
    for power in range(len(a)):
        terms = [a[power - j] * (c if j <= power else c.times_xi()) for j, c in b.items()]
        sums.append(sum(terms[1:], start=terms[0]))
    return sums


@dataclass(frozen=True)
class Fp4:
    """c0 + c1*w^3, where (w^3)^2 = xi. Fp12 is also a cubic extension of this field."""

    c0: Fp2
    c1: Fp2

    def __add__(self, other: Fp4) -> Fp4:
        return Fp4(self.c0 + other.c0, self.c1 + other.c1)

    def __sub__(self, other: Fp4) -> Fp4:
        return Fp4(self.c0 - other.c0, self.c1 - other.c1)

    def __mul__(self, other: Fp4) -> Fp4:
        low, high = self.c0 * other.c0, self.c1 * other.c1
        cross = (self.c0 + self.c1) * (other.c0 + other.c1) - (low + high)
        return Fp4(low + high.times_xi(), cross)

    def square(self) -> Fp4:
        low, high = self.c0.square(), self.c1.square()
        return Fp4(low + high.times_xi(), (self.c0 + self.c1).square() - (low + high))

    def doubled(self) -> Fp4:
        return self + self

    def times_w3(self) -> Fp4:
        return Fp4(self.c1.times_xi(), self.c0)


@dataclass(frozen=True)
class Fp6:
    """c0 + c1*v + c2*v^2, where v^3 = xi."""

    c0: Fp2
    c1: Fp2
    c2: Fp2

    def __add__(self, other: Fp6) -> Fp6:
        return Fp6(self.c0 + other.c0, self.c1 + other.c1, self.c2 + other.c2)

    def __sub__(self, other: Fp6) -> Fp6:
        return Fp6(self.c0 - other.c0, self.c1 - other.c1, self.c2 - other.c2)

    def __neg__(self) -> Fp6:
        return Fp6(-self.c0, -self.c1, -self.c2)

    def __mul__(self, other: Fp6 | Fp2 | int) -> Fp6:
        """Karatsuba, or sums of products. A coefficient that is the constant 0 costs nothing."""
        if not isinstance(other, Fp6):
            return Fp6(self.c0 * other, self.c1 * other, self.c2 * other)
        a, b = self, other
        if a.c0.sums_products:
            return Fp6(*wrapped_product((a.c0, a.c1, a.c2), dict(enumerate((b.c0, b.c1, b.c2)))))
        t0, t1, t2 = a.c0 * b.c0, a.c1 * b.c1, a.c2 * b.c2
        return Fp6(
            ((a.c1 + a.c2) * (b.c1 + b.c2) - (t1 + t2)).times_xi() + t0,
            (a.c0 + a.c1) * (b.c0 + b.c1) + (t2.times_xi() - (t0 + t1)),
            (a.c0 + a.c2) * (b.c0 + b.c2) + (t1 - (t0 + t2)),
        )

    def times_v(self) -> Fp6:
        return Fp6(self.c2.times_xi(), self.c0, self.c1)

    def inverse(self) -> Fp6:
        a, b, c = self.c0, self.c1, self.c2
        adjugate = Fp6(
            a.square() - (b * c).times_xi(), c.square().times_xi() - a * b, b.square() - a * c
        )
        norm = a * adjugate.c0 + (c * adjugate.c1 + b * adjugate.c2).times_xi()
        return adjugate * norm.inverse()


@dataclass(frozen=True)
class Fp12:
    """c0 + c1*w, where w^2 = v.

    Its leaves come in the order of the CFRG vectors: i^a v^b w^c at index a + 2b + 6c.
    """

    c0: Fp6
    c1: Fp6

    @staticmethod
    def from_elements(elements: Sequence[Element], tower: Tower) -> Fp12:
        """Build one from its twelve coefficients in Fp, in the order of its leaves."""
        pairs = [Fp2(elements[k], elements[k + 1], tower) for k in range(0, 12, 2)]
        return Fp12(Fp6(*pairs[:3]), Fp6(*pairs[3:]))

    @staticmethod
    def from_powers(coefficients: Sequence[Fp2]) -> Fp12:
        """Return the sum of coefficients[j] * w^j."""
        return Fp12(Fp6(*coefficients[0::2]), Fp6(*coefficients[1::2]))

    @staticmethod
    def from_fp4(*coefficients: Fp4) -> Fp12:
        """Return the sum of coefficients[j] * w^j."""
        return Fp12.from_powers([*(x.c0 for x in coefficients), *(x.c1 for x in coefficients)])

    @staticmethod
    def one(like: Fp2) -> Fp12:
        """Return 1, with the evaluator and tower of `like`."""
        return Fp12.from_powers([like.constant(int(j == 0)) for j in range(6)])

    @property
    def powers(self) -> tuple[Fp2, ...]:
        """The coefficients of w^0 to w^5."""
        even, odd = self.c0, self.c1
        return even.c0, odd.c0, even.c1, odd.c1, even.c2, odd.c2

    def __mul__(self, other: Fp12) -> Fp12:
        return call(Fp12.product, self, other)

    def product(self, other: Fp12) -> Fp12:
        """Multiply in line. The `*` operator calls this as a routine."""
        low, high = self.c0 * other.c0, self.c1 * other.c1
        cross = (self.c0 + self.c1) * (other.c0 + other.c1) - (low + high)
        return Fp12(low + high.times_v(), cross)

    def conjugate(self) -> Fp12:
        """Return the p^6-th power, which is the inverse in the cyclotomic subgroup."""
        return Fp12(self.c0, -self.c1)

    def frobenius(self, p_power: int = 1) -> Fp12:
        """Raise to the power p^p_power, in a routine."""
        return call(_frobenius, self, p_power)


def _frobenius(f: Fp12, p_power: int) -> Fp12:
    return Fp12.from_powers(
        [
            (c.conjugate() if p_power % 2 else c) * c.tower.frobenius_factor(j, p_power)
            for j, c in enumerate(f.powers)
        ]
    )
