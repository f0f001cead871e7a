"""Predicts a candidate's area, clock limit and energy, and learns from the rows so far.

Each figure is a sum of terms, one for each kind of unit, which start as rough sizes on an Artix-7.
The rows then give every term a factor. One that no row has yet follows the others' common scale.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple, cast

import numpy as np

from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.unit import Unit
from litepair.host.netlist.area import Area
from litepair.host.power.energy import FpgaCoefficients, built_in
from litepair.host.power.regression import fit_factors
from litepair.host.search.goal import Figures
from litepair.host.search.scheduled import Schedule
from litepair.host.search.workload import Searchable

Terms = dict[str, float]


class _Size(NamedTuple):
    """A unit's first guess. All but `ns` and `dsps` are for each bit of the engine's width."""

    luts: float
    ffs: float
    picojoules: float  # For each piece of work, as `Schedule.work` counts it.
    ns: float = 9.3
    dsps: float = 0


# By kind, from the width and the digit. They are from the rows of the built-in sweeps.
_SIZES: dict[str, Callable[[int, int], _Size]] = {
    "digit_serial": lambda _, digit: _Size(
        2 + 0.57 * digit, 3.1, 0.3 + 0.11 * digit, 8.7 + digit / 80
    ),
    "ladder": lambda width, _: _Size(0.355 * width, 18, 0.048 * width),
    "binary_alu": lambda *_: _Size(3.5, 1.1, 0.5),
    "divider": lambda *_: _Size(2.8, 4.2, 2),
    "montgomery": lambda width, digit: _Size(5.5, 6, 0.16 * width, 10.5, 2 * (width // digit) + 1),
    "full": lambda width, digit: _Size(7.5, 7.5, 0.03 * width, 10, 2 * (width // digit) + 1),
    "carry_save": lambda width, digit: _Size(3 + 5 * digit, 7, 0.8 * width, 7 + 2.4 * digit),
    "sum_of_products": lambda width, _: _Size(18, 32, 0.14 * width, 9.6, 36),
    "pipelined": lambda *_: _Size(2.8, 3, 0.8),
    "holding": lambda *_: _Size(1.7, 1.1, 1.2),
    "prime_divider": lambda width, _: _Size(8, 8, 20 * width),
}
_REDUCER = _Size(3, 5, 0)
_UNKNOWN = _Size(4, 3, 2)
# What an Artix-7's LUT comes to in each target's own measure, and its RAMs.
_LUT_SCALES, _RAM_SCALES = {"artix7": 1, "ecp5": 1.6, "asic": 10}, {"artix7": 1, "ecp5": 2}
_MOST_LUT_REGISTERS, _RAM_WIDTH, _RAM_BITS = 64, 72, 32 << 10
_ARTIX7 = cast(FpgaCoefficients, built_in("artix7"))


def _size(unit: Unit) -> _Size:
    digit = getattr(unit, "digit", None) or getattr(unit.datapath, "digit_bits", 1)
    return _SIZES[unit.kind](unit.datapath.width, digit) if unit.kind in _SIZES else _UNKNOWN


def _of_units(engine: Searchable, field: str) -> Terms:
    terms: Terms = defaultdict(float)
    for unit in engine.spec.units:
        terms[unit.kind] += getattr(_size(unit), field) * unit.datapath.width
        terms["reducers"] += getattr(_REDUCER, field) * sum(
            map(int.bit_length, getattr(unit, "primes", ()))
        )
    return terms


def _register_rams(engine: Searchable) -> int:
    spec = engine.spec
    is_in_luts = spec.registers <= _MOST_LUT_REGISTERS
    return 0 if is_in_luts else spec.read_ports * ceil(spec.datapath.width / _RAM_WIDTH)


def _program_rams(engine: Searchable) -> float:
    bits = engine.program_words * 16 * InstructionTable(engine.spec).word_halves
    return ceil(2 * bits / _RAM_BITS) / 2


def _luts(engine: Searchable) -> Terms:
    spec, width = engine.spec, engine.spec.datapath.width
    in_luts = (
        0 if _register_rams(engine) else spec.read_ports * width * 0.7 * ceil(spec.registers / 32)
    )
    return _of_units(engine, "luts") | {"control": 500 + 2 * width, "registers": in_luts}


def _ffs(engine: Searchable) -> Terms:
    buffers = 8 if engine.spec.is_deep else 1 if _register_rams(engine) else 3
    return _of_units(engine, "ffs") | {"control": 400 + buffers * engine.spec.datapath.width}


def _rams(engine: Searchable) -> Terms:
    return {"registers": _register_rams(engine), "program": _program_rams(engine)}


def _period_ns(engine: Searchable) -> Terms:
    slowest = max(engine.spec.units, key=lambda unit: _size(unit).ns)
    return {slowest.kind: _size(slowest).ns}


def _microjoules(engine: Searchable, schedule: Schedule) -> Terms:
    width, ffs = engine.spec.datapath.width, sum(_ffs(engine).values()) * engine.engines
    terms = {
        x.kind: _size(x).picojoules * width * schedule.work.get(x.kind, 0)
        for x in engine.spec.units
    }
    rams = _register_rams(engine) + _program_rams(engine) / 4
    terms["issue"] = schedule.instructions * (width + _ARTIX7.bram_pj_per_cycle * rams)
    clock_pj = _ARTIX7.clock_pj_per_cycle + _ARTIX7.clock_pj_per_ff_cycle * ffs
    terms["clock"] = schedule.cycles * clock_pj
    return {name: picojoules / 1e6 for name, picojoules in terms.items()}


class _Sum:
    """One figure, fitted to pairs of terms and what they came to."""

    def __init__(self, seen: Sequence[tuple[Terms, float]], scale: float = 1) -> None:
        seen = [(terms, value) for terms, value in seen if value and any(terms.values())]
        names = list(dict.fromkeys(name for terms, _ in seen for name in terms))
        self._factors, self._common = dict[str, float](), scale
        if seen:
            # The last column is empty, so that its factor is the common scale.
            table = np.array([[*(terms.get(x, 0) for x in names), 0] for terms, _ in seen])
            values = np.array([value for _, value in seen])
            fit = fit_factors(scale * table, values, is_known=[True] * table.shape[1])
            *factors, self._common = map(float, scale * fit.factors)
            self._factors = dict(zip(names, factors, strict=True))

    def of(self, terms: Terms) -> float:
        return sum(self._factors.get(name, self._common) * term for name, term in terms.items())


class Known(NamedTuple):
    """A candidate that went through the whole flow."""

    engine: Searchable
    schedule: Schedule
    figures: Figures


class Model:
    """What the known candidates say of the others."""

    def __init__(self, known: Sequence[Known], target: str, static_mw: float) -> None:
        self._is_fpga, self._static_mw = target in _RAM_SCALES, static_mw
        netlists = {repr(each.engine.spec): each for each in known}.values()

        def of_area(terms: Callable[[Searchable], Terms], key: str, scale: float = 1) -> _Sum:
            each_core = (
                (x, (getattr(x.figures.area, key) or 0) / x.engine.engines) for x in netlists
            )
            return _Sum([(terms(x.engine), value) for x, value in each_core], scale)

        self._luts = of_area(_luts, "luts" if self._is_fpga else "gates", _LUT_SCALES[target])
        self._ffs = of_area(_ffs, "ffs")
        self._rams = of_area(_rams, "brams", _RAM_SCALES.get(target, 1))
        self._dsps = of_area(_dsps, "dsps")
        self._period = _Sum([(_period_ns(x.engine), 1e3 / x.figures.fmax_mhz) for x in netlists])
        energies = [(_microjoules(x.engine, x.schedule), x.figures.dynamic_uj) for x in known]
        self._energy = _Sum(energies)

    def area(self, engine: Searchable, optimism: float) -> Area:
        """`optimism` divides the counts that synthesis makes uncertain."""
        logic, ffs = (
            round(figure.of(terms(engine)) / optimism)
            for figure, terms in ((self._luts, _luts), (self._ffs, _ffs))
        )
        if not self._is_fpga:
            spec = engine.spec
            bits = spec.registers * spec.datapath.width + round(_program_rams(engine) * _RAM_BITS)
            return Area(gates=logic, ffs=ffs, ram_bits=bits).times(engine.engines)
        dsps, rams = round(self._dsps.of(_dsps(engine))), self._rams.of(_rams(engine)) / optimism
        return Area(luts=logic, ffs=ffs, dsps=dsps, brams=rams).times(engine.engines)

    def figures(self, engine: Searchable, schedule: Schedule, optimism: float) -> Figures:
        """Return all that a goal judges by."""
        return Figures(
            area=self.area(engine, optimism),
            fmax_mhz=1e3 / self._period.of(_period_ns(engine)),
            cycles=schedule.cycles,
            dynamic_uj=self._energy.of(_microjoules(engine, schedule)),
            static_mw=self._static_mw,
        )


def _dsps(engine: Searchable) -> Terms:
    units = engine.spec.units
    return {x.kind: _size(x).dsps * sum(y.kind == x.kind for y in units) for x in units}
