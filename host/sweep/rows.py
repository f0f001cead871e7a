"""Prices a point's counts at its clock, with its target's coefficients."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from statistics import fmean, stdev
from typing import Any

from litepair.boards.board import CHIPS
from litepair.host.board.fit import with_soc
from litepair.host.netlist.activity import Activity, totals
from litepair.host.netlist.area import Area
from litepair.host.plugins import LOADED
from litepair.host.power.energy import Coefficients
from litepair.host.sweep.outcomes import Measured, NotRun
from litepair.host.sweep.plan import Plan
from litepair.host.sweep.points import Point
from litepair.host.sweep.results import (
    FAILURE_PREFIX,
    MISSES_CLOCK,
    STATIC,
    Breakdown,
    Row,
    Skipped,
    Spread,
    SweepRecord,
    Synthesis,
)


def record_of(
    plan: Plan, rows: Sequence[Row], entries: Mapping[str, Any] | None = None
) -> SweepRecord:
    """`entries` are the subjects' own, for the keys that they registered."""
    file = plan.file
    return SweepRecord(
        name=plan.name,
        file=plan.text,
        operand_seeds=list(file.operand_seeds),
        synthesis_seeds=sorted({each.seed for row in rows for each in row.syntheses}),
        plugins={plugin.path.name: plugin.digest for plugin in LOADED.values()},
        coefficients=[each.model_dump() for each in plan.coefficients.values()],
        description=file.description,
        note=file.note,
        published=file.published,
        claims=file.claims,
        against=file.against,
        **(entries or {}),
    )


def to_skipped(point: Point, outcome: NotRun, when: str = "") -> Skipped:
    """Return the record of a point that did not run. A failure's prefix decides the exit status."""
    return point.skipped(f"{FAILURE_PREFIX if outcome.failed else ''}{when}{outcome.reason}")


def to_row(point: Point, runs: Mapping[int, Measured], plan: Plan) -> Row:
    """`runs` are by synthesis seed. Seed 0 gives the figures, and the others their spread."""
    run, figures = runs[0], point.identity()
    nominal_bits = point.subject.nominal_payload_bits() if plan.file.throughput else None
    figures["parameters"] |= run.details
    figures |= {
        "cycles": round(fmean(run.cycles)),
        "payload_bits": run.payload_bits or nominal_bits,
        "verified": all(x.verified for x in runs.values()),
    }
    if run.area is None:
        return Row(**figures)

    prices, clock_mhz = plan.coefficients[point.target], _clock_mhz(point, run, plan)
    syntheses = [_synthesis(seed, point, each, plan) for seed, each in runs.items()]
    own = syntheses[0]
    static_mw, power_mw = own.zero_delay_mw[STATIC], sum(own.zero_delay_mw.values())
    energy_uj = power_mw * own.time_us / 1e3
    entries = point.subject.row_entries(run, clock_mhz, prices)
    figures["parameters"] |= entries.pop("parameters", {})
    return Row(
        **figures,
        **asdict(run.area),
        clock_mhz=clock_mhz,
        fmax_mhz=run.fmax_mhz,
        fmax_source=run.fmax_source,
        time_us=own.time_us,
        static_mw=static_mw,
        static_conditions=prices.static_conditions,
        dynamic_mw=power_mw - static_mw,
        power_mw=power_mw,
        energy_uj=energy_uj,
        ep_product=energy_uj / 1e3 * power_mw,
        at_product=own.area * own.time_us / 1e6,
        idle_mw=sum(_terms(run, run.idle, prices, clock_mhz).values()),
        power_source=prices.source,
        part=prices.part,
        flags=_flags(point, runs, plan),
        soc_overflows=_soc_overflows(point, run.area, prices),
        unit_delay_dynamic_mw=sum(own.unit_delay_mw.values()) - static_mw,
        spread=_spread(run, prices, static_mw / clock_mhz) if run.variable_time else None,
        breakdown=_breakdown(run, prices, clock_mhz),
        activity=_activity(run),
        syntheses=syntheses,
        **entries,
    )


