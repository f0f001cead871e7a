"""What each operation reads and computes: the software model that all units are held to."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from litepair.gateware.engine.datapath import (
    BinaryDatapath,
    Datapath,
    PrimeDatapath,
    TernaryDatapath,
)
from litepair.gateware.engine.trits import Trinomial


@dataclass(kw_only=True)
class UnitState:
    """What a unit knows besides its operands."""

    width: int
    modulus: int = 0  # The prime, or the reduction polynomial.
    inverse: int = 0  # -1/modulus, modulo one digit.
    digits: int = 0
    digit_bits: int = 0
    modulus_bits: int = 0  # The most.
    trinomial: Trinomial | None = None
    curve_b: int = 0
    held: dict[str, int] = field(default_factory=lambda: defaultdict(int))

    @staticmethod
    def after_reset(datapath: Datapath) -> "UnitState":
        if isinstance(datapath, PrimeDatapath):
            return UnitState(
                width=datapath.width, digit_bits=datapath.digit_bits, modulus_bits=datapath.bits
            )
        if isinstance(datapath, TernaryDatapath):
            return UnitState(
                width=datapath.width, trinomial=datapath.trinomial, curve_b=datapath.curve_b
            )
        if isinstance(datapath, BinaryDatapath):
            return UnitState(width=datapath.width, modulus=datapath.polynomial)
        return UnitState(width=datapath.width)

    def signed(self, value: int) -> int:
        return _signed(value, self.width)


class Operands(NamedTuple):
    a: int
    b: int
    condition: bool  # The top bit of register c.
    shift: int
    c: int = 0  # All of register c, for an operation with `whole_c`.


@dataclass(frozen=True)
class Operation:
    """One row of the instruction table.

    `reads` lists the fields in use: registers a and b, the top bit of register c, and the
    immediate shift s, which shares its field with c. Results wrap at the register width.
    """

    name: str
    reads: str
    summary: str
    evaluate: Callable[[UnitState, Operands], int]
    writes: bool = True
    whole_c: bool = False  # It reads all of register c, which takes a third read port.
    flushes: int = 1  # So many in a row push out all that it holds of earlier operands.


def _signed(value: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return (value + half) % (1 << bits) - half


def _set_modulus(state: UnitState, x: Operands) -> int:
    state.modulus = x.a
    state.digits, state.inverse = divmod(x.b, 1 << state.digit_bits)
    return 0


def _montgomery_product(state: UnitState, x: Operands) -> int:
    total = _signed(x.a, state.digits * state.digit_bits) * state.signed(x.b)
    for _ in range(state.digits):
        total += total * state.inverse % (1 << state.digit_bits) * state.modulus
        total >>= state.digit_bits
    return total


def division_steps(bits: int) -> int:
    """From Bernstein et al., "Accelerating and verifying constant-time modular inversion"."""
    return -(-(9437 * bits + 1) // 4096)


def _modular_quotient(state: UnitState, x: Operands) -> int:
    """Bernstein and Yang's steps, which keep 2*a*f = u*b and 2*a*g = v*b modulo the prime."""
    bits = state.modulus_bits
    p = state.modulus % (1 << bits)

    def halved(v: int, addend: int) -> int:
        correction = p if v < 0 else -p
        return state.signed((v + addend + correction * ((v + addend) & 1)) >> 1)

    delta, f, g, u, v = 0, p, x.b % (1 << bits), 0, state.signed(2 * x.a)  # It is delta - 1/2.
    for _ in range(division_steps(bits)):
        if g & 1 and delta >= 0:
            delta, f, g, u, v = -delta, g, (g - f) >> 1, v, halved(v, -u)
        else:
            delta, g, v = delta + 1, (g + (g & 1) * f) >> 1, halved(v, (g & 1) * u)
    return halved(0, u if f >= 0 else -u)


