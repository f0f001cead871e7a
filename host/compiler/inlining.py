"""Takes out the routines that only pass their values on to another, since jumps cost cycles."""

from collections.abc import Sequence
from dataclasses import replace

from litepair.host.compiler.graph import Call, Node, Routine, Statement, callers_first

# The operations that a wrapper may have around its call, and that each of its callers then gets.
_MAX_OPERATIONS = 8


def inline_wrappers(entries: Sequence[Routine]) -> None:
    """Change the routines in place."""
    for caller in reversed(callers_first(entries)):
        new: dict[Node, Node] = {}
        body: list[Statement] = []
        for statement in caller.body:
            statement.operands = tuple(new.get(each, each) for each in statement.operands)
            if isinstance(statement, Call) and _is_wrapped(statement):
                new.update(zip(statement.results, _inlined(statement, body), strict=True))
            else:
                body.append(statement)
        caller.body, caller.results = body, tuple(new.get(each, each) for each in caller.results)


def _is_wrapped(call: Call) -> bool:
    wrapper = call.routine
    calls = list(wrapper.calls())
    if call.conditional or len(calls) != 1 or calls[0].conditional or calls[0].times > 1:
        return False
    if call.times == 1:
        return len(wrapper.body) <= _MAX_OPERATIONS + 1
    # To be repeated, the inner call must leave every value just where its next round wants it.
    (inner,), parameters = calls, wrapper.parameters
    left = inner.results + parameters[len(inner.results) :]
    return (
        wrapper.body == calls
        and len(inner.results) <= len(inner.operands)
        and inner.operands == parameters[: len(inner.operands)]
        and wrapper.results + parameters[len(wrapper.results) :] == left
    )


def _inlined(call: Call, body: list[Statement]) -> tuple[Node, ...]:
    """Append the wrapper's statements to `body`, and return its results."""
    new = dict(zip(call.routine.parameters, call.operands, strict=True))
    for statement in call.routine.body:
        operands = tuple(new.get(each, each) for each in statement.operands)
        if isinstance(statement, Call):
            results = tuple(Node(each.role) for each in statement.results)
            new.update(zip(statement.results, results, strict=True))
            body.append(replace(statement, operands=operands, results=results, times=call.times))
        else:
            new[statement] = copy = replace(statement, operands=operands)
            body.append(copy)
    return tuple(new.get(each, each) for each in call.routine.results)
