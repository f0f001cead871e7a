"""An expression as a Verilog tool reads LiteX's text for it. Migen's own widths differ."""

from dataclasses import dataclass

from migen import Cat, Constant, Replicate, Signal
from migen.fhdl.structure import _Slice

from litepair.gateware.logic import Expression

CONSTANT, BITS, JOIN, REPEAT, MUX = "constant", "bits", "join", "repeat", "m"
SHIFTS = ("<<<", ">>>")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


@dataclass(frozen=True, eq=False)
class Term:
    """A node of an expression, with the width and the sign that Verilog's rules give it."""

    kind: str  # One of the names above, or a Migen operator.
    width: int  # On its own, before any context widens it.
    signed: bool = False
    parts: tuple["Term", ...] = ()
    signal: Expression = None
    number: int = 0  # A constant's value, or the first of the signal's bits.


def term_of(node: Expression) -> Term:
    """Return a Migen expression as Verilog reads it. A slice in it must be of a plain signal."""
    return _read(node)[0]


def _constant(value: int, width: int) -> Term:
    return Term(CONSTANT, width, number=value)


def _made_signed(term: Term) -> Term:
    return Term(JOIN, term.width + 1, True, (term, _constant(0, 1)))


def _read(node: Expression) -> tuple[Term, bool]:
    """Also return whether LiteX takes it for signed, since that decides where it adds $signed."""
    if isinstance(node, Constant):
        size = _constant(abs(node.value), node.nbits)
        return size if node.value >= 0 else Term("-", size.width, parts=(size,)), node.signed
    if isinstance(node, Signal):
        return Term(BITS, len(node), node.signed, signal=node), node.signed
    if isinstance(node, _Slice):
        whole = node.value
        signed = whole.signed and len(whole) == 1  # LiteX prints no slice of a single bit.
        return Term(BITS, len(node), signed, signal=whole, number=node.start), whole.signed
    if isinstance(node, Cat):
        parts = tuple(map(term_of, node.l))
        return Term(JOIN, sum(part.width for part in parts), parts=parts), False
    if isinstance(node, Replicate):
        part = term_of(node.v)
        return Term(REPEAT, node.n * part.width, parts=(part,)), False
    return _operation(node.op, [_read(operand) for operand in node.operands])


def _operation(kind: str, operands: list[tuple[Term, bool]]) -> tuple[Term, bool]:
    if kind in SHIFTS:
        (value, _), (distance, _) = operands
        term = Term(kind, value.width, value.signed, (value, distance))
        return term, any(signed for _, signed in operands)

    selector = (operands.pop(0)[0],) if kind == MUX else ()
    is_negation = kind == "-" and len(operands) == 1
    taken_signed = is_negation or any(signed for _, signed in operands)
    parts = tuple(_made_signed(x) if taken_signed and not signed else x for x, signed in operands)
    if kind in COMPARISONS:
        return Term(kind, 1, parts=parts), taken_signed
    width, signed = max(part.width for part in parts), all(part.signed for part in parts)
    return Term(kind, width, signed, selector + parts), taken_signed
