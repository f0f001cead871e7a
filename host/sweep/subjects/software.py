"""The design `software`: the same algorithm as plain C, on the simulated CPU."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algorithms.formulas import formulas_for
from litepair.host.algorithms.registry import program_of
from litepair.host.flow.soc.software import run_in_software
from litepair.host.flow.tools.external import RISCV_GCC, VERILATOR
from litepair.host.netlist.targets import Flow
from litepair.host.operations.catalogue import PROTOCOLS
from litepair.host.operations.entries import find_workload, sample_for
from litepair.host.sweep.outcomes import Measured, Outcome, guarded
from litepair.host.sweep.results import Row
from litepair.host.sweep.subject import NotApplicableError, Run, Subject, register_subject
from litepair.host.sweep.subjects.on_design import FORMULA_KEYS, Named

SOFTWARE = "software"


@register_subject
@dataclass(frozen=True, kw_only=True)
class Software(Subject):
    """An operation as plain C on the simulated CPU. It has cycles, and neither area nor power."""

    curve: Curve
    operands: tuple[int, ...] | None = None

    @property
    def curve_name(self) -> str:
        return self.curve.name

    @property
    def parameters(self) -> dict[str, Any]:
        own = formulas_for(self.operation, self.curve)[:1]
        return {key: getattr(formula, key) for formula in own for key in FORMULA_KEYS}

    @property
    def netlist(self) -> None:
        return None

    @property
    def batch(self) -> object:
        return self

    @property
    def board_obstacle(self) -> str:
        return "software is only simulated"

    @property
    def vivado_obstacle(self) -> str:
        return "software has no core to implement"

    def nominal_payload_bits(self) -> int:
        return self.curve.field.bits

    @classmethod
    def of(cls, operation: str, on: Named, operands: tuple[int, ...] | None) -> Self:
        """Raises NotApplicableError unless the operation is one entry, in a prime field."""
        if operation in PROTOCOLS:
            raise NotApplicableError("software runs no protocols")
        if not isinstance(on, Curve):
            raise NotApplicableError(f"software has no operation {operation}")
        if not (workload := find_workload(operation, on)):
            raise NotApplicableError(f"{on.name} has no operation {operation}")
        if not isinstance(program_of(on, workload.program).field, PrimeField):
            raise NotApplicableError("software is for prime fields only")
        return cls(operation=operation, curve=on, operands=operands)

    @classmethod
    def tools(cls, flow: Flow) -> dict[str, str]:
        return {tool.name: tool.version() for tool in (RISCV_GCC, VERILATOR)}

    @classmethod
    def measure(cls, runs: Sequence[Run[Any]]) -> list[Outcome]:
        return [guarded(_on_the_cpu, run) for run in runs]

    @classmethod
    def method(cls, rows: Sequence[Row]) -> list[str]:
        if not any(row.design == SOFTWARE and row.area is None for row in rows):
            return []
        return ["Software is the same algorithm in plain C, simulated on the SoC's VexRiscv."]


def _on_the_cpu(run: Run[Software]) -> Measured:
    curve = run.subject.curve
    workload = find_workload(run.subject.operation, curve)
    assert workload
    program = program_of(curve, workload.program)
    sample = sample_for(run.subject.operation, curve, run.operand_seeds[0], run.subject.operands)
    with TemporaryDirectory() as folder:
        cycles, outputs = run_in_software(
            program, workload.entry, sample.inputs, outputs=len(sample.outputs), folder=Path(folder)
        )
    return Measured(cycles=[cycles], verified=outputs == sample.outputs)
