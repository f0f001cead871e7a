"""Simulates RTL with Verilator, and counts how each bit of each named signal switches.

A mapped netlist will not do for this: synthesis drops most names, memories' ports among them.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from litepair.host.flow.core.bench import (
    Bench,
    JobResult,
    bench_headers,
    run_simulator,
)
from litepair.host.flow.tools.verilator import verilate
from litepair.host.netlist.interpreter import HARNESS
from litepair.host.sweep.vivado.rtl_signals import (
    WORD_BITS,
    WRAPPER,
    Signal,
    signals_of,
    with_bit_arrays,
    with_own_ports,
)


@dataclass(frozen=True)
class Switching:
    """How each bit of each signal switched over some cycles, with zero delay."""

    signals: Mapping[str, Signal]
    cycles: int
    counts: NDArray[np.int64]  # By the probe's bit: its toggles, and the cycles that it was high.

    def __add__(self, other: "Switching") -> "Switching":
        return Switching(self.signals, self.cycles + other.cycles, self.counts + other.counts)

    def bits(self) -> Iterator[tuple[Signal, int, int, int]]:
        """Yield each signal with each bit's index, toggles and high cycles."""
        first = 0
        for signal in self.signals.values():
            own = self.counts[first : first + signal.width].tolist()
            for index, (toggles, high) in enumerate(own):
                yield signal, index, toggles, high
            first += signal.words * WORD_BITS


def probe_core(files: Mapping[str, str], bench: Bench) -> tuple[list[JobResult], Switching]:
    """Run a bench on a core's RTL, and count what switches while its last job runs microcode."""
    signals = signals_of(files)
    program = _simulator(files, with_own_ports(signals), "core", bench_headers())
    with _counts_file() as counts:
        return bench.run([program, counts]), _read(counts, signals)


class ProbedUnit:
    """Runs a module under a fixed stimulus, as `unit_bench.Simulator` describes."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._files, self._signals = files, signals_of(files)

    def width(self, port: str) -> int:
        return self._signals[port].width

    def run(
        self, inputs: Sequence[str], outputs: Sequence[str], cycles: Sequence[tuple[str, int]]
    ) -> tuple[list[int], Switching]:
        wrapper = with_bit_arrays(self._signals, inputs, outputs)
        program, width = _simulator(self._files, wrapper, "stimulus"), sum(map(self.width, inputs))
        stimulus = "".join(
            f"{window == 'busy':d} {format(bits, f'0{width}b')[::-1]}\n" for window, bits in cycles
        )
        with _counts_file() as counts:
            lines = run_simulator([program, counts], stimulus)
            return [int(line[::-1], 2) for line in lines], _read(counts, self._signals)


def _simulator(
    files: Mapping[str, str], wrapper: str, main: str, headers: Sequence[Path] = ()
) -> Path:
    own = (Path(__file__).parent / "harness" / x for x in (f"probed_{main}_main.cpp", "probe.h"))
    return verilate(
        {**files, f"{WRAPPER}.v": wrapper},
        top=WRAPPER,
        harness=[*own, HARNESS / "counters.h", HARNESS / "lanes.h", *headers],
        label="the activity counter",
    )


@contextmanager
def _counts_file() -> Iterator[Path]:
    with TemporaryDirectory() as temporary:
        yield Path(temporary) / "counts"


def _read(path: Path, signals: Mapping[str, Signal]) -> Switching:
    words = np.fromfile(path, dtype=np.uint32).astype(np.int64)
    return Switching(signals, int(words[0]), words[1:].reshape(2, WORD_BITS, -1).T.reshape(-1, 2))
