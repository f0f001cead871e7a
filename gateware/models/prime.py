"""Montgomery products and modular quotients, bit for bit as the prime units give them."""

from collections import deque
from math import ceil


def signed(value: int, bits: int) -> int:
    """Read the low `bits` bits as two's complement."""
    half = 1 << (bits - 1)
    return (value + half) % (1 << bits) - half


def montgomery_reduction(
    total: int, *, modulus: int, inverse: int, digits: int, digit_bits: int
) -> int:
    """Return total / 2^(digits * digit_bits), unreduced. `inverse` is -1/modulus, in one digit."""
    for _ in range(digits):
        total += total * inverse % (1 << digit_bits) * modulus
        total >>= digit_bits
    return total


def division_steps(bits: int) -> int:
    """Return how many steps are enough for any division modulo a prime of so many bits.

    The bound is from Bernstein et al., "Accelerating and verifying constant-time modular
    inversion".
    """
    return ceil((9437 * bits + 1) / 4096)


def modular_quotient(
    a: int, b: int, *, modulus: int, bits: int, width: int, steps: int, sign_lag: int
) -> int:
    """Bernstein and Yang's steps, which keep 2*a*f = u*b and 2*a*g = v*b modulo the prime.

    The prime and b have at most `bits` bits, and registers have `width`. An odd v is made even by
    the ±p that opposes the sign which v had `sign_lag` steps earlier.
    """
    p = modulus % (1 << bits)
    delta, f, g, u, v = 0, p, b % (1 << bits), 0, signed(2 * a, width)  # It is delta - 1/2.
    earlier = deque([v] * sign_lag)

    def halved(v: int, addend: int) -> int:
        earlier.append(v)
        correction = p if earlier.popleft() < 0 else -p
        return signed((v + addend + correction * ((v + addend) & 1)) >> 1, width)

    for _ in range(steps):
        if g & 1 and delta >= 0:
            delta, f, g, u, v = -delta, g, (g - f) >> 1, v, halved(v, -u)
        else:
            delta, g, v = delta + 1, (g + (g & 1) * f) >> 1, halved(v, (g & 1) * u)
    # Since f is ±1, a divider that would have to wait for its top bit reads bit 1.
    return halved(0, -u if (f & 2 if sign_lag else f < 0) else u)
