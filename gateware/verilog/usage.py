"""Finds what nothing reads."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from migen import Case, If, Signal
from migen.fhdl.structure import _Assign, _Fragment
from migen.fhdl.tools import list_special_ios, list_targets
from migen.fhdl.visit import NodeVisitor

from litepair.gateware.logic import Expression


class _Reads(NodeVisitor):
    def __init__(self, fragment: _Fragment, outputs: Iterable[Signal]) -> None:
        self.masks: dict[Signal, int] = defaultdict(int)
        clocks = [domain.clk for domain in fragment.clock_domains]
        by_specials = list_special_ios(fragment, ins=True, outs=False, inouts=True)
        self.visit([fragment.comb, *fragment.sync.values(), *outputs, *clocks, *by_specials])

    def visit(self, node: Expression) -> None:
        if isinstance(node, _Assign):
            self.visit(node.r)
        elif isinstance(node, Signal):
            self.masks[node] = (1 << len(node)) - 1
        elif isinstance(getattr(node, "value", None), Signal):
            self.masks[node.value] |= (1 << node.stop) - (1 << node.start)
        else:
            super().visit(node)


def signals_read(fragment: _Fragment, outputs: Iterable[Signal]) -> set[Signal]:
    """Return those of which any bit is read, or is an output."""
    return set(_Reads(fragment, outputs).masks)


def drop_unread(fragment: _Fragment, outputs: set[Signal]) -> None:
    """Remove each assignment of which no bit is read. The statements must be sized already."""
    while True:
        read = signals_read(fragment, outputs)
        before = list_targets(fragment)
        fragment.comb = _driving(fragment.comb, read)
        fragment.sync = {name: _driving(each, read) for name, each in fragment.sync.items()}
        if list_targets(fragment) == before:
            return


def _driving(statements: list[Expression], wanted: set[Signal]) -> list[Expression]:
    kept = [statement for statement in statements if list_targets(statement) & wanted]
    for statement in kept:
        if isinstance(statement, If):
            statement.t, statement.f = _driving(statement.t, wanted), _driving(statement.f, wanted)
        elif isinstance(statement, Case):
            statement.cases = {key: _driving(x, wanted) for key, x in statement.cases.items()}
    return kept


def unread_bits(
    fragment: _Fragment, inputs: set[Signal], outputs: set[Signal]
) -> list[tuple[Signal, int, int]]:
    """Return each run of bits as its signal, start and stop."""
    masks = _Reads(fragment, outputs).masks
    by_specials = list_special_ios(fragment, ins=False, outs=True, inouts=False)
    signals = inputs | by_specials | list_targets(fragment) | set(masks)
    runs = []
    for signal in sorted(signals, key=lambda each: each.duid):
        start = 0
        for is_read, run in groupby(masks[signal] >> bit & 1 for bit in range(len(signal))):
            stop = start + len(list(run))
            runs += [] if is_read else [(signal, start, stop)]
            start = stop
    return runs
