"""One round of the ternary eta_T loop as 15 products, each on its cycle.

The round multiplies A = A0 + A1*o + A2*o^2 by g - t*o - o^2, where g = -t^2 + u*s. It sums the
products into B, whose basis is the powers of o - b. There the cube is the conjugate of each
coefficient's, so each B_i becomes the next A_i as soon as it is whole. Chung et al. take 17
products; Karatsuba's method on A1 and A2 saves two.

Cycles count from a round's first product, and rounds overlap.
"""

from typing import NamedTuple

from litepair.gateware.units.ternary.karatsuba import LATENCY

PERIOD = 15
# From choosing a product's operands to the cycle in which it is added.
PRODUCT_DELAY = 1 + LATENCY
# t^2 and u come from the last two cycles of the round before the previous one.
SQUARE_AT, U_AT = -PERIOD - 2, -PERIOD - 1
LINE_AT = -2  # t, t^2 and u take their places.
CUBE_AT = (19, 16, 14)  # Of each B_i: the cycle after its last term.
PRODUCT = "product"

# A sum of registers, each with its sign. Number 2*i + j of `a` is part j of A_i.
Sum = dict[str, int]
_Column = tuple[int, int, int]  # What a term adds to the coefficients of 1, o and o^2.


class Product(NamedTuple):
    """One of a round's products: the two sums that it multiplies, and where its result is added."""

    left: Sum
    right: Sum
    parts: tuple[int, int]  # What it adds to a term's real and imaginary parts.
    column: _Column


def _by_t(index: int, column: _Column) -> list[Product]:
    return [Product({f"a{2 * index + j}": 1}, {"t": 1}, (1 - j, j), column) for j in range(2)]


def _by_line(indices: tuple[int, ...], real: Sum, column: _Column) -> list[Product]:
    re, im = ({f"a{2 * index + j}": 1 for index in indices} for j in range(2))
    return [
        Product(re, real, (1, -1), column),
        Product(im, {"u": 1}, (-1, -1), column),
        Product(re | im, real | {"u": 1}, (0, 1), column),
    ]


def _products(b: int) -> list[Product]:
    """In this order, each A_i is wanted no sooner than the round before can give it."""
    return [
        *_by_t(2, (-b, -1, 1)),
        *_by_line((1, 2), {"tt": -1, "t": -1}, (0, 0, 1)),
        *_by_line((1,), {"tt": -1}, (0, 1, -1)),
        *_by_t(0, (0, -1, 0)),
        *_by_line((0,), {"tt": -1}, (1, 0, 0)),
    ]


def operands(b: int) -> dict[int, tuple[Sum, Sum]]:
    """Return the multiplier's operands by cycle."""
    t = {"xp": 1, "xq": 1}
    ahead = {SQUARE_AT: (t, t), U_AT: ({"yp": 1}, {"yq": 1})}
    return ahead | {at: (each.left, each.right) for at, each in enumerate(_products(b))}


def addends(b: int, number: int) -> dict[int, Sum]:
    """Return by cycle the one value that is added to part `number % 2` of B_(number // 2)."""
    index, part = divmod(number, 2)

    def sign(column: _Column, factor: int = 1) -> int:
        shifted = column[0] + b * column[1] + column[2], column[1] - b * column[2], column[2]
        return (factor * shifted[index] + 1) % 3 - 1

    signs = (sign(each.column, each.parts[part]) for each in _products(b))
    added = {at: {PRODUCT: each} for at, each in enumerate(signs, start=PRODUCT_DELAY) if each}
    # The line's -o^2 takes no product. Its terms go where both B and their A are at hand.
    for source, column in enumerate(((0, 0, -1), (-b, -1, 0), (0, -b, -1))):
        if sign(column):
            first = max(CUBE_AT[index], CUBE_AT[source] + 1) - PERIOD
            cycles = range(first, min(CUBE_AT[index], CUBE_AT[source] + 1))
            free = next(at for at in cycles if at not in added)
            added[free] = {f"a{2 * source + part}": sign(column)}
    return added
