"""Joins calls that follow each other, so that one's work fills the pipeline as the other's drains.

A block is scheduled alone, so nothing overlaps across a call. Here two rounds of a loop, or two
routines that often run in turn, become one routine, with every call inside them written out. So may
one round that has several calls. The join that saves the most cycles for its words is made first,
and may be joined in its turn.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from litepair.gateware.engine.operations import MULTIPLY
from litepair.host.compiler.graph import Call, Compute, Node, Routine, Statement, run_counts
from litepair.host.compiler.scheduling.dependencies import TaskGraph
from litepair.host.compiler.scheduling.frames import OutOfRegistersError, lay_out
from litepair.host.compiler.scheduling.scheduler import schedule
from litepair.host.compiler.scheduling.timetable import Machine

# About the cycles in which the firmware loads a word. A join must save as many in a single run.
_LOAD_CYCLES = 2
_MAX_OPERATIONS = 1024
_WINDOWS = (_MAX_OPERATIONS, 32)


class _Join(NamedTuple):
    """Routines in turn. Without `wiring`, they are rounds of one call."""

    parts: tuple[Routine, ...]
    # For each argument of the second, the result of the first that it is, or else None.
    wiring: tuple[int | None, ...] | None = None


def unroll(entries: Sequence[Routine], machine: Machine, spare_words: int) -> None:
    """Change the routines in place, adding at most so many operations."""
    joined = cache(_joined)

    @cache
    def cycles(routine: Routine) -> float:
        with suppress(OutOfRegistersError):
            blocks = lay_out([routine], machine.table.spec.registers)[routine]
            graphs = (TaskGraph(block, machine) for block in blocks)
            own = (min(schedule(x, machine, window=at).length for at in _WINDOWS) for x in graphs)
            called = (call.times * cycles(call.routine) for call in routine.calls())
            return sum(max(each, machine.table.jump_cycles) for each in own) + sum(called)
        return inf

    def saving_per_word(join: _Join, runs: int) -> float:
        words = sum(map(_operations, join.parts))
        # Trying a join takes time, and a seam costs no more than about two products' latencies.
        seams = 1 if join.parts[1:] else len(list(join.parts[0].calls())) - 1
        if not 0 < words <= min(left, _MAX_OPERATIONS, runs * seams * machine.latency(MULTIPLY)):
            return 0
        return runs * (sum(map(cycles, join.parts)) - cycles(joined(join))) / words

    def best_for(served: Sequence[Routine]) -> _Join | None:
        savings = {x: saving_per_word(x, runs) for x, runs in _possible_joins(served).items()}
        worthwhile = [join for join, saving in savings.items() if saving >= _LOAD_CYCLES]
        return max(worthwhile, key=savings.__getitem__, default=None)

    left = spare_words
    # A program's first entry is its commonest, and so has the first claim on the words.
    while best := best_for(entries[:1]) or best_for(entries):
        before = run_counts(entries)
        for caller in before:
            (_join_neighbours if best.wiring else _join_rounds)(caller, best, joined(best))
        unused = before.keys() - run_counts(entries)
        left -= len(joined(best).body) - sum(len(each.body) for each in unused)


def _possible_joins(entries: Sequence[Routine]) -> Counter[_Join]:
    """Return how often each would run, in the entry that runs it most."""
    most: Counter[_Join] = Counter()
    for entry in entries:
        runs: Counter[_Join] = Counter()
        for caller, count in run_counts([entry]).items():
            for call in caller.calls():
                for rounds in (1, 2):
                    runs[_Join((call.routine,) * rounds)] += count * (call.times // rounds)
            for _, _, join in _neighbours(caller):
                runs[join] += count
        most |= runs
    return most


def _neighbours(caller: Routine) -> Iterator[tuple[Call, Call, _Join]]:
    """Yield each call whose results go to the next call, and nowhere else."""
    uses = Counter([*caller.results, *(x for each in caller.body for x in each.operands)])
    for first, second in pairwise(caller.calls()):
        places = {node: at for at, node in enumerate(first.results)}
        wiring = tuple(map(places.get, second.operands))
        is_private = sum(uses[x] for x in places) == len(wiring) - wiring.count(None) > 0
        if is_private and second.times == 1 and not (first.conditional or second.conditional):
            yield first, second, _Join((first.routine, second.routine), wiring)


def _operations(routine: Routine) -> float:
    """Count them with every call written out, which a conditional one cannot be."""
    called = (inf if x.conditional else x.times * _operations(x.routine) for x in routine.calls())
    return sum(isinstance(each, Compute) for each in routine.body) + sum(called)


def _joined(join: _Join) -> Routine:
    """It takes the first's arguments, and then those of the second that are not wired."""
    first, second, wiring = join.parts[0], join.parts[-1], join.wiring
    name = first.name if first.name == second.name else f"{first.name}+{second.name}"
    parameters = tuple(Node(each.role) for each in first.parameters)
    routine = Routine(name, parameters, source=second.source)
    rounds = 1 if wiring else len(join.parts)
    routine.results = results = _write_out(first, parameters, rounds, routine.body)
    if wiring:
        pairs = zip(wiring, second.parameters, strict=True)
        arguments = tuple(Node(each.role) if at is None else results[at] for at, each in pairs)
        routine.parameters += _unwired(arguments, wiring)
        routine.results = _write_out(second, arguments, 1, routine.body)
    routine.drop_dead_code()
    return routine


def _unwired(arguments: Sequence[Node], wiring: Sequence[int | None]) -> tuple[Node, ...]:
    return tuple(node for node, at in zip(arguments, wiring, strict=True) if at is None)


def _write_out(
    routine: Routine, arguments: tuple[Node, ...], times: int, body: list[Statement]
) -> tuple[Node, ...]:
    """Append the operations of so many rounds to `body`, and return their results."""
    for _ in range(times):
        new = dict(zip(routine.parameters, arguments, strict=True))
        for statement in routine.body:
            operands = tuple(new.get(each, each) for each in statement.operands)
            if isinstance(statement, Call):
                results = _write_out(statement.routine, operands, statement.times, body)
                new.update(zip(statement.results, results, strict=True))
            else:
                new[statement] = copy = replace(statement, operands=operands)
                body.append(copy)
        results = tuple(new.get(each, each) for each in routine.results)
        arguments = results + arguments[len(results) :]
    return results


def _split(call: Call) -> tuple[Call, Call]:
    """Return a repeated call's earlier rounds, and its last one."""
    results = tuple(Node(each.role) for each in call.results)
    last = replace(call, operands=results + call.operands[len(results) :], times=1)
    return replace(call, results=results, times=call.times - 1), last


def _join_rounds(caller: Routine, join: _Join, joined: Routine) -> None:
    rounds = len(join.parts)
    for call in [x for x in caller.calls() if x.routine is join.parts[0] and x.times >= rounds]:
        most, *rest = _split(call) if call.times % rounds else [call]
        at = caller.body.index(call)
        caller.body[at : at + 1] = replace(most, routine=joined, times=most.times // rounds), *rest


def _join_neighbours(caller: Routine, join: _Join, joined: Routine) -> None:
    assert join.wiring
    body = caller.body
    for first, second, _ in [x for x in _neighbours(caller) if x[2] == join]:
        if first in body:  # Or else it was the second of the pair before.
            *earlier, last = _split(first) if first.times > 1 else [first]
            operands = last.operands + _unwired(second.operands, join.wiring)
            body[body.index(second)] = replace(second, routine=joined, operands=operands)
            at = body.index(first)
            body[at : at + 1] = earlier
