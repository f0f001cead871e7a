"""Unrolls loops, so that one round's work fills the pipeline while the last round's drains.

A block is scheduled alone, so nothing overlaps across a call. Here a repeated routine gets a twin
that holds two of its rounds, with every call inside them written out. The twin that saves the most
cycles for its words is made first, and may get a twin in its turn.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import inf

from litepair.gateware.engine.operations import MULTIPLY
from litepair.host.compiler.graph import Call, Compute, Node, Routine, Statement, run_counts
from litepair.host.compiler.scheduling.dependencies import TaskGraph
from litepair.host.compiler.scheduling.frames import OutOfRegistersError, lay_out
from litepair.host.compiler.scheduling.scheduler import schedule
from litepair.host.compiler.scheduling.timetable import Machine

# About the cycles in which the firmware loads a word. A twin must save as many in a single run.
_LOAD_CYCLES = 2
_MAX_OPERATIONS = 1024
_WINDOW = 128


def unroll(entries: Sequence[Routine], machine: Machine, spare_words: int) -> bool:
    """Change the routines in place, adding at most so many operations. Return whether any did."""
    twin_of = cache(_twin)

    @cache
    def cycles(routine: Routine) -> float:
        with suppress(OutOfRegistersError):
            blocks = lay_out([routine], machine.table.spec.registers)[routine]
            own = (schedule(TaskGraph(x, machine), machine, window=_WINDOW).length for x in blocks)
            called = (call.times * cycles(call.routine) for call in routine.calls())
            return sum(max(each, machine.table.jump_cycles) for each in own) + sum(called)
        return inf

    def saving_per_word(routine: Routine, pairs: int) -> float:
        words = 2 * _operations(routine)
        # Trying a twin takes time, and it saves no more than about two products' latencies.
        if not 0 < words <= min(left, _MAX_OPERATIONS, pairs * machine.latency(MULTIPLY)):
            return 0
        return pairs * (2 * cycles(routine) - cycles(twin_of(routine))) / words

    left = spare_words
    while True:
        savings = {x: saving_per_word(x, pairs) for x, pairs in _pairs_of_rounds(entries).items()}
        worthwhile = [routine for routine, saving in savings.items() if saving >= _LOAD_CYCLES]
        if not worthwhile:
            return left < spare_words
        best = max(worthwhile, key=savings.__getitem__)
        for caller in run_counts(entries):
            caller.body = [x for each in caller.body for x in _paired(each, best, twin_of(best))]
        left -= len(twin_of(best).body)


def _pairs_of_rounds(entries: Sequence[Routine]) -> dict[Routine, int]:
    """Return how often each routine's twin would run, in the entry that runs it most."""
    most: dict[Routine, int] = {}
    for entry in entries:
        pairs: dict[Routine, int] = {}
        for caller, count in run_counts([entry]).items():
            for call in caller.calls():
                pairs[call.routine] = pairs.get(call.routine, 0) + count * (call.times // 2)
        most |= {routine: max(count, most.get(routine, 0)) for routine, count in pairs.items()}
    return most


def _operations(routine: Routine) -> float:
    """Count them with every call written out, which a conditional one cannot be."""
    called = (inf if x.conditional else x.times * _operations(x.routine) for x in routine.calls())
    return sum(isinstance(each, Compute) for each in routine.body) + sum(called)


def _twin(routine: Routine) -> Routine:
    parameters = tuple(Node(each.role) for each in routine.parameters)
    twin = Routine(routine.name, parameters, source=routine.source)
    twin.results = _write_out(routine, parameters, 2, twin.body)
    twin.drop_dead_code()
    return twin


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


def _paired(statement: Statement, routine: Routine, twin: Routine) -> Iterator[Statement]:
    if not isinstance(statement, Call) or statement.routine is not routine or statement.times < 2:
        yield statement
        return
    pairs, is_odd = divmod(statement.times, 2)
    results = tuple(Node(each.role) for each in statement.results) if is_odd else statement.results
    yield replace(statement, routine=twin, results=results, times=pairs)
    if is_odd:
        yield replace(statement, operands=results + statement.operands[len(results) :], times=1)
