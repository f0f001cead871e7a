"""What a core is doing in each cycle of a trace, and so which instruction a leak belongs to."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from litepair.gateware.engine.isa import InstructionTable
from litepair.host.compiler.listing import instruction_text, source_text
from litepair.host.compiler.simulator import Executed, simulate
from litepair.host.leakage.experiments import Experiment
from litepair.host.operations.recorder import Job


@dataclass(frozen=True)
class Place:
    """An instruction of a job, or else the transfers around its run."""

    job: str  # PROGRAM.ENTRY.
    word: int | None
    instruction: str
    source: str


@dataclass(frozen=True)
class Run:
    """A job's microcode, on the instruction-level simulator."""

    job: Job
    steps: list[Executed]
    outputs: list[int]
    samples: NDArray[np.intp]  # The place in a trace of each of its cycles.

    @property
    def name(self) -> str:
        return f"{self.job.program}.{self.job.entry}"


class Timeline:
    """The jobs of one trace. All the others keep the same time."""

    def __init__(
        self, experiment: Experiment, jobs: Sequence[Job], is_running: NDArray[np.bool_]
    ) -> None:
        self._experiment, self._table = experiment, InstructionTable(experiment.spec)
        self.runs, samples = list[Run](), np.flatnonzero(is_running)
        for job in jobs:
            steps = list[Executed]()
            outcome = simulate(experiment.images[job.program], job.entry, job.inputs, steps.append)
            own, samples = np.split(samples, [outcome.cycles])
            self.runs.append(Run(job, steps, outcome.outputs, own))
        self._steps_on, self._place = cache(self._find_steps), cache(self._describe)

    def blame(self, sample: int, unit: int | None) -> Place:
        """Return the last instruction to issue before a sample: on this unit, or else on any."""
        distances = [max(x.samples[0] - sample, sample - x.samples[-1]) for x in self.runs]
        index = int(np.argmin(distances))
        run = self.runs[index]
        if distances[index] > 0:
            doing = "loading the operands" if sample < run.samples[0] else "storing the results"
            return Place(run.name, None, doing, "")
        steps = self._steps_on(index, unit) or run.steps
        cycle = int(np.searchsorted(run.samples, sample)) - 1
        at = max(0, bisect_right(steps, cycle, key=lambda step: step.cycle) - 1)
        return self._place(index, steps[at].address)

    def _find_steps(self, index: int, unit: int | None) -> list[Executed]:
        code = self._experiment.images[self.runs[index].job.program].code
        opcodes = [self._table.opcodes.get(self._table.decode(word).code) for word in code]
        wanted = [each is not None and unit in (None, each.unit) for each in opcodes]
        return [step for step in self.runs[index].steps if wanted[step.address]]

    def _describe(self, index: int, address: int) -> Place:
        run = self.runs[index]
        word = self._experiment.images[run.job.program].code[address]
        compilation = self._experiment.compilations.get(run.job.program)
        source = source_text(compilation.words[address].source) if compilation else ""
        return Place(
            run.name, address, instruction_text(self._table, self._table.decode(word)), source
        )
