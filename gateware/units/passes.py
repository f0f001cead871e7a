"""What the multipliers that take one digit of a polynomial per cycle have in common."""

from dataclasses import dataclass
from math import ceil

from litepair.gateware.engine.datapath import BinaryDatapath, TernaryDatapath
from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.unit import Timing, Unit


@dataclass(frozen=True, kw_only=True)
class DigitPerCycle(Unit):
    """A base for multipliers that take `digit` coefficients a cycle, one product at a time."""

    datapath: BinaryDatapath | TernaryDatapath
    digit: int

    def __post_init__(self) -> None:
        if not 1 <= self.digit <= self.datapath.degree:
            raise ValueError(f"digit must be from 1 to {self.datapath.degree}")

    @property
    def passes(self) -> int:
        """The digits in an operand, and so the cycles that a product takes."""
        return ceil(self.datapath.degree / self.digit)

    def timing(self, operation: Operation, digits: int) -> Timing:
        return Timing(latency=self.passes, claims=tuple(range(self.passes)))
