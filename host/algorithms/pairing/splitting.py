"""Shares one Miller loop among several engines, by the method of Aranha, López and Hankerson.

Each engine skips to its own rounds, which is cheap, and runs them. Nothing is stored ahead. The
product of their values is the whole loop's, whatever the partition.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, pairwise

from litepair.host.algebra.field import Word
from litepair.host.algebra.program import Entry, Program

JOIN, FINISH = "join", "finish"
Words = Sequence[Word]


def part_name(index: int) -> str:
    """Return the name of the entry that runs one engine's rounds. Engines count from 0."""
    return f"part{index}"


def parts_of(entries: Container[str]) -> int:
    """Return the number of engines that share a program's pairing."""
    return next(parts for parts in count(1) if part_name(parts) not in entries)


@dataclass(frozen=True, kw_only=True)
class Costs:
    """The cycles of a round before an engine's own, of one of its own, and of one after them."""

    before: float
    own: float
    after: float


@dataclass(frozen=True, kw_only=True)
class Loop:
    """A pairing in pieces: any span of its Miller loop, the product of two, and the final power."""

    rounds: int
    pair_words: int
    value_words: int
    part: Callable[[int, int, Words], Words]  # From a start, a stop and the pair to a value.
    join: Callable[[Words], Words]  # The product of two values.
    finish: Callable[[Words], Words]

    def _entry(self, start: int, stop: int) -> Entry:
        return Entry(partial(self.part, start, stop), self.pair_words)

    def probe(self, program: Program) -> Program:
        """Return a program whose entries' cycles give `costs`."""
        spans = {"last": (self.rounds - 1, self.rounds), "all": (0, self.rounds), "first": (0, 1)}
        entries = {name: self._entry(*span) for name, span in spans.items()}
        return Program(name=f"{program.name}_probe", field=program.field, entries=entries)

    def costs(self, cycles: Mapping[str, int]) -> Costs:
        """Work out what a round costs, from the cycles of each entry of `probe`."""
        own = cycles["all"] / self.rounds
        before, after = ((cycles[name] - own) / (self.rounds - 1) for name in ("last", "first"))
        return Costs(before=before, own=own, after=after)

    def partition(self, engines: int, costs: Costs) -> list[int]:
        """Return the first round of each engine, and then the end."""

        def bounds_within(cycles: int) -> list[int]:
            def cost(start: int, stop: int) -> float:
                own, after = stop - start, self.rounds - stop
                return start * costs.before + own * costs.own + after * costs.after

            bounds = [0]
            for left in reversed(range(engines)):
                stops = range(bounds[-1] + 1, self.rounds - left + 1)
                fitting = bisect_right(stops, float(cycles), key=partial(cost, bounds[-1]))
                bounds.append(bounds[-1] + fitting)
            return bounds

        deadlines = range(int(self.rounds * costs.own) + 2)
        return bounds_within(
            bisect_left(deadlines, self.rounds, key=lambda x: bounds_within(x)[-1])
        )

    def split(self, program: Program, bounds: Sequence[int]) -> Program:
        """Add an entry for each span between `bounds`, and entries to join and to finish them."""
        entries = {part_name(at): self._entry(*span) for at, span in enumerate(pairwise(bounds))}
        entries[JOIN] = Entry(self.join, 2 * self.value_words)
        entries[FINISH] = Entry(self.finish, self.value_words)
        return replace(
            program,
            entries=entries | dict(program.entries),
            fallbacks=[entries | dict(each) for each in program.fallbacks],
        )
