"""List scheduling: each cycle issues the ready task with the longest path still ahead of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from heapq import heappop, heappush

from litepair.host.compiler.graph import Compute
from litepair.host.compiler.scheduling.dependencies import TaskGraph
from litepair.host.compiler.scheduling.timetable import Machine, Slot, Timetable


@dataclass(frozen=True)
class Schedule:
    """The slot of each of a block's tasks, and the timetable in which to book later copies."""

    slots: dict[Compute, Slot]
    timetable: Timetable
    critical_path: int  # No schedule of the block is shorter.

    @property
    def length(self) -> int:
        """Cycles until the last result can be read."""
        return max((slot.ready for slot in self.slots.values()), default=0)


def schedule(
    graph: TaskGraph, machine: Machine, *, window: int, bias: Mapping[Compute, int] | None = None
) -> Schedule:
    """Schedule with at most `window` tasks of look-ahead, which bounds the registers in use.

    `bias` makes each task's path seem longer by so many cycles.
    """
    tasks = graph.tasks
    position = {task: index for index, task in enumerate(tasks)}
    latency = {task: machine.latency(task.operation) for task in graph.leader}
    operations = {task: [each.operation for each in run] for task, run in graph.runs.items()}
    height = _heights(graph, latency)
    critical_path = max(height.values(), default=0)
    height |= {task: height[task] + cycles for task, cycles in (bias or {}).items()}
    blockers = graph.blockers()
    earliest = dict.fromkeys(tasks, 0)
    # Tasks that compete for the same units share a queue. Slow units get the first pick.
    lane_of = {
        task: (-latency[run[-1]], machine.routes(task.operation)[0].opcode.unit, len(run) == 1)
        for task, run in graph.runs.items()
    }
    lanes: dict[tuple[int, int, bool], list[tuple[int, int]]] = {
        lane: [] for lane in sorted(set(lane_of.values()))
    }
    in_flight = [(0, position[task]) for task in tasks if not blockers[task]]
    out_of_sight: list[int] = []

    timetable = Timetable(machine)
    slots: dict[Compute, Slot] = {}
    cycle = oldest = 0
    while len(slots) < len(graph.leader):
        while tasks[oldest] in slots:
            oldest += 1
        while in_flight and in_flight[0][0] <= cycle:
            heappush(out_of_sight, heappop(in_flight)[1])
        while out_of_sight and out_of_sight[0] < oldest + window:
            task = tasks[heappop(out_of_sight)]
            heappush(lanes[lane_of[task]], (-height[task], position[task]))

        for queue in lanes.values():
            if queue and (booked := timetable.book_run(operations[tasks[queue[0][1]]], cycle)):
                task = tasks[heappop(queue)[1]]
                slots.update(zip(graph.runs[task], booked, strict=True))
                for first, second, is_read in graph.followers[task]:
                    due = slots[first].ready if is_read else slots[first].cycle + 1
                    follower = graph.leader[second]
                    earliest[follower] = max(earliest[follower], due - graph.offset[second])
                    blockers[follower] -= 1
                    if not blockers[follower]:
                        heappush(in_flight, (earliest[follower], position[follower]))
                break
        cycle = timetable.free_from(cycle + 1)
        if in_flight and not out_of_sight and not any(lanes.values()):
            cycle = max(cycle, in_flight[0][0])
    return Schedule(slots, timetable, critical_path)


def _heights(graph: TaskGraph, latency: dict[Compute, int]) -> dict[Compute, int]:
    height: dict[Compute, int] = {}
    for task in reversed(graph.tasks):
        last, offset = graph.runs[task][-1], graph.offset
        ahead = [
            offset[first]
            + (latency[first] if is_read else 1)
            - offset[second]
            + height[graph.leader[second]]
            for first, second, is_read in graph.followers[task]
        ]
        height[task] = max([offset[last] + latency[last], *ahead])
    return height
