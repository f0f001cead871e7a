"""Proves that no prime-field value overflows, adding reductions only where the proof needs them.

Every value gets an interval. The one reduction is `fold`, an adder operation that adds or
subtracts 2^j * p according to the sign and so halves the bound. A policy says when to use it: on
the operands of a product that would grow too far, and on values that cross a routine's boundary.
Each parameter's interval covers all its callers, so loops converge. The cheapest policy wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from litepair.gateware.engine.intervals import Interval, Ranges
from litepair.gateware.engine.operations import FOLD, MULTIPLY
from litepair.gateware.engine.sum_operations import Mode, most_terms
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.compiler.graph import (
    Call,
    Compute,
    Constant,
    Node,
    Role,
    Routine,
    callers_first,
    run_counts,
)
from litepair.host.compiler.sums import MAX_TERMS
from litepair.host.compiler.tracing.prime_tracer import NARROW, PrimeTracer
from litepair.host.errors import CompileError


@dataclass(frozen=True, kw_only=True)
class Policy:
    """Bounds in multiples of p."""

    boundary: int  # On values that enter or leave a routine.
    excess: int  # On a*b/R, by which a product exceeds [0, p).


@dataclass(frozen=True)
class Bounded:
    """Routines with their folds in place, and the proof: an interval for every number."""

    entries: list[Routine]
    intervals: dict[Node, Interval]

    def fold_count(self) -> int:
        """Return the folds that run, if each entry runs once."""
        return sum(
            count
            for routine, count in run_counts(self.entries).items()
            for statement in routine.body
            if isinstance(statement, Compute) and statement.operation is FOLD
        )


def bound_ranges(entries: Sequence[Routine], tracer: PrimeTracer) -> Bounded:
    """Loosen the policy for as long as that saves folds, and return the routines with fewest."""
    headroom = (tracer.radix // tracer.field.modulus).bit_length() - 1
    # A product of two values at the boundary exceeds p once that passes 2^(headroom/2).
    boundaries = range(max(0, headroom // 2 - 3), min(headroom - 1, headroom // 2 + 2))
    best: Bounded | None = None
    for boundary in boundaries:
        policies = (Policy(boundary=1 << boundary, excess=excess) for excess in (1, 8))
        found = min((_Analysis(tracer, x).run(entries) for x in policies), key=Bounded.fold_count)
        if best and found.fold_count() >= best.fold_count():
            break
        best = found
    assert best
    return best


class _Intervals(dict[Node, Interval]):
    """A constant's interval is its value."""

    def __missing__(self, node: Node) -> Interval:
        assert isinstance(node, Constant)
        self[node] = Interval(node.value, node.value)
        return self[node]


