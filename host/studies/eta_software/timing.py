"""Times the field operations and the pairing, and checks every pairing's result."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from litepair.host.errors import LitePairError
from litepair.host.flow.progress import step
from litepair.host.studies.eta_software.points import timed_points
from litepair.host.studies.eta_software.program import Program, Sample
from litepair.host.studies.eta_software.reference import model_pairing

# The operations in one sample: enough to hide the cost of reading the clocks.
CHAIN_LENGTHS = {"multiply": 200, "square": 2000, "root": 2000, "inverse": 2}
SAMPLES_PER_PASS = 5


@dataclass(frozen=True, kw_only=True)
class Cost:
    """The time of one operation, from its fastest sample."""

    nanoseconds: float
    cycles: float | None  # Ticks of the time-stamp counter, where there is one.


@dataclass(frozen=True, kw_only=True)
class PairingTiming:
    """The fastest pairing on some number of threads. `bounds` shares its rounds among them."""

    threads: int  # As asked for.
    bounds: tuple[int, ...]
    cost: Cost
    speedup: float  # Over one thread on the same path.

    @property
    def threads_granted(self) -> int:
        """The threads that OpenMP really gave, which may be fewer than `threads`."""
        return len(self.bounds) - 1


@dataclass(frozen=True, kw_only=True)
class PathTiming:
    """All the timings of one path, which is one implementation of the field's arithmetic."""

    path: str
    operations: dict[str, Cost]
    pairings: list[PairingTiming]


def time_paths(
    program: Program, paths: Sequence[str], threads: Sequence[int], passes: int
) -> list[PathTiming]:
    """Return each path's fastest timings. Raises if a pairing differs from the Python model's.

    Each pass visits every figure, so that a busy spell does not spoil one of them alone.
    """
    words = timed_points()
    expected = model_pairing(words)
    samples: dict[tuple[str, str | int], list[Sample]] = defaultdict(list)
    operands = [(words[0], words[1])] * SAMPLES_PER_PASS
    with step(f"Timing {', '.join(paths)}"):
        for path in list(paths) * passes:
            for name, length in CHAIN_LENGTHS.items():
                samples[path, name] += program.apply(path, name, operands, times=length)
            for count in sorted({1, *threads}):
                runs = program.pair(path, count, [words] * SAMPLES_PER_PASS)
                if any(run.values != expected for run in runs):
                    raise LitePairError(
                        f"wrong answer: the {path} path with --threads {count}"
                        " disagrees with the Python model"
                    )
                samples[path, count] += runs
    best = {key: min(runs, key=lambda run: run.nanoseconds) for key, runs in samples.items()}
    return [
        PathTiming(
            path=path,
            operations={name: _cost(best[path, name], n) for name, n in CHAIN_LENGTHS.items()},
            pairings=[_pairing(count, best[path, count], best[path, 1]) for count in threads],
        )
        for path in paths
    ]


def _cost(sample: Sample, operations: int) -> Cost:
    cycles = sample.ticks / operations if sample.ticks else None
    return Cost(nanoseconds=sample.nanoseconds / operations, cycles=cycles)


def _pairing(threads: int, sample: Sample, serial: Sample) -> PairingTiming:
    speedup = serial.nanoseconds / sample.nanoseconds
    return PairingTiming(
        threads=threads, bounds=sample.bounds, cost=_cost(sample, 1), speedup=speedup
    )
