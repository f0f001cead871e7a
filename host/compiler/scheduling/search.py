"""Finds the shortest schedule of a block that fits the registers, among those that it tries."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

from litepair.host.compiler.graph import Compute, Node
from litepair.host.compiler.scheduling.allocator import Allocation, allocate
from litepair.host.compiler.scheduling.dependencies import TaskGraph
from litepair.host.compiler.scheduling.frames import OutOfRegistersError
from litepair.host.compiler.scheduling.scheduler import schedule
from litepair.host.compiler.scheduling.timetable import Machine

# Look-ahead, in operations. Wide windows find more overlap, narrow ones need fewer registers.
WINDOWS = (1024, 256, 128, 96, 64, 48, 32, 16, 8, 1)
# A further try moves the priorities of one task in so many, by up to so many cycles.
_MOVED_ONE_IN, _MOVED_CYCLES = 6, 32
# The tries without a gain after which the search ends. It is twice as many once there was one.
_HOPELESS_AFTER = 16


def best_allocation(
    graph: TaskGraph,
    machine: Machine,
    constants: Mapping[Node, int],
    *,
    windows: Sequence[int] = WINDOWS,
    further_tries: int = 0,
) -> Allocation:
    """Try each window, and then other priorities with the best. Raises OutOfRegistersError."""
    best: Allocation | None = None
    for window in dict.fromkeys(min(window, len(graph.tasks)) for window in windows):
        candidate = schedule(graph, machine, window=window)
        if best is not None and candidate.length > 1.1 * best.schedule.length:
            break
        with suppress(OutOfRegistersError):
            allocation = allocate(graph, candidate, constants)
            if best is None or allocation.schedule.length < best.schedule.length:
                best, best_window = allocation, window
    if best is None:
        raise OutOfRegistersError

    rng, bias = Random(0), dict.fromkeys(graph.tasks, 0)
    hopeful_until = _HOPELESS_AFTER
    for attempt in range(further_tries):
        if attempt >= hopeful_until or best.schedule.length == best.schedule.critical_path:
            break
        moved = _moved(bias, rng)
        candidate = schedule(graph, machine, window=best_window, bias=moved)
        if candidate.length <= best.schedule.length:
            with suppress(OutOfRegistersError):
                allocation = allocate(graph, candidate, constants)
                if allocation.schedule.length < best.schedule.length:
                    hopeful_until = attempt + 2 * _HOPELESS_AFTER
                if allocation.schedule.length <= best.schedule.length:
                    best, bias = allocation, moved
    return best


def _moved(bias: Mapping[Compute, int], rng: Random) -> dict[Compute, int]:
    """Python promises the same numbers in every version only of `random`."""
    return {
        task: cycles + round((2 * rng.random() - 1) * _MOVED_CYCLES)
        if rng.random() * _MOVED_ONE_IN < 1
        else cycles
        for task, cycles in bias.items()
    }
