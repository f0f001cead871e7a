"""A program: the entry points that share one microcode image."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from litepair.host.algebra.field import Word
from litepair.host.algebra.finite_field import FiniteField


@dataclass(frozen=True)
class Entry:
    """A function from `inputs` words to words. Every input counts as a secret."""

    function: Callable[[Sequence[Word]], Sequence[Word]]
    inputs: int
    variable_time: bool = False  # Only then may it branch with `when`.
    # It draws the words that `bench` and sweeps run on. By default each is a random element.
    operands: Callable[[Random], Sequence[int]] | None = None


@dataclass(frozen=True, kw_only=True)
class Program:
    """Its `name` begins with its curve's, and it computes in `field`."""

    name: str
    field: FiniteField
    entries: Mapping[str, Entry]
    # Stand-ins for an engine too small for `entries`, best first. They may lack some entries.
    fallbacks: Sequence[Mapping[str, Entry]] = ()
