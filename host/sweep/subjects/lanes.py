"""Lays out the jobs of a run, each on a core of its own, with the answers that they must give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from litepair.gateware.bus.layout import Status, Step
from litepair.host.algebra.finite_field import FiniteField
from litepair.host.compiler.image import EntryPoint, Image, operand_words
from litepair.host.errors import BuildError
from litepair.host.flow.core.bench import Bench, JobResult
from litepair.host.operations.recorder import Job

T = TypeVar("T")


@dataclass(frozen=True)
class Lane:
    """One job, on a core of its own."""

    bench: Bench
    image: Image
    point: EntryPoint
    outputs: list[int]  # What the built-in algorithm gives, on integers.

    def verifies(self, job: JobResult) -> bool:
        """Whether a job gave the right outputs in the predicted cycles, or fewer if they vary."""
        limit = self.point.cycles
        on_time = job.cycles <= limit if self.point.variable_time else job.cycles == limit
        return on_time and job.outputs == self.outputs


@dataclass(frozen=True, kw_only=True)
class Prepared:
    """A subject's jobs, ready to run."""

    lanes: list[Lane]
    jobs: int = 1  # Of one operation. The lanes hold these for each set of operands in turn.
    at_once: int = 1  # So many of its first jobs run together. The rest follow one by one.
    engines: int = 1
    details: Mapping[str, int | str] = field(default_factory=dict)
    payload_bits: int | None = None

    @property
    def variable_time(self) -> bool:
        return any(lane.point.variable_time for lane in self.lanes)

    def by_operation(self, by_lane: Sequence[T]) -> list[Sequence[T]]:
        """Split a list with an item for each lane into one for each set of operands."""
        return [by_lane[at : at + self.jobs] for at in range(0, len(by_lane), self.jobs)]

    def verifies(self, jobs: Sequence[JobResult]) -> bool:
        """Judge each lane's last job. Raises if one did not run to its end."""
        if stopped := [job.status for job in jobs if job.status is not Status.DONE]:
            raise BuildError(f"the job ended with status {stopped[0].name}")
        return all(lane.verifies(job) for job, lane in zip(jobs, self.lanes, strict=True))


def lane_for(image: Image, job: Job, field: FiniteField, seed: int) -> Lane:
    """Return a job on a core whose registers hold elements of the field."""
    noise = Random(seed)
    leftovers = [field.to_word(noise.randrange(field.size)) for _ in range(image.spec.registers)]
    return lane_after(leftovers, image, job)


def lane_after(leftovers: Sequence[int], image: Image, job: Job) -> Lane:
    """Zeroed registers would toggle less than those of a core that has been working."""
    spec, bench, point = image.spec, Bench(image.spec), image.entries[job.entry]
    warm_up = Step.LOAD_REGISTERS, bench.place(operand_words(spec, leftovers)), 0, spec.registers
    bench.add_steps([warm_up, *bench.loading(image, job.entry, job.inputs)])
    bench.add_run(point)
    return Lane(bench, image, point, job.outputs)
