"""A program: the entry points that share one microcode image."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from litepair.host.algebra.field import Word
from litepair.host.algebra.finite_field import FiniteField
from litepair.host.errors import InputError


@dataclass(frozen=True)
class Entry:
    """A function from `inputs` words to words. Every input counts as a secret."""

    function: Callable[[Sequence[Word]], Sequence[Word]]
    inputs: int
    variable_time: bool = False  # Only then may it branch with `when`.
    # It draws the words that `bench` and sweeps run on. By default each is a random element.
    operands: Callable[[Random], Sequence[int]] | None = None
    # For `leakage` on an entry that is masked: its words, from a secret and a source of masks.
    shares: Callable[[int, Random], Sequence[int]] | None = None
    may_be_paged: bool = True  # If not, it is left out where its constants do not fit.

    def outputs(self, name: str, inputs: Sequence[Word]) -> tuple[Word, ...]:
        """Run the function. Anything but words would mean one thing here and another on a core."""
        words = self.function(inputs)
        outputs = tuple(words) if isinstance(words, Iterable) else ()
        if not outputs or not all(isinstance(each, Word) for each in outputs):
            raise InputError(
                f"entry {name} must return a list of one or more words; to_word() makes one"
            )
        return outputs


@dataclass(frozen=True, kw_only=True)
class Program:
    """Entries that are compiled together and compute in `field`. `name` begins with the curve's."""

    name: str
    field: FiniteField
    entries: Mapping[str, Entry]
    # Stand-ins for an engine too small for `entries`, best first. They may lack some entries.
    fallbacks: Sequence[Mapping[str, Entry]] = ()

    def in_form(self, form: int) -> "Program":
        """Return the program alone, for 0, or else its nth fallback."""
        return replace(self, entries=(self.entries, *self.fallbacks)[form], fallbacks=())
