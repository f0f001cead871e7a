"""Squaring and fixed powers in the cyclotomic subgroup of Fp12, where inversion is conjugation."""

from functools import cache

from litepair.host.algebra.field import call, repeat
from litepair.host.algebra.recoding import sparsest_digits, steps
from litepair.host.algebra.tower import Fp4, Fp6, Fp12

# Squarings are short and their three parts independent, so neighbours overlap well in one block.
UNROLLED_SQUARINGS = 2

# Tables of odd powers, each made as (a << shift) + b from earlier ones. The first three are the
# usual windows. The others are the best tables of two for bn254's u and for BLS12-381's (u - 1)/3.
Chain = tuple[tuple[int, int, int], ...]
CHAINS: tuple[Chain, ...] = (
    (),
    ((1, 1, 1),),
    ((1, 1, 1), (1, 1, 3), (1, 1, 5)),
    ((1, 4, 1), (17, 1, 1)),
    ((1, 2, 1), (5, 4, 5)),
)


def square(f: Fp12, times: int = 1) -> Fp12:
    """Square `times` times."""
    rounds, rest = divmod(times, UNROLLED_SQUARINGS)
    f = repeat(rounds, squarings, f, UNROLLED_SQUARINGS)
    return repeat(rest, squarings, f, 1)


def squarings(f: Fp12, count: int) -> Fp12:
    """Square `count` times in line, each by Granger and Scott's three squarings in Fp4."""
    for _ in range(count):
        g = f.powers
        parts = [Fp4(*g[j::3]) for j in range(3)]
        if g[0].sums_products:
            f = _square_by_sums(*parts)
            continue
        a, b, c = (part.square() for part in parts)
        squares = (a.c0, c.c1.times_xi(), b.c0, a.c1, c.c0, b.c1)
        f = Fp12.from_powers(
            [
                2 * (new + old if j % 2 else new - old) + new
                for j, (new, old) in enumerate(zip(squares, g, strict=True))
            ]
        )
    return f


def _square_by_sums(a: Fp4, b: Fp4, c: Fp4) -> Fp12:
    """The same square, with few additions after its products, since those delay the next one.

    Products with the same factor on the left share its additions.
    """

    def combined(new: Fp4, old: Fp4, sign: int) -> Fp4:
        return Fp4(2 * (new.c0 - sign * old.c0) + new.c0, 2 * (new.c1 + sign * old.c1) + new.c1)

    bb = Fp4(b.c0.square() + b.c1 * b.c1.times_xi(), 2 * (b.c1 * b.c0))
    twisted = c.c1.times_xi()
    cc_w3 = Fp4(2 * (twisted * c.c0), c.c0.square() + twisted * c.c1)
    new_b, new_c = combined(cc_w3, b, -1), combined(bb, c, 1)
    # Here 3a^2 - 2*conjugate(a) factors, and so needs none at all.
    one, tripled = a.c0.constant(1), 3 * a.c0
    even = a.c0 * (tripled - 2 * one) + a.c1 * (3 * a.c1.times_xi())
    return Fp12.from_fp4(Fp4(even, 2 * (a.c1 * (tripled + one))), new_b, new_c)


def power(f: Fp12, exponent: int) -> Fp12:
    """Raise to a constant power other than 0."""
    result = call(_windowed_power, f, abs(exponent))
    return result if exponent > 0 else result.conjugate()


def _windowed_power(f: Fp12, exponent: int) -> Fp12:
    chain, digits = min(((chain, _digits(exponent, chain)) for chain in CHAINS), key=_products)
    squares = cache(lambda power, times: square(table[power], times))
    table = {1: f}
    for a, shift, b in chain:
        table[(a << shift) + b] = squares(a, shift) * table[b]

    result = table[digits[0]]
    for count, digit in steps(digits[1:]):
        result = square(result, count)
        if digit:
            result *= table[digit] if digit > 0 else table[-digit].conjugate()
    return result


@cache
def _digits(exponent: int, chain: Chain) -> list[int]:
    return sparsest_digits(exponent, {1, *((a << shift) + b for a, shift, b in chain)})


def _products(plan: tuple[Chain, list[int]]) -> float:
    """Count Fp12 products, a squaring being a third of one."""
    chain, digits = plan
    table_squarings = sum(shift for _, shift in {link[:2] for link in chain})
    return sum(map(bool, digits)) + len(chain) + (len(digits) + table_squarings) / 3


def conjugate_over_self(f: Fp12) -> Fp12:
    """Return f^(p^6 - 1). Reusing the general product trades a little time for microcode."""
    conjugate = f.conjugate()
    inverse_norm = call(Fp6.inverse, (f * conjugate).c0)
    return conjugate * conjugate * Fp12(inverse_norm, inverse_norm * 0)
