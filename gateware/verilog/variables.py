"""Finds the Python variable that each new signal is assigned to.

Migen does so too, but it misses `a, b = Signal(), Signal()`, and gives a variable that a closure
uses the name of another. Its names shape the netlists of LitePair's own builds, so they stay there.
"""

import dis
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from inspect import currentframe
from types import CodeType

from migen import Signal
from migen.fhdl import tracer

from litepair.gateware.logic import Expression

_UNKNOWN = "unknown"
# These make a signal for their caller.
_GO_BETWEENS = {"like", "<listcomp>", "<dictcomp>", "<genexpr>"}
# How far down the stack each store takes its value from.
_STORES = {"STORE_FAST": 1, "STORE_DEREF": 1, "STORE_NAME": 1, "STORE_ATTR": 2}


@contextmanager
def finding_variables() -> Iterator[None]:
    """Let `variable_of` know the signals that are made in this block."""
    migens, tracer.trace_back = tracer.trace_back, _trace_back
    try:
        yield
    finally:
        tracer.trace_back = migens


def variable_of(signal: Expression) -> str | None:
    """Return the name that a signal was given or, with none, that of its variable."""
    name = signal.backtrace[-1][0] if isinstance(signal, Signal) else _UNKNOWN
    return None if name == _UNKNOWN else name


def _trace_back(name: str | None = None) -> list[tuple[str, int]]:
    frame = currentframe()
    for _ in range(2):  # Past this function and the signal's constructor.
        frame = frame and frame.f_back
    while frame and frame.f_code.co_name in _GO_BETWEENS:
        name = name or _stored_in(frame.f_code, frame.f_lasti)
        frame = frame.f_back
    return [(name or (frame and _stored_in(frame.f_code, frame.f_lasti)) or _UNKNOWN, 0)]


@cache
def _stored_in(code: CodeType, call: int) -> str | None:
    """Follow a call's result on the stack, until it is stored or something else uses it."""
    depth = 1
    for each in (x for x in dis.get_instructions(code) if x.offset > call):
        if _STORES.get(each.opname) == depth:
            return str(each.argval)
        if each.opname == "SWAP":
            depth = {1: each.argval, each.argval: 1}.get(depth, depth)
            continue
        if each.opcode in dis.hasjrel:
            break
        depth += dis.stack_effect(each.opcode, each.arg)
        if depth < (1 if each.opname in (*_STORES, "EXTENDED_ARG") else 2):
            break
    return None
