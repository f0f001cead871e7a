"""The intervals by which the compiler proves that no prime-field value overflows its register."""

from typing import NamedTuple


class Interval(NamedTuple):
    """The integers from `low` to `high`, both included."""

    low: int
    high: int

    @property
    def reach(self) -> int:
        """The least B for which [-B, B) holds the interval."""
        return max(-self.low, self.high + 1)

    def join(self, other: "Interval") -> "Interval":
        """Return the smallest interval that holds both."""
        return Interval(min(self.low, other.low), max(self.high, other.high))


class Ranges(NamedTuple):
    """What an operation's range rule knows. `a` is after the shift, and `radix` is Montgomery's."""

    a: Interval
    b: Interval
    modulus: int
    radix: int
