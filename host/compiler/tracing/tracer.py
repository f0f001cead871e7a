"""Records what an algorithm does to its values, as routines. Common to all fields."""

import sys
from abc import abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, NamedTuple, TypeGuard, TypeVar

from litepair.gateware.engine.datapath import Datapath
from litepair.gateware.engine.isa import REPEAT_BITS
from litepair.gateware.engine.operations import SELECT, SHIFT, Operation
from litepair.host.algebra.field import Element, Evaluator, Value, Word
from litepair.host.algebra.program import Entry
from litepair.host.algebra.structure import leaves, map_leaves
from litepair.host.compiler.balanced_select import BALANCED_SELECT
from litepair.host.compiler.graph import (
    Call,
    Compute,
    Constant,
    Node,
    Role,
    Routine,
    branching_routines,
)
from litepair.host.compiler.source_lines import SourceLine, current_line, definition_of
from litepair.host.errors import CompileError, LeakError

T = TypeVar("T")


class Term(NamedTuple):
    """The value sign * node * 2^shift. Later operations usually absorb the sign and shift."""

    node: Node
    sign: int = 1
    shift: int = 0


@dataclass
class _Recording:
    routine: Routine
    defined: set[Node]
    frame: FrameType  # The one that called the routine's function.
    # Reuse stops at each call, where keeping a value would cost a register and a copy.
    recent: dict[Hashable, Compute] = field(default_factory=dict)


def _role_of(kind: type[Value]) -> Role:
    return {Element: Role.ELEMENT, Word: Role.INTEGER}.get(kind, Role.BITS)


