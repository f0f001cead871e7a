"""`litepair sweep`."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from litepair.host.errors import InputError
from litepair.host.flow.progress import note
from litepair.host.report.contents import build_report
from litepair.host.report.files import load_results, save_results
from litepair.host.report.terminal import print_report
from litepair.host.sweep.plan import load_plan
from litepair.host.sweep.pool import cluster_pool, local_pool
from litepair.host.sweep.runner import Runner
from litepair.host.sweep.sweep_file import MAX_REPEATS

# A job can take 2 GiB, so a machine with many cores does not get one on each unasked.
MAX_DEFAULT_JOBS = 4

Baseline = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Show the change from these earlier results.")
]


def sweep(
    name: Annotated[str, typer.Argument(metavar="NAME|FILE", help="A built-in or TOML sweep.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="[default: results/NAME]")] = None,
    target: Annotated[
        str | None, typer.Option(help="artix7, ecp5 or asic. [default: the sweep's]")
    ] = None,
    route: Annotated[bool, typer.Option("--route", help="Route each ECP5 core.")] = False,
    coefficients: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Replaces its target's coefficients.")
    ] = None,
    repeats: Annotated[
        int | None,
        typer.Option(min=0, max=MAX_REPEATS, help="Further syntheses of each leading design."),
    ] = None,
    baseline: Baseline = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", min=1, help="Netlists to work on at once. [default: the cores, up to 4]"
        ),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the points on this Dask cluster.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the points.")] = False,
) -> None:
    """Compare designs by area, power and energy per operation. Run it again to resume."""
    if scheduler and jobs:
        raise InputError("--jobs is for this machine; a cluster's workers set their own --nthreads")
    plan = load_plan(name, target=target, coefficients=coefficients or ())
    earlier = load_results(baseline) if baseline else None
    jobs = jobs or min(os.cpu_count() or 1, MAX_DEFAULT_JOBS)
    open_pool = partial(cluster_pool, scheduler) if scheduler else partial(local_pool, jobs)
    with Runner(plan, route=route, open_pool=open_pool, remote=bool(scheduler)) as runner:
        if dry_run:
            ahead = runner.outlook()
            print(
                f"{ahead.points} points: {ahead.senseless} make no sense, {ahead.cached} are cached"
                f" and {ahead.points - ahead.senseless - ahead.cached} are to run,"
                f" on {ahead.netlists} netlists."
            )
            return
        folder = out or Path("results") / plan.name
        folder.mkdir(parents=True, exist_ok=True)
        results = runner.run(plan.file.repeats if repeats is None else repeats)
    report = build_report(f"LitePair sweep: {plan.name}", {plan.name: results}, baseline=earlier)
    try:
        note(f"Wrote {', '.join(map(str, save_results(results, report, folder)))}")
    finally:
        print_report(report)
    raise typer.Exit(0 if results.succeeded else 1)
