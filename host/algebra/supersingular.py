"""The supersingular curves of the eta_T pairing. All are broken, and serve comparison only."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_256
from itertools import count

from litepair.host.algebra.field import Element
from litepair.host.algebra.finite_field import BinaryField, TernaryField
from litepair.host.algebra.inversion import divide
from litepair.host.algebra.model import IntegerModel

_Point = tuple[Element, Element]


@dataclass(frozen=True, kw_only=True)
class EtaCurve(ABC):
    """A supersingular curve over GF(q), q = p^m, with q + 1 + trace_sign * p^((m + 1)/2) points."""

    field: BinaryField | TernaryField
    b: int
    cofactor: int = 1
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"etat{self.field.characteristic}_{self.field.degree}"

    @property
    def rounds(self) -> int:
        """The number of rounds in the Miller loop, after its first step."""
        return (self.field.degree - 1) // 2

    @property
    def embedding_degree(self) -> int:
        return 2 * self.field.characteristic

    @property
    def order(self) -> int:
        """The prime order of the generator: the number of points over the cofactor."""
        offset: int = self.trace_sign * self.field.characteristic ** (self.rounds + 1)
        return (self.field.size + 1 + offset) // self.cofactor

    @cached_property
    def generator(self) -> tuple[int, int]:
        """A point of prime order, as the engine holds it. It is derived from the curve's name."""
        return self.hashed_point("generator")

    def hashed_point(self, label: str) -> tuple[int, int]:
        """Return a random-looking point of prime order, as the engine holds it."""
        model = IntegerModel(self.field)
        for attempt in count():
            digest = shake_256(f"{self.name} {label} {attempt}".encode()).digest(self.field.bits)
            x = Element(model, self.field.to_word(int.from_bytes(digest) % self.field.size))
            y = self._candidate_y(x)
            if self.defect(x, y).handle == 0:
                break
        point = x, y
        for bit in f"{self.cofactor:b}"[1:]:
            point = self._double(point)
            point = self._add(point, (x, y)) if bit == "1" else point
        return point[0].handle, point[1].handle

    def _double(self, p: _Point) -> _Point:
        return self._third_point(p, p[0], self._tangent_slope(p))

    def _add(self, p: _Point, q: _Point) -> _Point:
        return self._third_point(p, q[0], divide(q[1] - p[1], q[0] - p[0]))

    def _third_point(self, p: _Point, other_x: Element, slope: Element) -> _Point:
        x = slope.square() - p[0] - other_x
        y = slope * (p[0] - x) - p[1]
        return x, y + 1 if self.field.characteristic == 2 else y

    @property
    @abstractmethod
    def trace_sign(self) -> int:
        """1 if the curve has more than q + 1 points, and -1 if it has fewer."""

    @abstractmethod
    def defect(self, x: Element, y: Element) -> Element:
        """Return the difference of the equation's sides, which is 0 for a point of the curve."""

    @abstractmethod
    def _candidate_y(self, x: Element) -> Element:
        """Return a y that goes with x, if there is any."""

    @abstractmethod
    def _tangent_slope(self, p: _Point) -> Element: ...


@dataclass(frozen=True, kw_only=True)
class TernaryEtaCurve(EtaCurve):
    """y^2 = x^3 - x + b over GF(3^m), with b = 1 or -1."""

    field: TernaryField

    @property
    def trace_sign(self) -> int:
        return self.b if self.field.degree % 12 in (1, 11) else -self.b

    def defect(self, x: Element, y: Element) -> Element:
        return x.frobenius() - x + self.b - y.square()

    def _candidate_y(self, x: Element) -> Element:
        """The power (q + 1)/4, which is 1 + 6 * (1 + 9 + 81 + ...)."""
        root = square = self.defect(x, x.constant(0))
        term = square.square().frobenius()
        for _ in range(self.rounds):
            root, term = root * term, term.frobenius(2)
        return root

    def _tangent_slope(self, p: _Point) -> Element:
        return divide(p[1].constant(1), p[1])


@dataclass(frozen=True, kw_only=True)
class BinaryEtaCurve(EtaCurve):
    """y^2 + y = x^3 + x + b over GF(2^m), with b = 0 or 1."""

    field: BinaryField

    @property
    def trace_sign(self) -> int:
        return 1 if (self.field.degree % 8 in (1, 7)) != self.b else -1

    def defect(self, x: Element, y: Element) -> Element:
        return (x.square() + 1) * x + self.b + y.square() + y

    def _candidate_y(self, x: Element) -> Element:
        """The half-trace."""
        y = constant = self.defect(x, x.constant(0))
        for _ in range(self.rounds):
            y = y.frobenius(2) + constant
        return y

    def _tangent_slope(self, p: _Point) -> Element:
        return p[0].square() + 1


def _ternary(degree: int, middle: int, *, b: int, cofactor: int = 1) -> TernaryEtaCurve:
    return TernaryEtaCurve(field=TernaryField(degree=degree, middle=middle), b=b, cofactor=cofactor)


def _binary(degree: int, middle: int, *, b: int, cofactor: int = 1) -> BinaryEtaCurve:
    return BinaryEtaCurve(field=BinaryField(2**degree + 2**middle + 1), b=b, cofactor=cofactor)


ETA_CURVES: dict[str, EtaCurve] = {
    curve.name: curve
    for curve in (
        # Chung et al., Table I. For m = 313 it has b = -1, whose order has no known prime factor.
        _ternary(97, 12, b=1, cofactor=7),
        _ternary(163, 59, b=-1),
        _ternary(193, 64, b=-1),
        _ternary(239, 5, b=-1),
        _ternary(313, 93, b=1, cofactor=125419597051),
        _ternary(353, 142, b=-1),
        _ternary(509, 151, b=1, cofactor=7),
        _ternary(709, 117, b=-1),
        # The last is that of Aranha, López and Hankerson.
        _binary(239, 81, b=1),
        _binary(353, 69, b=1),
        _binary(1223, 255, b=0, cofactor=5),
    )
}
