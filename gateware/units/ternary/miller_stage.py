"""Chung et al.'s Miller stage: the whole ternary eta_T loop, with a product started every cycle.

To its engine it is one slow operation, so the engine's other units can meanwhile do the final
exponentiation of the pairing before.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from migen import If, Module, Signal

from litepair.gateware.engine.datapath import TernaryDatapath
from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.ternary_operations import (
    MILLER,
    MILLER_IM,
    MILLER_P,
    MILLER_Q,
    MILLER_RE,
)
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import any_of
from litepair.gateware.models.trits import Trits
from litepair.gateware.units.ternary.karatsuba import KaratsubaPipeline
from litepair.gateware.units.ternary.miller_schedule import (
    CUBE_AT,
    LINE_AT,
    PERIOD,
    PRODUCT,
    PRODUCT_DELAY,
    SQUARE_AT,
    U_AT,
    Sum,
    addends,
    operands,
)
from litepair.gateware.units.ternary.trit_logic import (
    TritLogic,
    chosen,
    new_trits,
    planes_of,
    word_of,
)

_ROUND_CYCLES = max(CUBE_AT) - SQUARE_AT
_PARTS = 6


@register_unit
@dataclass(frozen=True, kw_only=True)
class MillerStage(Unit):
    """Runs the Miller loop by itself: load P and Q, start it, then read its six coefficients."""

    datapath: TernaryDatapath

    kind = "miller_stage"
    field = "ternary"
    operations = (MILLER_P, MILLER_Q, MILLER, MILLER_RE, MILLER_IM)
    holds_result = True

    @property
    def loop_cycles(self) -> int:
        """The cycles that the whole loop takes.

        The first step is a round like the others, with the first line in the place of F^3.
        """
        return 1 + PERIOD * (self.datapath.degree // 2) + _ROUND_CYCLES

    def timing(self, operation: Operation, digits: int) -> Timing:
        latency = self.loop_cycles if operation is MILLER else 1
        return Timing(latency=latency, claims=tuple(range(latency)))

    def build(self, port: UnitPort) -> Module:
        return _MillerStageLogic(self, port)


class _MillerStageLogic(TritLogic):
    def __init__(self, unit: MillerStage, port: UnitPort) -> None:
        self._datapath, self._degree = unit.datapath, unit.datapath.degree
        names = ("xp", "yp", "xq", "yq", "t", "tt", "u", *(f"a{n}" for n in range(_PARTS)))
        self._values = {name: new_trits(name, self._degree) for name in names}

        # A token for each round runs down `_at`, and sets off each of its steps.
        left, launch = Signal(max=unit.loop_cycles + 1), Signal()
        tokens = self.strobes("round", launch, _ROUND_CYCLES)
        self._at = dict(enumerate(tokens, start=SQUARE_AT))
        self.sync += [
            If(port.start[MILLER], left.eq(unit.loop_cycles)).Elif(left != 0, left.eq(left - 1)),
            launch.eq(port.start[MILLER] | tokens[PERIOD - 1] & (left > _ROUND_CYCLES)),
        ]

        self._multiply()
        sums = [self._accumulate(number) for number in range(_PARTS)]
        self._take_operands(port)
        self._answer(port, sums, loop_ends=left == 2)

    def _sum(self, name: str, by_cycle: Mapping[int, Sum]) -> Trits:
        """Return an adder with as few inputs as these sums need. It gives zero in other cycles."""
        inputs: list[dict[int, tuple[str, int]]] = []
        for value in dict.fromkeys(value for each in by_cycle.values() for value in each):
            uses = {at: (value, each[value]) for at, each in by_cycle.items() if value in each}
            if (free := next((x for x in inputs if not x.keys() & uses.keys()), None)) is None:
                inputs.append(free := {})
            free.update(uses)
        return self.total(self._degree, [self._input(name, each) for each in inputs])

    def _input(self, name: str, by_cycle: Mapping[int, tuple[str, int]]) -> Trits:
        tokens = defaultdict(list)
        for at, choice in by_cycle.items():
            tokens[choice].append(self._at[at])
        choices = (
            (self.wire(f"{name}_select", 1, any_of(*each)), self._values[value].times_sign(sign))
            for (value, sign), each in tokens.items()
        )
        return self.trits(name, self._degree, chosen(*choices))

    def _multiply(self) -> None:
        values, at, field = self._values, self._at, self._datapath.trinomial
        schedule = operands(self._datapath.curve_b)
        starting = self.strobes("starting", any_of(*(at[cycle] for cycle in schedule)), 1)
        left, right = (
            self.held(name, self._sum(name, {x: y[side] for x, y in schedule.items()}), starting[0])
            for side, name in enumerate(("left", "right"))
        )
        self.submodules.multiplier = KaratsubaPipeline(left, right, starting[1], field)
        values[PRODUCT] = self.multiplier.product

        for name, value, cycle in (
            ("t", left, SQUARE_AT + 1),
            ("tt", values[PRODUCT], SQUARE_AT + PRODUCT_DELAY),
            ("u", values[PRODUCT], U_AT + PRODUCT_DELAY),
        ):
            self.load(values[name], self.held(f"next_{name}", value, at[cycle]), at[LINE_AT])
        x, y = (self.cubed(self.cubed(values[name], field), field) for name in ("xq", "yq"))
        self.load(values["xq"], x - Trits(1, 0).times_sign(self._datapath.curve_b), at[U_AT])
        self.load(values["yq"], -y, at[U_AT])

    def _accumulate(self, number: int) -> Trits:
        schedule, total = addends(self._datapath.curve_b, number), new_trits("b", self._degree)
        so_far = self.trits("so_far", self._degree, chosen((~self._at[min(schedule)], total)))
        adding = any_of(*(self._at[cycle] for cycle in schedule))
        self.load(total, so_far + self._sum("addend", schedule), adding)
        cube = self.cubed(total, self._datapath.trinomial).times_sign((-1) ** number)
        self.load(self._values[f"a{number}"], cube, self._at[CUBE_AT[number // 2]])
        return total

    def _take_operands(self, port: UnitPort) -> None:
        values = self._values
        a, b = (planes_of(word, self._degree) for word in (port.a, port.b))
        for operation, point in ((MILLER_P, "p"), (MILLER_Q, "q")):
            self.load(values[f"x{point}"], a, port.start[operation])
            self.load(values[f"y{point}"], b, port.start[operation])
        for number, value in enumerate((a, values["yq"], values["yp"], *[Trits()] * 3)):
            self.load(values[f"a{number}"], value, port.start[MILLER])

    def _answer(self, port: UnitPort, sums: list[Trits], *, loop_ends: Signal) -> None:
        start = self.wire("start", 1, any_of(*port.start.values()))
        reads = (MILLER_RE, MILLER_IM)
        picked = [
            self.register(
                "picked", 1, port.start[reads[n % 2]] & (port.shift == n // 2), enable=start
            )
            for n in range(_PARTS)
        ]
        result = self.trits("result", self._degree, chosen(*zip(picked, sums, strict=True)))
        self.sync += port.done.eq(start & ~port.start[MILLER] | loop_ends)
        self.comb += [
            port.result.eq(word_of(result)),
            port.result_tag.eq(self.carry_along("tag", port.tag, [start])),
        ]
