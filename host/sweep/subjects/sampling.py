"""Estimates what software switches in all, from short windows of its run on the CPU's netlist."""

from collections.abc import Sequence
from functools import reduce
from operator import add
from random import Random
from typing import NamedTuple

import numpy as np

from litepair.gateware.soc import SRAM_BYTES
from litepair.host.errors import BuildError
from litepair.host.flow.soc.software import SoftwareJob
from litepair.host.netlist.activity import totals
from litepair.host.netlist.targets import Flow
from litepair.host.netlist.whole_soc import area_beside_memories, map_soc, run_soc
from litepair.host.power.energy import Coefficients
from litepair.host.sweep.outcomes import Measured
from litepair.host.sweep.results import Sampling

WINDOWS = 32
# A window begins with empty caches, which have filled long before the warm-up ends.
WARM_UP_CYCLES, WINDOW_CYCLES = 20_000, 10_000
_RESUMING_CYCLE_LIMIT = 1_000_000
_CONFIDENCE = 0.95


class Timed(NamedTuple):
    """A job with its cycles, and how often the operation runs it."""

    job: SoftwareJob
    cycles: int
    times: int


def sampled(jobs: Sequence[Timed], flow: Flow, *, verified: bool) -> Measured:
    """Return the counts of the whole run, if it switches as its windows do."""
    total, longest = sum(x.cycles * x.times for x in jobs), max(x.cycles for x in jobs)
    warm_up, window = (min(each, longest // 8) for each in (WARM_UP_CYCLES, WINDOW_CYCLES))
    images = [jobs[0].job.sleeping_image]
    for each, places in zip(jobs, _places(jobs, total), strict=True):
        if places:
            images += each.job.images_from(sorted(max(0, at - warm_up) for at in places))
    mapped = map_soc([], SRAM_BYTES, max(map(len, images)), flow, "the SoC without an engine")
    limit, weigh = _RESUMING_CYCLE_LIMIT, mapped.lowered.weights.apply
    _, lanes = run_soc(
        mapped.lowered.circuit, images, warm_up=warm_up, window=window, cycle_limit=limit
    )
    asleep, *awake = (lane.working for lane in lanes)
    if len(windows := [each for each in awake if each.cycles]) < 2:
        raise BuildError(f"{total:,} cycles are too few to take windows of")
    whole = reduce(add, windows).over(total)
    return Measured(
        cycles=[total],
        verified=verified,
        area=area_beside_memories(mapped, flow),
        fmax_mhz=mapped.fmax_mhz,
        fmax_source=mapped.fmax_source,
        zero_delay=weigh(whole.zero_delay),
        unit_delay=weigh(whole.unit_delay),
        idle=weigh(asleep.zero_delay),
        own={"windows": [totals(weigh(each.zero_delay)) for each in windows]},
    )


def _places(jobs: Sequence[Timed], total: int) -> list[list[int]]:
    """Take a cycle at random from each equal part of the run, and say where it is in its job."""
    rng, start, places = Random(0), 0, []
    chosen = [int((part + rng.random()) * total / WINDOWS) for part in range(WINDOWS)]
    for _, cycles, times in jobs:
        end = start + cycles * times
        places.append([(at - start) % cycles for at in chosen if start <= at < end])
        start = end
    return places


def sampling_of(measured: Measured, prices: Coefficients) -> Sampling:
    """Return the error of the row's energy, from how much its windows differ."""
    # SciPy takes a second to import, which other sweeps should not pay.
    from scipy import stats

    windows = measured.own["windows"]
    cycles = np.array([each["cycles"] for each in windows])
    picojoules = np.array([sum(prices.picojoules(each).values()) for each in windows])
    residuals = picojoules - cycles * picojoules.sum() / cycles.sum()
    each_cycle = stats.sem(residuals) / cycles.mean()
    factor = stats.t.ppf((1 + _CONFIDENCE) / 2, len(windows) - 1)
    return Sampling(
        windows=len(windows),
        cycles=round(cycles.sum()),
        error_uj=factor * each_cycle * measured.cycles[0] / 1e6,
    )
