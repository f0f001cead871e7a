"""Makes an experiment's traces, a batch at a time and in a fixed order."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from random import Random

from litepair.host.flow.core.bench import Bench
from litepair.host.leakage.experiments import Experiment
from litepair.host.netlist.interpreter import MAX_LANES
from litepair.host.operations.recorder import Job
from litepair.host.power.traces import PowerMeter, Traces, add_traced

SETS = 2
FIXED, RANDOM = slice(0, None, 2), slice(1, None, 2)  # The lanes of each group.


@dataclass(frozen=True)
class Batch:
    """Up to 64 traces of one set."""

    set_number: int
    jobs: list[list[Job]]  # By lane.
    traces: Traces


def batches(
    experiment: Experiment, meter: PowerMeter, *, group_size: int, seed: int, workers: int
) -> Iterator[Batch]:
    """Yield the first set and then the second. Each has `group_size` traces in either group."""
    seeds = Random(seed)
    fixed_seed = seeds.getrandbits(64)

    def start(pool: ThreadPoolExecutor, set_number: int, lanes: int) -> Future[Batch]:
        own_seeds = [seeds.getrandbits(64) for _ in range(lanes)]
        jobs = [experiment.draw(x if at % 2 else fixed_seed, x) for at, x in enumerate(own_seeds)]
        benches = [Bench(experiment.spec) for _ in jobs]
        for bench, own in zip(benches, jobs, strict=True):
            for job in own:
                add_traced(bench, experiment.images[job.program], job.entry, job.inputs)
        return pool.submit(lambda: Batch(set_number, jobs, meter.trace(benches)))

    with ThreadPoolExecutor(workers) as pool:
        running = deque[Future[Batch]]()
        for set_number in range(SETS):
            for left in range(2 * group_size, 0, -MAX_LANES):
                oldest = running.popleft().result() if len(running) == workers else None
                running.append(start(pool, set_number, min(left, MAX_LANES)))
                if oldest:
                    yield oldest
        while running:
            yield running.popleft().result()
