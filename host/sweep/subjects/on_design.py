"""The subjects that `[[points]]` makes: an operation on one engine of a design."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import find_curve
from litepair.host.algebra.finite_field import BinaryField, FiniteField, PrimeField, TernaryField
from litepair.host.compiler.compile import supports
from litepair.host.design import Design, Engine
from litepair.host.sweep.subject import NotApplicableError, Subject

# The keys of `vary` that choose a formula, and not an engine.
FORMULA_KEYS = ("coordinates", "method")
_FIELD_KINDS = {PrimeField: "prime", BinaryField: "binary", TernaryField: "ternary"}


class Named(Protocol):
    """A curve, or what stands in a curve's place."""

    @property
    def name(self) -> str:
        """Its spelling in results."""


@dataclass(frozen=True, kw_only=True)
class Request:
    """One combination of a table's axes. `on` is what the kind's own `find` gave."""

    operation: str
    on: Any
    design: Design
    engine: Engine
    formula: Mapping[str, str] = field(default_factory=dict)
    operands: tuple[int, ...] | None = None  # Only for a user's own entry, and already checked.

    def require(self, *, has_operation: bool, fits: bool) -> None:
        """Raise NotApplicableError, with the usual reason, unless both hold."""
        if not has_operation:
            raise NotApplicableError(f"{self.on.name} has no operation {self.operation}")
        if not fits:
            raise NotApplicableError(f"design {self.design.name} has no engine for {self.on.name}")


@dataclass(frozen=True, kw_only=True)
class DesignSubject(Subject):
    """A subject on one of a design's engines.

    Its class methods, in their order here, turn the names in a sweep file's table into a subject.
    """

    engine: Engine

    @property
    def parameters(self) -> dict[str, Any]:
        return self.engine.parameters

    @property
    @abstractmethod
    def finite_field(self) -> FiniteField:
        """What a plug-in's unit is tried in, by itself."""

    @classmethod
    @abstractmethod
    def operations(cls, curves: Sequence[Curve]) -> list[str]:
        """Return the names that a table's `operation` may have for this kind."""

    @classmethod
    def find(cls, operation: str, name: str, curves: Sequence[Curve]) -> Named | None:
        """Return what a table's `curve` names. Raises ValueError if that is a wrong one."""
        return find_curve(name, curves)

    @classmethod
    def choices(cls, operation: str, curves: Sequence[Curve]) -> list[str]:
        """Return what `find` takes, for a message."""
        return [curve.name for curve in curves]

    @classmethod
    def varies(cls, key: str) -> bool:
        """Whether a key of `vary` makes a difference to this kind."""
        return key not in FORMULA_KEYS

    @classmethod
    def formula_names(cls, operation: str, on: Any, key: str) -> list[str]:
        """Return the values that one of the FORMULA_KEYS may have."""
        return []

    @classmethod
    @abstractmethod
    def engine_in(cls, design: Design, operation: str, on: Any) -> Engine:
        """Return the firmware's choice. If there is none, return one that `vary` may make fit."""

    @classmethod
    @abstractmethod
    def of(cls, request: Request) -> Self:
        """Raises NotApplicableError if the combination makes no sense."""


def nearest_engine(design: Design, finite_field: FiniteField) -> Engine:
    """Return the first engine for a field or, with none, the first for that kind of field."""
    kind = _FIELD_KINDS[type(finite_field)]
    return min(design.engine, key=lambda x: (not supports(x.spec, finite_field), x.field != kind))
