"""Inversion, by a divider if there is one and else by a fixed power.

Either takes the same time for every input, and maps 0 to 0.
"""

from litepair.host.algebra.field import Element, call, repeat
from litepair.host.algebra.finite_field import PrimeField

WINDOW_BITS = 3
# A pass through a loop costs half as much as a squaring, so a pass holds several.
SQUARINGS_PER_PASS = 10


def invert(x: Element) -> Element:
    return divide(x.constant(1), x)


def divide(a: Element, b: Element) -> Element:
    field = b.evaluator.field
    if (quotient := b.evaluator.quotient(a.handle, b.handle)) is not None:
        return Element(b.evaluator, quotient)
    if isinstance(field, PrimeField):
        return a * call(power, b, field.modulus - 2)
    return a * call(_itoh_tsujii, b, field.bits)


def power(x: Element, exponent: int) -> Element:
    """Yao's method, for a positive exponent.

    Working from the low end keeps the products off the chain of squarings, which is the critical
    path of a pipelined multiplier.
    """
    buckets: dict[int, Element] = {}
    while exponent:
        if exponent & 1:
            digit = exponent % (1 << WINDOW_BITS)
            buckets[digit] = buckets[digit] * x if digit in buckets else x
            exponent -= digit
        x, exponent = x.square(), exponent >> 1

    # The product of bucket[d]^d over odd d, from running products.
    running = tail = x.constant(1)
    for digit in range(max(buckets), 0, -2):
        tail *= running
        running *= buckets.get(digit, 1)
    return tail.square() * running


def _itoh_tsujii(x: Element, degree: int) -> Element:
    """Return (x^(2^(m-1) - 1))^2, doubling the exponent's run of ones at each step."""
    run, ones = x, 1
    for bit in f"{degree - 1:b}"[1:]:
        passes, rest = divmod(ones, SQUARINGS_PER_PASS)
        shifted = _squared(repeat(passes, _squared, run, SQUARINGS_PER_PASS), rest)
        run, ones = shifted * run, 2 * ones
        if bit == "1":
            run, ones = run.square() * x, ones + 1
    return run.square()


def _squared(x: Element, times: int) -> Element:
    for _ in range(times):
        x = x.square()
    return x
