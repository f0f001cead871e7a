"""The yardsticks as subjects of a sweep, each with a size in the place of a curve."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.finite_field import FiniteField, PrimeField
from litepair.host.design import Design, Engine
from litepair.host.operations.catalogue import TASKS, find_task
from litepair.host.operations.recorder import Job
from litepair.host.operations.task import Task, measured_entry
from litepair.host.studies.yardsticks.modexp import Modexp
from litepair.host.sweep.subject import register_subject
from litepair.host.sweep.subjects.lanes import Prepared, lane_after
from litepair.host.sweep.subjects.on_core import CoreSubject
from litepair.host.sweep.subjects.on_design import Named, Request


@register_subject
@dataclass(frozen=True, kw_only=True)
class Yardstick(CoreSubject):
    """AES, SHA-512 or RSA on one engine, measured on its task's last and largest entry."""

    task: Task

    @property
    def curve_name(self) -> str:
        return self.task.name

    @property
    def finite_field(self) -> FiniteField:
        """A stand-in with the task's number of bits. For RSA, any odd modulus serves."""
        return PrimeField((1 << self.task.bits) - 1)

    @property
    def commands(self) -> list[str]:
        return [self.task.command]

    @property
    def payload_bits(self) -> int:
        return self.task.payload_bits

    @classmethod
    def operations(cls, curves: Sequence[Curve]) -> list[str]:
        return list(dict.fromkeys(task.operation for task in TASKS))

    @classmethod
    def find(cls, operation: str, name: str, curves: Sequence[Curve]) -> Named | None:
        return find_task(operation, name)

    @classmethod
    def choices(cls, operation: str, curves: Sequence[Curve]) -> list[str]:
        return [task.name for task in TASKS if task.operation == operation]

    @classmethod
    def engine_in(cls, design: Design, operation: str, on: Task) -> Engine:
        return min(
            design.engine, key=lambda x: (not on.runs_on(x.spec), x.field != on.engine_field)
        )

    @classmethod
    def of(cls, request: Request) -> Self:
        task, operation = request.on, request.operation
        request.require(
            has_operation=task.operation == operation, fits=task.runs_on(request.engine.spec)
        )
        return cls(operation=operation, engine=request.engine, task=task)

    def prepare(self, seeds: range) -> Prepared:
        task, spec, noise = self.task, self.engine.spec, Random(seeds[0])
        image, sample = task.assemble(spec), task.sample(spec, seeds[0])
        job = Job(image.name, measured_entry(image), sample.inputs, sample.outputs)
        leftovers = [noise.getrandbits(spec.datapath.width) for _ in range(spec.registers)]
        details = {}
        if isinstance(task, Modexp):
            details["right_to_left"] = int(task.goes_right_to_left(spec))
        return Prepared(
            lanes=[lane_after(leftovers, image, job)],
            details=details,
            payload_bits=task.payload_bits,
        )
