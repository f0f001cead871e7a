"""Runs algorithms on integers: the model that microcode is checked against."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from litepair.host.algebra.field import Evaluator, Value, Word
from litepair.host.algebra.finite_field import BinaryField, FiniteField, TernaryField, encoded_bytes
from litepair.host.algebra.program import Program

T = TypeVar("T")


class IntegerModel(Evaluator[int]):
    """The evaluator whose handles are the values themselves."""

    def __init__(self, field: FiniteField) -> None:
        self.field = field
        self._word_bits = 8 * encoded_bytes(field)

    def constant(self, value: int) -> int:
        return self.field.reduce(value)

    def add(self, a: int, b: int) -> int:
        return self.field.add(a, b)

    def negate(self, a: int) -> int:
        return self.field.negate(a)

    def multiply(self, a: int, b: int) -> int:
        return self.field.multiply(a, b)

    def frobenius(self, a: int, times: int) -> int:
        if isinstance(self.field, TernaryField):
            return self.field.cube(a, times)
        return super().frobenius(a, times)

    def square_root(self, a: int) -> int:
        if isinstance(self.field, BinaryField):
            return self.field.square_root(a)
        return super().square_root(a)

    def is_zero(self, a: int) -> int:
        return a == 0

    def truth(self, value: bool) -> int:
        return value

    def select(self, flag: int, if_true: int, if_false: int, kind: type[Value]) -> int:
        return if_true if flag else if_false

    def word(self, value: int) -> int:
        return value

    def in_range(self, word: int) -> int:
        return word < self.field.size

    def is_below(self, word: int, limit: int) -> int:
        return word < limit

    def decode(self, word: int) -> int:
        return self.field.reduce(word)

    def encode(self, a: int) -> int:
        return a

    def bits(self, word: int, length: int) -> int:
        return word % (1 << length) << self._word_bits - length

    def next_bit(self, bits: int) -> tuple[int, int]:
        return divmod(bits << 1, 1 << self._word_bits)

    def invoke(self, function: Callable[..., T], arguments: tuple[Any, ...], times: int) -> T:
        result = function(*arguments)
        for _ in range(times - 1):
            result = function(result, *arguments[1:])
        return result

    def invoke_if(self, flag: int, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        return function(*arguments) if flag else cast(T, arguments[0])


def evaluate(program: Program, entry: str, inputs: Sequence[int]) -> list[int]:
    """Return the output words of an entry, as any engine must give them."""
    model = IntegerModel(program.field)
    outputs = program.entries[entry].outputs(entry, [Word(model, value) for value in inputs])
    return [output.handle for output in outputs]
