"""`litepair sweep`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, get_args

import typer

from litepair.host.errors import InputError
from litepair.host.flow.progress import note
from litepair.host.report.terminal import print_results
from litepair.host.sweep.plan import Target, load_plan
from litepair.host.sweep.runner import run_sweep, succeeded


def sweep(
    name: Annotated[str, typer.Argument(metavar="NAME|FILE", help="A built-in or TOML sweep.")],
    out: Annotated[Path | None, typer.Option(help="[default: results/NAME]")] = None,
    target: Annotated[
        str | None, typer.Option(help="artix7 or ecp5. [default: the sweep's]")
    ] = None,
    route: Annotated[bool, typer.Option("--route", help="Route each core for its clock.")] = False,
) -> None:
    """Compare designs by area, power and energy per operation."""
    # Plotly takes a while to import, and only this command needs it.
    from litepair.host.report.files import save

    plan = load_plan(name)
    plan = replace(plan, target=target or plan.target)
    if plan.target not in get_args(Target):
        raise InputError(f"--target {target}: must be one of {', '.join(get_args(Target))}")
    if route and plan.target != "ecp5":
        raise InputError(
            "--route needs --target ecp5, the only one that nextpnr routes for LitePair"
        )
    folder = out or Path("results") / plan.name
    folder.mkdir(parents=True, exist_ok=True)
    results = run_sweep(plan, route=route)
    print_results(results, plan)
    note(f"Wrote {', '.join(map(str, save(results, folder, plan)))}")
    raise typer.Exit(0 if succeeded(results) else 1)
