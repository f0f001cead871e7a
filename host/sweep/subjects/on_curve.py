"""What the subjects that run a curve's programs have in common."""

from abc import abstractmethod
from dataclasses import dataclass

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.finite_field import FiniteField
from litepair.host.algorithms.registry import program_of
from litepair.host.compiler.compile import supports
from litepair.host.design import Design, Engine
from litepair.host.flow.microcode import install
from litepair.host.sweep.subjects.on_core import CoreSubject
from litepair.host.sweep.subjects.on_design import Request, nearest_engine


@dataclass(frozen=True, kw_only=True)
class CurveSubject(CoreSubject):
    """Work on a curve, run on the engine that the firmware would give its first program to."""

    curve: Curve

    @property
    def curve_name(self) -> str:
        return self.curve.name

    @property
    def curves(self) -> list[Curve]:
        return [self.curve]

    @property
    def finite_field(self) -> FiniteField:
        return self.curve.field

    def nominal_payload_bits(self) -> int:
        """Marnane counts an operation on a curve as working through one element of its field."""
        return self.finite_field.bits

    @classmethod
    @abstractmethod
    def first_program(cls, operation: str, curve: Curve) -> str | None:
        """Return its name, or None if the curve has no such operation."""

    @classmethod
    def engine_in(cls, design: Design, operation: str, on: Curve) -> Engine:
        name = cls.first_program(operation, on)
        field = program_of(on, name).field if name else on.field
        if name and sum(supports(engine.spec, field) for engine in design.engine) > 1:
            return design.slots[install(design, on, name).engine]
        return nearest_engine(design, field)

    @classmethod
    def require_program(cls, request: Request) -> None:
        """Raise NotApplicableError unless the curve has the operation, and the engine its field."""
        name = cls.first_program(request.operation, request.on)
        fits = name and supports(request.engine.spec, program_of(request.on, name).field)
        request.require(has_operation=bool(name), fits=bool(fits))
