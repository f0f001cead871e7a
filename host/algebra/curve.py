"""The kinds of curve, as tables of parameters."""

from dataclasses import dataclass
from typing import Literal

from litepair.host.algebra.families.family import Family
from litepair.host.algebra.finite_field import BinaryField, PrimeField
from litepair.host.algebra.supersingular import EtaCurve
from litepair.host.algebra.tower import Pair, Tower


@dataclass(frozen=True, kw_only=True)
class NamedCurve:
    """A curve's names and the size of its group of points, whatever its equation."""

    name: str
    aliases: tuple[str, ...] = ()
    order: int  # Of the generator, and prime.
    cofactor: int = 1


@dataclass(frozen=True, kw_only=True)
class WeierstrassCurve(NamedCurve):
    """y^2 = x^3 + a*x + b over a prime field."""

    field: PrimeField
    a: int
    b: int
    generator: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class PairingCurve(WeierstrassCurve):
    """A BN or BLS12 curve with parameter `u`, and its sextic twist over Fp2."""

    family: Family
    u: int
    tower: Tower
    # The twist is y^2 = x^3 + b/xi (D) or y^2 = x^3 + b*xi (M).
    twist: Literal["D", "M"]
    twist_generator: tuple[Pair, Pair]

    @property
    def twist_coordinates(self) -> list[int]:
        """The twist's generator, as x0, x1, y0, y1."""
        return [part for coordinate in self.twist_generator for part in coordinate]

    @property
    def twist_exponent(self) -> int:
        """The power of xi that multiplies b in the twist's equation."""
        return -1 if self.twist == "D" else 1

    @property
    def twist_b(self) -> Pair:
        """The constant term of the twist's equation."""
        return self.tower.multiply(
            (self.b, 0), self.tower.power(self.tower.xi, self.twist_exponent)
        )


@dataclass(frozen=True, kw_only=True)
class TateCurve(WeierstrassCurve):
    """A curve of embedding degree 4, with Fp4 = Fp2[v] and v^2 = xi.

    A point (x, y) of the twist stands for (x, y*v), and so has xi*y^2 = x^3 + a*x + b.
    """

    tower: Tower
    twist_generator: tuple[Pair, Pair]

    @property
    def twist_coordinates(self) -> list[int]:
        """The twist's generator, as x0, x1, y0, y1."""
        return [part for coordinate in self.twist_generator for part in coordinate]


@dataclass(frozen=True, kw_only=True)
class BinaryCurve(NamedCurve):
    """y^2 + x*y = x^3 + a*x^2 + b over GF(2^m)."""

    field: BinaryField
    a: int
    b: int
    generator: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class MontgomeryCurve(NamedCurve):
    """v^2 = u^3 + a*u^2 + u, used through its u coordinate alone."""

    field: PrimeField
    a: int
    generator: tuple[int]


@dataclass(frozen=True, kw_only=True)
class EdwardsCurve(NamedCurve):
    """a*x^2 + y^2 = 1 + d*x^2*y^2 over a prime field."""

    field: PrimeField
    a: int
    d: int
    generator: tuple[int, int]


# Those whose points, of two coordinates in a prime field, have complete formulas.
PrimeCurve = WeierstrassCurve | EdwardsCurve
Curve = PrimeCurve | BinaryCurve | MontgomeryCurve | EtaCurve


def pairing_curve(
    *,
    name: str,
    aliases: tuple[str, ...] = (),
    family: Family,
    u: int,
    b: int,
    i_squared: int = -1,
    xi: Pair,
    twist: Literal["D", "M"],
    generator: tuple[int, int],
    twist_generator: tuple[Pair, Pair],
) -> PairingCurve:
    """Derive the modulus, order and cofactor from the family's polynomials."""
    p, order, cofactor = family.sizes(u)
    return PairingCurve(
        name=name,
        aliases=aliases,
        family=family,
        u=u,
        field=PrimeField(p),
        a=0,
        b=b,
        order=order,
        cofactor=cofactor,
        generator=(generator[0] % p, generator[1] % p),
        tower=Tower(p=p, i_squared=i_squared, xi=xi),
        twist=twist,
        twist_generator=twist_generator,
    )
