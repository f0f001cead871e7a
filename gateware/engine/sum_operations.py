"""The operations that add up whole products, so that a sum of them is reduced only once.

Each adds a product to zero, or to one of its unit's two accumulators. Two sums that have terms in
common, as the two halves of a product in Fp2 do, both start from the `shared` one.
"""

from enum import IntEnum
from typing import NamedTuple

from litepair.gateware.engine.operations import (
    Operands,
    Operation,
    UnitState,
    reduced,
    whole_product,
)

# An accumulator holds 2^ACCUMULATOR_HEADROOM products of two limbs in each column.
ACCUMULATOR_HEADROOM = 7


class Source(IntEnum):
    """What a product is added to."""

    ZERO = 0
    SHARED = 1
    PARTIAL = 2


class Mode(NamedTuple):
    """The bits of an instruction above its shift: the sign lowest, and then the source."""

    source: Source
    is_negative: bool

    @property
    def bits(self) -> int:
        return self.source << 1 | self.is_negative

    @staticmethod
    def from_bits(bits: int) -> "Mode":
        return Mode(Source(bits >> 1), bool(bits & 1))


def most_terms(digits: int) -> int:
    """Return how many products an accumulator can hold, whatever their operands are."""
    return (1 << ACCUMULATOR_HEADROOM) // digits


def _total(state: UnitState, x: Operands) -> int:
    source, is_negative = Mode.from_bits(x.mode)
    return state.held[source.name] + (-1 if is_negative else 1) * whole_product(state, x)


def _keeping(name: str, accumulator: Source) -> Operation:
    def keep(state: UnitState, x: Operands) -> int:
        state.held[accumulator.name] = _total(state, x)
        return 0

    summary = f"set the {accumulator.name.lower()} accumulator to source ± (a << s) * b"
    return Operation(name, "abs", summary, keep, writes=False, has_mode=True)


SHARE = _keeping("share", Source.SHARED)
ACCUMULATE = _keeping("accumulate", Source.PARTIAL)
SUM = Operation(
    "sum",
    "abs",
    "(source ± (a << s) * b) / 2^(digit bits * digits), modulo the prime",
    lambda state, x: reduced(state, _total(state, x)),
    has_mode=True,
    flushes=2,
)
