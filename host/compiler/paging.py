"""Runs a program whose constants outnumber the registers, by cutting its entries into pages.

The most used constants stay in their registers. The others pass through a window below those:
the core loads a page's constants from memory, runs the page, and goes on to the next. A page hands
its live values on in registers 0 upwards, as a routine does. Pages always come in the same order,
so no address depends on a secret.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from litepair.host.compiler.graph import (
    Compute,
    Constant,
    Node,
    Routine,
    Statement,
    callers_first,
    run_counts,
    runs,
)
from litepair.host.compiler.scheduling.frames import OutOfRegistersError


class TooLongError(Exception):
    """With its loops unrolled, an entry has more operations than the engine has program words."""


@dataclass(frozen=True, kw_only=True)
class ConstantPlan:
    """Where a program's constants are while it runs."""

    pages: Mapping[str, Sequence[Routine]]  # Each entry's, in their order. Most have only one.
    resident: Sequence[Constant]  # In the top registers.
    window: int = 0  # The registers below those.
    loaded: Mapping[Routine, Sequence[Constant]] = field(default_factory=dict)  # By page.

    @property
    def roots(self) -> list[Routine]:
        """The routines that the core starts itself."""
        return [page for pages in self.pages.values() for page in pages]

    def ceiling(self, registers: int) -> int:
        """Return the first register of the window, below which routines may work."""
        return registers - len(self.resident) - self.window

    def homes(self, routine: Routine | None, registers: int) -> dict[Node, int]:
        """Return the register of each constant that a routine can read."""
        loaded = self.loaded.get(routine, ()) if routine else ()
        return {
            **{node: at for at, node in enumerate(loaded, start=self.ceiling(registers))},
            **{x: at for at, x in enumerate(self.resident, start=registers - len(self.resident))},
        }


def all_resident(entries: Sequence[Routine], required: Sequence[Constant]) -> ConstantPlan:
    """Return the usual plan. `required` are constants that no statement names, as the modulus."""
    used = (node for routine in callers_first(entries) for node in _constants_in(routine))
    return ConstantPlan(
        pages={entry.name: [entry] for entry in entries},
        resident=list(dict.fromkeys((*required, *used))),
    )


def paged(
    entries: Sequence[Routine],
    required: Sequence[Constant],
    *,
    resident: int,
    window: int,
    most_operations: int,
) -> ConstantPlan:
    """Return a plan with so many registers for resident constants, and so many for the window."""
    uses = Counter[Constant]()
    for routine, count in run_counts(entries).items():
        for node in _constants_in(routine):
            uses[node] += count
    kept = list(dict.fromkeys((*required, *(node for node, _ in uses.most_common()))))
    kept = kept[: max(resident, len(required))]
    passing = uses.keys() - kept

    # A routine's code names fixed registers, so one that reads the window joins its caller.
    inlined: set[Routine] = set()
    for routine in reversed(callers_first(entries)):
        calls_one = any(call.routine in inlined for call in routine.calls())
        if calls_one or passing.intersection(_constants_in(routine)):
            inlined.add(routine)

    pages, loaded = {}, dict[Routine, list[Constant]]()
    for entry in entries:
        body: list[Statement] = []
        results = _inline(entry, entry.parameters, inlined, body, most_operations)
        cut = dict(_cut(replace(entry, body=body, results=results), passing, window))
        pages[entry.name] = list(cut)
        loaded |= {page: constants for page, constants in cut.items() if constants}
    return ConstantPlan(pages=pages, resident=kept, window=window, loaded=loaded)


def _constants_in(routine: Routine) -> Iterator[Constant]:
    operands = (node for statement in routine.body for node in statement.operands)
    return (node for node in (*routine.results, *operands) if isinstance(node, Constant))


def _inline(
    routine: Routine,
    arguments: tuple[Node, ...],
    inlined: Collection[Routine],
    body: list[Statement],
    limit: int,
) -> tuple[Node, ...]:
    """Append a copy of the routine to `body`, and return its results."""
    copies = dict(zip(routine.parameters, arguments, strict=True))

    def copied(nodes: Iterable[Node]) -> tuple[Node, ...]:
        return tuple(copies.get(node, node) for node in nodes)

    for statement in routine.body:
        operands = copied(statement.operands)
        if isinstance(statement, Compute):
            body.append(copy := replace(statement, operands=operands))
            copies[statement] = copy
            continue
        if statement.routine not in inlined:
            results = tuple(Node(each.role) for each in statement.results)
            body.append(replace(statement, operands=operands, results=results))
        elif statement.conditional:  # A job cannot skip a page.
            raise OutOfRegistersError
        else:
            for _ in range(statement.times):
                results = _inline(statement.routine, operands, inlined, body, limit)
                operands = results + operands[len(results) :]
        copies.update(zip(statement.results, results, strict=True))
    if len(body) > limit:
        raise TooLongError
    return copied(routine.results)


def _cut(
    entry: Routine, passing: Collection[Constant], window: int
) -> Iterator[tuple[Routine, list[Constant]]]:
    """Yield each page with its constants. A page ends when the next statement's would not fit."""
    groups = list(runs(entry.body))
    reads = [*([x for each in group for x in each.operands] for group in groups), entry.results]
    last_read = {node: at for at, nodes in enumerate(reads) for node in nodes}
    page, constants = replace(entry, body=[]), dict[Constant, None]()
    for at, nodes in enumerate(reads):
        wanted = dict.fromkeys(x for x in nodes if isinstance(x, Constant) and x in passing)
        if len(wanted) > window:
            raise OutOfRegistersError
        if len(constants | wanted) > window:
            page.results = tuple(x for x in _values_of(page) if last_read.get(x, -1) >= at)
            yield page, list(constants)
            page, constants = replace(entry, parameters=page.results, body=[]), {}
        constants |= wanted
        page.body += groups[at] if at < len(groups) else []
    yield page, list(constants)


def _values_of(page: Routine) -> Iterator[Node]:
    yield from page.parameters
    for statement in page.body:
        yield from (statement,) if isinstance(statement, Compute) else statement.results