class Tracer(Evaluator[Term]):
    """The evaluator that emits operations. A subclass adds the arithmetic of its field."""

    def __init__(self, datapath: Datapath) -> None:
        self.datapath = datapath
        self._constants: dict[int, Constant] = {}
        self._sink = Constant(Role.INTEGER, 0)
        self._routines: dict[Hashable, tuple[Routine, Any]] = {}
        self._recordings: list[_Recording] = []

    @abstractmethod
    def settle(self, term: Term) -> Node:
        """Return a node that holds the term's value, with its sign and shift applied."""

    def finish(self, routine: Routine) -> None:
        """Check or improve a routine that has been recorded in full."""

    def trace_entry(self, name: str, entry: Entry) -> Routine:
        """Record an entry. Raises LeakError if it branches without saying so."""

        def outputs_of(*inputs: Word) -> tuple[Word, ...]:
            return entry.outputs(name, inputs)

        words = tuple(Word(self, None) for _ in range(entry.inputs))
        routine = self._record(name, outputs_of, words, definition_of(entry.function))[0]
        if (branching := branching_routines(routine)) and not entry.variable_time:
            raise LeakError(
                f"a secret reaches a branch in {branching[0].name}; use Flag.select, or give"
                " variable_time=True"
            )
        return routine

    def raw(self, value: int) -> Constant:
        """Return the constant register with these contents."""
        return self._constants.setdefault(value, Constant(Role.INTEGER, value))

    def emit(self, role: Role, operation: Operation, *operands: Node, shift: int = 0) -> Node:
        """Append an operation to the current routine, unless it has just done the same."""
        recording = self._recordings[-1]
        key = (role, operation.name, operands, shift)
        if key not in recording.recent:
            self._require_local(operands)
            source = current_line(recording.frame)
            node = recording.recent[key] = Compute(role, operation, operands, shift, source)
            recording.routine.body.append(node)
            recording.defined.add(node)
        return recording.recent[key]

    def is_recent(self, node: Node) -> TypeGuard[Compute]:
        """Whether the node was computed since the last call, so that its operands are at hand."""
        if not isinstance(node, Compute):
            return False
        key = node.role, node.operation.name, node.operands, node.shift
        return self._recordings[-1].recent.get(key) is node

    def shifted(self, role: Role, node: Node, distance: int) -> Node:
        """Return the node shifted left, in as many steps as the shifter needs."""
        while distance:
            step = min(distance, self.datapath.max_shift)
            node, distance = self.emit(role, SHIFT, node, shift=step), distance - step
        return node

    def truth(self, value: bool) -> Term:
        return Term(self.raw(-value))

    def select(self, flag: Term, if_true: Term, if_false: Term, kind: type[Value]) -> Term:
        if isinstance(flag.node, Constant):
            return if_true if flag.node.value else if_false
        if if_true == if_false:
            return if_true
        choices = self.settle(if_true), self.settle(if_false)
        return Term(self.emit(_role_of(kind), SELECT, *choices, flag.node))

    def select_balanced(
        self, flag: Term, if_true: Term, if_false: Term, kind: type[Value], noise: Term | None
    ) -> Term:
        if isinstance(flag.node, Constant) or if_true == if_false:
            return self.select(flag, if_true, if_false, kind)
        operands = self.settle(if_true), self.settle(if_false), flag.node
        fences = self.raw(0) if noise is None else noise.node, self.raw(0), self._sink
        return Term(self.emit(_role_of(kind), BALANCED_SELECT, *operands, *fences))

    def word(self, value: int) -> Term:
        return Term(self.raw(value))

    def bits(self, word: Term, length: int) -> Term:
        return Term(self.shifted(Role.BITS, word.node, self.datapath.width - length))

    def next_bit(self, bits: Term) -> tuple[Term, Term]:
        return bits, Term(self.shifted(Role.BITS, bits.node, 1))

    def rest_after(self, bits: Term, earlier: Term) -> Term:
        return Term(self.emit(Role.BITS, SHIFT, bits.node, earlier.node, shift=1))

    def invoke(self, function: Callable[..., T], arguments: tuple[Any, ...], times: int) -> T:
        return self._call(function, arguments, times, None)

    def invoke_if(self, flag: Term, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        return self._call(function, arguments, 1, flag)

    def _call(
        self, function: Callable[..., T], arguments: tuple[Any, ...], times: int, flag: Term | None
    ) -> T:
        key = (function, map_leaves(type, arguments))
        if key not in self._routines:
            name = function.__name__.strip("_")
            self._routines[key] = self._record(name, function, arguments, definition_of(function))
        routine, result_shape = self._routines[key]
        if (times > 1 or flag) and map_leaves(type, result_shape) != map_leaves(type, arguments[0]):
            use = "may be skipped" if flag else "is repeated"
            raise CompileError(f"{routine.name} {use}, so it must return a state like its own")

        recording = self._recordings[-1]
        nodes = tuple(self.settle(value.handle) for value in leaves(arguments))
        nodes += (flag.node,) if flag else ()
        self._require_local(nodes)
        while times:
            batch = min(times, 1 << REPEAT_BITS)
            result: T = self._placeholders(result_shape)
            results = tuple(value.handle.node for value in leaves(result))
            source = current_line(recording.frame)
            recording.routine.body.append(Call(routine, nodes, results, batch, bool(flag), source))
            recording.defined.update(results)
            nodes, times = results + nodes[len(results) :], times - batch
        recording.recent.clear()
        return result

    def _placeholders(self, shape: T) -> T:
        return map_leaves(lambda old: type(old)(self, Term(Node(_role_of(type(old))))), shape)

    def _record(
        self,
        name: str,
        function: Callable[..., T],
        arguments: tuple[Any, ...],
        source: SourceLine | None,
    ) -> tuple[Routine, T]:
        arguments = self._placeholders(arguments)
        parameters = tuple(value.handle.node for value in leaves(arguments))
        routine = Routine(name, parameters, source=source)
        self._recordings.append(_Recording(routine, set(parameters), sys._getframe()))
        result = function(*arguments)
        routine.results = tuple(self.settle(value.handle) for value in leaves(result))
        self._require_local(routine.results)
        self._recordings.pop()
        routine.drop_dead_code()
        self.finish(routine)
        return routine, result

    def _require_local(self, nodes: tuple[Node, ...]) -> None:
        recording = self._recordings[-1]
        if not all(isinstance(node, Constant) or node in recording.defined for node in nodes):
            raise CompileError(
                f"{recording.routine.name} uses a value from outside; pass it as an argument"
            )
