"""Arithmetic in GF(2)[z] modulo a polynomial. Bit i of an integer is the coefficient of z^i."""

from functools import cache, partial


def product(a: int, b: int, polynomial: int) -> int:
    """Return a * b. Bits of a and b from the degree upwards are ignored, as in the units."""
    degree = polynomial.bit_length() - 1
    b %= 1 << degree
    total = 0
    for index in reversed(range(degree)):
        total <<= 1
        if total >> degree:
            total ^= polynomial
        if a >> index & 1:
            total ^= b
    return total


def quotient(a: int, b: int, polynomial: int) -> int:
    """Euclid's algorithm, keeping r = u*b and s = v*b in the field. Division by 0 gives 0."""
    mask = (1 << polynomial.bit_length() - 1) - 1
    r, s, u, v = b & mask, polynomial, 1, 0
    while r > 1:
        if r.bit_length() < s.bit_length():
            r, s, u, v = s, r, v, u
        distance = r.bit_length() - s.bit_length()
        r, u = r ^ s << distance, u ^ v << distance
    return product(a, u, polynomial) if r else 0


def squared(a: int, polynomial: int, times: int = 1) -> int:
    """Return a^(2^times)."""
    for _ in range(times):
        a = product(a, a, polynomial)
    return a


def ladder(x: int, scalar: int, *, root: int, polynomial: int) -> list[tuple[int, int]]:
    """Return (X, Z) of k*P and of (k + 1)*P, by López and Dahab's Montgomery ladder.

    P has the abscissa x, k is the scalar's low m bits, and root^4 is the curve's b.
    """
    degree, times = polynomial.bit_length() - 1, partial(product, polynomial=polynomial)
    points = [(1, 0), (x % (1 << degree), 1)]
    for at in reversed(range(degree)):
        bit = scalar >> at & 1
        (x0, z0), (x1, z1) = points[bit], points[1 - bit]
        left, right = times(x0, z1), times(x1, z0)
        z = squared(left ^ right, polynomial)
        points[1 - bit] = times(x, z) ^ times(left, right), z
        points[bit] = (
            squared(x0 ^ times(root, z0), polynomial, 2),
            squared(times(x0, z0), polynomial),
        )
    return points


@cache
def root_of_z(polynomial: int) -> int:
    """Return the square root of z. With the polynomial as even^2 + z * odd^2, it is even / odd."""
    return quotient(*_halves(polynomial), polynomial)


def square_root(a: int, polynomial: int) -> int:
    """Return the element whose square is a. Every element has exactly one such root."""
    even, odd = _halves(a % (1 << polynomial.bit_length() - 1))
    return even ^ product(root_of_z(polynomial), odd, polynomial)


def _halves(a: int) -> tuple[int, int]:
    """Return the coefficients of the even and of the odd powers."""
    digits = f"00{a:b}"[::-1]
    return int(digits[::2][::-1], 2), int(digits[1::2][::-1], 2)
