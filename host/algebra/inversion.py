"""Inversion, by a divider if there is one and else by a fixed power.

Either takes the same time for every input, and maps 0 to 0.
"""

from typing import TypeVar

from litepair.host.algebra.field import Bits, Element, Word, call, repeat
from litepair.host.algebra.finite_field import PrimeField, TernaryField
from litepair.host.algebra.structure import leaves, map_leaves

T = TypeVar("T")
Elements = tuple[Element, ...]

WINDOW_BITS = 3
# A pass through a loop costs half as much as a squaring, so a pass holds several.
OPERATIONS_PER_PASS = 10


def invert(x: Element) -> Element:
    """Return 1/x, or 0 for 0."""
    return divide(x.constant(1), x)


def divide(a: Element, b: Element) -> Element:
    """Return a/b, or 0 if b is 0."""
    field = b.evaluator.field
    if (quotient := b.evaluator.quotient(a.handle, b.handle)) is not None:
        return Element(b.evaluator, quotient)
    if isinstance(field, PrimeField):
        return a * call(power, b, field.modulus - 2)
    if isinstance(field, TernaryField):
        return a * b * _itoh_tsujii(b.square(), field.degree)
    return a * call(_itoh_tsujii, b, field.degree)


def invert_in_few_words(x: Element) -> Element:
    """Do as `invert`. Without a divider, a prime field then takes a short loop and more cycles."""
    evaluator = x.evaluator
    if (quotient := evaluator.quotient(evaluator.constant(1), x.handle)) is not None:
        return Element(evaluator, quotient)
    field = evaluator.field
    return power_in_few_words(x, field.modulus - 2) if isinstance(field, PrimeField) else invert(x)


def power_in_few_words(x: Element, exponent: int) -> Element:
    """Do as `power`, in a loop that reads the exponent from its low end. It must fit a word."""
    digits = f"{exponent:b}"[::-1]
    bits = Word(x.evaluator, x.evaluator.word(int(digits, 2))).to_bits(len(digits))
    return repeat(len(digits), _power_step, (x.constant(1), x, bits))[0]


def _power_step(state: tuple[Element, Element, Bits]) -> tuple[Element, Element, Bits]:
    total, square, exponent = state
    (bit,), rest = exponent.take(1)
    return total * bit.select(square, square.constant(1)), square.square(), rest


def power(x: Element, exponent: int) -> Element:
    """Return x^exponent for a positive constant exponent."""
    return powers((x,), exponent)[0]


def powers(values: Elements, exponent: int) -> Elements:
    """Raise several elements to one power, in step, by Yao's method.

    Working from the low end keeps the products off the chain of squarings, which is the critical
    path of a pipelined multiplier.
    """
    buckets: dict[int, Elements] = {}
    while exponent:
        if exponent & 1:
            digit = exponent % (1 << WINDOW_BITS)
            buckets[digit] = _products(buckets[digit], values) if digit in buckets else values
            exponent -= digit
        values, exponent = _products(values, values), exponent >> 1

    # The product of bucket[d]^d over odd d, from running products.
    running = tail = ones = tuple(x.constant(1) for x in values)
    for digit in range(max(buckets), 0, -2):
        tail, running = _products(tail, running), _products(running, buckets.get(digit, ones))
    return _products(_products(tail, tail), running)


def _products(left: Elements, right: Elements) -> Elements:
    return tuple(x * y for x, y in zip(left, right, strict=True))


def _itoh_tsujii(x: Element, degree: int) -> Element:
    """Return x^(p + p^2 + ... + p^(m-1)), doubling the exponent's run of ones at each step."""
    run, ones = x, 1
    for bit in f"{degree - 1:b}"[1:]:
        run, ones = repeated_frobenius(run, ones) * run, 2 * ones
        if bit == "1":
            run, ones = run.frobenius() * x, ones + 1
    return run.frobenius()


def repeated_frobenius(elements: T, times: int) -> T:
    """Apply `Element.frobenius` to each element of a structure, in a loop if that saves words."""
    evaluator = leaves(elements)[0].evaluator
    if isinstance(evaluator.field, TernaryField):  # A call would wait for the Miller stage.
        return _squared(elements, times)
    per_pass = OPERATIONS_PER_PASS * evaluator.frobenius_stride
    passes, rest = divmod(times, per_pass)
    return _squared(repeat(passes, _squared, elements, per_pass), rest)


def _squared(elements: T, times: int) -> T:
    return map_leaves(lambda x: x.frobenius(times), elements)
