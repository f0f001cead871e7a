"""`fieldmul`: a multiplier alone, with products started back to back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from litepair.gateware.engine.unit import Unit
from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import find_curve
from litepair.host.algebra.finite_field import FiniteField
from litepair.host.design import Design, Engine
from litepair.host.netlist.unit_bench import COUNTED_PRODUCTS, InterpretedUnit, run_products
from litepair.host.sweep.outcomes import Measured, Outcome, guarded
from litepair.host.sweep.results import Row
from litepair.host.sweep.subject import Run, register_subject
from litepair.host.sweep.subjects.bare_field import SPELLINGS, BareField, parse_field
from litepair.host.sweep.subjects.on_core import checked_unit, measured_on
from litepair.host.sweep.subjects.on_design import DesignSubject, Named, Request, nearest_engine

FIELDMUL = "fieldmul"
# The engine keys that reach a bare multiplier.
_KEYS = ("field", "multiplier", "digit", "bits", "reducers", "options", "units")


@register_subject
@dataclass(frozen=True, kw_only=True)
class BareMultiplier(DesignSubject):
    """An engine's multiplier alone, in a curve's field or in one that the sweep file writes out."""

    field: BareField

    @property
    def unit(self) -> Unit:
        """The engine's multiplier.

        It is not stored, since a worker unpickles the subject before it loads the plug-ins.
        """
        unit = self.engine.multiplier_for(self.finite_field)
        assert unit
        return unit

    @property
    def curve_name(self) -> str:
        return self.field.name

    @property
    def parameters(self) -> dict[str, Any]:
        return {key: value for key, value in super().parameters.items() if key in _KEYS}

    @property
    def netlist(self) -> object:
        return self.unit

    @property
    def identity(self) -> object:
        return self.unit, self.field

    @property
    def finite_field(self) -> FiniteField:
        return self.field.field

    @property
    def board_obstacle(self) -> str:
        return "a bare multiplier has no firmware to run it on a board"

    @property
    def vivado_obstacle(self) -> str:
        return ""

    def nominal_payload_bits(self) -> int:
        return self.finite_field.bits

    @classmethod
    def operations(cls, curves: Sequence[Curve]) -> list[str]:
        return [FIELDMUL]

    @classmethod
    def find(cls, operation: str, name: str, curves: Sequence[Curve]) -> Named | None:
        curve = find_curve(name, curves)
        return parse_field(name) or (curve and BareField(curve.name, curve.field))

    @classmethod
    def choices(cls, operation: str, curves: Sequence[Curve]) -> list[str]:
        return [*super().choices(operation, curves), f"or {SPELLINGS}"]

    @classmethod
    def varies(cls, key: str) -> bool:
        return key in _KEYS

    @classmethod
    def engine_in(cls, design: Design, operation: str, on: BareField) -> Engine:
        return nearest_engine(design, on.field)

    @classmethod
    def of(cls, request: Request) -> Self:
        unit = request.engine.multiplier_for(request.on.field)
        request.require(has_operation=True, fits=bool(unit))
        return cls(operation=FIELDMUL, engine=request.engine, field=request.on)

    @classmethod
    def measure(cls, runs: Sequence[Run[Any]]) -> list[Outcome]:
        return [guarded(_products, run) for run in runs]

    @classmethod
    def method(cls, rows: Sequence[Row]) -> list[str]:
        if not any(row.operation == FIELDMUL and row.activity for row in rows):
            return []
        return ["fieldmul is the multiplier alone, and its cycles are those between products."]


def _products(run: Run[BareMultiplier]) -> Measured:
    unit, field = run.subject.unit, run.subject.finite_field
    mapped = checked_unit(unit, field, run.flow)
    products = run_products(
        unit, InterpretedUnit(mapped.lowered.circuit), field, run.operand_seeds[0]
    )
    return measured_on(
        mapped,
        [products.counted],
        operations=COUNTED_PRODUCTS,
        verified=True,  # A wrong product raises.
        details={"latency": products.latency},
    )
