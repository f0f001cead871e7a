"""A bare operation on a curve, by the firmware's formula or by another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.model import evaluate
from litepair.host.algebra.program import Program
from litepair.host.algebra.supersingular import ETA_CURVES
from litepair.host.algorithms.eta.programs import PIPELINE_STEP
from litepair.host.algorithms.formulas import Formula, find_formula, formulas_for
from litepair.host.algorithms.pairing.splitting import FINISH, JOIN, part_name, parts_of
from litepair.host.algorithms.workloads import WORKLOADS, Sample
from litepair.host.design import Trial
from litepair.host.flow.microcode import compiled, program_for_engine
from litepair.host.operations.recorder import Job
from litepair.host.sweep.results import Row
from litepair.host.sweep.subject import NotApplicableError, register_subject
from litepair.host.sweep.subjects.lanes import Prepared, lane_for
from litepair.host.sweep.subjects.on_curve import CurveSubject
from litepair.host.sweep.subjects.on_design import (
    FORMULA_KEYS,
    Request,
)


@register_subject
@dataclass(frozen=True, kw_only=True)
class BareOperation(CurveSubject):
    """A bare operation by one formula, checked against the firmware's on the integer model."""

    coordinates: str
    method_name: str

    @property
    def parameters(self) -> dict[str, Any]:
        return super().parameters | {"coordinates": self.coordinates, "method": self.method_name}

    @property
    def commands(self) -> list[str]:
        return [self.operation]

    @classmethod
    def operations(cls, curves: Sequence[Curve]) -> list[str]:
        return list(WORKLOADS)

    @classmethod
    def varies(cls, key: str) -> bool:
        return True

    @classmethod
    def formula_names(cls, operation: str, on: Curve, key: str) -> list[str]:
        return [getattr(formula, key) for formula in formulas_for(operation, on)]

    @classmethod
    def first_program(cls, operation: str, curve: Curve) -> str | None:
        return WORKLOADS[operation].program if formulas_for(operation, curve) else None

    @classmethod
    def of(cls, request: Request) -> Self:
        cls.require_program(request)
        formula = nearest_formula(request.operation, request.on, request.formula)
        return cls(
            operation=request.operation,
            engine=request.engine,
            curve=request.on,
            coordinates=formula.coordinates,
            method_name=formula.method,
        )

    @property
    def _formula(self) -> Formula:
        names = {"coordinates": self.coordinates, "method": self.method_name}
        return find_formula(self.operation, self.curve, **names)

    def trial(self, seeds: range) -> Trial | None:
        if self._formula.function is None:
            return None
        return Trial(self.operation, self.curve.name, self.coordinates, self.method_name, seeds)

    def prepare(self, seeds: range) -> Prepared:
        curve, engine, seed = self.curve, self.engine, seeds[0]
        workload, formula = WORKLOADS[self.operation], self._formula
        program = (
            formula.program(curve)
            if formula.function
            else program_for_engine(curve, workload.program, engine)
        )
        image = compiled(curve, program, engine.spec)
        point = image.entries[workload.entry]
        details: dict[str, int | str] = {"fallback": image.form}
        if image.form and formula.fallback_names:  # The row names what ran.
            details |= zip(FORMULA_KEYS, formula.fallback_names, strict=True)

        if PIPELINE_STEP in image.entries:
            jobs = [
                _pipeline_step(
                    program, workload.sample(curve, seed + 1), workload.sample(curve, seed)
                )
            ]
            details["latency"] = point.cycles
        elif JOIN in image.entries:
            jobs = _split(program, workload.sample(curve, seed))
        else:
            lanes = []
            for each in seeds if point.variable_time else [seed]:
                sample = workload.sample(curve, each)
                job = Job(
                    program.name, workload.entry, formula.recode(sample.inputs), sample.outputs
                )
                lanes.append(lane_for(image, job, curve.field, each))
            return Prepared(lanes=lanes, engines=engine.engines, details=details)
        return Prepared(
            lanes=[lane_for(image, job, curve.field, seed) for job in jobs],
            jobs=len(jobs),
            at_once=parts_of(image.entries),
            engines=engine.engines,
            details=details,
        )

    @classmethod
    def method(cls, rows: Sequence[Row]) -> list[str]:
        statements = []
        if any(row.curve in ETA_CURVES for row in rows):
            statements.append("The eta_T pairings are broken, and serve comparison only.")
        if any(row.parameters.get("miller_stage") for row in rows):
            statements.append(
                "With a Miller stage two pairings overlap, and a row is for the cycles between"
                " results. Latency is that of a lone pairing."
            )
        return statements


def nearest_formula(operation: str, curve: Curve, wanted: Mapping[str, str]) -> Formula:
    """What is left out is as near to the firmware's choice as the rest allows."""
    formulas = formulas_for(operation, curve)
    if matches := [x for x in formulas if all(getattr(x, key) == wanted[key] for key in wanted)]:
        return min(
            matches, key=lambda x: [getattr(x, k) != getattr(formulas[0], k) for k in FORMULA_KEYS]
        )
    asked = " and ".join(f"{key} {value}" for key, value in wanted.items())
    reason = f"{operation} on {curve.name} has no formula with {asked}"
    if others := sorted(x.coordinates for x in formulas if x.method == wanted.get("method")):
        reason += f"; that method works in {' and '.join(others)} coordinates"
    raise NotApplicableError(reason)


def _pipeline_step(program: Program, entering: Sample, leaving: Sample) -> Job:
    """Return a step of a full pipeline."""
    size = len(leaving.outputs)
    miller_value = evaluate(program, PIPELINE_STEP, [0] * size + leaving.inputs)[:size]
    inputs = miller_value + entering.inputs
    return Job(
        program.name,
        PIPELINE_STEP,
        inputs,
        evaluate(program, PIPELINE_STEP, inputs)[:size] + leaving.outputs,
    )


def _split(program: Program, sample: Sample) -> list[Job]:
    """The last job must give what one engine would."""

    def modelled(entry: str, inputs: list[int]) -> Job:
        return Job(program.name, entry, inputs, evaluate(program, entry, inputs))

    parts = [modelled(part_name(at), sample.inputs) for at in range(parts_of(program.entries))]
    joins, product = [], parts[0].outputs
    for part in parts[1:]:
        joins.append(modelled(JOIN, product + part.outputs))
        product = joins[-1].outputs
    return [*parts, *joins, Job(program.name, FINISH, product, sample.outputs)]
