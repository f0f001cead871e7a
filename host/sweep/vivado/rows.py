"""Makes a row of Vivado's reports and of the simulation that gave it the activity."""

from dataclasses import replace
from statistics import fmean, stdev

from litepair.host.errors import BuildError
from litepair.host.flow.tools.vivado_project import Reports
from litepair.host.flow.tools.vivado_reports import Power
from litepair.host.sweep.outcomes import Measured
from litepair.host.sweep.points import Point
from litepair.host.sweep.results import MISSES_CLOCK, Breakdown, Row, Spread, VivadoRun
from litepair.host.sweep.vivado.rtl_signals import CLOCK

# Vivado's components, in the classes of LitePair's own estimates.
_CLASSES = {
    "Clocks": "clock",
    "Slice Logic": "logic",
    "Signals": "logic",
    "Block RAM": "RAM",
    "DSPs": "DSP",
}
# The constraint is in whole picoseconds.
_CLOCK_TOLERANCE = 1e-3


def to_vivado_row(
    point: Point, run: Measured, reports: Reports, part: str, *, at_fmax: bool = False
) -> Row:
    """Combine Vivado's area, timing and power with the simulated cycles.

    With `at_fmax`, time and dynamic power are scaled to the clock that the core reaches.
    """
    area, power, clock = reports.utilisation, reports.power, reports.timing.clocks.get(CLOCK)
    if not clock or abs(clock.required_mhz / point.clock_mhz - 1) > _CLOCK_TOLERANCE:
        raise BuildError(f"Vivado's timing report has no {CLOCK} of {point.clock_mhz:g} MHz")
    figures = point.identity()
    figures["parameters"] |= run.details
    clock_mhz, violations = point.clock_mhz, dict(reports.timing.violations)
    is_met = reports.timing.met
    if at_fmax and clock.fmax_mhz:
        clock_mhz, power = clock.fmax_mhz, _scaled(power, clock.fmax_mhz / point.clock_mhz)
        if violations.pop("setup", None) is not None:
            is_met = not violations
    time_us = fmean(run.cycles) / clock_mhz
    energy_uj = power.total_mw * time_us / 1e3
    matched, nets = power.nets_matched or (0, 0)

    flags = []
    if not is_met:
        slacks = (f"{name} slack {ns:g} ns" for name, ns in violations.items())
        flags.append(f"{MISSES_CLOCK}: {', '.join(slacks) or 'see its timing report'}")
    if pins := reports.timing.unclocked_pins:
        flags.append(f"{pins:,} register pins have no clock, and were not timed")
    if not matched:
        flags.append("Vivado matched none of the simulated activity")
    return Row(
        **figures,
        luts=area.luts,
        ffs=area.ffs,
        dsps=area.dsps,
        brams=area.brams,
        clock_mhz=clock_mhz,
        fmax_mhz=clock.fmax_mhz,
        cycles=round(fmean(run.cycles)),
        time_us=time_us,
        static_mw=power.static_mw,
        static_conditions="all rails, at the junction temperature in power.rpt",
        dynamic_mw=power.dynamic_mw,
        power_mw=power.total_mw,
        energy_uj=energy_uj,
        ep_product=energy_uj / 1e3 * power.total_mw,
        at_product=area.luts * time_us / 1e6,
        power_source="estimated",
        verified=run.verified,
        part=part,
        flags=flags,
        spread=_spread(run, power.total_mw / clock_mhz / 1e3) if run.variable_time else None,
        breakdown=_breakdown(power),
        vivado=VivadoRun(
            version=area.version,
            confidence=power.confidence,
            nets_matched=matched / nets if matched else 0,
        ),
    )


def _scaled(power: Power, speed: float) -> Power:
    return replace(
        power,
        total_mw=power.total_mw + power.dynamic_mw * (speed - 1),
        dynamic_mw=power.dynamic_mw * speed,
        components_mw={name: mw and mw * speed for name, mw in power.components_mw.items()},
    )


def _spread(run: Measured, uj_per_cycle: float) -> Spread:
    """Vivado gives one power for all the scalars, so energy varies as the cycles do."""
    return Spread(
        scalars=len(run.cycles),
        cycles_min=min(run.cycles),
        cycles_max=max(run.cycles),
        cycles_deviation=stdev(run.cycles),
        energy_uj_deviation=stdev(run.cycles) * uj_per_cycle,
    )


def _breakdown(power: Power) -> Breakdown:
    by_class = dict.fromkeys(_CLASSES.values(), 0.0)
    for component, milliwatts in power.components_mw.items():
        name = _CLASSES.get(component, component)
        by_class[name] = by_class.get(name, 0) + (milliwatts or 0)
    return Breakdown(by_class=by_class, by_unit={})
