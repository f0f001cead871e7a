"""SHA-512's compression, at one round a cycle or four.

Three stages keep the message schedule off the rounds' path: a word enters the schedule's window,
gets its constant added, and goes through its round. A block takes one more cycle for its sum.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import xor
from typing import ClassVar

from migen import Array, C, Cat, If, Module, Mux, Signal

from litepair.gateware.engine.block_operations import (
    FED_WORDS,
    SHA_FEED,
    SHA_FINISH,
    SHA_LOAD,
    SHA_READ,
)
from litepair.gateware.engine.datapath import BlockDatapath
from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression, Logic, tree
from litepair.gateware.models.sha512 import (
    BLOCK_WORDS,
    ROUND_CONSTANTS,
    ROUNDS,
    SIGMA0,
    SIGMA1,
    STATE_WORDS,
    SUM0,
    SUM1,
    WORD_BITS,
)

# From an operation's start to its first round.
_STAGES = 3


@register_unit
@dataclass(frozen=True, kw_only=True)
class IterativeSha512(Unit):
    """Runs one round a cycle, and keeps the hash value inside from one block to the next."""

    datapath: BlockDatapath

    kind = "sha512_iterative"
    field = "block"
    operations = (SHA_FEED, SHA_FINISH, SHA_LOAD, SHA_READ)
    rounds_per_cycle: ClassVar[int] = 1

    def timing(self, operation: Operation, digits: int) -> Timing:
        """Claim the last of the three stages. A load or a read waits until all three are empty."""
        if operation in (SHA_LOAD, SHA_READ):
            return Timing(latency=1, claims=tuple(range(_STAGES + 1)))
        rounds = FED_WORDS if operation is SHA_FEED else ROUNDS - BLOCK_WORDS
        end = _STAGES + rounds // self.rounds_per_cycle + (operation is SHA_FINISH)
        return Timing(latency=end, claims=tuple(range(_STAGES, end)))

    def build(self, port: UnitPort) -> Module:
        return _Sha512Logic(port, self.rounds_per_cycle)


@register_unit
class UnrolledSha512(IterativeSha512):
    """Chains four rounds in each cycle, for fewer cycles but more area and a longer path."""

    kind = "sha512_unrolled"
    rounds_per_cycle = 4


class _Sha512Logic(Logic):
    def __init__(self, port: UnitPort, unrolling: int) -> None:
        self._port, self._unrolling = port, unrolling
        # A step is a cycle's rounds.
        self._step = step = Signal(max=ROUNDS // unrolling, reset_less=True)
        self._feeding, self._expanding = feeding, expanding = Signal(), Signal()
        fed_steps, last_step = FED_WORDS // unrolling, ROUNDS // unrolling - 1
        feed, finish = port.start[SHA_FEED], port.start[SHA_FINISH]
        self.sync += [
            If(feed, step.eq(port.shift * fed_steps))
            .Elif(finish, step.eq(BLOCK_WORDS // unrolling))
            .Elif(feeding | expanding, step.eq(step + 1)),
            feeding.eq(feed | feeding & (step & fed_steps - 1 != fed_steps - 1)),
            expanding.eq(finish | expanding & (step != last_step)),
        ]
        scheduling, adding, rounding = self.strobes("active", feeding | expanding, _STAGES - 1)
        summing = self.strobes("ending", expanding & (step == last_step), _STAGES)[-1]

        addends = []
        for index, word in enumerate(self._schedule(scheduling)):
            constant = _looked_up(step, ROUND_CONSTANTS[index::unrolling])
            constant = self.register("constant", WORD_BITS, constant, enable=scheduling)
            addends.append(self.register("addend", WORD_BITS, word + constant, enable=adding))
        self._compress(addends, rounding, summing)

    def _schedule(self, enable: Signal) -> list[Signal]:
        """Return a step's words, in the cycle after it."""
        port, unrolling = self._port, self._unrolling
        pending, window = _words("pending", FED_WORDS), _words("window", BLOCK_WORDS)
        extended = list(window)
        for message in pending[:unrolling]:
            mixed = self._mixed(extended[-15], SIGMA0), self._mixed(extended[-2], SIGMA1)
            word = self._sum(extended[-16], extended[-7], *mixed)
            extended.append(self.wire("word", WORD_BITS, Mux(self._feeding, message, word)))
        self.sync += [
            If(port.start[SHA_FEED], Cat(*pending[::-1]).eq(Cat(port.b, port.a))).Elif(
                self._feeding, *_moved(pending, pending[unrolling:])
            ),
            If(enable, *_moved(window, extended[unrolling:])),
        ]
        return window[-unrolling:]

    def _compress(self, addends: Sequence[Signal], rounding: Signal, summing: Signal) -> None:
        """A load clears the working words, so that the sum copies the hash value into them."""
        port = self._port
        hashed, working = _words("hash", STATE_WORDS), _words("working", STATE_WORDS)
        after = working
        for addend in addends:
            after = self._round(after, addend)
        totals = [self._sum(*each) for each in zip(hashed, working, strict=True)]
        loading, loaded = self.strobes("loading", port.start[SHA_LOAD], 1)
        shifted = Cat(port.b, port.a, *hashed[: FED_WORDS - 1 : -1])
        self.sync += (
            If(loading, Cat(*hashed[::-1]).eq(shifted), Cat(*working).eq(0))
            .Elif(summing | loaded, *_moved(hashed, totals), *_moved(working, totals))
            .Elif(rounding, *_moved(working, after))
        )

        reading, done = self.strobes("reading", port.start[SHA_READ], 1)
        quarters = Array(Cat(hashed[at + 1], hashed[at]) for at in range(0, STATE_WORDS, 2))
        self.comb += [
            port.done.eq(done),
            port.result.eq(quarters[self.carry_along("quarter", port.shift, [reading])]),
            port.result_tag.eq(self.carry_along("tag", port.tag, [reading])),
        ]

    def _round(self, working: Sequence[Signal], addend: Signal) -> list[Signal]:
        a, b, c, d, e, f, g, h = working
        choice = self.wire("choice", WORD_BITS, e & f | ~e & g)
        majority = self.wire("majority", WORD_BITS, a & b | c & (a | b))
        first = self._reduced(h, addend, choice, self._mixed(e, SUM1))
        second = self._mixed(a, SUM0), majority
        return [self._sum(*second, *first), a, b, c, self._sum(d, *first), e, f, g]

    def _mixed(self, word: Signal, turns: Sequence[int]) -> Signal:
        turned = [Cat(word[by:], word[:by]) if by > 0 else word[-by:] for by in turns]
        return self.wire("mixed", WORD_BITS, tree(xor, turned))

    def _reduced(self, *terms: Signal) -> Sequence[Signal]:
        """Return two words with the same sum, passing no carry along. Put late terms last."""
        if len(terms) == 2:
            return terms
        x, y, z, *rest = terms
        sums = self.wire("sums", WORD_BITS, x ^ y ^ z)
        carries = self.wire("carries", WORD_BITS, Cat(0, x & y | z & (x | y)))
        return self._reduced(*rest, sums, carries)

    def _sum(self, *terms: Signal) -> Signal:
        x, y = self._reduced(*terms)
        return self.wire("sum", WORD_BITS, x + y)


def _words(name: str, count: int) -> list[Signal]:
    return [Signal(WORD_BITS, name=f"{name}{at}", reset_less=True) for at in range(count)]


def _moved(targets: Sequence[Signal], values: Sequence[Signal]) -> list[Expression]:
    return [target.eq(value) for target, value in zip(targets, values, strict=False)]


def _looked_up(index: Signal, table: Sequence[int]) -> Expression:
    """As gates, since Yosys would make a memory of a case statement."""
    if len(table) == 1:
        return C(table[0], WORD_BITS)
    top = (len(table) - 1).bit_length() - 1
    high, low = (_looked_up(index, part) for part in (table[1 << top :], table[: 1 << top]))
    return Mux(index[top], high, low)
