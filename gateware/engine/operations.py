"""The prime and binary operations: what each reads, what it computes, and how large that gets."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from litepair.gateware.engine.datapath import (
    BinaryDatapath,
    Datapath,
    PrimeDatapath,
    TernaryDatapath,
)
from litepair.gateware.engine.intervals import Interval, Ranges
from litepair.gateware.models import binary, prime
from litepair.gateware.models.trits import Trinomial

SHIFT_BITS = 2
MODE_BITS = 3


@dataclass(kw_only=True)
class UnitState:
    """What a unit knows besides its operands."""

    width: int
    modulus: int = 0  # The prime, or the reduction polynomial.
    inverse: int = 0  # -1/modulus, modulo one digit.
    digits: int = 0
    digit_bits: int = 0
    datapath: PrimeDatapath | None = None  # On a prime engine.
    trinomial: Trinomial | None = None
    curve_b: int = 0
    held: dict[str, int] = field(default_factory=lambda: defaultdict(int))

    @staticmethod
    def after_reset(datapath: Datapath) -> "UnitState":
        """Return the state that the datapath alone fixes, before a modulus or a key is loaded."""
        if isinstance(datapath, PrimeDatapath):
            return UnitState(
                width=datapath.width, digit_bits=datapath.digit_bits, datapath=datapath
            )
        if isinstance(datapath, TernaryDatapath):
            return UnitState(
                width=datapath.width, trinomial=datapath.trinomial, curve_b=datapath.curve_b
            )
        if isinstance(datapath, BinaryDatapath):
            return UnitState(width=datapath.width, modulus=datapath.polynomial)
        return UnitState(width=datapath.width)


class Operands(NamedTuple):
    """The values that an operation's model is given: register contents, and the immediate shift."""

    a: int
    b: int
    condition: bool  # The top bit of register c.
    shift: int
    c: int = 0  # All of register c, for an operation with `whole_c`.
    mode: int = 0  # For an operation with `has_mode`.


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
    has_mode: bool = False  # Field c has `MODE_BITS` more bits for it, above the shift.
    flushes: int = 1  # So many in a row push out all that it holds of earlier operands.
    bound: Callable[[Ranges], Interval] | None = None  # Its range rule, on a prime engine.


def _set_modulus(state: UnitState, x: Operands) -> int:
    assert state.datapath
    state.modulus = x.a
    state.digits, state.inverse = state.datapath.read_setting(x.a, x.b)
    return 0


def whole_product(state: UnitState, x: Operands) -> int:
    """Return (a << s) * b, from as many of the operands' bits as the loaded modulus calls for."""
    assert state.datapath
    a = prime.signed(x.a << x.shift, state.digits * state.digit_bits)
    return a * prime.signed(x.b, state.datapath.factor_bits(state.digits))


def reduced(state: UnitState, total: int) -> int:
    """Return Montgomery's reduction of a product, or of a sum of them, by the loaded modulus."""
    return prime.montgomery_reduction(
        total,
        modulus=state.modulus,
        inverse=state.inverse,
        digits=state.digits,
        digit_bits=state.digit_bits,
    )


def _modular_quotient(state: UnitState, x: Operands) -> int:
    assert state.datapath
    return prime.modular_quotient(
        x.a,
        x.b,
        modulus=state.modulus,
        bits=state.datapath.bits,
        width=state.width,
        steps=prime.division_steps(state.datapath.divisor_bits(state.digits)),
        sign_lag=state.datapath.sign_lag,
    )


def _quotient_range(x: Ranges) -> Interval:
    reach = max(2 * x.a.reach, ((2 << x.sign_lag) - 1) * x.modulus)
    return Interval(-reach, reach)


def _mark_zero(state: UnitState, x: Operands) -> int:
    top = state.width - 1
    return x.a % (1 << top) | (x.a == 0) << top


SHIFT = Operation(
    "shift", "as", "a << s; with s = 0, a copy", lambda _, x: x.a << x.shift, bound=lambda x: x.a
)
SELECT = Operation(
    "select",
    "abc",
    "c ? a : b",
    lambda _, x: x.a if x.condition else x.b,
    bound=lambda x: x.a.join(x.b),
)

ADD = Operation(
    "add",
    "abs",
    "(a << s) + b",
    lambda _, x: (x.a << x.shift) + x.b,
    bound=lambda x: Interval(x.a.low + x.b.low, x.a.high + x.b.high),
)
SUBTRACT = Operation(
    "subtract",
    "abs",
    "(a << s) - b",
    lambda _, x: (x.a << x.shift) - x.b,
    bound=lambda x: Interval(x.a.low - x.b.high, x.a.high - x.b.low),
)
NEGATE = Operation(
    "negate", "b", "-b", lambda _, x: -x.b, bound=lambda x: Interval(-x.b.high, -x.b.low)
)
FOLD = Operation(
    "fold",
    "abc",
    "c ? a + b : a - b",
    lambda _, x: x.a + x.b if x.condition else x.a - x.b,
    # This holds as the compiler uses it: c is a itself, which lies within twice the constant b.
    bound=lambda x: Interval(-x.b.high, x.b.high - 1),
)
MULTIPLY = Operation(
    "multiply",
    "ab",
    "a * b / 2^(digit bits * digits), modulo the prime",
    lambda state, x: reduced(state, whole_product(state, x)),
    bound=lambda x: x.a.times(x.b).reduced(x.modulus, x.radix),
)
QUOTIENT = Operation(
    "quotient",
    "ab",
    "a / b modulo the prime, or 0 if b = 0; 0 <= b < prime",
    _modular_quotient,
    bound=_quotient_range,
)
MODULUS = Operation(
    "modulus",
    "ab",
    "load the prime from a, its factor and digit count from b",
    _set_modulus,
    writes=False,
)

XOR = Operation("xor", "ab", "a + b in GF(2^m)", lambda _, x: x.a ^ x.b)
SQUARE = Operation("square", "a", "a^2 in GF(2^m)", lambda s, x: binary.squared(x.a, s.modulus))
SQUARE4 = Operation(
    "square4", "a", "a^16 in GF(2^m)", lambda s, x: binary.squared(x.a, s.modulus, times=4)
)
SQUARE16 = Operation(
    "square16", "a", "a^65536 in GF(2^m)", lambda s, x: binary.squared(x.a, s.modulus, times=16)
)
SQUARINGS = {SQUARE16: 16, SQUARE4: 4}
ROOT = Operation(
    "root", "a", "the square root of a in GF(2^m)", lambda s, x: binary.square_root(x.a, s.modulus)
)
IS_ZERO = Operation("is_zero", "a", "a, with its top bit replaced by a == 0", _mark_zero)
POLYMUL = Operation(
    "polymul", "ab", "a * b in GF(2^m)", lambda s, x: binary.product(x.a, x.b, s.modulus)
)
DIVIDE = Operation(
    "divide",
    "ab",
    "a / b in GF(2^m), or 0 if b = 0",
    lambda s, x: binary.quotient(x.a, x.b, s.modulus),
)
