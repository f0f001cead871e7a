"""The calling convention: cuts routines into blocks, and fixes where values sit between them.

Arguments and results use registers 0 upwards. Constants sit at the top of the file. A value that
outlives a call is saved below the constants and below whatever the routine's callers have saved.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from litepair.host.compiler.graph import Call, Compute, Constant, Node, Routine, callers_first

Placement = dict[int, Node]


@dataclass(frozen=True, kw_only=True)
class Block:
    """Straight-line code, followed by `call` or else by a return."""

    operations: list[Compute]
    entry: Placement
    exit: Placement
    ceiling: int  # Registers from here up belong to callers and constants.
    call: Call | None


class OutOfRegistersError(Exception):
    """The values that must be kept at one time do not fit the engine's registers."""


def lay_out(entries: Sequence[Routine], ceiling: int) -> dict[Routine, list[Block]]:
    """Cut the entries and all that they call into blocks, using the registers below `ceiling`."""
    ceilings = dict.fromkeys(callers_first(entries), ceiling)
    return {routine: _blocks(routine, ceilings) for routine in ceilings}


def _blocks(routine: Routine, ceilings: dict[Routine, int]) -> list[Block]:
    ceiling = ceilings[routine]
    returned = routine.results + routine.parameters[len(routine.results) :]
    if len(returned) > ceiling:
        raise OutOfRegistersError
    last_use = {node: at for at, each in enumerate(routine.body) for node in each.operands}
    last_use.update(dict.fromkeys(returned, len(routine.body)))

    blocks: list[Block] = []
    entry: Placement = dict(enumerate(routine.parameters))
    operations: list[Compute] = []
    saved: Placement = {}
    for at, statement in enumerate(routine.body):
        if isinstance(statement, Compute):
            operations.append(statement)
            continue

        arguments = dict(enumerate(statement.operands))
        surviving = dict(list(enumerate(statement.arguments))[len(statement.results) :])
        saved = {register: node for register, node in saved.items() if last_use[node] > at}
        free = (register for register in count(ceiling - 1, -1) if register not in saved)
        for node in (*entry.values(), *operations):
            kept = isinstance(node, Constant) or node in (*saved.values(), *surviving.values())
            if last_use.get(node, at) > at and not kept:
                saved[next(free)] = node

        floor = min(saved, default=ceiling)
        if max(len(arguments), len(statement.results)) > floor:
            raise OutOfRegistersError
        ceilings[statement.routine] = min(ceilings[statement.routine], floor)
        blocks.append(
            Block(
                operations=operations,
                entry=entry,
                exit=arguments | saved,
                ceiling=ceiling,
                call=statement,
            )
        )
        entry, operations = dict(enumerate(statement.results)) | surviving | saved, []

    final = dict(enumerate(returned))
    return [
        *blocks,
        Block(operations=operations, entry=entry, exit=final, ceiling=ceiling, call=None),
    ]
