"""A protocol's stored sample: all its jobs, without the CPU's work between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.model import evaluate
from litepair.host.engines import defences_of
from litepair.host.errors import CompileError
from litepair.host.flow.microcode import compiled, program_for_engine
from litepair.host.flow.samples import transcript_of
from litepair.host.operations.catalogue import PROTOCOLS, find_protocol
from litepair.host.operations.recorder import ITEMS, Job
from litepair.host.sweep.results import Row
from litepair.host.sweep.subject import register_subject
from litepair.host.sweep.subjects.lanes import Prepared, lane_for
from litepair.host.sweep.subjects.on_curve import CurveSubject
from litepair.host.sweep.subjects.on_design import (
    Request,
)


@register_subject
@dataclass(frozen=True, kw_only=True)
class ProtocolSample(CurveSubject):
    """A protocol's sample. Its jobs are simulated side by side, on operands from the model."""

    @property
    def commands(self) -> list[str]:
        return [PROTOCOLS[self.operation].name]

    @classmethod
    def operations(cls, curves: Sequence[Curve]) -> list[str]:
        return list(PROTOCOLS)

    @classmethod
    def first_program(cls, operation: str, curve: Curve) -> str | None:
        return PROTOCOLS[operation].programs[0] if find_protocol(operation, curve) else None

    @classmethod
    def of(cls, request: Request) -> Self:
        cls.require_program(request)
        return cls(operation=request.operation, engine=request.engine, curve=request.on)

    def _holds(self, name: str) -> bool:
        try:
            compiled(
                self.curve, program_for_engine(self.curve, name, self.engine), self.engine.spec
            )
        except CompileError:
            return False
        return True

    def prepare(self, seeds: range) -> Prepared:
        operation, curve, engine, seed = self.operation, self.curve, self.engine, seeds[0]
        jobs = transcript_of(operation, curve, seed, self._holds, defences_of(engine)).jobs
        programs = {
            name: program_for_engine(curve, name, engine) for name in {job.program for job in jobs}
        }
        images = {name: compiled(curve, program, engine.spec) for name, program in programs.items()}
        for job in jobs:
            if job.entry not in images[job.program].entries:
                raise CompileError(f"in full, {images[job.program].shortfall}")

        def as_compiled(job: Job) -> Job:
            """A fallback may give the same point in other projective coordinates."""
            if not (form := images[job.program].form):
                return job
            outputs = evaluate(programs[job.program].in_form(form), job.entry, job.inputs)
            return replace(job, outputs=outputs)

        return Prepared(
            lanes=[lane_for(images[x.program], as_compiled(x), curve.field, seed) for x in jobs],
            jobs=len(jobs),
            engines=engine.engines,
            details={"fallback": max(image.form for image in images.values())},
        )

    @classmethod
    def method(cls, rows: Sequence[Row]) -> list[str]:
        if not any(row.operation in PROTOCOLS and row.activity for row in rows):
            return []
        return [
            "On a core, a protocol is all its jobs on the engine, checks included, but not the"
            f" CPU's hashing. A list has {ITEMS} items, a proof has one public input and a key"
            " that was seen before, and drand is quicknet."
        ]
