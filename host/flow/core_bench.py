"""Runs jobs on a core alone, as RTL or as a netlist: the Python side of harness/core_bench.h."""

import subprocess
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from litepair.gateware.bus.layout import Status, Step
from litepair.gateware.cores.standalone import TOP, core_verilog
from litepair.gateware.engine.spec import EngineSpec
from litepair.host.compiler.image import Image, operand_values, operand_words
from litepair.host.errors import BuildError
from litepair.host.flow.c_source import REGISTERS_HEADER, registers_header
from litepair.host.flow.cache import cached, digest, files_digest
from litepair.host.flow.progress import step
from litepair.host.flow.sources import gateware_digest
from litepair.host.flow.tools import CXX
from litepair.host.flow.verilator import PROGRAM, verilate

HARNESS = Path(__file__).parent / "harness"
# A bound on the cycles that the bench and the core spend per word of memory, and per job.
CYCLES_PER_WORD = 16
CYCLES_PER_JOB = 5000

StepRow = tuple[int, int, int, int]  # Kind, address, first, count.


@dataclass(frozen=True)
class JobResult:
    status: Status
    cycles: int
    outputs: list[int]


@dataclass(frozen=True)
class _Job:
    descriptor: int
    outputs: slice
    cycles: int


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

    def add_steps(self, steps: Sequence[StepRow], *, outputs: int = 0, cycles: int = 0) -> None:
        """Add a job of these steps, which then stores its first `outputs` registers."""
        size = outputs * self._spec.operand_words
        buffer = self.place([0] * size)
        rows = [*steps, (Step.STORE_REGISTERS, buffer, 0, outputs), (Step.END, 0, 0, 0)]
        words = [word for kind, at, first, n in rows for word in (kind, at, first | n << 16)]
        self._jobs.append(_Job(self.place(words), slice(buffer // 4, buffer // 4 + size), cycles))

    def add_job(self, image: Image, entry: str, inputs: Sequence[int]) -> None:
        point, constants = image.entries[entry], operand_words(self._spec, image.constants)
        steps = [
            (Step.LOAD_PROGRAM, self.place(image.code_words()), 0, point.code_end),
            (
                Step.LOAD_REGISTERS,
                self.place(constants),
                image.first_constant,
                len(image.constants),
            ),
            (Step.LOAD_REGISTERS, self.place(operand_words(self._spec, inputs)), 0, len(inputs)),
            (Step.RUN, 0, point.address, 0),
        ]
        self.add_steps(steps, outputs=point.outputs, cycles=point.cycles)

    def run(self, command: Sequence[Path]) -> list[JobResult]:
        limit = CYCLES_PER_WORD * len(self._memory)
        limit += sum(job.cycles + CYCLES_PER_JOB for job in self._jobs)
        with TemporaryDirectory() as temporary:
            file = Path(temporary) / "memory"
            file.write_bytes(self._memory)
            arguments = [*command, file, limit, *(job.descriptor for job in self._jobs)]
            process = subprocess.run(list(map(str, arguments)), capture_output=True, text=True)
            if process.returncode:
                raise BuildError(f"the core's simulation failed: {process.stderr.strip()}")
            memory = array("I", file.read_bytes()).tolist()
        reports = (map(int, line.split()) for line in process.stdout.splitlines())
        return [
            JobResult(Status(status), cycles, operand_values(self._spec, memory[job.outputs]))
            for job, (status, cycles) in zip(self._jobs, reports, strict=True)
        ]


def bench_headers() -> list[Path]:
    text = registers_header()

    def write(folder: Path) -> None:
        (folder / REGISTERS_HEADER).write_text(text)

    return [HARNESS / "core_bench.h", cached("header", digest(text), write) / REGISTERS_HEADER]


def standalone_verilog(spec: EngineSpec) -> str:
    def write(folder: Path) -> None:
        (folder / "core.v").write_text(core_verilog(spec))

    return (cached("core", digest(spec, gateware_digest()), write) / "core.v").read_text()


def rtl_simulator(spec: EngineSpec) -> Path:
    harness = [HARNESS / "core_main.cpp", *bench_headers()]
    return verilate(
        {"core.v": standalone_verilog(spec)}, top=TOP, harness=harness, label="the core"
    )


def netlist_simulator() -> Path:
    """Return the netlist interpreter, which is the same program for every netlist."""
    sources = [HARNESS / "netlist_main.cpp", HARNESS / "netlist.h", *bench_headers()]
    flags = ["-std=c++17", "-O3", "-Wall", "-Wextra"]

    def build(folder: Path) -> None:
        with step("Building the netlist simulator"):
            CXX.run([*flags, f"-I{sources[-1].parent}", sources[0], "-o", PROGRAM], cwd=folder)

    return (
        cached("interpreter", digest(files_digest(sources), flags, CXX.version()), build) / PROGRAM
    )
