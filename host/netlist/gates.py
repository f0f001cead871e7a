"""Breaks a truth table into gates of one form, a ^ (b & (c ^ d)), to run 64 lanes at a time."""

from functools import cache
from typing import NamedTuple

from litepair.host.netlist.primitives import HIGH, LOW

# Operands are numbered like nets: the two constants, then the table's inputs.
FIRST_INPUT = HIGH + 1


class Gate(NamedTuple):
    """The value a ^ (b & (c ^ d)). Each operand is a constant, an input or another gate."""

    a: "Term"
    b: "Term"
    c: "Term"
    d: "Term"


Term = int | Gate


@cache
def decompose(table: int, inputs: int) -> tuple[Term, tuple[Gate, ...]]:
    """Return a term for a table, and its gates, each after those that it reads."""
    term = _cheapest(table, inputs)
    return term, _gates_of(term)


@cache
def _gates_of(term: Term) -> tuple[Gate, ...]:
    if isinstance(term, int):
        return ()
    return (*dict.fromkeys(gate for operand in term for gate in _gates_of(operand)), term)


@cache
def _variable(index: int, inputs: int) -> int:
    return sum(1 << row for row in range(1 << inputs) if row >> index & 1)


@cache
def _cheapest(table: int, inputs: int) -> Term:
    """Try the Shannon and both Davio expansions about each input."""
    if table in (0, (1 << (1 << inputs)) - 1):
        return HIGH if table else LOW
    candidates: list[Term] = []
    for index in range(inputs):
        mask, distance, x = _variable(index, inputs), 1 << index, FIRST_INPUT + index
        if table == mask:
            return x
        low, high = table & ~mask, table & mask
        low, high = low | low << distance, high | high >> distance
        if low == high:
            continue
        if_low, if_high, change = (_cheapest(each, inputs) for each in (low, high, low ^ high))
        candidates += [
            Gate(if_low, x, if_low, if_high),
            Gate(if_low, x, *_as_sum(change)),
            Gate(if_high, change, x, HIGH),
        ]
        if change == HIGH:
            candidates.append(Gate(x, HIGH, *_as_sum(if_low)))
            if isinstance(if_low, Gate) and if_low.a == LOW:
                candidates.append(if_low._replace(a=x))
    return min(candidates, key=lambda term: (len(_gates_of(term)), not _is_sum(term)))


def _is_sum(term: Term) -> bool:
    return isinstance(term, Gate) and term.b == HIGH and LOW in (term.a, term.d)


def _as_sum(term: Term) -> tuple[Term, Term]:
    """Return c and d with c ^ d = term, which saves a gate if the term is itself such a sum."""
    if isinstance(term, Gate) and _is_sum(term):
        return term.c, term.a if term.d == LOW else term.d
    return term, LOW
