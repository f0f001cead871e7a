"""Squaring and fixed powers in the cyclotomic subgroup of Fp12, where inversion is conjugation."""

from litepair.host.algebra.field import call, repeat
from litepair.host.algebra.recoding import signed_digits, steps
from litepair.host.algebra.tower import Fp2, Fp12

# Squarings are short and their three parts independent, so neighbours overlap well in one block.
UNROLLED_SQUARINGS = 2
WINDOW_WIDTHS = (2, 3, 4)


def square(f: Fp12, times: int = 1) -> Fp12:
    """Square `times` times."""
    rounds, rest = divmod(times, UNROLLED_SQUARINGS)
    f = repeat(rounds, squarings, f, UNROLLED_SQUARINGS)
    return repeat(rest, squarings, f, 1)


def squarings(f: Fp12, count: int) -> Fp12:
    """Granger and Scott's formula: three squarings in Fp4 = Fp2[w^3]."""
    for _ in range(count):
        g = f.powers
        a0, a1 = _fp4_square(g[0], g[3])
        b0, b1 = _fp4_square(g[1], g[4])
        c0, c1 = _fp4_square(g[2], g[5])
        squares = (a0, c1.times_xi(), b0, a1, c0, b1)
        f = Fp12.from_powers(
            [
                2 * (new + old if j % 2 else new - old) + new
                for j, (new, old) in enumerate(zip(squares, g, strict=True))
            ]
        )
    return f


def _fp4_square(low: Fp2, high: Fp2) -> tuple[Fp2, Fp2]:
    low2, high2 = low.square(), high.square()
    return low2 + high2.times_xi(), (low + high).square() - (low2 + high2)


def power(f: Fp12, exponent: int) -> Fp12:
    """Raise to a constant power other than 0."""
    result = call(_windowed_power, f, abs(exponent))
    return result if exponent > 0 else result.conjugate()


def _windowed_power(f: Fp12, exponent: int) -> Fp12:
    digits = min((signed_digits(exponent, width) for width in WINDOW_WIDTHS), key=_products)
    table = {1: f}
    if (largest := max(map(abs, digits))) > 1:
        squared = square(f)
        for odd in range(3, largest + 1, 2):
            table[odd] = table[odd - 2] * squared

    result = table[digits[0]]
    for count, digit in steps(digits[1:]):
        result = square(result, count)
        if digit:
            result *= table[digit] if digit > 0 else table[-digit].conjugate()
    return result


def _products(digits: list[int]) -> float:
    """Count Fp12 products, a squaring being a third of one."""
    table = max(map(abs, digits)) // 2
    return sum(map(bool, digits)) + table + (len(digits) + bool(table)) / 3
