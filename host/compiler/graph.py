"""The compiler's intermediate form: routines of single-assignment operations and calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar

from litepair.gateware.engine.operations import Operation
from litepair.host.compiler.source_lines import SourceLine


class Role(Enum):
    """What a register's contents mean, and so what range analysis may do with them."""

    ELEMENT = auto()  # Any member of its residue class will do.
    INTEGER = auto()  # Exact, and must not overflow.
    BITS = auto()  # A flag or a scalar, which may wrap.
    SUM = auto()  # An unreduced sum of products. It is in an accumulator, and has no register.


@dataclass(eq=False, slots=True)
class Node:
    """A value. A plain node is a routine's parameter or a call's result."""

    role: Role


@dataclass(eq=False, slots=True)
class Constant(Node):
    """A value that is loaded with the program, into a register that nothing writes."""

    value: int  # As the register holds it.


@dataclass(eq=False, slots=True)
class Compute(Node):
    """One instruction, which also stands for its result."""

    operation: Operation
    operands: tuple[Node, ...]  # In the order of the operation's register fields, then any SUM.
    shift: int = 0
    source: SourceLine | None = None
    mode: int = 0

    @property
    def inputs(self) -> tuple[Node, ...]:
        """The operands that it reads from registers."""
        return self.operands[:2] if self.operation.has_mode else self.operands

    @property
    def addend(self) -> Node | None:
        """The sum in an accumulator that it adds its product to."""
        return self.operands[2] if len(self.operands) > len(self.inputs) else None


@dataclass(eq=False, slots=True)
class Call:
    """A call of a routine, made `times` times over.

    Argument i and result i both use register i. Arguments beyond the results survive.
    """

    routine: Routine
    operands: tuple[Node, ...]
    results: tuple[Node, ...]
    times: int
    # If so, the last operand is a flag and no argument. Unless it is set, nothing changes.
    conditional: bool = False
    source: SourceLine | None = None

    @property
    def arguments(self) -> tuple[Node, ...]:
        """The operands that the routine takes: all but the flag of a conditional call."""
        return self.operands[: len(self.routine.parameters)]


Statement = Compute | Call
S = TypeVar("S", bound=Statement)


@dataclass(eq=False, slots=True)
class Routine:
    """What one Python function does to its values: an entry, or the body of a `call`."""

    name: str
    parameters: tuple[Node, ...]
    body: list[Statement] = field(default_factory=list)
    results: tuple[Node, ...] = ()
    source: SourceLine | None = None  # Of its definition.

    def calls(self) -> Iterator[Call]:
        return (statement for statement in self.body if isinstance(statement, Call))

    def drop_dead_code(self) -> None:
        """Remove the statements that no result depends on."""
        needed: set[Node] = set(self.results)
        kept = []
        for statement in reversed(self.body):
            defined = statement.results if isinstance(statement, Call) else (statement,)
            if needed.intersection(defined):
                needed.update(statement.operands)
                kept.append(statement)
        self.body = kept[::-1]


def runs(statements: Sequence[S]) -> Iterator[list[S]]:
    """Group statements that hand sums on in accumulators, and so must stay together on one unit.

    Any other statement is a group of its own, unless it stands in the middle of such a run.
    """
    last_read = {x: at for at, each in enumerate(statements) for x in each.operands}
    first = end = 0
    for at, statement in enumerate(statements):
        if isinstance(statement, Compute) and statement.role is Role.SUM:
            end = max(end, last_read[statement])
        if end <= at:
            yield list(statements[first : at + 1])
            first = at + 1


def callers_first(entries: Iterable[Routine]) -> list[Routine]:
    """Return every routine that the entries reach, each before all that it calls."""
    finished: dict[Routine, None] = {}

    def visit(routine: Routine) -> None:
        if routine not in finished:
            for call in routine.calls():
                visit(call.routine)
            finished[routine] = None

    for entry in entries:
        visit(entry)
    return list(reversed(finished))


def run_counts(entries: Iterable[Routine]) -> dict[Routine, int]:
    """Return how often each routine runs if each entry runs once and every call is taken."""
    entries = list(entries)
    counts = {routine: int(routine in entries) for routine in callers_first(entries)}
    for routine, count in counts.items():
        for call in routine.calls():
            counts[call.routine] += count * call.times
    return counts


def branching_routines(entry: Routine) -> list[Routine]:
    """Return those that the entry reaches whose time depends on data."""
    return [each for each in callers_first([entry]) if any(x.conditional for x in each.calls())]
