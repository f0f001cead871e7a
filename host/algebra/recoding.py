"""Digit representations of public integers."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache


def signed_digits(value: int, width: int = 2) -> list[int]:
    """Return the width-w non-adjacent form of a positive integer, most significant digit first."""
    digits = []
    while value:
        digit = 0
        if value & 1:
            half = 1 << (width - 1)
            digit = (value + half) % (2 * half) - half
        digits.append(digit)
        value = (value - digit) >> 1
    digits.reverse()
    # A leading 1 0 -1 is 1 1, which is a doubling shorter.
    return [1, 1, *digits[3:]] if digits[:3] == [1, 0, -1] else digits


def sparsest_digits(value: int, odd_digits: Collection[int]) -> list[int]:
    """Return a positive integer with few digits from ±`odd_digits`, most significant first."""

    @cache
    def best(rest: int) -> tuple[int, ...]:
        if rest in odd_digits:
            return (rest,)
        if rest % 2 == 0:
            return (*best(rest // 2), 0)
        digits = (sign * digit for digit in odd_digits if digit < rest for sign in (1, -1))
        options = ((*best((rest - d) // 2), d) for d in digits if (rest - d) % 4 == 0 or rest < 4)
        return min(options, key=lambda option: (len(option) - option.count(0), len(option)))

    return list(best(value))


def steps(digits: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Group digits as (doublings, digit to add next). Only the last digit yielded can be zero."""
    doublings = 0
    for digit in digits:
        doublings += 1
        if digit:
            yield doublings, digit
            doublings = 0
    if doublings:
        yield doublings, 0