def _polynomial_product(state: UnitState, a: int, b: int) -> int:
    degree = state.modulus.bit_length() - 1
    b %= 1 << degree
    product = 0
    for index in reversed(range(degree)):
        product <<= 1
        if product >> degree:
            product ^= state.modulus
        if a >> index & 1:
            product ^= b
    return product


def _polynomial_quotient(state: UnitState, x: Operands) -> int:
    """Euclid's algorithm, keeping r = u*b and s = v*b in the field."""
    mask = (1 << state.modulus.bit_length() - 1) - 1
    r, s, u, v = x.b & mask, state.modulus, 1, 0
    while r > 1:
        if r.bit_length() < s.bit_length():
            r, s, u, v = s, r, v, u
        distance = r.bit_length() - s.bit_length()
        r, u = r ^ s << distance, u ^ v << distance
    return _polynomial_product(state, x.a, u) if r else 0


def _repeated_square(state: UnitState, a: int, times: int) -> int:
    for _ in range(times):
        a = _polynomial_product(state, a, a)
    return a


@cache
def root_of_z(polynomial: int) -> int:
    """The polynomial is even^2 + z * odd^2, so the root is their quotient."""
    even, odd = _halves(polynomial)
    return _polynomial_quotient(
        UnitState(width=0, modulus=polynomial), Operands(even, odd, False, 0)
    )


def _halves(a: int) -> tuple[int, int]:
    """Return the coefficients of the even and of the odd powers."""
    digits = f"00{a:b}"[::-1]
    return int(digits[::2][::-1], 2), int(digits[1::2][::-1], 2)


def square_root(a: int, polynomial: int) -> int:
    even, odd = _halves(a % (1 << polynomial.bit_length() - 1))
    state = UnitState(width=0, modulus=polynomial)
    return even ^ _polynomial_product(state, root_of_z(polynomial), odd)


def _mark_zero(state: UnitState, x: Operands) -> int:
    top = state.width - 1
    return x.a % (1 << top) | (x.a == 0) << top


SHIFT = Operation("shift", "as", "a << s; with s = 0, a copy", lambda _, x: x.a << x.shift)
SELECT = Operation("select", "abc", "c ? a : b", lambda _, x: x.a if x.condition else x.b)

ADD = Operation("add", "abs", "(a << s) + b", lambda _, x: (x.a << x.shift) + x.b)
SUBTRACT = Operation("subtract", "abs", "(a << s) - b", lambda _, x: (x.a << x.shift) - x.b)
NEGATE = Operation("negate", "b", "-b", lambda _, x: -x.b)
FOLD = Operation(
    "fold", "abc", "c ? a + b : a - b", lambda _, x: x.a + x.b if x.condition else x.a - x.b
)
MULTIPLY = Operation(
    "multiply", "ab", "a * b / 2^(digit bits * digits), modulo the prime", _montgomery_product
)
QUOTIENT = Operation(
    "quotient", "ab", "a / b modulo the prime, or 0 if b = 0; 0 <= b < prime", _modular_quotient
)
MODULUS = Operation(
    "modulus",
    "ab",
    "load the prime from a, its factor and digit count from b",
    _set_modulus,
    writes=False,
)

XOR = Operation("xor", "ab", "a + b in GF(2^m)", lambda _, x: x.a ^ x.b)
SQUARE = Operation("square", "a", "a^2 in GF(2^m)", lambda s, x: _polynomial_product(s, x.a, x.a))
SQUARE4 = Operation("square4", "a", "a^16 in GF(2^m)", lambda s, x: _repeated_square(s, x.a, 4))
ROOT = Operation(
    "root", "a", "the square root of a in GF(2^m)", lambda s, x: square_root(x.a, s.modulus)
)
IS_ZERO = Operation("is_zero", "a", "a, with its top bit replaced by a == 0", _mark_zero)
POLYMUL = Operation(
    "polymul", "ab", "a * b in GF(2^m)", lambda s, x: _polynomial_product(s, x.a, x.b)
)
DIVIDE = Operation("divide", "ab", "a / b in GF(2^m), or 0 if b = 0", _polynomial_quotient)
