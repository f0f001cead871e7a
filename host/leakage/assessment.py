"""Puts an experiment's traces through the t-test and both attacks."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from litepair.gateware.bus.layout import Status
from litepair.host.errors import BuildError, InputError
from litepair.host.leakage.batches import FIXED, RANDOM, SETS, Batch
from litepair.host.leakage.choices import Choices
from litepair.host.leakage.correlation import CorrelationAttack, KeyRecovery
from litepair.host.leakage.experiments import Experiment
from litepair.host.leakage.single_trace import ChoiceRecovery, SingleTraceAttack
from litepair.host.leakage.statistics import Array, Moments, confirmed, threshold, welch_t
from litepair.host.leakage.timeline import Place, Timeline
from litepair.host.power.traces import PowerMeter


@dataclass(frozen=True)
class Leak:
    """The cycles that are put down to one instruction and one part of the core."""

    place: Place
    unit: str
    cycles: int
    max_t: float


@dataclass(frozen=True, kw_only=True)
class Assessment:
    """What the traces showed."""

    traces: int
    window: range  # The cycles of a trace that were tested.
    jobs: list[tuple[str, int, int]]  # Each one's name, and the first and last cycle of its run.
    t: list[Array]  # For each set, by cycle.
    max_t: float
    threshold: float
    leaks: list[Leak]  # The strongest first.
    correlation: KeyRecovery
    single_trace: ChoiceRecovery | None


class _Analysis:
    """It is made from the first batch, which shows how long a trace is."""

    def __init__(self, experiment: Experiment, meter: PowerMeter, first: Batch) -> None:
        jobs, cycles = first.jobs[0], len(first.traces.is_running)
        self._meter, self._images = meter, experiment.images
        self.timeline = Timeline(experiment, jobs, first.traces.is_running)
        if [run.outputs for run in self.timeline.runs] != [x.outputs for x in first.traces.jobs[0]]:
            raise BuildError("the netlist gives a wrong result; `litepair trace` shows where")
        self._secret = jobs[0].secret or 0
        self.groups = [(Moments(cycles), Moments(cycles)) for _ in range(SETS)]
        self.gaps = np.zeros((cycles, len(meter.parts)), np.float32)  # Fixed less random.

        run = self.timeline.runs[0]
        bits = max((each[0].secret or 0).bit_length() for each in first.jobs)
        self._correlation = CorrelationAttack(max(1, bits), int(run.samples[-1]) + 1)
        # The longest job is the one that multiplies a point, if any does.
        runs = self.timeline.runs
        self._longest = max(range(len(runs)), key=lambda at: len(runs[at].samples))
        run = runs[self._longest]
        choices = Choices(self._images[run.job.program], run.job, run.steps)
        self._single_trace = SingleTraceAttack(choices, run.samples)

    def add(self, batch: Batch, power: NDArray[np.float32]) -> None:
        for results in batch.traces.jobs:
            for result, run in zip(results, self.timeline.runs, strict=True):
                if (result.status, result.cycles) != (Status.DONE, len(run.samples)):
                    raise BuildError(f"{run.name} did not end in its scheduled cycles")
        fixed, random = power[:, FIXED], power[:, RANDOM]
        for group, traces in zip(self.groups[batch.set_number], (fixed, random), strict=True):
            group.add(traces)
        self.gaps += batch.traces.by_part[:, 0] - batch.traces.by_part[:, 1]
        self._correlation.add(fixed, random, [x[0].secret or 0 for x in batch.jobs[RANDOM]])
        operands = [jobs[self._longest].inputs for jobs in batch.jobs[RANDOM]]
        attack = self._single_trace
        (attack.attack if batch.set_number else attack.learn)(random, operands)

    def judged(self, window: range) -> Assessment:
        t = [welch_t(*groups) for groups in self.groups]
        size, both = self.groups[0][0].count, confirmed(*t)[window.start : window.stop]
        limit = threshold(len(window), size)
        return Assessment(
            traces=2 * SETS * size,
            window=window,
            jobs=[(x.name, int(x.samples[0]), int(x.samples[-1])) for x in self.timeline.runs],
            t=t,
            max_t=float(both.max()),
            threshold=limit,
            leaks=self._leaks((window[at], both[at]) for at in np.flatnonzero(both > limit)),
            correlation=self._correlation.judged(self._secret),
            single_trace=self._single_trace.judged(),
        )

    def _leaks(self, found: Iterable[tuple[int, float]]) -> list[Leak]:
        """A cycle belongs to the part whose mean power differs most between the groups."""
        counts, peaks = Counter[tuple[Place, str]](), dict[tuple[Place, str], float]()
        for sample, t in found:
            part, units = self._meter.parts[np.abs(self.gaps[sample]).argmax()], self._meter.units
            key = self.timeline.blame(sample, units.index(part) if part in units else None), part
            counts[key] += 1
            peaks[key] = max(peaks.get(key, 0), float(t))
        leaks = (Leak(*key, cycles, peaks[key]) for key, cycles in counts.items())
        return sorted(leaks, key=lambda leak: -leak.max_t)


def assess(
    experiment: Experiment,
    meter: PowerMeter,
    batches: Iterable[Batch],
    *,
    noise_mw: float,
    cycles: range,
    seed: int,
    on_batch: Callable[[Batch, NDArray[np.float32]], None],
) -> Assessment:
    """`on_batch` is given each batch with its power, noise included. Only `cycles` are tested."""
    analysis, noise = None, np.random.default_rng(seed)
    for batch in batches:
        power = batch.traces.by_lane
        if not (window := range(cycles.start, min(cycles.stop, len(power)))):
            raise InputError(f"--cycles: holds none of a trace's, which are 0 to {len(power) - 1}")
        if noise_mw:
            power = power + np.float32(noise_mw) * noise.standard_normal(power.shape, np.float32)
        analysis = analysis or _Analysis(experiment, meter, batch)
        analysis.add(batch, power)
        on_batch(batch, power)
    assert analysis
    return analysis.judged(window)
