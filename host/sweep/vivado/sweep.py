"""Takes a sweep's Artix-7 points through Vivado, as far as this machine can."""

import re
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from litepair.gateware.cores.standalone import TOP
from litepair.host.errors import MissingToolError
from litepair.host.flow.cache import digest
from litepair.host.flow.progress import note, step
from litepair.host.flow.tools.external import CXX, MAKE, VERILATOR
from litepair.host.flow.tools.vivado import VIVADO, run_vivado
from litepair.host.flow.tools.vivado_project import Project, full_part, write_project
from litepair.host.netlist.targets import Flow
from litepair.host.sweep.outcomes import NotRun, guarded
from litepair.host.sweep.plan import Plan
from litepair.host.sweep.points import Point
from litepair.host.sweep.results import Results, Row
from litepair.host.sweep.rows import record_of, to_skipped
from litepair.host.sweep.subject import Run
from litepair.host.sweep.vivado.rows import to_vivado_row
from litepair.host.sweep.vivado.rtl_runs import simulate
from litepair.host.sweep.vivado.rtl_signals import CLOCK
from litepair.host.sweep.vivado.saif import INSTANCES, to_saif

TARGET = "artix7"
PROJECTS = "vivado"  # The folder, beside the results, that holds one for each point.
_MAX_NAME_LENGTH = 48  # Vivado on Windows has little room for paths.


@dataclass(frozen=True)
class Progress:
    """A sweep's results so far, and the projects that Vivado has yet to run."""

    results: Results
    waiting: list[Project]  # Those that need Vivado, which is not here.


def run_with_vivado(plan: Plan, folder: Path, part: str | None) -> Progress:
    """Write a project for each Artix-7 point, run it if Vivado is here, and read its reports.

    Unless a `part` is given, it is that of the sweep's coefficients.
    """
    points = [point for point in plan.points if point.target == TARGET]
    part = full_part(part or plan.coefficients[TARGET].part)
    tools = {"litepair": version("litepair")} | {
        x.name: x.version() for x in (VERILATOR, MAKE, CXX)
    }

    rows, waiting, skipped = [], [], [each for each in plan.skipped if each.target == TARGET]
    for number, point in enumerate(points, start=1):
        work = f"{point.subject.operation} {point.subject.curve_name}"
        note(f"[{number}/{len(points)}] {point.label}: {work}")
        outcome = guarded(_carry_out, point, plan, folder, part)
        if isinstance(outcome, Project):
            waiting.append(outcome)
            outcome = NotRun(reason="Vivado has yet to run its project", failed=False)
        if isinstance(outcome, Row):
            rows.append(outcome)
        else:
            skipped.append(to_skipped(point, outcome))
    if versions := sorted({row.vivado.version for row in rows if row.vivado}):
        tools[VIVADO.name] = ", ".join(versions)
    record = record_of(replace(plan, coefficients={}), rows)
    return Progress(Results(tools=tools, sweeps=[record], rows=rows, skipped=skipped), waiting)


def _carry_out(point: Point, plan: Plan, folder: Path, part: str) -> Row | Project | NotRun:
    if obstacle := point.subject.vivado_obstacle:
        return NotRun(reason=obstacle, failed=False)
    flow, seeds = Flow(target=TARGET), plan.file.operand_seeds
    simulated = simulate(
        Run(subject=point.subject, flow=flow, operand_seeds=seeds, label=point.label)
    )
    period_ps = round(1e6 / point.clock_mhz)
    project = write_project(
        folder / PROJECTS / _folder_name(point),
        simulated.sources.files,
        top=TOP,
        part=part,
        clock=CLOCK,
        period_ps=period_ps,
        saif=to_saif(simulated.switching, period_ps),
        saif_path="/".join(INSTANCES),
    )
    if not project.is_finished:
        try:
            VIVADO.path()
        except MissingToolError:
            return project
        with step(f"Implementing {point.label} with Vivado, which takes minutes"):
            run_vivado(project.script)
        if not project.is_finished:
            reason = f"Vivado stopped before the end of {project.script}; see the log beside it"
            return NotRun(reason=reason, failed=True)
    at_fmax = plan.file.run_at_fmax
    return to_vivado_row(point, simulated.measured, project.reports(), part, at_fmax=at_fmax)


def _folder_name(point: Point) -> str:
    words = point.subject.operation, point.subject.curve_name, point.label
    readable = "-".join(re.findall(r"[A-Za-z0-9_]+", " ".join(words)))[:_MAX_NAME_LENGTH]
    return f"{readable}-{digest(words)[:6]}"