class _Analysis:
    """Rewrites all routines under one policy, until no parameter's interval grows."""

    def __init__(self, tracer: PrimeTracer, policy: Policy) -> None:
        self.tracer, self.policy = tracer, policy
        self.p = tracer.field.modulus
        self.intervals = _Intervals()
        self._word = Interval(0, (1 << 8 * encoded_bytes(tracer.field)) - 1)
        self._parameters: dict[Routine, list[Interval]] = {}
        self._rewritten: dict[Routine, Routine] = {}
        self._widened: set[Routine] = set()

    def run(self, entries: Sequence[Routine]) -> Bounded:
        routines = callers_first(entries)
        while True:
            rewritten = [
                self.enter(entry, [self._word] * len(entry.parameters)) for entry in entries
            ]
            if not self._widened:
                return Bounded(rewritten, self.intervals)
            # A widened routine may return more, so everything that calls it is done again.
            for routine in reversed(routines):
                if any(call.routine in self._widened for call in routine.calls()):
                    self._widened.add(routine)
                    self._rewritten.pop(routine, None)
            self._widened.clear()

    def enter(self, routine: Routine, arguments: list[Interval]) -> Routine:
        """Return the routine, rewritten to be safe for these arguments and all earlier ones."""
        known = self._parameters.get(routine)
        wanted = list(known or [Interval(0, 0)] * len(arguments))
        for at, (parameter, new) in enumerate(zip(routine.parameters, arguments, strict=True)):
            if parameter.role is not Role.ELEMENT:
                wanted[at] = self._word
            elif known is None or new.low < wanted[at].low or new.high > wanted[at].high:
                wanted[at] = self._rounded(new)
        if known is not None and wanted != known:
            self._widened.add(routine)
        if wanted != known or routine not in self._rewritten:
            self._parameters[routine] = wanted
            self._rewritten[routine] = _Rewriter(self, routine, wanted).rewritten
        return self._rewritten[routine]

    def _rounded(self, interval: Interval) -> Interval:
        """Round out to a power of two times p, so that few rounds reach the fixed point."""
        reach = self.multiple_covering(interval.reach)
        return Interval(-reach, reach - 1)

    def multiple_covering(self, reach: int) -> int:
        return self.p << ((reach - 1) // self.p).bit_length()


class _Rewriter:
    def __init__(self, analysis: _Analysis, routine: Routine, parameters: list[Interval]) -> None:
        self._analysis, self._p = analysis, analysis.p
        self._radix = analysis.tracer.radix
        self._boundary = analysis.policy.boundary * analysis.p
        self._interval = analysis.intervals.__getitem__
        self._limit = self._radix // 2
        self._product_limit = min(self._limit, (analysis.policy.excess + 1) * self._p)
        # So that even the longest sum fits a register once it is reduced.
        self._term_limit = self._radix * min(
            analysis.policy.excess * self._p, self._limit // (2 * MAX_TERMS)
        )
        self._terms: dict[Node, int] = {}  # How many each accumulated sum has.
        self._current: dict[Node, Node] = {}  # The latest, most folded form of each old node.

        fresh = self._fresh(routine.parameters, parameters)
        self.rewritten = Routine(routine.name, fresh, source=routine.source)
        for statement in routine.body:
            self._source = statement.source  # A fold belongs to the line that needs it.
            if isinstance(statement, Call):
                self._call(statement)
            else:
                self._compute(statement)
        self._source = routine.source
        self.rewritten.results = self._crossing(routine.results)

    def _fresh(self, old: Sequence[Node], intervals: Sequence[Interval]) -> tuple[Node, ...]:
        for node, interval in zip(old, intervals, strict=True):
            self._current[node] = Node(node.role)
            self._analysis.intervals[self._current[node]] = interval
        return tuple(map(self._new, old))

    def _new(self, old: Node) -> Node:
        return self._current.get(old, old)

    def _reach(self, old: Node) -> int:
        return self._interval(self._new(old)).reach

    def _append(self, node: Compute, interval: Interval) -> Node:
        self.rewritten.body.append(node)
        self._analysis.intervals[node] = interval
        return node

    def _can_fold(self, old: Node) -> bool:
        return old.role is Role.ELEMENT and self._reach(old) > self._p

    def _fold(self, old: Node) -> None:
        value = self._new(old)
        step = self._analysis.multiple_covering(self._reach(old)) // 2
        operands = value, self._analysis.tracer.raw(step), value
        fold = Compute(Role.ELEMENT, FOLD, operands, source=self._source)
        folded = self._bound(fold, self._interval(value), Interval(step, step))
        self._current[old] = self._append(fold, folded)

    def _fold_within(self, old: Node, reach: int) -> Node:
        while old.role is Role.ELEMENT and self._reach(old) > max(reach, self._p):
            self._fold(old)
        return self._new(old)

    def _crossing(self, old: Sequence[Node]) -> tuple[Node, ...]:
        return tuple(self._fold_within(node, self._boundary) for node in old)

    def _call(self, call: Call) -> None:
        operands = self._crossing(call.operands)
        arguments = [self._interval(node) for node in operands[: len(call.arguments)]]
        callee = self._analysis.enter(call.routine, arguments)
        if call.times > 1:
            arguments[: len(call.results)] = map(self._interval, callee.results)
            callee = self._analysis.enter(call.routine, arguments)
        returned = [self._interval(node) for node in callee.results]
        if call.conditional:
            returned = list(map(Interval.join, returned, arguments))
        results = self._fresh(call.results, returned)
        self.rewritten.body.append(
            replace(call, routine=callee, operands=operands, results=results)
        )

    def _compute(self, node: Compute) -> None:
        if node.operation is NARROW:
            self._current[node] = self._fold_within(node.operands[0], self._p)
            return
        if node.operation.has_mode:
            interval = self._add_term(node)
        else:
            interval = Interval(0, 0) if node.role is Role.BITS else self._make_room(node)
        operands = tuple(map(self._current.get, node.operands, node.operands))
        rewritten = Compute(node.role, node.operation, operands, node.shift, node.source, node.mode)
        self._current[node] = self._append(rewritten, interval)

    def _add_term(self, node: Compute) -> Interval:
        """Fold a term's factors until it is within bounds, and return the interval of its sum."""
        a, b = node.inputs
        self._fold_within(a, self._limit >> node.shift)
        factor = (-1 if Mode.from_bits(node.mode).is_negative else 1) << node.shift
        while (self._reach(a) * self._reach(b) << node.shift) > self._term_limit and (
            foldable := [each for each in (b, a) if self._can_fold(each)]
        ):
            self._fold(max(foldable, key=self._reach))
        term = self._interval(self._new(a)).times(self._interval(self._new(b)))
        total = term.times(Interval(factor, factor))
        self._terms[node] = 1
        if node.addend:
            before = self._interval(self._new(node.addend))
            total = Interval(total.low + before.low, total.high + before.high)
            self._terms[node] += self._terms[node.addend]
        result = total.reduced(self._p, self._radix)
        is_too_long = self._terms[node] > most_terms(self._analysis.tracer.digits)
        if is_too_long or max(result.reach, self._reach(a) << node.shift) > self._limit:
            raise CompileError(f"{self.rewritten.name}: a sum of products could overflow")
        return total if node.role is Role.SUM else result

    def _make_room(self, node: Compute) -> Interval:
        """Fold operands until the result is within bounds, and return its interval."""
        limit = self._limit
        wanted = self._product_limit if node.operation is MULTIPLY else limit
        numbers = node.operands[:2]
        while (reach := (interval := self._result_interval(node, numbers)).reach) > wanted:
            weights = {operand: self._reach(operand) for operand in reversed(numbers)}
            weights[numbers[0]] <<= node.shift
            foldable = [
                each for each in numbers if node.role is Role.ELEMENT and self._can_fold(each)
            ]
            if not foldable:
                break
            self._fold(max(foldable, key=weights.__getitem__))
        if reach > limit:
            raise CompileError(
                f"{self.rewritten.name}: `{node.operation.name}` could reach"
                f" {reach.bit_length()} bits, and only {limit.bit_length() - 1} fit"
            )
        return interval

    def _result_interval(self, node: Compute, numbers: Sequence[Node]) -> Interval:
        a, b, current = numbers[0], numbers[-1], self._current.get
        return self._bound(node, self._interval(current(a, a)), self._interval(current(b, b)))

    def _bound(self, node: Compute, a: Interval, b: Interval) -> Interval:
        assert node.operation.bound
        shifted = Interval(a.low << node.shift, a.high << node.shift) if node.shift else a
        return node.operation.bound(
            Ranges(shifted, b, self._p, self._radix, self._analysis.tracer.sign_lag)
        )
