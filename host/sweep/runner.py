"""Works through a sweep's points."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from litepair.host.errors import BuildError, CompileError
from litepair.host.flow.cache import digest
from litepair.host.flow.progress import note
from litepair.host.flow.tools import CXX, YOSYS
from litepair.host.power.energy import Coefficients, load_coefficients
from litepair.host.sweep.core_run import CoreRun, run_core
from litepair.host.sweep.plan import Plan, Point
from litepair.host.sweep.results import Results, Row, Skipped

FAILURE_PREFIX = "failed: "


def run_sweep(plan: Plan) -> Results:
    coefficients = load_coefficients(plan.target)
    tools = {
        "litepair": version("litepair"),
        "yosys": YOSYS.version(),
        "c++": CXX.version(),
        "coefficients": f"{coefficients.part} {digest(coefficients)[:8]}",
    }
    results = Results(tools=tools, rows=[], skipped=[])
    for index, point in enumerate(plan.points, start=1):
        note(f"[{index}/{len(plan.points)}] {point.label}: {point.operation} {point.curve.name}")
        try:
            results.rows.append(_row(point, run_core(point), coefficients))
        except CompileError as error:
            results.skipped.append(Skipped(**_identity(point), reason=str(error)))
        except BuildError as error:
            results.skipped.append(Skipped(**_identity(point), reason=f"{FAILURE_PREFIX}{error}"))
    return results


def succeeded(results: Results) -> bool:
    """A design too small for its program is an answer, not a failure, unless all of them are."""
    failed = any(point.reason.startswith(FAILURE_PREFIX) for point in results.skipped)
    return bool(results.rows) and all(row.verified for row in results.rows) and not failed


def _identity(point: Point) -> dict[str, Any]:
    return {
        "design": point.label,
        "parameters": point.engine.model_dump(),
        "operation": point.operation,
        "curve": point.curve.name,
    }


def _row(point: Point, run: CoreRun, coefficients: Coefficients) -> Row:
    busy_mw, idle_mw = (
        coefficients.dynamic_mw(activity, ffs=run.area.ffs, clock_mhz=point.clock_mhz)
        for activity in (run.busy, run.idle)
    )
    time_us = run.cycles / point.clock_mhz
    power_mw = coefficients.static_mw + busy_mw
    energy_uj = power_mw * time_us / 1e3
    return Row(
        **_identity(point),
        **asdict(run.area),
        target="artix7",
        clock_mhz=point.clock_mhz,
        cycles=run.cycles,
        time_us=time_us,
        static_mw=coefficients.static_mw,
        dynamic_mw=busy_mw,
        power_mw=power_mw,
        energy_uj=energy_uj,
        ep_product=energy_uj / 1e3 * power_mw,
        at_product=run.area.luts * time_us / 1e6,
        idle_mw=coefficients.static_mw + idle_mw,
        power_source="estimated",
        verified=run.verified,
        activity=asdict(run.busy),
    )
