"""The choices that a search has: an engine's keys, and the formula."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import ceil
from typing import Any

from litepair.gateware.units.prime.reducers.plan import MAX_WEIGHT, signed_bits
from litepair.host.algebra.curve import BinaryCurve
from litepair.host.algebra.finite_field import BinaryField
from litepair.host.algorithms.registry import program_of
from litepair.host.design import BinaryEngine, PrimeEngine, load_design
from litepair.host.errors import InputError
from litepair.host.inputs import preset_names, validate
from litepair.host.search.workload import Candidate, Searchable, Workload

Choices = dict[str, Any]  # A value for each axis.
FORMULA = "formula"
_SUMS, _SERIAL = "sum_of_products", "carry_save"
_WORDS = (256, 512, 1024, 2048, 3072, 4096, 6144, 8192, 12288, 16384)
_REGISTERS = (16, 24, 32, 64, 128, 256, 512)
_MOST_PASSES = 12
_LEAST_BITS = 32


class Space:
    """`axes` has each key's values. Those that are numbers are in order."""

    def __init__(self, workload: Workload) -> None:
        self._workload = workload
        own = [x for x in workload.design.engine if isinstance(x, Searchable) and workload.suits(x)]
        # What the user's design says about defences holds for every candidate.
        self._fixed: Choices = (
            own[0].model_dump(include={"defences"}, exclude_none=True) if own else {}
        )
        self.axes: dict[str, list[Any]] = {"read_ports": [1, 2], "divider": [False, True]}
        if isinstance(field := workload.curves[0].field, BinaryField):
            self._add_binary_axes(field.bits)
        else:
            self._add_prime_axes()
        if any(task.operation == "pair" for task in workload.tasks):
            self.axes["engines"] = [1, 2, 4]
        if formulas := workload.other_formulas:
            self.axes[FORMULA] = [None, *formulas]

    def _add_binary_axes(self, degree: int) -> None:
        self._fixed |= {"field": "binary", "degree": degree}
        # Of the digits that take as many passes, the smallest is the best.
        digits = {1, 2, 4, 8, *(ceil(degree / passes) for passes in range(1, _MOST_PASSES + 1))}
        self.axes |= {
            "multiplier": ["digit_serial", "ladder"],
            "digit": sorted(digits),
            "multipliers": [1, 2, 3, 4],
            "adders": [1, 2],
            "registers": list(_REGISTERS[:5]),
            "program_words": list(_WORDS[:6]),
        }
        if not isinstance(self._workload.curves[0], BinaryCurve):
            self.axes["square_root"] = [False, True]

    def _add_prime_axes(self) -> None:
        tasks = self._workload.tasks
        programs = (
            program_of(x.curve, x.kind.first_program(x.operation, x.curve) or "") for x in tasks
        )
        fields = [*(each.field for each in programs), *(x.field for x in self._workload.curves)]
        orders = (curve.order.bit_length() for curve in self._workload.curves)
        bits = max(_LEAST_BITS, *orders, *(field.bits for field in fields))
        self._fixed |= {"field": "prime", "bits": bits}
        self.axes |= {
            "multiplier": [_SUMS, "montgomery", "full", _SERIAL],
            "digit": [1, 2, 4, 8],
            "multipliers": [1, 2, 3, 4],
            "adder": ["pipelined", "holding"],
            "adders": [0, 1, 2, 3],
            "registers": list(_REGISTERS[2:]),
            "program_words": list(_WORDS[1:]),
        }
        primes = {curve.field.size for curve in self._workload.curves}
        if special := [hex(x) for x in sorted(primes) if len(signed_bits(x)) <= MAX_WEIGHT]:
            self.axes["reducers"] = [[], special]

    def candidate(self, choices: Mapping[str, Any]) -> Candidate:
        """Choices that make no sense for the multiplier become the nearest that do."""
        table = self._fixed | {key: x for key, x in choices.items() if key != FORMULA}
        multiplier = table["multiplier"]
        if multiplier not in ("digit_serial", _SERIAL):
            del table["digit"]
        if multiplier == _SUMS:
            del table["adder"]
        else:
            table.pop("reducers", None)
        if multiplier == "ladder":
            table["multipliers"] = 1
        if multiplier != "full":
            table["adders"] = max(1, table["adders"])
        return Candidate(self._engine(table), choices.get(FORMULA))

    def _engine(self, table: Choices) -> Searchable:
        if table["field"] == "prime":
            return validate(PrimeEngine, table, "a search's engine")
        return validate(BinaryEngine, table, "a search's engine")

    def starts(self, engines: Sequence[Searchable]) -> list[Choices]:
        """Return the choices nearest to each engine, and a plain one of each kind of multiplier."""
        plain = self._nearest(self._engine(self._fixed))
        kinds = {engine.multiplier for engine in engines}
        others = (plain | {"multiplier": x} for x in self.axes["multiplier"] if x not in kinds)
        return [*map(self._nearest, engines), *others]

    def _nearest(self, engine: Searchable) -> Choices:
        """Return the choices that come closest to an engine, with the firmware's formula."""
        choices: Choices = {}
        for key, values in self.axes.items():
            own = getattr(engine, key, None)
            if type(own) is int:
                choices[key] = next((x for x in values if x >= own), values[-1])
            else:
                choices[key] = own if own in values else values[-1 if key == "reducers" else 0]
        return choices

    def known_engines(self) -> dict[str, Searchable]:
        """Return by design the engines, built in or the user's, that are for the workload."""
        designs = [self._workload.design]
        for name in preset_names("design"):
            with suppress(InputError):  # A plug-in may have taken the name of one of its curves.
                designs.append(load_design(name))
        defences = {key: x for key, x in self._fixed.items() if key == "defences"}
        found: dict[str, tuple[str, Searchable]] = {}
        for design in designs:
            for engine in design.engine:
                if isinstance(engine, Searchable) and self._workload.suits(engine):
                    own = engine.changed(defences, design.name)
                    found.setdefault(Candidate(own).netlist, (design.name, own))
                    break
        return dict(found.values())
