"""Fits a target's coefficients to measured rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, inf
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from litepair.host.errors import InputError
from litepair.host.power.energy import Coefficients
from litepair.host.power.regression import Array, fit_factors
from litepair.host.sweep.counterparts import estimate_of
from litepair.host.sweep.results import Row
from litepair.host.sweep.subjects.on_design import FORMULA_KEYS

MIN_ENGINES = 3
# Guesses at what the sensor sees beside the core. They are fitted too, and then dropped.
_CPU_PJ_PER_CYCLE, _REST_OF_SOC_PJ_PER_CYCLE, _STATIC_MW = 50, 100, 50


class Sample(NamedTuple):
    """A measured row, with the counts of one operation."""

    row: Row
    counts: dict[str, float]
    is_whole_soc: bool = False  # Whether the counts include the CPU's.

    @property
    def engine(self) -> str:
        """A key that is equal for rows of one engine, whichever formula they ran."""
        return repr(sorted(x for x in self.row.parameters.items() if x[0] not in FORMULA_KEYS))


class _Observation(NamedTuple):
    engine: str
    work: object  # Observations of one engine with the same `work` are repeats.
    own: dict[str, float]  # What each coefficient predicts.
    others: list[float]  # Guesses at the rest.
    value: float


class Errors(NamedTuple):
    """Factors, from 1 up, by which predictions miss."""

    median: float
    worst: float


@dataclass(frozen=True, kw_only=True)
class Calibration:
    """Fitted coefficients, with their uncertainty and how well they predict the measurements."""

    coefficients: Coefficients
    # For each, a factor that covers 95%, or inf if no row has its count.
    uncertainty: dict[str, float]
    # By what is predicted: the errors of the coefficients before, and of these on engines left out.
    errors: dict[str, tuple[Errors, Errors]]


def usable_samples(rows: Sequence[Row]) -> tuple[list[Sample], dict[str, int]]:
    """Return the rows that can be fitted, and how many of a board's were left out, by reason."""
    samples, left_out = [], dict[str, int]()
    on_rail = any(row.scope == "rail" and row.power_source == "measured" for row in rows)
    for row in rows:
        if not row.measurement:
            continue
        estimate = estimate_of(row, rows)
        faults = {
            "are from a sensor's model": row.power_source != "measured",
            "were not checked against a known answer": not row.verified,
            "are within the noise": row.measurement.within_noise,
            "are of the whole board, and others of the core rail": on_rail and row.scope != "rail",
            "have no estimate of the same engine and operation beside them": not estimate,
        }
        if reason := next((text for text, applies in faults.items() if applies), None):
            left_out[reason] = left_out.get(reason, 0) + 1
            continue
        assert estimate
        assert estimate.activity
        is_whole = estimate.scope == "soc"
        scale = 1 if is_whole else row.cycles / estimate.activity["cycles"]
        counts = {name: x * scale for name, x in estimate.activity.items()}
        samples.append(Sample(row, counts, is_whole))
    return samples, left_out


def calibrate(samples: Sequence[Sample], start: Coefficients) -> Calibration:
    """Energy above idle gives the coefficients of switching, and idle power those of the clock."""
    if (engines := len({sample.engine for sample in samples})) < MIN_ENGINES:
        raise InputError(
            f"calibration needs measured rows of {MIN_ENGINES} different engines or more, and has"
            f" {engines}; `litepair sweep FILE --board BOARD` makes them"
        )
    factors, uncertainty, errors = dict[str, float](), dict[str, float](), {}
    for title, observe in {"energy above idle": _above_idle, "idle power": _idle}.items():
        seen = [observe(sample, start) for sample in samples]
        names = [name for name in start.TERMS if any(each.own.get(name) for each in seen)]
        engine_names, terms, observed = _averaged(seen, names)
        is_known = [index < len(names) for index in range(terms.shape[1])]
        fit = fit_factors(terms, observed, is_known=is_known)
        factors |= dict(zip(names, map(float, fit.factors), strict=False))
        uncertainty |= {name: exp(2 * x) for name, x in zip(names, fit.spreads, strict=False)}
        held_out = _held_out(engine_names, terms, observed, is_known)
        errors[title] = _errors(terms.sum(axis=1), observed), _errors(held_out, observed)

    # Left as it was, a coefficient that no row has would make its resource look cheap or dear.
    switching = [x for name, x in factors.items() if start.TERMS[name].power_class != "clock"]
    for name in (name for name in start.TERMS if name not in factors and hasattr(start, name)):
        factors[name], uncertainty[name] = geometric_mean(switching), inf
    values = {name: float(f"{getattr(start, name) * x:.4g}") for name, x in factors.items()}
    fitted = start.model_copy(update={**values, "source": "estimated"})
    return Calibration(coefficients=fitted, uncertainty=uncertainty, errors=errors)


def _averaged(seen: Sequence[_Observation], names: Sequence[str]) -> tuple[list[str], Array, Array]:
    """Repeats share the model's error for their engine, so they count as one."""
    repeats: dict[tuple[str, object], list[list[float]]] = {}
    for each in seen:
        line = [*(each.own.get(name, 0) for name in names), *each.others, each.value]
        repeats.setdefault((each.engine, each.work), []).append(line)
    means = np.array([np.mean(lines, axis=0) for lines in repeats.values()])
    return [engine for engine, _ in repeats], means[:, :-1], means[:, -1]


def _split(sample: Sample, prices: Coefficients, *, clock: bool) -> dict[str, float]:
    shares = prices.picojoules(sample.counts).items()
    return {x: pj for x, pj in shares if (prices.TERMS[x].power_class == "clock") == clock}


def _above_idle(sample: Sample, prices: Coefficients) -> _Observation:
    """Observe the energy above idle, in pJ. The CPU works only while the engine does not."""
    row, measurement = sample.row, sample.row.measurement
    assert measurement
    awake_us = max(0, (row.time_us or 0) - row.cycles / (row.clock_mhz or 1))
    cpu_pj = _CPU_PJ_PER_CYCLE * awake_us * measurement.cpu_clock_hz / 1e6
    cpu_pj = 0 if sample.is_whole_soc else cpu_pj
    own = _split(sample, prices, clock=False)
    work = row.operation, row.curve, *(str(row.parameters.get(key)) for key in FORMULA_KEYS)
    return _Observation(sample.engine, work, own, [cpu_pj], measurement.active_uj * 1e6)


def _idle(sample: Sample, prices: Coefficients) -> _Observation:
    """Observe the idle power, in mW."""
    row, measurement = sample.row, sample.row.measurement
    assert measurement
    per_pj = (row.clock_mhz or 0) / sample.counts["cycles"] / 1e3
    own = {name: pj * per_pj for name, pj in _split(sample, prices, clock=True).items()}
    others = [_REST_OF_SOC_PJ_PER_CYCLE * measurement.cpu_clock_hz / 1e9, _STATIC_MW]
    return _Observation(sample.engine, row.clock_mhz, own, others, row.idle_mw or 0)


def _held_out(engines: list[str], terms: Array, observed: Array, is_known: list[bool]) -> Array:
    """Predict each engine's rows from the other engines' alone."""
    predicted = np.empty(len(engines))
    for engine in set(engines):
        own = np.array(engines) == engine
        factors = fit_factors(terms[~own], observed[~own], is_known=is_known).factors
        predicted[own] = terms[own] @ factors
    return predicted


def _errors(predicted: Array, observed: Array) -> Errors:
    factors = np.exp(np.abs(np.log(predicted / observed)))
    return Errors(float(np.median(factors)), float(factors.max()))
