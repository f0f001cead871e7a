"""Runs one unit alone, and holds it to the model and to the timing that it declares."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, product
from random import Random
from typing import Generic, Protocol, TypeVar

from litepair.gateware.cores.standalone import UNIT_TAG_BITS
from litepair.gateware.engine.datapath import PrimeDatapath, defined_operand
from litepair.gateware.engine.operations import (
    DIVIDE,
    MODULUS,
    POLYMUL,
    SQUARE,
    Operands,
    Operation,
    UnitState,
)
from litepair.gateware.engine.sum_operations import Mode, Source
from litepair.gateware.engine.unit import Timing, Unit
from litepair.host.algebra.finite_field import FiniteField, PrimeField
from litepair.host.errors import BuildError
from litepair.host.netlist.interpreter import Windows, run_stimulus
from litepair.host.netlist.primitives import Circuit

RANDOM_CHECKS = 64
# Multiples of 12, so that up to four interleaved products come out even.
WARM_UP_PRODUCTS = 12
COUNTED_PRODUCTS = 240
_RESET_CYCLES = 4
_IDLE_CYCLES = 64

Work = tuple[Operation, Operands]
Counted_co = TypeVar("Counted_co", covariant=True)


class Simulator(Protocol[Counted_co]):
    """Anything that can run a unit under a fixed stimulus, and count what switches."""

    def width(self, port: str) -> int: ...

    def run(
        self, inputs: Sequence[str], outputs: Sequence[str], cycles: Sequence[tuple[str, int]]
    ) -> tuple[list[int], Counted_co]:
        """Drive the named input ports. Return the outputs' bits in each cycle, and the counts.

        Each cycle is a window ("busy", "idle" or "") and the inputs' bits, the first lowest.
        """


@dataclass(frozen=True)
class InterpretedUnit:
    """A `Simulator` that runs a unit's mapped netlist in the interpreter."""

    circuit: Circuit

    def width(self, port: str) -> int:
        return len(self.circuit.ports[port])

    def run(
        self, inputs: Sequence[str], outputs: Sequence[str], cycles: Sequence[tuple[str, int]]
    ) -> tuple[list[int], Windows]:
        ins, outs = (sum((self.circuit.ports[x] for x in names), ()) for names in (inputs, outputs))
        return run_stimulus(self.circuit, ins, outs, cycles)


@dataclass(frozen=True)
class Products(Generic[Counted_co]):
    """`COUNTED_PRODUCTS` products, started as closely as the unit allows."""

    latency: int
    counted: Counted_co


def check_unit(unit: Unit, circuit: Circuit, field: FiniteField) -> None:
    """Compare a unit's netlist with the model, on edge cases and random operands.

    Raises BuildError, with the first operands on which the unit fails.
    """
    rng = Random(0)
    operations = [each for each in unit.operations if each.writes or each.has_mode]

    def operands(operation: Operation, a: int, b: int) -> Work:
        bits = field.bits if operation in (POLYMUL, SQUARE, DIVIDE) else unit.datapath.width
        shift = rng.randint(0, unit.datapath.max_shift) if "s" in operation.reads else 0
        c = rng.getrandbits(bits) if operation.whole_c else 0
        a, b, c = (defined_operand(unit.datapath, each % (1 << bits)) for each in (a, b, c))
        mode = Mode(rng.choice(list(Source)), rng.random() < 0.5).bits if operation.has_mode else 0
        return operation, Operands(a, b, rng.random() < 0.5, shift, c, mode)

    edges = (0, 1, 2, -1, 1 << field.bits - 1, field.size - 1)
    work = [operands(each, a, b) for each in operations for a, b in product(edges, edges)]
    work += (
        operands(each, rng.getrandbits(unit.datapath.width), rng.getrandbits(unit.datapath.width))
        for each in islice(cycle(operations), RANDOM_CHECKS * len(operations))
    )
    bench = _UnitBench(unit, field)
    for item in work:
        bench.start(item, pause=rng.choice((0, 0, 0, 1, 5)))
    bench.run(InterpretedUnit(circuit), noise=rng)


def run_products(
    unit: Unit, simulator: Simulator[Counted_co], field: FiniteField, seed: int
) -> Products[Counted_co]:
    """Multiply random elements back to back, and count what switches once the unit is warmed up.

    Raises BuildError if a product is wrong, or does not come at the declared cycle.
    """
    rng, bench, multiply = Random(seed), _UnitBench(unit, field), unit.operations[0]
    starts = []
    for _ in range(WARM_UP_PRODUCTS + COUNTED_PRODUCTS + WARM_UP_PRODUCTS):
        a, b = (field.to_word(rng.randrange(field.size)) for _ in range(2))
        starts.append(bench.start((multiply, Operands(a, b, False, 0))))
    counted = range(starts[WARM_UP_PRODUCTS], starts[WARM_UP_PRODUCTS + COUNTED_PRODUCTS])
    return Products(bench.latency(multiply), bench.run(simulator, counted=counted))


