"""All that the pairing's algorithms need to know of a family of curves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from litepair.host.algebra.field import Flag
from litepair.host.algebra.tower import Fp12

P = TypeVar("P")


class Sizes(NamedTuple):
    """A curve's modulus, and the order and cofactor of its G1."""

    modulus: int
    order: int
    cofactor: int


class Endomorphism(NamedTuple):
    """On G1 and nowhere else, (beta * x, -y) is `scalar` times (x, y)."""

    beta: int
    scalar: int


@dataclass(frozen=True, kw_only=True)
class TwistGroup(Generic[P]):
    """The operations on points of the twist. `psi` is its Frobenius endomorphism."""

    add: Callable[[P, P], P]
    psi: Callable[[P], P]
    equals: Callable[[P, P], Flag]


@dataclass(frozen=True)
class Family(ABC):
    """A family of pairing-friendly curves, each of which follows from one integer, `u`."""

    name: ClassVar[str]  # As a curve file spells it.
    # The Miller loop ends with a line through each of ±psi(Q), ±psi^2(Q) and so on.
    closing_signs: ClassVar[tuple[int, ...]] = ()

    @abstractmethod
    def sizes(self, u: int) -> Sizes:
        """Evaluate the family's polynomials. Raises ValueError if they give no integers."""

    @abstractmethod
    def loop_length(self, u: int) -> int:
        """Return the multiple of Q that the optimal ate pairing's Miller loop walks to."""

    @abstractmethod
    def hard_part(self, f: Fp12, u: int) -> Fp12:
        """Return f^((p^4 - p^2 + 1)/r) exactly, for an f of the cyclotomic subgroup."""

    def lean_exponentiations(self) -> Sequence[Callable[[Fp12, int], Fp12]]:
        """Return whole final exponentiations, of f and u, for ever smaller register files."""
        return ()

    def g1_endomorphism(self, u: int) -> Endomorphism | None:
        """Return what tests for G1 more quickly than a multiplication by the order."""
        return None

    @abstractmethod
    def g2_relation(self, u: int) -> tuple[int, ...]:
        """Return the coefficients of a polynomial in psi that maps G2 to zero."""

    @abstractmethod
    def is_in_g2(self, q: P, u_times_q: P, group: TwistGroup[P]) -> Flag:
        """Test `g2_relation` on a point."""
