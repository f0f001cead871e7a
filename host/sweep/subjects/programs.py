"""An entry of a user's own program, written PROGRAM.ENTRY."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.finite_field import FiniteField
from litepair.host.algebra.program import Program
from litepair.host.algorithms.registry import program_of
from litepair.host.errors import CompileError
from litepair.host.flow.microcode import compiled
from litepair.host.operations.entries import sample_for, users_operations
from litepair.host.operations.recorder import Job
from litepair.host.sweep.results import Row
from litepair.host.sweep.subject import register_subject
from litepair.host.sweep.subjects.lanes import Prepared, lane_for
from litepair.host.sweep.subjects.on_curve import CurveSubject
from litepair.host.sweep.subjects.on_design import Request


@register_subject
@dataclass(frozen=True, kw_only=True)
class OwnEntry(CurveSubject):
    """An entry of a user's own program, checked against the same function on the integer model."""

    operands: tuple[int, ...] | None = None  # Otherwise they are drawn from the sweep's seed.

    @property
    def _entry(self) -> str:
        return self.operation.rpartition(".")[2]

    @property
    def _program(self) -> Program:
        return program_of(self.curve, self.operation.rpartition(".")[0])

    @property
    def finite_field(self) -> FiniteField:
        return self._program.field

    @property
    def commands(self) -> list[str]:
        return []

    @property
    def board_obstacle(self) -> str:
        if self.operands is not None:
            return "a board's bench has stored operands; measure a call line for your own"
        if self._program.entries[self._entry].variable_time:
            return "a board stores one set of operands, and this entry's time depends on them"
        return ""

    @classmethod
    def operations(cls, curves: Sequence[Curve]) -> list[str]:
        return list(dict.fromkeys(name for curve in curves for name in users_operations(curve)))

    @classmethod
    def first_program(cls, operation: str, curve: Curve) -> str | None:
        return operation.rpartition(".")[0] if operation in users_operations(curve) else None

    @classmethod
    def of(cls, request: Request) -> Self:
        cls.require_program(request)
        return cls(
            operation=request.operation,
            engine=request.engine,
            curve=request.on,
            operands=request.operands,
        )

    def prepare(self, seeds: range) -> Prepared:
        program, entry = self._program, self._entry
        image = compiled(self.curve, program, self.engine.spec)
        if entry not in image.entries:
            raise CompileError(f"in full, {image.shortfall}")
        point, lanes = image.entries[entry], []
        for seed in seeds if point.variable_time and self.operands is None else seeds[:1]:
            sample = sample_for(self.operation, self.curve, seed, self.operands)
            job = Job(program.name, entry, sample.inputs, sample.outputs)
            lanes.append(lane_for(image, job, program.field, seed))
        details = {"fallback": image.form}
        if point.pages:
            details |= {"pages": len(point.pages), "engine_cycles": point.cycles}
        return Prepared(lanes=lanes, engines=self.engine.engines, details=details)

    @classmethod
    def method(cls, rows: Sequence[Row]) -> list[str]:
        if not any(row.parameters.get("pages") for row in rows):
            return []
        return [
            "Where a program has pages, its cycles and energy include the core's loading of their"
            " constants, from a memory that answers in a cycle and whose own energy is not counted."
        ]
