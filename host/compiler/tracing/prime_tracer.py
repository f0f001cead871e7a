"""Traces GF(p) arithmetic, in Montgomery form and with signed, unreduced values."""

from litepair.gateware.engine.datapath import PrimeDatapath
from litepair.gateware.engine.operations import (
    ADD,
    MULTIPLY,
    NEGATE,
    QUOTIENT,
    SELECT,
    SUBTRACT,
    Operation,
)
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algebra.recoding import signed_digits
from litepair.host.compiler.graph import Node, Role, Routine
from litepair.host.compiler.sums import find_sums
from litepair.host.compiler.tracing.tracer import Term, Tracer

# Not an instruction: range analysis replaces it with as many folds as it takes.
NARROW = Operation("narrow", "a", "a, moved into [-p, p)", lambda _, x: x.a)
# Constants up to this are cheaper as shifts and additions than as a product.
SMALL_FACTOR = 128


class PrimeTracer(Tracer):
    """The tracer for GF(p). It folds constants, and puts off signs and doublings until needed."""

    field: PrimeField

    def __init__(
        self,
        datapath: PrimeDatapath,
        field: PrimeField,
        *,
        divides: bool = False,
        sums_products: bool = False,
    ) -> None:
        super().__init__(datapath)
        self.field, self._divides, self.sums_products = field, divides, sums_products
        self.sign_lag = datapath.sign_lag
        self.digits = datapath.digits_for(field.bits)
        self.radix = 1 << datapath.digit_bits * self.digits
        self._known: dict[Node, int] = {}

    def finish(self, routine: Routine) -> None:
        if self.sums_products:
            find_sums(routine)

    def constant(self, value: int) -> Term:
        p = self.field.modulus
        magnitude = min(value % p, -value % p)
        node = self.raw(magnitude * self.radix % p)
        self._known[node] = magnitude
        return Term(node, 1 if magnitude == value % p else -1)

    def _value_of(self, term: Term) -> int | None:
        known = self._known.get(term.node)
        return None if known is None else term.sign * known << term.shift

    def negate(self, a: Term) -> Term:
        return a if self._value_of(a) == 0 else a._replace(sign=-a.sign)

    def add(self, a: Term, b: Term) -> Term:
        known_a, known_b = self._value_of(a), self._value_of(b)
        if known_a is not None and known_b is not None:
            return self.constant(known_a + known_b)
        if 0 in (known_a, known_b):
            return b if known_a == 0 else a
        if a == b:
            return a._replace(shift=a.shift + 1)
        if a == self.negate(b):
            return self.constant(0)

        # Only operand a has a shifter, and only b can be subtracted.
        if (a.shift, a.sign) < (b.shift, b.sign):
            a, b = b, a
        shift = min(a.shift - b.shift, self.datapath.max_shift)
        left = self.shifted(Role.ELEMENT, a.node, a.shift - b.shift - shift)
        operation = ADD if a.sign == b.sign else SUBTRACT
        return Term(self.emit(Role.ELEMENT, operation, left, b.node, shift=shift), a.sign, b.shift)

    def multiply(self, a: Term, b: Term) -> Term:
        known_a, known_b = self._value_of(a), self._value_of(b)
        if known_a is not None and known_b is not None:
            return self.constant(known_a * known_b)
        for term, factor in ((a, known_b), (b, known_a)):
            if factor is not None and abs(factor) <= SMALL_FACTOR:
                return self._scale(term, factor)
        # A pending shift costs nothing now, but each bit of it doubles the product's bound.
        while a.shift + b.shift > self.datapath.max_shift:
            a, b = sorted((a, b), key=lambda term: term.shift)
            b = Term(self.shifted(Role.ELEMENT, b.node, b.shift), b.sign)
        product = self.emit(Role.ELEMENT, MULTIPLY, a.node, b.node)
        return Term(product, a.sign * b.sign, a.shift + b.shift)

    def quotient(self, a: Term, b: Term) -> Term | None:
        """Return a / b, or None if the engine has no divider.

        The operands' Montgomery factors cancel, so the quotient is given a new one.
        """
        if not self._divides:
            return None
        divisor = self._canonical(self.settle(b))
        plain = self.decode(Term(self.emit(Role.ELEMENT, QUOTIENT, a.node, divisor)))
        return a._replace(node=plain.node)

    def _scale(self, term: Term, factor: int) -> Term:
        term = term if factor >= 0 else self.negate(term)
        total = self.constant(0)
        for digit in signed_digits(abs(factor)):
            total = self.add(total, total)
            if digit:
                total = self.add(total, term if digit > 0 else self.negate(term))
        return total

    def settle(self, term: Term) -> Node:
        node = term.node
        if term.sign < 0:
            if self.is_recent(node) and node.operation is SUBTRACT and node.shift == 0:
                node = self.emit(Role.ELEMENT, SUBTRACT, *reversed(node.operands))
            else:
                node = self.emit(Role.ELEMENT, NEGATE, node)
        return self.shifted(Role.ELEMENT, node, term.shift)

    def _canonical(self, node: Node, role: Role = Role.INTEGER) -> Node:
        narrow = self.emit(Role.ELEMENT, NARROW, node)
        raised = self.emit(Role.INTEGER, ADD, narrow, self.raw(self.field.modulus))
        return self.emit(role, SELECT, raised, narrow, narrow)

    def reduced(self, a: Term) -> Term:
        return Term(self._canonical(self.settle(a), Role.ELEMENT))

    def complement(self, a: Term) -> Term:
        return Term(self.emit(Role.ELEMENT, SUBTRACT, self.raw(self.field.modulus), self.settle(a)))

    def is_below(self, word: Term, limit: int) -> Term:
        return Term(self.emit(Role.INTEGER, SUBTRACT, word.node, self.raw(limit)))

    def is_zero(self, a: Term) -> Term:
        if (known := self._value_of(a)) is not None:
            return self.truth(known == 0)
        return self.is_below(Term(self._canonical(a.node)), 1)

    def in_range(self, word: Term) -> Term:
        return self.is_below(word, self.field.modulus)

    def decode(self, word: Term) -> Term:
        factor = self.raw(self.radix**2 % self.field.modulus)
        return Term(self.emit(Role.ELEMENT, MULTIPLY, word.node, factor))

    def encode(self, a: Term) -> Term:
        plain = self.emit(Role.ELEMENT, MULTIPLY, a.node, self.raw(a.sign << a.shift))
        return Term(self._canonical(plain))
