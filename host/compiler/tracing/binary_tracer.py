"""Traces GF(2^m) arithmetic, where every value is fully reduced."""

from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.ladder_operations import LADDER, LADDER_CURVE, LADDER_X, LADDER_Z
from litepair.gateware.engine.operations import (
    DIVIDE,
    IS_ZERO,
    POLYMUL,
    ROOT,
    SQUARE,
    SQUARINGS,
    XOR,
)
from litepair.gateware.models.binary import square_root
from litepair.host.algebra.field import Flag
from litepair.host.algebra.finite_field import BinaryField
from litepair.host.compiler.graph import Compute, Constant, Node, Role, Routine
from litepair.host.compiler.tracing.tracer import Term, Tracer
from litepair.host.errors import CompileError


class BinaryTracer(Tracer):
    """The tracer for GF(2^m). It uses whichever of the optional operations the engine has."""

    def __init__(self, table: InstructionTable, field: BinaryField) -> None:
        super().__init__(table.spec.datapath)
        self.field, self._polynomial = field, field.polynomial
        self._divides, self._roots = (bool(table.offering(each)) for each in (DIVIDE, ROOT))
        self._climbs = bool(table.offering(LADDER))
        self._squarings = {each: count for each, count in SQUARINGS.items() if table.offering(each)}
        self.frobenius_stride = max(self._squarings.values(), default=1)

    def settle(self, term: Term) -> Node:
        return term.node

    def constant(self, value: int) -> Term:
        return Term(self.raw(self.field.reduce(value)))

    def negate(self, a: Term) -> Term:
        return a

    def add(self, a: Term, b: Term) -> Term:
        zero = self.constant(0)
        if zero in (a, b):
            return b if a == zero else a
        return Term(self.emit(Role.ELEMENT, XOR, a.node, b.node))

    def multiply(self, a: Term, b: Term) -> Term:
        zero, one = self.constant(0), self.constant(1)
        if zero in (a, b):
            return zero
        if one in (a, b):
            return b if a == one else a
        if a == b:
            return Term(self.emit(Role.ELEMENT, SQUARE, a.node))
        return Term(self.emit(Role.ELEMENT, POLYMUL, a.node, b.node))

    def quotient(self, a: Term, b: Term) -> Term | None:
        return Term(self.emit(Role.ELEMENT, DIVIDE, a.node, b.node)) if self._divides else None

    def frobenius(self, a: Term, times: int) -> Term:
        for operation, count in self._squarings.items():
            while times >= count:
                a, times = Term(self.emit(Role.ELEMENT, operation, a.node)), times - count
        return super().frobenius(a, times)

    def climb_ladder(self, x: Term, scalar: Term, curve_b: int) -> list[Term] | None:
        if not self._climbs:
            return None
        root = self.raw(square_root(square_root(curve_b, self._polynomial), self._polynomial))
        order = self.emit(Role.BITS, LADDER_CURVE, root, root)
        order = self.emit(Role.BITS, LADDER, x.node, scalar.node, order)
        return [
            Term(self.emit(Role.ELEMENT, read, order, shift=above))
            for above in range(2)
            for read in (LADDER_X, LADDER_Z)
        ]

    def finish(self, routine: Routine) -> None:
        if sum(isinstance(x, Compute) and x.operation is LADDER for x in routine.body) > 1:
            raise CompileError(f"{routine.name} climbs two ladders; put each in a `call`")

    def square_root(self, a: Term) -> Term:
        return (
            Term(self.emit(Role.ELEMENT, ROOT, a.node)) if self._roots else super().square_root(a)
        )

    def is_zero(self, a: Term) -> Term:
        if isinstance(a.node, Constant):
            return self.truth(a.node.value == 0)
        return Term(self.emit(Role.BITS, IS_ZERO, a.node))

    def in_range(self, word: Term) -> Term:
        fits = self.truth(True)
        for _ in range(self.datapath.width - self.field.bits):
            bit, word = self.next_bit(word)
            fits = self.select(bit, self.truth(False), fits, Flag)
        return fits

    def is_below(self, word: Term, limit: int) -> Term:
        raise CompileError("a binary-field engine cannot compare integers")

    def decode(self, word: Term) -> Term:
        return word

    def encode(self, a: Term) -> Term:
        return a
