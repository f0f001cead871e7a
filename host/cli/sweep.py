"""`litepair sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from litepair.host.errors import InputError
from litepair.host.flow.progress import note
from litepair.host.sweep.plan import load_plan
from litepair.host.sweep.runner import run_sweep, succeeded


def sweep(
    name: Annotated[str, typer.Argument(metavar="NAME|FILE", help="A built-in or TOML sweep.")],
    out: Annotated[Path | None, typer.Option(help="[default: results/NAME]")] = None,
    target: Annotated[str | None, typer.Option(help="[default: the sweep's]")] = None,
) -> None:
    """Compare designs by area, power and energy per operation."""
    # Plotly takes a while to import, and only this command needs it.
    from litepair.host.report.files import save
    from litepair.host.report.terminal import print_results

    plan = load_plan(name)
    if target not in (None, "artix7"):
        raise InputError(f"--target {target}: must be artix7")
    folder = out or Path("results") / plan.name
    folder.mkdir(parents=True, exist_ok=True)
    results = run_sweep(plan)
    print_results(results)
    note(f"Wrote {', '.join(map(str, save(results, folder, plan.name)))}")
    raise typer.Exit(0 if succeeded(results) else 1)
