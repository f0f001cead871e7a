"""Runs jobs on a core alone, as RTL or as a netlist: the Python side of harness/core_bench.h."""

import subprocess
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from litepair.gateware.bus.layout import Status, Step
from litepair.gateware.engine.spec import EngineSpec
from litepair.host.compiler.image import EntryPoint, Image, operand_values, operand_words
from litepair.host.errors import BuildError
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.codegen.c_source import REGISTERS_HEADER, registers_header

HARNESS = Path(__file__).parent / "harness"
# A bound on the cycles that the bench and the core spend per word of memory, and per job.
CYCLES_PER_WORD = 16
CYCLES_PER_JOB = 5000

StepRow = tuple[int, int, int, int]  # Kind, address, first, count.


@dataclass(frozen=True)
class JobResult:
    """The core's STATUS and CYCLES after a job, and the registers that it stored."""

    status: Status
    cycles: int
    outputs: list[int]


@dataclass(frozen=True)
class _Job:
    descriptor: int
    outputs: slice
    cycles: int
    is_counted_whole: bool  # Otherwise only the cycles in which microcode runs count as its work.


class Bench:
    """A memory that jobs are laid out in, and then run from in order."""

    def __init__(self, spec: EngineSpec) -> None:
        self._spec = spec
        self._memory = array("I")
        self._jobs: list[_Job] = []

    def place(self, words: Sequence[int]) -> int:
        """Append words to the memory, and return their byte address."""
        self._memory.extend(words)
        return 4 * (len(self._memory) - len(words))

    def add_steps(
        self, steps: Sequence[StepRow], *, outputs: int = 0, cycles: int = 0, whole: bool = False
    ) -> None:
        """Add a job of these steps, which then stores its first `outputs` registers."""
        size = outputs * self._spec.operand_words
        buffer = self.place([0] * size)
        rows = [*steps, (Step.STORE_REGISTERS, buffer, 0, outputs), (Step.END, 0, 0, 0)]
        words = [word for kind, at, first, n in rows for word in (kind, at, first | n << 16)]
        place = slice(buffer // 4, buffer // 4 + size)
        self._jobs.append(_Job(self.place(words), place, cycles, whole))

    def add_job(self, image: Image, entry: str, inputs: Sequence[int]) -> None:
        """Add a job that loads an entry and its inputs, and runs it."""
        self.add_run(image.entries[entry], self.loading(image, entry, inputs))

    def add_run(
        self, point: EntryPoint, before: Sequence[StepRow] = (), *, whole: bool = False
    ) -> None:
        """Add a job that takes the steps `before`, and then runs an entry, page by page if need be.

        With no steps before it, a run starts on the same cycle in every lane.
        """
        steps = [*before] if point.pages else [*before, (Step.RUN, 0, point.address, 0)]
        for page in point.pages:
            constants = self.place(operand_words(self._spec, page.constants))
            steps.append((Step.LOAD_REGISTERS, constants, page.first_constant, len(page.constants)))
            steps.append((Step.RUN, 0, page.address, 0))
        whole = whole or bool(point.pages)
        self.add_steps(steps, outputs=point.outputs, cycles=point.cycles, whole=whole)

    def loading(self, image: Image, entry: str, inputs: Sequence[int]) -> list[StepRow]:
        """Return the steps that make an entry ready to run."""
        constants = self.place(operand_words(self._spec, image.constants))
        return [
            (Step.LOAD_PROGRAM, self.place(image.code_words()), 0, image.entries[entry].code_end),
            (Step.LOAD_REGISTERS, constants, image.first_constant, len(image.constants)),
            (Step.LOAD_REGISTERS, self.place(operand_words(self._spec, inputs)), 0, len(inputs)),
        ]

    @property
    def memory(self) -> Sequence[int]:
        return self._memory

    @property
    def jobs(self) -> Sequence[_Job]:
        return self._jobs

    @property
    def cycle_limit(self) -> int:
        """A bound on the cycles of any one job, with the transfers to and from the memory."""
        longest = max(job.cycles for job in self._jobs)
        return CYCLES_PER_WORD * len(self._memory) + longest + CYCLES_PER_JOB

    def to_bytes(self) -> bytes:
        """Return the file that core_bench.h describes."""
        marked = (job.descriptor | job.is_counted_whole for job in self._jobs)
        table = array("I", [*marked, len(self._jobs)])
        return (self._memory + table).tobytes()

    def results(self, reports: Sequence[str], final_memory: bytes) -> list[JobResult]:
        """Read each job's result from the harness's lines, and from the memory that it left."""
        memory = array("I", final_memory).tolist()
        numbers = (map(int, line.split()) for line in reports)
        return [
            JobResult(Status(status), cycles, operand_values(self._spec, memory[job.outputs]))
            for job, (status, cycles) in zip(self._jobs, numbers, strict=True)
        ]

    def run(self, command: Sequence[object]) -> list[JobResult]:
        """Run the jobs in a simulator, which is given with its first arguments."""
        return run_lanes([self], command)[0]


def run_lanes(benches: Sequence[Bench], command: Sequence[object]) -> list[list[JobResult]]:
    """Run benches with equally many jobs side by side. Only a netlist takes more than one."""
    with TemporaryDirectory() as temporary:
        files = [Path(temporary) / f"memory{lane}" for lane in range(len(benches))]
        for bench, file in zip(benches, files, strict=True):
            file.write_bytes(bench.to_bytes())
        reports = run_simulator([*command, max(bench.cycle_limit for bench in benches), *files])
        return [
            bench.results(reports[lane :: len(benches)], files[lane].read_bytes())
            for lane, bench in enumerate(benches)
        ]


def run_simulator(arguments: Sequence[object], stimulus: str = "") -> list[str]:
    """Run a harness, and return the lines that it prints."""
    command = list(map(str, arguments))
    process = subprocess.run(command, input=stimulus, capture_output=True, text=True)
    if process.returncode:
        raise BuildError(
            f"the simulation ended with status {process.returncode}; is the temporary folder full?"
        )
    return process.stdout.splitlines()


def bench_headers() -> list[Path]:
    """Return the files that any harness around a core includes."""
    text = registers_header()

    def write(folder: Path) -> None:
        (folder / REGISTERS_HEADER).write_text(text)

    registers = cached("header", digest(text), write) / REGISTERS_HEADER
    return [HARNESS / "core_bench.h", HARNESS / "rtl_cycle.h", registers]
