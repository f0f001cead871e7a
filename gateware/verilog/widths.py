"""Spells out every extension and truncation that Verilog would make silently."""

import operator
from collections.abc import Sequence
from typing import NamedTuple

from migen import Cat, Constant, Mux, Replicate, Signal
from migen.fhdl.structure import _Operator
from migen.fhdl.tools import list_signals

from litepair.gateware.logic import Expression
from litepair.gateware.verilog.terms import (
    BITS,
    COMPARISONS,
    CONSTANT,
    JOIN,
    MUX,
    REPEAT,
    Term,
    term_of,
)

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
# Their values are settled before any context widens them.
_SELF_CONTAINED = (CONSTANT, BITS, JOIN, REPEAT, *COMPARISONS)


class _Context(NamedTuple):
    """The width and sign at which Verilog works out a whole expression."""

    width: int
    signed: bool


class Product(NamedTuple):
    """A multiplication. Both factors are signed, or neither is."""

    factors: tuple[Expression, ...]
    factor_bits: tuple[int, ...]
    signed: bool
    result: Signal  # The wire that is assigned it.


def constant(value: int, width: int) -> Constant:
    """Return an unsigned constant of exactly `width` bits. A value outside that range wraps."""
    return Constant(value % (1 << width), (width, False))


def bits_of(signal: Signal, start: int, stop: int) -> Expression:
    """Return bits `start` to `stop` - 1, as an unsigned value even if the signal is signed."""
    chosen = signal if stop - start == len(signal) else signal[start:stop]
    return Cat(chosen) if signal.signed else chosen


def joined(parts: Sequence[Expression]) -> Expression:
    """Concatenate the parts, the first lowest. A lone part is returned as it is."""
    return parts[0] if len(parts) == 1 else Cat(*parts)


class Sizer:
    """Gives unsigned expressions whose operands all have the width of their result."""

    def __init__(self) -> None:
        self.wires: list[Expression] = []  # Assignments that those expressions depend on.
        self.products: list[Product] = []  # Those among them that multiply two variables.

    def assigned(self, node: Expression, width: int) -> Expression:
        """Return what a target of this width gets from `node`."""
        term = term_of(node)
        return self._low_bits(term, width, _Context(max(width, term.width), term.signed))

    def condition(self, node: Expression) -> Expression:
        """Return one bit that is set when `node` is not zero."""
        return self._truth(term_of(node))

    def choices(self, node: Expression, keys: Sequence[Constant]) -> tuple[Expression, int]:
        """Return what a case statement compares with its keys, and the width that it does so at."""
        term = term_of(node)
        width = max([term.width, *map(len, keys)])
        return self._low_bits(term, width, _Context(width, False)), width

    def wire(self, value: Expression, width: int, *, signed: bool = False) -> Signal:
        """Return a new signal that carries `value`, and add its assignment to `wires`."""
        signal = Signal((width, signed), name_override=f"sized{len(self.wires)}")
        self.wires.append(signal.eq(value))
        return signal

    def _alone(self, term: Term, count: int) -> Expression:
        return self._low_bits(term, count, _Context(term.width, term.signed))

    def _truth(self, term: Term) -> Expression:
        value = self._alone(term, term.width)
        return value if term.width == 1 else value != constant(0, term.width)

    def _low_bits(self, term: Term, count: int, context: _Context) -> Expression:
        """The low bits of most results need only the low bits of their operands."""
        if term.kind == CONSTANT:
            return constant(term.number, count)
        if term.kind in _SELF_CONTAINED:
            return self._extended(term, count, context)
        if term.kind == "*":
            return self._product(term, count, context)
        if term.kind == ">>>":
            value = self._operand(term.parts[0], context.width, context)
            shifted = value >> self._alone(term.parts[1], term.parts[1].width)
            return bits_of(self.wire(shifted, context.width), 0, count)
        if term.kind == "<<<":
            value = self._low_bits(term.parts[0], count, context)
            return value << self._alone(term.parts[1], term.parts[1].width)
        if term.kind == MUX:
            either = (self._low_bits(part, count, context) for part in term.parts[1:])
            return Mux(self._truth(term.parts[0]), *either)
        operands = [self._low_bits(part, count, context) for part in term.parts]
        if term.kind == "-" and len(operands) == 1:
            operands.insert(0, constant(0, count))
        return _Operator(term.kind, operands)

    def _extended(self, term: Term, count: int, context: _Context) -> Expression:
        extra = count - term.width
        value = self._contents(term, min(count, term.width))
        if extra <= 0:
            return value
        if context.signed and term.kind == BITS:
            return Cat(value, Replicate(term.signal[-1], extra))
        return Cat(value, constant(0, extra))

    def _contents(self, term: Term, count: int) -> Expression:
        if term.kind == BITS:
            return bits_of(term.signal, term.number, term.number + count)
        if term.kind in COMPARISONS:
            return self._comparison(term)
        pieces = []
        if term.kind == REPEAT:
            copies, count = divmod(count, width := term.parts[0].width)
            pieces += [Replicate(self._alone(term.parts[0], width), copies)] if copies else []
        for part in term.parts:
            if count > 0:
                pieces.append(self._alone(part, min(count, part.width)))
            count -= part.width
        return joined(pieces)

    def _operand(self, term: Term, count: int, context: _Context) -> Expression:
        """For the operators whose result depends on the operands' sign."""
        value = self._low_bits(term, count, context)
        return self.wire(value, count, signed=True) if context.signed else value

    def _product(self, term: Term, count: int, context: _Context) -> Expression:
        """The factors stay narrow, so that synthesis still finds its hard multipliers."""
        bits = [min(count, x.width) if x.kind in _SELF_CONTAINED else count for x in term.parts]
        a, b = (self._operand(x, n, context) for x, n in zip(term.parts, bits, strict=True))
        result = self.wire(a * b, count)
        if list_signals(a) and list_signals(b):
            self.products.append(Product((a, b), tuple(bits), context.signed, result))
        return result

    def _comparison(self, term: Term) -> Expression:
        a, b = term.parts
        context = _Context(max(a.width, b.width), a.signed and b.signed)
        if term.kind in _ORDERS and CONSTANT in (a.kind, b.kind):
            # Lint objects to a bound that no value can cross.
            verdicts = {
                _ORDERS[term.kind](*(x.number if x.kind == CONSTANT else end for x in (a, b)))
                for end in (0, (1 << context.width) - 1)
            }
            if len(verdicts) == 1:
                return constant(verdicts.pop(), 1)
        operands = [self._operand(part, context.width, context) for part in term.parts]
        return Cat(_Operator(term.kind, operands))
