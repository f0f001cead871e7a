"""The field interface that algorithms are written against.

The values here hold no numbers of their own. Each forwards to an `Evaluator`, which is either
the integer model or the compiler's tracer, so one function is both specification and microcode.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from operator import index
from typing import Any, Generic, NoReturn, TypeVar

from litepair.host.algebra.finite_field import FiniteField
from litepair.host.algebra.structure import Leaf, leaves, map_leaves
from litepair.host.errors import CompileError, InputError, LeakError

H = TypeVar("H")
T = TypeVar("T")


class Evaluator(ABC, Generic[H]):
    """Carries out or records the operations on values. Algorithms do not call it themselves.

    Each method takes and returns handles, of type `H`: whatever the evaluator uses to stand for a
    value, such as an integer in the model or a node of the compiler's graph.
    """

    field: FiniteField
    frobenius_stride = 1  # The most powers of the characteristic that one operation takes.
    # Whether a product costs a third as much when it is added to another before it is reduced.
    sums_products = False

    @abstractmethod
    def constant(self, value: int) -> H:
        """Return the element that an integer stands for, as the field's `reduce` reads it."""

    @abstractmethod
    def add(self, a: H, b: H) -> H:
        """Return the sum of two elements."""

    @abstractmethod
    def negate(self, a: H) -> H:
        """Return the element -a."""

    @abstractmethod
    def multiply(self, a: H, b: H) -> H:
        """Return the product of two elements."""

    @abstractmethod
    def is_zero(self, a: H) -> H:
        """Return a flag that is set if the element is 0."""

    @abstractmethod
    def truth(self, value: bool) -> H:
        """Return a flag whose value is known at compile time."""

    @abstractmethod
    def select(self, flag: H, if_true: H, if_false: H, kind: type[Value]) -> H:
        """Choose between two values without branching. `kind` is their class, such as `Word`."""

    @abstractmethod
    def word(self, value: int) -> H:
        """Return a word whose value is known at compile time."""

    @abstractmethod
    def in_range(self, word: H) -> H:
        """Return a flag that is set if the word is the encoding of an element."""

    @abstractmethod
    def is_below(self, word: H, limit: int) -> H:
        """Return a flag that is set if the word, as an integer, is less than `limit`."""

    @abstractmethod
    def decode(self, word: H) -> H:
        """Return the element that a word encodes."""

    @abstractmethod
    def encode(self, a: H) -> H:
        """Return the word that encodes an element."""

    @abstractmethod
    def bits(self, word: H, length: int) -> H:
        """Return the low `length` bits of a word, for `next_bit` to read from the top."""

    @abstractmethod
    def next_bit(self, bits: H) -> tuple[H, H]:
        """Return the top bit as a flag, and the remaining bits."""

    @abstractmethod
    def invoke(self, function: Callable[..., T], arguments: tuple[Any, ...], times: int) -> T:
        """Run `function`; each further time, its result replaces its first argument."""

    @abstractmethod
    def invoke_if(self, flag: H, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        """Run `function` if the flag is set, and else return its first argument."""

    def select_balanced(
        self, flag: H, if_true: H, if_false: H, kind: type[Value], noise: H | None
    ) -> H:
        """Do as `select`, with switching that does not depend on the flag."""
        return self.select(flag, if_true, if_false, kind)

    def rest_after(self, bits: H, earlier: H) -> H:
        """Return the bits that `next_bit` leaves, but not before `earlier` has been computed."""
        return self.next_bit(bits)[1]

    def reduced(self, a: H) -> H:
        """Return the same element, held as the least of the numbers that stand for it."""
        return a

    def complement(self, a: H) -> H:
        """Return the element -a, held as the modulus less a."""
        return self.negate(a)

    def quotient(self, a: H, b: H) -> H | None:
        """Return a / b, or None if there is no operation for it."""
        return None

    def frobenius(self, a: H, times: int) -> H:
        """Return a^(p^times) in GF(p^m). This default squares, so it is right only for p = 2."""
        for _ in range(times):
            a = self.multiply(a, a)
        return a

    def square_root(self, a: H) -> H:
        """Return the square root in GF(2^m). Raises CompileError if there is no such operation."""
        raise CompileError("a square root needs a binary engine with square_root = true")

    def climb_ladder(self, x: H, scalar: H, curve_b: int) -> list[H] | None:
        """Return X and Z of k*P and of (k + 1)*P on a binary curve, if a unit can find them."""
        return None

    def start_miller_stage(self, xp: H, yp: H, xq: H, yq: H, first: H) -> H | None:
        """Start the ternary eta_T loop, or return None if there is no unit for it."""
        return None

    def read_miller_stage(self, loop: H) -> list[H]:
        """Return the six coefficients of the loop that `start_miller_stage` began."""
        raise CompileError("this engine has no Miller stage")


class Value(Leaf):
    """A run-time value. It may be secret, so using it in an `if` or an index raises LeakError."""

    # The integer model makes millions, and a frozen dataclass takes three times as long.
    __slots__ = ("evaluator", "handle")

    def __init__(self, evaluator: Evaluator[Any], handle: Any) -> None:
        self.evaluator, self.handle = evaluator, handle

    def __bool__(self) -> NoReturn:
        raise LeakError("a secret reaches a branch; use Flag.select")

    def __index__(self) -> NoReturn:
        raise LeakError("a secret reaches a loop count or an address; use Flag.select")


class Flag(Value):
    """A truth value. It may be secret, so it steers data; only `when` lets it steer control.

    Combine flags with `&`, `|`, `^` and `~`, since `and`, `or` and `not` would branch.
    """

    def constant(self, value: bool) -> Flag:
        """Return a flag with a fixed value. This flag only supplies the evaluator."""
        return Flag(self.evaluator, self.evaluator.truth(value))

    def select(self, if_true: T, if_false: T) -> T:
        """Return `if_true` if the flag is set and else `if_false`, in the same time either way.

        They are two values, or two tuples or dataclasses of values with the same shape.
        """

        def choose(a: Value, b: Value) -> Value:
            if (kind := type(a)) is not type(b):
                raise InputError(
                    f"select chooses between values of one kind, not {kind.__name__} and"
                    f" {type(b).__name__}"
                )
            return kind(self.evaluator, self._chosen(a.handle, b.handle, kind))

        return map_leaves(choose, if_true, if_false)

    def _chosen(self, if_true: Any, if_false: Any, kind: type[Value]) -> Any:
        return self.evaluator.select(self.handle, if_true, if_false, kind)

    def balanced(self, noise: Element | None = None) -> Flag:
        """Return this flag, to steer selects whose switching does not depend on it.

        Each takes three instructions. It hides the choice only between values that look alike to
        a power meter, such as two masked ones. Zeros pass before and after each select.
        With `noise`, an element that is no candidate, it and the routine's unrelated products pass
        instead. That keeps a result from switching as many wires as its candidate did.
        """
        balanced = _BalancedFlag(self.evaluator, self.handle)
        balanced.noise = None if noise is None else noise.handle
        return balanced

    def __and__(self, other: Flag) -> Flag:
        return self.select(other, self)

    def __or__(self, other: Flag) -> Flag:
        return self.select(self, other)

    def unless(self, other: Flag) -> Flag:
        """Return `self & ~other`, in one operation."""
        return other.select(self.constant(False), self)

    def __invert__(self) -> Flag:
        return self.select(self.constant(False), self.constant(True))

    def __xor__(self, other: Flag) -> Flag:
        return self.select(~other, other)

    def to_word(self) -> Word:
        """Return the word 1 if the flag is set, and else 0."""
        one, zero = (Word(self.evaluator, self.evaluator.word(value)) for value in (1, 0))
        return self.select(one, zero)


class _BalancedFlag(Flag):
    noise: Any = None

    def _chosen(self, if_true: Any, if_false: Any, kind: type[Value]) -> Any:
        return self.evaluator.select_balanced(self.handle, if_true, if_false, kind, self.noise)


class Element(Value):
    """An element of the base field, with `+`, `-`, `*` and `**`. An integer is a `constant`."""

    __slots__ = ()

    def constant(self, value: int) -> Element:
        """Return a fixed element of the same field. This element's own value plays no part.

        In GF(p) the integer is taken modulo p. In GF(2^m) and GF(3^m) its bits spell a polynomial,
        so 0, 1 and -1 mean what they say but 2 is not 1 + 1.
        """
        return Element(self.evaluator, self.evaluator.constant(value))

    def _handle_of(self, other: Element | int) -> Any:
        return self.evaluator.constant(other) if isinstance(other, int) else other.handle

    def __add__(self, other: Element | int) -> Element:
        return Element(self.evaluator, self.evaluator.add(self.handle, self._handle_of(other)))

    def __radd__(self, other: int) -> Element:
        return self + other

    def __neg__(self) -> Element:
        return Element(self.evaluator, self.evaluator.negate(self.handle))

    def __sub__(self, other: Element | int) -> Element:
        negated = self.evaluator.negate(self._handle_of(other))
        return Element(self.evaluator, self.evaluator.add(self.handle, negated))

    def __rsub__(self, other: int) -> Element:
        return -self + other

    def __mul__(self, other: Element | int) -> Element:
        product = self.evaluator.multiply(self.handle, self._handle_of(other))
        return Element(self.evaluator, product)

    def __rmul__(self, other: int) -> Element:
        return self * other

    def __pow__(self, exponent: int) -> Element:
        if (exponent := index(exponent)) < 0:
            raise InputError("a power's exponent must not be negative; use invert or divide")
        result = self if exponent else self.constant(1)
        for bit in f"{exponent:b}"[1:]:
            result = result.square() * self if bit == "1" else result.square()
        return result

    def square(self) -> Element:
        """Return `self * self`."""
        return self * self

    def frobenius(self, times: int = 1) -> Element:
        """Square the element `times` times in GF(2^m), or cube it that often in GF(3^m)."""
        return Element(self.evaluator, self.evaluator.frobenius(self.handle, times))

    def square_root(self) -> Element:
        """Return the square root. Only GF(2^m) has this, on an engine with `square_root = true`."""
        return Element(self.evaluator, self.evaluator.square_root(self.handle))

    def reduced(self) -> Element:
        """Return the same element, held from 0 to p - 1 and not in an engine's wider range."""
        return Element(self.evaluator, self.evaluator.reduced(self.handle))

    def complement(self) -> Element:
        """Return `-self`, held as p - self, so that no sign bit tells a product from it."""
        return Element(self.evaluator, self.evaluator.complement(self.handle))

    def is_zero(self) -> Flag:
        """Return a flag that is set if the element is 0. To compare a and b, test `a - b`."""
        return Flag(self.evaluator, self.evaluator.is_zero(self.handle))

    def to_word(self) -> Word:
        """Return the element's encoding, fully reduced, as a program gives it out."""
        return Word(self.evaluator, self.evaluator.encode(self.handle))


class Word(Value):
    """A program's input or output: an integer that fits the bytes of an encoded element."""

    def constant(self, value: int) -> Word:
        """Return a word with a fixed value. This word only supplies the evaluator."""
        return Word(self.evaluator, self.evaluator.word(value))

    def in_range(self) -> Flag:
        """Return a flag that is set if this is the encoding of an element."""
        return Flag(self.evaluator, self.evaluator.in_range(self.handle))

    def is_below(self, limit: int) -> Flag:
        """Return a flag that is set if this is less than `limit`. It needs a prime-field engine."""
        return Flag(self.evaluator, self.evaluator.is_below(self.handle, limit))

    def to_element(self) -> Element:
        """Return the element that this word encodes.

        If the word is not `in_range`, GF(p) reduces it, and GF(2^m) gives an unspecified element.
        """
        return Element(self.evaluator, self.evaluator.decode(self.handle))

    def to_bits(self, length: int) -> Bits:
        """Return the low `length` bits, to be read from the most significant down."""
        return Bits(self.evaluator, self.evaluator.bits(self.handle, length))


class Bits(Value):
    """The unread bits of a scalar, most significant first."""

    def take(self, count: int) -> tuple[tuple[Flag, ...], Bits]:
        """Return the next `count` bits as flags, and the rest. This object does not change."""
        flags, rest = [], self.handle
        for _ in range(count):
            flag, rest = self.evaluator.next_bit(rest)
            flags.append(Flag(self.evaluator, flag))
        return tuple(flags), Bits(self.evaluator, rest)

    def rest_after(self, earlier: Element) -> Bits:
        """Return all but the next bit, by a shift that waits until `earlier` has been computed."""
        return Bits(self.evaluator, self.evaluator.rest_after(self.handle, earlier.handle))


def call(function: Callable[..., T], *arguments: Any) -> T:
    """Return `function(*arguments)`, compiled once as a routine instead of at every use.

    Arguments are values, or tuples and frozen dataclasses of them. Anything else among them,
    such as a curve, must be hashable and is fixed when the routine is compiled.
    """
    return _evaluator_of(arguments).invoke(function, arguments, 1)


def repeat(times: int, function: Callable[..., T], state: T, *fixed: Any) -> T:
    """Apply `state = function(state, *fixed)` `times` times, as a counted loop."""
    times = index(times)
    return _evaluator_of(state).invoke(function, (state, *fixed), times) if times else state


def when(flag: Flag, function: Callable[..., T], state: T, *fixed: Any) -> T:
    """Return `function(state, *fixed)` if the flag is set, and else `state`.

    This branches, so the time taken shows the flag. The compiler takes it only in a program that is
    marked variable-time, and the firmware gives no user's input to such a program.
    """
    return flag.evaluator.invoke_if(flag.handle, function, (state, *fixed))


def _evaluator_of(structure: object) -> Evaluator[Any]:
    value: Value = leaves(structure)[0]
    return value.evaluator