def _clock_mhz(point: Point, run: Measured, plan: Plan) -> float:
    return run.fmax_mhz if run.fmax_mhz and plan.file.run_at_fmax else point.clock_mhz


def _flags(point: Point, runs: Mapping[int, Measured], plan: Plan) -> list[str]:
    """Return the faults of the first synthesis that has any."""
    prices = plan.coefficients[point.target]
    for seed, run in runs.items():
        assert run.area
        flags = [f"does not fit {prices.part}: {each}" for each in prices.overflows(run.area)]
        if _is_too_large(run.area, point.target):
            flags.append(f"too large for any supported {point.target} FPGA")
        if run.fmax_mhz and run.fmax_mhz < _clock_mhz(point, run, plan):
            reaches = "reaches an estimated" if run.fmax_source == "estimated" else "reaches"
            flags.append(f"{MISSES_CLOCK}: {reaches} {run.fmax_mhz:.1f} MHz")
        if flags:
            return [f"{flag} with synthesis seed {seed}" if seed else flag for flag in flags]
    return []


def _soc_overflows(point: Point, core: Area, prices: Coefficients) -> list[str] | None:
    if not point.subject.is_in_soc or point.target == "asic":
        return None
    return prices.overflows(with_soc(core, point.target)) if prices.capacity else None


def _is_too_large(area: Area, target: str) -> bool:
    chips = [chip for chip in CHIPS.values() if chip.target == target]
    return bool(chips) and not any(map(area.fits, chips))


def _terms(run: Measured, activity: Activity, prices: Coefficients, mhz: float) -> dict[str, float]:
    return {STATIC: prices.static_mw + run.leakage_mw, **totals(prices.milliwatts(activity, mhz))}


def _synthesis(seed: int, point: Point, run: Measured, plan: Plan) -> Synthesis:
    assert run.area
    prices, clock_mhz = plan.coefficients[point.target], _clock_mhz(point, run, plan)
    return Synthesis(
        seed=seed,
        area=run.area.luts or run.area.gates or 0,
        fmax_mhz=run.fmax_mhz,
        time_us=fmean(run.cycles) / clock_mhz,
        zero_delay_mw=_terms(run, run.zero_delay, prices, clock_mhz),
        unit_delay_mw=_terms(run, run.unit_delay, prices, clock_mhz),
    )


def _spread(run: Measured, prices: Coefficients, static_nj_per_cycle: float) -> Spread:
    energies_uj = [
        sum(prices.picojoules(counts).values()) / 1e6 + cycles * static_nj_per_cycle / 1e3
        for cycles, counts in zip(run.cycles, run.totals, strict=True)
    ]
    return Spread(
        scalars=len(run.cycles),
        cycles_min=min(run.cycles),
        cycles_max=max(run.cycles),
        cycles_deviation=stdev(run.cycles),
        energy_uj_deviation=stdev(energies_uj),
    )


def _breakdown(run: Measured, prices: Coefficients, clock_mhz: float) -> Breakdown:
    by_part = prices.milliwatts(run.zero_delay, clock_mhz)
    by_class = dict.fromkeys((term.power_class for term in prices.TERMS.values()), 0.0)
    for name, milliwatts in totals(by_part).items():
        by_class[prices.TERMS[name].power_class] += milliwatts
    by_unit = {part: sum(terms.values()) for part, terms in by_part.items() if terms}
    return Breakdown(by_class={str(name): x for name, x in by_class.items()}, by_unit=by_unit)


def _activity(run: Measured) -> dict[str, float]:
    idle = totals(run.idle)
    counts = totals(run.zero_delay) | {
        "unit_delay_net_toggles": totals(run.unit_delay)["net_toggles"],
        "idle_net_toggles_per_cycle": idle["net_toggles"] / idle["cycles"],
    }
    return {name: round(count, 2) for name, count in counts.items()}
