"""The kinds of curve, as tables of parameters."""

from dataclasses import dataclass
from typing import Literal

from litepair.host.algebra.finite_field import BinaryField, PrimeField
from litepair.host.algebra.tower import Pair, Tower


@dataclass(frozen=True, kw_only=True)
class NamedCurve:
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

    family: Literal["bn", "bls12"]
    u: int
    tower: Tower
    # The twist is y^2 = x^3 + b/xi (D) or y^2 = x^3 + b*xi (M).
    twist: Literal["D", "M"]
    twist_generator: tuple[Pair, Pair]

    @property
    def twist_exponent(self) -> int:
        return -1 if self.twist == "D" else 1

    @property
    def twist_b(self) -> Pair:
        return self.tower.multiply(
            (self.b, 0), self.tower.power(self.tower.xi, self.twist_exponent)
        )


@dataclass(frozen=True, kw_only=True)
class BinaryCurve(NamedCurve):
    """y^2 + x*y = x^3 + a*x^2 + b over GF(2^m)."""

    field: BinaryField
    a: int
    b: int
    generator: tuple[int, int]


Curve = WeierstrassCurve | BinaryCurve


def bn_modulus(u: int) -> int:
    return 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1


def bn_order(u: int) -> int:
    return bn_modulus(u) - 6 * u**2
