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

    def times(self, other: "Interval") -> "Interval":
        """Return the interval of the products."""
        corners = [a * b for a in self for b in other]
        return Interval(min(corners), max(corners))

    def reduced(self, modulus: int, radix: int) -> "Interval":
        """Return the interval after Montgomery's reduction."""
        return Interval(self.low // radix, (self.high + (radix - 1) * modulus) // radix)


class Ranges(NamedTuple):
    """What an operation's range rule knows. `a` is after the shift, and `radix` is Montgomery's."""

    a: Interval
    b: Interval
    modulus: int
    radix: int
    sign_lag: int = 0  # The datapath's.
