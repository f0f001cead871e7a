"""Runs a lowered netlist in the interpreter, and reads back what switched."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from litepair.host.flow.cache import cached, digest, files_digest
from litepair.host.flow.core.bench import (
    Bench,
    JobResult,
    bench_headers,
    run_lanes,
    run_simulator,
)
from litepair.host.flow.progress import step
from litepair.host.flow.tools.external import CXX
from litepair.host.flow.tools.verilator import PROGRAM
from litepair.host.netlist.activity import CYCLES_SLOT
from litepair.host.netlist.primitives import Bus, Circuit
from litepair.host.netlist.program import serialise

HARNESS = Path(__file__).parent / "harness"
MAX_LANES = 64
_WINDOW_MARKS = {"busy": "0", "idle": "1", "": "-"}


@dataclass(frozen=True)
class Counts:
    """One window of one lane: the cycles in slot 0, a count per net, then one per probe."""

    zero_delay: NDArray[np.float64]
    unit_delay: NDArray[np.float64]

    @property
    def cycles(self) -> float:
        return float(self.zero_delay[CYCLES_SLOT])

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.zero_delay + other.zero_delay, self.unit_delay + other.unit_delay)

    def over(self, cycles: float) -> "Counts":
        """Return those of so many cycles that switch as these do on average."""
        scale = cycles / self.cycles
        return Counts(self.zero_delay * scale, self.unit_delay * scale)


@dataclass(frozen=True)
class Windows:
    """What switched while a design was at work, and while it was idle."""

    busy: Counts
    idle: Counts


def in_schedule(jobs: Sequence[Windows], at_once: int, engines: int) -> Windows:
    """Sum over `engines` copies of a core, which idle when they have no job.

    The first `at_once` jobs run together, and the rest one after another.
    """
    cycles, idle = [job.busy.zero_delay[CYCLES_SLOT] for job in jobs], jobs[-1].idle
    waiting = engines * (max(cycles[:at_once]) + sum(cycles[at_once:])) - sum(cycles)
    idling = idle.zero_delay * waiting / idle.zero_delay[CYCLES_SLOT]
    busy = Counts(
        np.sum([job.busy.zero_delay for job in jobs], axis=0) + idling,
        np.sum([job.busy.unit_delay for job in jobs], axis=0) + idling,
    )
    return Windows(busy, Counts(idle.zero_delay * engines, idle.unit_delay * engines))


def run_core(circuit: Circuit, benches: Sequence[Bench]) -> list[tuple[list[JobResult], Windows]]:
    """Run a bench in each lane. A lane is busy while its last job runs microcode."""
    with program_files(serialise(circuit)) as (program, counts):
        results = run_lanes(benches, [netlist_simulator("core_netlist"), program, counts])
        return list(zip(results, _read_windows(counts, len(benches)), strict=True))


def run_stimulus(
    circuit: Circuit,
    inputs: Bus,
    outputs: Bus,
    cycles: Sequence[tuple[str, int]],
    *,
    glitch_period: int | None = None,
) -> tuple[list[int], Windows]:
    """Drive the inputs cycle by cycle. Return the outputs' bits in each, and what switched.

    Each cycle is the window that it counts in ("busy", "idle" or "") and the inputs' bits.
    """
    ported = replace(circuit, ports={"inputs": inputs, "outputs": outputs})
    stimulus = "".join(
        f"{_WINDOW_MARKS[window]} {format(bits, f'0{len(inputs)}b')[::-1]}\n"
        for window, bits in cycles
    )
    with program_files(serialise(ported, glitch_period=glitch_period)) as (program, counts):
        lines = run_simulator([netlist_simulator("stimulus"), program, counts], stimulus)
        return [int(line[::-1], 2) for line in lines], _read_windows(counts, 1)[0]


def netlist_simulator(main: str) -> Path:
    """Return the interpreter behind one of its benches. It is the same for every netlist."""
    source, shared = HARNESS / f"{main}_main.cpp", bench_headers()
    flags = ["-std=c++17", "-O3", "-Wall", "-Wextra"]

    def build(folder: Path) -> None:
        includes = (f"-I{header.parent}" for header in shared)
        with step("Building the netlist simulator"):
            CXX.run([*flags, *includes, source, "-o", PROGRAM], cwd=folder)

    key = digest(files_digest([source, *shared, *HARNESS.glob("*.h")]), flags, CXX.version())
    return cached("interpreter", key, build) / PROGRAM


@contextmanager
def program_files(text: str) -> Iterator[tuple[Path, Path]]:
    """Give the path of a file with a serialised circuit, and one for its counts."""
    with TemporaryDirectory() as temporary:
        program = Path(temporary) / "program"
        program.write_text(text)
        yield program, program.with_name("counts")


def read_counts(path: Path, lanes: int, windows: int) -> list[list[Counts]]:
    """Return what a bench wrote, by lane and then by window."""
    rows = np.fromfile(path, dtype=np.uint32).reshape(lanes, windows, 2, -1).astype(np.float64)
    return [[_counts(*window) for window in lane] for lane in rows]


def _read_windows(path: Path, lanes: int) -> list[Windows]:
    return [Windows(*lane) for lane in read_counts(path, lanes, 2)]


def _counts(settled: NDArray[np.float64], glitches: NDArray[np.float64]) -> Counts:
    # Each glitch is two toggles, and only the sampled cycles' were counted.
    extra = 2 * glitches * settled[CYCLES_SLOT] / max(1, glitches[CYCLES_SLOT])
    extra[CYCLES_SLOT] = 0
    return Counts(settled, settled + extra)
