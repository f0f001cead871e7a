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
from litepair.host.studies.array.chip_model import SUPPLY_VOLTS
from litepair.host.studies.array.placement.layout import Layout
from litepair.host.studies.array.points import CURVE, OPERATION, ArrayPoint
from litepair.host.studies.yardsticks.task import Task
from litepair.host.sweep.plan import Plan
from litepair.host.sweep.points import FIELDMUL, Point
from litepair.host.sweep.results import (
    FAILURE_PREFIX,
    MISSES_CLOCK,
    STATIC,
    ArrayFigures,
    Breakdown,
    Row,
    Skipped,
    Spread,
    SweepRecord,
    Synthesis,
)
from litepair.host.sweep.runs import Measured, NotRun

AnyPoint = Point | ArrayPoint


def identity(point: AnyPoint) -> dict[str, Any]:
    operation, curve = (
        (OPERATION, CURVE) if isinstance(point, ArrayPoint) else (point.operation, point.curve.name)
    )
    return {
        "design": point.label,
        "parameters": point.parameters,
        "operation": operation,
        "curve": curve,
        "target": point.target,
    }


def record_of(
    plan: Plan, rows: Sequence[Row], layouts: Mapping[str, Layout] | None = None
) -> SweepRecord:
    file = plan.file
    return SweepRecord(
        name=plan.name,
        file=plan.text,
        operand_seeds=list(range(file.seed, file.seed + file.scalars)),
        synthesis_seeds=sorted({each.seed for row in rows for each in row.syntheses}),
        plugins={plugin.path.name: plugin.digest for plugin in LOADED.values()},
        coefficients=[each.model_dump() for each in plan.coefficients.values()],
        description=file.description,
        note=file.note,
        published=file.published,
        claims=file.claims,
        against=file.against,
        layouts=dict(layouts or {}),
    )


def to_skipped(point: AnyPoint, outcome: NotRun, when: str = "") -> Skipped:
    return Skipped(
        **identity(point), reason=f"{FAILURE_PREFIX * outcome.failed}{when}{outcome.reason}"
    )


def to_row(point: AnyPoint, runs: Mapping[int, Measured], plan: Plan) -> Row:
    """`runs` are by synthesis seed. Seed 0 gives the figures, and the others their spread."""
    run, figures = runs[0], identity(point)
    figures["parameters"] |= run.details
    figures |= {
        "cycles": round(fmean(run.cycles)),
        "payload_bits": run.payload_bits or _payload_on_curve(point, plan),
        "verified": all(x.verified for x in runs.values()),
    }
    if run.area is None:
        return Row(**figures)

    prices, clock_mhz = plan.coefficients[point.target], _clock_mhz(point, run, plan)
    syntheses = [_synthesis(seed, point, each, plan) for seed, each in runs.items()]
    own = syntheses[0]
    static_mw, power_mw = own.zero_delay_mw[STATIC], sum(own.zero_delay_mw.values())
    energy_uj = power_mw * own.time_us / 1e3
    if array := _array_figures(run, clock_mhz):
        figures["parameters"] |= {"cores": array.cores, "cycles_per_byte": array.cycles_per_byte}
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
        array=array,
    )


def _payload_on_curve(point: AnyPoint, plan: Plan) -> int | None:
    """Marnane counts an operation on a curve as working through one element of its field."""
    if isinstance(point, ArrayPoint) or isinstance(point.curve, Task) or not plan.file.throughput:
        return None
    return point.curve.field.bits


def _array_figures(run: Measured, clock_mhz: float) -> ArrayFigures | None:
    if not (use := run.array) or not (bits := run.payload_bits):
        return None
    cores, cycles = len(use.layout.cores), fmean(run.cycles)
    return ArrayFigures(
        cores=cores,
        merge_cores=use.merge_cores,
        tiles=use.tiles,
        cycles_per_byte=cycles * 8 / bits,
        throughput_mbps_per_core=bits * clock_mhz / cycles / cores,
        cycles=use.cycles,
        chip_model_nj_per_bit=use.cycles.nanojoules() / bits,
        chip_model_by_volts={x: use.cycles.nanojoules(x) / bits for x in SUPPLY_VOLTS},
    )


def _clock_mhz(point: AnyPoint, run: Measured, plan: Plan) -> float:
    return run.fmax_mhz if run.fmax_mhz and plan.file.run_at_fmax else point.clock_mhz


def _flags(point: AnyPoint, runs: Mapping[int, Measured], plan: Plan) -> list[str]:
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
            return [flag + f" with synthesis seed {seed}" * bool(seed) for flag in flags]
    return []


def _soc_overflows(point: AnyPoint, core: Area, prices: Coefficients) -> list[str] | None:
    """No SoC holds the array, a bare multiplier or standard cells."""
    if isinstance(point, ArrayPoint) or point.operation == FIELDMUL or point.target == "asic":
        return None
    return prices.overflows(with_soc(core, point.target)) if prices.capacity else None


def _is_too_large(area: Area, target: str) -> bool:
    chips = [chip for chip in CHIPS.values() if chip.target == target]
    needs = {key: getattr(area, key) or 0 for key in ("luts", "ffs", "dsps", "brams")}
    return bool(chips) and all(any(needs[x] > getattr(chip, x) for x in needs) for chip in chips)


def _terms(run: Measured, activity: Activity, prices: Coefficients, mhz: float) -> dict[str, float]:
    return {STATIC: prices.static_mw + run.leakage_mw, **totals(prices.milliwatts(activity, mhz))}


def _synthesis(seed: int, point: AnyPoint, run: Measured, plan: Plan) -> Synthesis:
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
