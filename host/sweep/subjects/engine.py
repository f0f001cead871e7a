"""Carries out a batch of runs that share a netlist."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.unit import Unit
from litepair.host.errors import CompileError, LitePairError
from litepair.host.flow.cache import surviving_deletion
from litepair.host.flow.core.bench import Bench, JobResult
from litepair.host.flow.core.sources import core_sources, unit_sources
from litepair.host.netlist.activity import CYCLES_SLOT, totals
from litepair.host.netlist.interpreter import MAX_LANES, Windows, in_schedule, run_core
from litepair.host.netlist.targets import Flow, Mapped, map_design
from litepair.host.netlist.unit_bench import (
    COUNTED_PRODUCTS,
    InterpretedUnit,
    check_unit,
    run_products,
)
from litepair.host.netlist.unit_check import users_units
from litepair.host.plugins import describe_failure
from litepair.host.sweep.points import FIELDMUL
from litepair.host.sweep.runs import Measured, NotRun, Outcome, Run
from litepair.host.sweep.subjects.lanes import Prepared, prepare

T = TypeVar("T")


def measure(runs: Sequence[Run]) -> list[Outcome]:
    """Return an outcome for each run, whatever goes wrong with it or with the others."""
    assert runs[0].engine
    engine, spec = runs[0].engine, runs[0].engine.spec
    if runs[0].operation == FIELDMUL:
        return [guarded(_bare_products, x, engine.multiplier_for(x.finite_field)) for x in runs]

    prepared = [guarded(prepare, run) for run in runs]
    ready = [each for each in prepared if isinstance(each, Prepared)]
    results = guarded(_on_the_core, runs[0], spec, ready) if ready else []
    outcomes = iter([results] * len(ready) if isinstance(results, NotRun) else results)
    return [each if isinstance(each, NotRun) else next(outcomes) for each in prepared]


def guarded(function: Callable[..., T], *arguments: object) -> T | NotRun:
    try:
        return surviving_deletion(function)(*arguments)
    except LitePairError as error:
        return NotRun(reason=str(error), failed=not isinstance(error, CompileError))
    except Exception as error:  # A plug-in can raise anything.
        return NotRun(reason=describe_failure(error), failed=True)


def _checked_unit(unit: Unit, run: Run, flow: Flow) -> Mapped:
    mapped = map_design(unit_sources(unit), flow, f"unit {unit.kind}")
    check_unit(unit, mapped.lowered.circuit, run.finite_field)
    return mapped


def _on_the_core(run: Run, spec: EngineSpec, programs: Sequence[Prepared]) -> list[Outcome]:
    for unit in users_units(spec):
        _checked_unit(unit, run, Flow(target=run.flow.target))
    mapped = map_design(core_sources(spec), run.flow, run.label)
    results = _run_lanes(mapped, [lane.bench for program in programs for lane in program.lanes])
    return [
        guarded(_summarise, mapped, each, [next(results) for _ in each.lanes]) for each in programs
    ]


def _run_lanes(
    mapped: Mapped, benches: Sequence[Bench]
) -> Iterator[tuple[list[JobResult], Windows]]:
    for first in range(0, len(benches), MAX_LANES):
        yield from run_core(mapped.lowered.circuit, benches[first : first + MAX_LANES])


def _summarise(
    mapped: Mapped, program: Prepared, results: Sequence[tuple[list[JobResult], Windows]]
) -> Measured:
    operations = program.by_operation([windows for _, windows in results])
    return _measured(
        mapped,
        [in_schedule(jobs, program.at_once, program.engines) for jobs in operations],
        engines=program.engines,
        verified=program.verifies([jobs[-1] for jobs, _ in results]),
        variable_time=program.variable_time,
        details=program.details,
        payload_bits=program.payload_bits,
    )


def _bare_products(run: Run, unit: Unit) -> Measured:
    mapped = _checked_unit(unit, run, run.flow)
    netlist = InterpretedUnit(mapped.lowered.circuit)
    products = run_products(unit, netlist, run.finite_field, run.operand_seeds[0])
    return _measured(
        mapped,
        [products.counted],
        operations=COUNTED_PRODUCTS,
        verified=True,  # A wrong product raises.
        details={"latency": products.latency},
    )


def _measured(
    mapped: Mapped,
    windows: Sequence[Windows],
    *,
    operations: int = 1,
    engines: int = 1,
    verified: bool,
    variable_time: bool = False,
    details: dict[str, int],
    payload_bits: int | None = None,
) -> Measured:
    weigh = partial(mapped.lowered.weights.apply, copies=engines)
    zero_delay = [each.busy.zero_delay / operations for each in windows]
    return Measured(
        cycles=[float(counts[CYCLES_SLOT] / engines) for counts in zero_delay],
        verified=verified,
        variable_time=variable_time,
        details=details,
        payload_bits=payload_bits,
        area=mapped.lowered.area.times(engines),
        leakage_mw=mapped.lowered.leakage_mw * engines,
        fmax_mhz=mapped.fmax_mhz,
        fmax_source=mapped.fmax_source,
        zero_delay=weigh(np.mean(zero_delay, axis=0)),
        unit_delay=weigh(np.mean([x.busy.unit_delay for x in windows], axis=0) / operations),
        idle=weigh(windows[0].idle.zero_delay),
        totals=[totals(weigh(counts)) for counts in zero_delay],
    )
