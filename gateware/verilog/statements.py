"""Sizes statements, and turns combinational ones into one continuous assignment per signal.

LiteX's own `always @(*)` blocks use delayed assignments, and do not run until an input changes.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import and_
from typing import NamedTuple

from migen import Case, Cat, Constant, If, Mux, Signal
from migen.fhdl.structure import _Assign, _Slice
from migen.util.misc import flat_iteration

from litepair.gateware.logic import Expression, any_of
from litepair.gateware.verilog.widths import Sizer, bits_of, constant, joined


def sized(statements: Expression, sizer: Sizer) -> list[Expression]:
    """Return the statements as a flat list, with each expression at an explicit width."""

    def one(statement: Expression) -> Expression:
        if isinstance(statement, _Assign):
            return statement.l.eq(sizer.assigned(statement.r, len(statement.l)))
        if isinstance(statement, If):
            then, otherwise = sized(statement.t, sizer), sized(statement.f, sizer)
            return If(sizer.condition(statement.cond), *then).Else(*otherwise)
        keys = [key for key in statement.cases if isinstance(key, Constant)]
        test, width = sizer.choices(statement.test, keys)
        cases = {constant(key.value, width): sized(statement.cases[key], sizer) for key in keys}
        return Case(test, {**cases, "default": sized(statement.cases.get("default", []), sizer)})

    return [one(statement) for statement in flat_iteration(statements)]


class _Write(NamedTuple):
    guards: tuple[Expression, ...]
    start: int
    stop: int
    value: Expression


def continuous(statements: list[Expression], sizer: Sizer) -> list[Expression]:
    """Return one unconditional assignment per signal. The statements must be sized already."""
    writes: dict[Signal, list[_Write]] = defaultdict(list)
    for guards, assignment in _guarded(statements, ()):
        spans = list(_spans(assignment.l))
        values = [assignment.r]
        if len(spans) > 1:
            whole, at, values = sizer.wire(assignment.r, len(assignment.l)), 0, []
            for _, start, stop in spans:
                values.append(bits_of(whole, at, at := at + stop - start))
        for (signal, start, stop), value in zip(spans, values, strict=True):
            writes[signal].append(_Write(guards, start, stop, value))
    return [signal.eq(_outcome(signal, own, sizer)) for signal, own in writes.items()]


def _guarded(
    statements: list[Expression], guards: tuple[Expression, ...]
) -> Iterator[tuple[tuple[Expression, ...], Expression]]:
    for statement in statements:
        if isinstance(statement, _Assign):
            yield guards, statement
        elif isinstance(statement, If):
            yield from _guarded(statement.t, (*guards, statement.cond))
            yield from _guarded(statement.f, (*guards, ~statement.cond))
        else:
            keys = [key for key in statement.cases if isinstance(key, Constant)]
            matches = [statement.test == key for key in keys]
            for key, match in zip(keys, matches, strict=True):
                yield from _guarded(statement.cases[key], (*guards, match))
            no_match = (~any_of(*matches),) if matches else ()
            yield from _guarded(statement.cases["default"], guards + no_match)


def _spans(target: Expression) -> Iterator[tuple[Signal, int, int]]:
    if isinstance(target, Cat):
        for part in target.l:
            yield from _spans(part)
    elif isinstance(target, _Slice):
        yield target.value, target.start, target.stop
    else:
        yield target, 0, len(target)


def _outcome(signal: Signal, writes: list[_Write], sizer: Sizer) -> Expression:
    """In each run of bits, the last write whose guards hold wins."""
    edges = sorted({0, len(signal), *(edge for x in writes for edge in (x.start, x.stop))})
    runs = []
    for low, high in pairwise(edges):
        result = constant(signal.reset.value >> low, high - low)
        for guards, start, stop, value in writes:
            if start <= low < stop:
                if (start, stop) != (low, high):
                    value = bits_of(sizer.wire(value, stop - start), low - start, high - start)
                result = Mux(reduce(and_, guards), value, result) if guards else value
        runs.append(result)
    return joined(runs)
