"""A fully pipelined GF(3^m) multiplier, by Karatsuba's method: it starts a product every cycle."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from math import ceil

from migen import C, Module

from litepair.gateware.engine.datapath import TernaryDatapath
from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.ternary_operations import TRIT_MULTIPLY
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression
from litepair.gateware.models.trits import Trinomial, Trits
from litepair.gateware.units.ternary.trit_logic import TritLogic, joined, part, planes_of, word_of

# Splitting, the small products, two stages of recombining, and reducing.
LATENCY = 5
# Below this length, a split costs more adders than it saves.
SCHOOLBOOK_TRITS = 16

# A batch of polynomials of equal length: for each power, its coefficient in every one of them.
_Batch = list[Trits]


@register_unit
@dataclass(frozen=True, kw_only=True)
class KaratsubaMultiplier(Unit):
    """Gives each product `LATENCY` cycles after its start, whatever the field's degree."""

    datapath: TernaryDatapath

    kind = "karatsuba"
    field = "ternary"
    operations = (TRIT_MULTIPLY,)
    holds_result = True

    def timing(self, operation: Operation, digits: int) -> Timing:
        return Timing(latency=LATENCY)

    def build(self, port: UnitPort) -> Module:
        a, b = (planes_of(word, self.datapath.degree) for word in (port.a, port.b))
        logic = KaratsubaPipeline(a, b, port.start[TRIT_MULTIPLY], self.datapath.trinomial)
        logic.comb += [
            port.done.eq(logic.stages[-1]),
            port.result.eq(word_of(logic.product)),
            port.result_tag.eq(logic.carry_along("tag", port.tag, logic.stages[:-1])),
        ]
        return logic


class KaratsubaPipeline(TritLogic):
    """`product` is valid from `LATENCY` cycles after `start` until the next one is."""

    def __init__(self, a: Trits, b: Trits, start: Expression, field: Trinomial) -> None:
        self.stages = self.strobes("stage", start, LATENCY)
        left, right = ([part(each, at) for at in range(field.degree)] for each in (a, b))
        lengths = []
        while len(left) > SCHOOLBOOK_TRITS:
            lengths.append(len(left))
            left, right = self._split(left), self._split(right)

        batch = self._staged(1, self._schoolbook(self._staged(0, left), self._staged(0, right)))
        inner = len(lengths) // 2
        for stage, group in enumerate((lengths[inner:], lengths[:inner]), start=2):
            for length in reversed(group):
                batch = self._recombine(batch, length)
            batch = self._staged(stage, batch)
        whole = self.trits("whole", len(batch), joined(*batch))
        self.product = self.held("product", self.reduced(whole, field), self.stages[LATENCY - 1])

    def _staged(self, stage: int, batch: _Batch) -> _Batch:
        return [self.held(f"stage{stage}", each, self.stages[stage]) for each in batch]

    def _split(self, batch: _Batch) -> _Batch:
        """Return the low halves, the high halves and their sums, as one batch."""
        half, count = ceil(len(batch) / 2), len(batch[0].ones)
        highs = [*batch[half:], Trits(C(0, count), C(0, count))]
        return [
            self.trits("split", 3 * count, joined(low, high, self.total(count, [low, high])))
            for low, high in zip(batch[:half], highs, strict=False)
        ]

    def _schoolbook(self, left: _Batch, right: _Batch) -> _Batch:
        count, terms = len(left[0].ones), defaultdict(list)
        for (i, a), (j, b) in product(enumerate(left), enumerate(right)):
            term = Trits(a.ones & b.ones | a.twos & b.twos, a.ones & b.twos | a.twos & b.ones)
            terms[i + j].append(self.trits("term", count, term))
        return [self.total(count, each) for each in terms.values()]

    def _recombine(self, batch: _Batch, length: int) -> _Batch:
        """Return (1 - x^half) * (low - x^half * high) + x^half * both, for operands of `length`."""
        half, count = ceil(length / 2), len(batch[0].ones) // 3
        low, high, both = (
            {at: part(each, slice(n * count, (n + 1) * count)) for at, each in enumerate(batch)}
            for n in range(3)
        )

        def combined(*terms: tuple[int, int, dict[int, Trits]]) -> dict[int, Trits]:
            sums = defaultdict(list)
            for sign, shift, polynomial in terms:
                for at, coefficient in polynomial.items():
                    sums[at + shift].append(coefficient.times_sign(sign))
            return {at: self.total(count, x) for at, x in sums.items() if at < 2 * length - 1}

        outer = combined((1, 0, low), (-1, half, high))
        whole = combined((1, 0, outer), (-1, half, outer), (1, half, both))
        return [whole[at] for at in sorted(whole)]
