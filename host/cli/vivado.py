"""`litepair vivado`."""

from pathlib import Path
from typing import Annotated

import typer

from litepair.host.cli.results import publish
from litepair.host.errors import MissingToolError
from litepair.host.flow.tools.vivado import VIVADO, batch_arguments
from litepair.host.sweep.plan import load_plan
from litepair.host.sweep.vivado.sweep import TARGET, run_with_vivado


def vivado(
    name: Annotated[str, typer.Argument(metavar="NAME|FILE", help="A built-in or TOML sweep.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="[default: results/NAME-vivado]")
    ] = None,
    part: Annotated[
        str | None, typer.Option(help="An Artix-7, such as XC7A100T. [default: the sweep's]")
    ] = None,
) -> None:
    """Get a sweep's Artix-7 area, timing and power from Vivado, with simulated activity."""
    plan = load_plan(name)
    if TARGET not in plan.coefficients:
        plan = load_plan(name, target=TARGET)
    folder = out or Path("results") / f"{plan.name}-vivado"
    folder.mkdir(parents=True, exist_ok=True)
    progress = run_with_vivado(plan, folder, part)
    results, waiting = progress.results, progress.waiting
    if results.rows or not waiting:
        publish(f"LitePair sweep in Vivado: {plan.name}", plan.name, results, folder)
    if waiting:
        raise MissingToolError(
            "\n".join(
                [
                    f"Vivado was not found. {VIVADO.install_hint}, or set {VIVADO.variable} to its"
                    " path. Or take these folders to a machine that has it:",
                    *(f"    {project.folder}" for project in waiting),
                    f"In each, run `vivado {' '.join(batch_arguments(waiting[0].script))}`."
                    " Bring them back, and repeat this command to read the reports.",
                ]
            )
        )
    raise typer.Exit(0 if results.succeeded else 1)