class _UnitBench:
    def __init__(self, unit: Unit, field: FiniteField) -> None:
        self._unit, self._state = unit, UnitState.after_reset(unit.datapath)
        self._starts: dict[int, Work] = {}
        self._due: dict[int, tuple[int, int]] = {}  # The start and the result, by cycle.
        self._claims: set[tuple[int, int]] = set()
        self._next = _RESET_CYCLES
        if isinstance(field, PrimeField) and MODULUS in unit.operations:
            assert isinstance(unit.datapath, PrimeDatapath)
            digits = unit.datapath.digits_for(field.bits)
            setting = unit.datapath.modulus_setting(field.modulus, digits)
            self.start((MODULUS, Operands(field.modulus, setting, False, 0)))

    def latency(self, operation: Operation) -> int:
        return self._timing(operation).latency

    def _timing(self, operation: Operation) -> Timing:
        return self._unit.timing_with(operation, self._state.digits, self._state.modulus)

    def start(self, work: Work, pause: int = 0) -> int:
        """Start as early as the declared timing allows, and return the cycle."""
        operation, operands = work
        timing = self._timing(operation)
        resources = list(enumerate((timing.claims, timing.stage_claims)))
        at = self._next + pause
        while (operation.writes and at + timing.latency in self._due) or any(
            (resource, at + offset) in self._claims
            for resource, each in resources
            for offset in each
        ):
            at += 1
        self._claims.update((resource, at + x) for resource, each in resources for x in each)
        self._starts[at], self._next = work, at + 1
        result = operation.evaluate(self._state, operands) % (1 << self._unit.datapath.width)
        if operation.writes:
            self._due[at + timing.latency] = at, result
        return at

    def run(
        self,
        simulator: Simulator[Counted_co],
        *,
        counted: range = range(0),
        noise: Random | None = None,
    ) -> Counted_co:
        """Between starts the operands stay, or with `noise`, change at random."""
        names = ["sys_rst", *(f"unit_start_{each.name}" for each in self._unit.operations)]
        names += (f"unit_{name}" for name in (*Operands._fields, "tag"))
        widths = [simulator.width(name) for name in names]
        outputs = [f"unit_{name}" for name in ("done", "result_tag", "result")]
        idle = max(self._due) + _IDLE_CYCLES
        stimulus = [
            (
                "busy" if at in counted else "idle" if at >= idle else "",
                _packed(pins, widths),
            )
            for at, pins in zip(range(idle + _IDLE_CYCLES), self._pins(noise), strict=False)
        ]
        seen, counts = simulator.run(names, outputs, stimulus)
        for at, word in list(enumerate(seen))[_RESET_CYCLES:]:
            if problem := self._problem(at, word):
                raise BuildError(f"unit {self._unit.kind} is wrong: {problem}")
        return counts

    def _pins(self, noise: Random | None) -> Iterator[list[int]]:
        data, at = [0] * (len(Operands._fields) + 1), 0
        while True:
            started, operands = self._starts.get(at, (None, None))
            if operands:
                data = [*operands, at]
            elif noise:
                data = [noise.getrandbits(self._unit.datapath.width) for _ in data]
            yield [
                at < _RESET_CYCLES - 2,
                *(each is started for each in self._unit.operations),
                *data,
            ]
            at += 1

    def _problem(self, at: int, word: int) -> str | None:
        done, (result, tag) = word & 1, divmod(word >> 1, 1 << UNIT_TAG_BITS)
        if at not in self._due:
            if not done:
                return None
            start = min((s for due, (s, _) in self._due.items() if due > at), default=at)
            if start >= at:
                return "done pulsed with no operation in progress"
            return f"{self._described(start)} was done after {at - start} cycles, too early"
        start, expected = self._due[at]
        if not done:
            return f"{self._described(start)} was not done after that many cycles"
        if result != expected:
            return f"{self._described(start)} gave {result:#x}, and the model gives {expected:#x}"
        if tag != start % (1 << UNIT_TAG_BITS):
            return f"{self._described(start)} came back with another tag than it started with"
        return None

    def _described(self, start: int) -> str:
        operation, x = self._starts[start]
        values = {
            "a": hex(x.a),
            "b": hex(x.b),
            "c": hex(x.c) if operation.whole_c else int(x.condition),
            "s": x.shift,
        }
        operands = ", ".join(f"{name} = {values[name]}" for name in operation.reads)
        return (
            f"{operation.name} of {operands}, with a declared latency of {self.latency(operation)},"
        )


def _packed(values: Iterable[int], widths: Iterable[int]) -> int:
    word = position = 0
    for value, width in zip(values, widths, strict=True):
        word |= value % (1 << width) << position
        position += width
    return word
