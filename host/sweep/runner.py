"""Works through a sweep's points."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from litepair.host.errors import BuildError, CompileError
from litepair.host.flow.cache import digest
from litepair.host.flow.progress import note
from litepair.host.flow.tools import CXX, NEXTPNR, RISCV_GCC, VERILATOR, YOSYS
from litepair.host.power.energy import load_coefficients
from litepair.host.sweep.core_run import CoreRun, image_of, routed_mhz, run_point
from litepair.host.sweep.plan import Plan, Point
from litepair.host.sweep.results import Results, Row, Skipped

FAILURE_PREFIX = "failed: "


def run_sweep(plan: Plan, *, route: bool) -> Results:
    results = Results(tools=_tools(plan, route), rows=[], skipped=[])
    for index, point in enumerate(plan.points, start=1):
        note(f"[{index}/{len(plan.points)}] {point.label}: {point.operation} {point.curve.name}")
        try:
            results.rows.append(_row(point, plan.target, route))
        except CompileError as error:
            results.skipped.append(Skipped(**_identity(point), reason=str(error)))
        except BuildError as error:
            results.skipped.append(Skipped(**_identity(point), reason=f"{FAILURE_PREFIX}{error}"))
    return results


def succeeded(results: Results) -> bool:
    """A design too small for its program is an answer, not a failure, unless all of them are."""
    failed = any(point.reason.startswith(FAILURE_PREFIX) for point in results.skipped)
    return bool(results.rows) and all(row.verified for row in results.rows) and not failed


def _tools(plan: Plan, route: bool) -> dict[str, str]:
    software = any(point.engine is None for point in plan.points)
    needed = {YOSYS: True, CXX: True, NEXTPNR: route, RISCV_GCC: software}
    needed[VERILATOR] = software or plan.target == "ecp5"
    tools = {tool.name: tool.version() for tool, used in needed.items() if used}
    if plan.target == "artix7":
        coefficients = load_coefficients(plan.target)
        tools["coefficients"] = f"{coefficients.part} {digest(coefficients)[:8]}"
    return {"litepair": version("litepair"), **tools}


def _identity(point: Point) -> dict[str, Any]:
    return {
        "design": point.label,
        "parameters": point.engine.model_dump() if point.engine else {},
        "operation": point.operation,
        "curve": point.curve.name,
    }


def _row(point: Point, target: str, route: bool) -> Row:
    run = run_point(point, target)
    figures: dict[str, Any] = _identity(point) | {
        "target": target,
        "cycles": run.cycles,
        "verified": run.verified,
    }
    if point.engine and run.area:
        fmax_mhz = routed_mhz(point, point.engine) if route else None
        clock_mhz = fmax_mhz or point.clock_mhz
        time_us = run.cycles / clock_mhz
        figures |= asdict(run.area) | _energy(run, target, clock_mhz)
        figures |= {"clock_mhz": clock_mhz, "fmax_mhz": fmax_mhz, "time_us": time_us}
        figures["parameters"]["fallback"] = image_of(point, point.engine).form
        figures["at_product"] = run.area.luts * time_us / 1e6
    return Row.model_validate(figures)


def _energy(run: CoreRun, target: str, clock_mhz: float) -> dict[str, Any]:
    if not (run.area and run.busy and run.idle):
        return {}
    coefficients = load_coefficients(target)
    busy_mw, idle_mw = (
        coefficients.dynamic_mw(activity, ffs=run.area.ffs, clock_mhz=clock_mhz)
        for activity in (run.busy, run.idle)
    )
    power_mw = coefficients.static_mw + busy_mw
    energy_uj = power_mw * run.cycles / clock_mhz / 1e3
    return {
        "static_mw": coefficients.static_mw,
        "dynamic_mw": busy_mw,
        "power_mw": power_mw,
        "energy_uj": energy_uj,
        "ep_product": energy_uj / 1e3 * power_mw,
        "idle_mw": coefficients.static_mw + idle_mw,
        "power_source": "estimated",
        "activity": asdict(run.busy),
    }
