"""Traces GF(3^m) arithmetic. A sign costs nothing until a value must stand by itself."""

from collections import Counter
from typing import NoReturn

from litepair.gateware.engine.datapath import TernaryDatapath
from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.operations import IS_ZERO
from litepair.gateware.engine.ternary_operations import (
    CUBINGS,
    MILLER,
    MILLER_IM,
    MILLER_P,
    MILLER_Q,
    MILLER_RE,
    TRIT_ADD,
    TRIT_ADD_ADD,
    TRIT_ADD_SUBTRACT,
    TRIT_MULTIPLY,
    TRIT_NEGATE,
    TRIT_SUBTRACT,
)
from litepair.host.algebra.finite_field import TernaryField
from litepair.host.compiler.graph import Call, Compute, Constant, Node, Role, Routine
from litepair.host.compiler.tracing.tracer import Term, Tracer
from litepair.host.errors import CompileError

_SIGNS = {TRIT_ADD: (1, 1), TRIT_SUBTRACT: (1, -1)}


class TernaryTracer(Tracer):
    """The tracer for GF(3^m). Comparing integers or reading a scalar's bits raises CompileError."""

    def __init__(self, table: InstructionTable, field: TernaryField) -> None:
        assert isinstance(table.spec.datapath, TernaryDatapath)
        super().__init__(table.spec.datapath)
        self.field, self._field = field, field
        self._has_miller_stage = bool(table.offering(MILLER))
        self._adds_three = bool(table.offering(TRIT_ADD_ADD))

    def settle(self, term: Term) -> Node:
        if term.sign > 0:
            return term.node
        if isinstance(term.node, Constant):
            return self.raw(self._field.negate(term.node.value))
        if self.is_recent(term.node) and term.node.operation is TRIT_SUBTRACT:
            return self.emit(Role.ELEMENT, TRIT_SUBTRACT, *reversed(term.node.operands))
        return self.emit(Role.ELEMENT, TRIT_NEGATE, term.node)

    def constant(self, value: int) -> Term:
        return Term(self.raw(self._field.reduce(abs(value))), -1 if value < 0 else 1)

    def negate(self, a: Term) -> Term:
        return Term(a.node, -a.sign)

    def add(self, a: Term, b: Term) -> Term:
        if self.raw(0) in (a.node, b.node):
            return b if a.node is self.raw(0) else a
        if a.sign == b.sign:
            return Term(self.emit(Role.ELEMENT, TRIT_ADD, a.node, b.node), a.sign)
        plus, minus = (a, b) if a.sign > 0 else (b, a)
        return Term(self.emit(Role.ELEMENT, TRIT_SUBTRACT, plus.node, minus.node))

    def multiply(self, a: Term, b: Term) -> Term:
        nodes, sign = (a.node, b.node), a.sign * b.sign
        if self.raw(0) in nodes:
            return self.constant(0)
        if self.raw(1) in nodes:
            return Term(b.node if a.node is self.raw(1) else a.node, sign)
        return Term(self.emit(Role.ELEMENT, TRIT_MULTIPLY, *nodes), sign)

    def frobenius(self, a: Term, times: int) -> Term:
        node = a.node
        for operation, cubings in CUBINGS.items():
            for _ in range(times // cubings):
                node = self.emit(Role.ELEMENT, operation, node)
            times %= cubings
        return Term(node, a.sign)

    def start_miller_stage(
        self, xp: Term, yp: Term, xq: Term, yq: Term, first: Term
    ) -> Term | None:
        if not self._has_miller_stage:
            return None
        order = self.emit(Role.BITS, MILLER_P, self.settle(xp), self.settle(yp))
        order = self.emit(Role.BITS, MILLER_Q, self.settle(xq), self.settle(yq), order)
        return Term(self.emit(Role.BITS, MILLER, self.settle(first), order))

    def read_miller_stage(self, loop: Term) -> list[Term]:
        return [
            Term(self.emit(Role.ELEMENT, read, loop.node, shift=power))
            for power in range(3)
            for read in (MILLER_RE, MILLER_IM)
        ]

    def is_zero(self, a: Term) -> Term:
        return Term(self.emit(Role.BITS, IS_ZERO, a.node))

    def _refuse_integers(self) -> NoReturn:
        raise CompileError("a ternary engine's words are trits: it has no integers or scalars")

    def in_range(self, word: Term) -> Term:
        self._refuse_integers()

    def is_below(self, word: Term, limit: int) -> Term:
        self._refuse_integers()

    def bits(self, word: Term, length: int) -> Term:
        self._refuse_integers()

    def decode(self, word: Term) -> Term:
        return word

    def encode(self, a: Term) -> Term:
        return Term(self.settle(a))

    def finish(self, routine: Routine) -> None:
        computed = (each for each in routine.body if isinstance(each, Compute))
        if sum(each.operation is MILLER for each in computed) > 1:
            raise CompileError(f"{routine.name} runs two Miller loops; put each in a `call`")
        if self._adds_three:
            _fuse_sums(routine)


def _fuse_sums(routine: Routine) -> None:
    """Let a sum absorb another that nothing else reads, if at most one term is then negative."""
    uses = Counter([*routine.results, *(x for each in routine.body for x in each.operands)])
    pairs: dict[Node, list[tuple[int, Node]]] = {}
    for each in routine.body:
        if isinstance(each, Call):
            pairs.clear()
        elif each.operation in _SIGNS:
            own = pairs[each] = list(zip(_SIGNS[each.operation], each.operands, strict=True))
            for (sign, inner), other in (own, own[::-1]):
                terms = [other, *((sign * s, node) for s, node in pairs.get(inner, ()))]
                signs, nodes = zip(*sorted(terms, key=lambda term: -term[0]), strict=True)
                if uses[inner] == 1 and len(terms) == 3 and sum(signs) > 0:
                    each.operation = TRIT_ADD_ADD if signs[2] > 0 else TRIT_ADD_SUBTRACT
                    each.operands = nodes
                    del pairs[each]
                    break
    routine.drop_dead_code()
