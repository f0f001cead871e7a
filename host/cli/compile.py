"""`litepair compile`."""

from pathlib import Path
from typing import Annotated

import typer

from litepair.host.algorithms import programs_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.compiler.compile import compile_in_detail
from litepair.host.compiler.profile import profile
from litepair.host.design import load_design
from litepair.host.flow.progress import note, step
from litepair.host.report.schedule import print_profile, to_svg
from litepair.host.sweep.points import resolve


def compile_command(
    operation: Annotated[str, typer.Argument(metavar="OP", help=f"{', '.join(WORKLOADS)}.")],
    curve_name: Annotated[str, typer.Argument(metavar="CURVE")],
    design: Annotated[str, typer.Option(metavar="NAME|FILE")] = "default",
    out: Annotated[Path, typer.Option(help="The folder for the picture.")] = Path("results"),
) -> None:
    """Show a program's size and where its cycles go, and draw its schedule."""
    chosen, operation = load_design(design), operation.lower()
    curve, engine = resolve(chosen, operation, curve_name, "compile")
    workload, spec = WORKLOADS[operation], engine.spec
    with step(f"Compiling {operation} {curve.name}"):
        compilation = compile_in_detail(programs_for(curve)[workload.program], spec)
    image, routines = compilation.image, profile(compilation, workload.entry)
    entry = image.entries[workload.entry]

    title = f"{operation} {curve.name} on {chosen.name}: {entry.cycles:,} cycles, as scheduled"
    print(title)
    print(
        f"{len(image.code):,} of {spec.program_words:,} program words, {entry.code_end:,} of them"
        f" for this operation; {len(image.constants)} of {spec.registers} registers are constants\n"
    )
    if image.shortfall:
        print(f"This is fallback {image.form}: in full, {image.shortfall}.\n")
    print_profile(routines, spec)
    print("Units: the share of cycles in which each is claimed. Then what the issue slot does.")
    out.mkdir(parents=True, exist_ok=True)
    picture = out / f"schedule-{operation}-{curve.name}.svg"
    picture.write_text(to_svg(routines, spec, title), encoding="utf-8")
    note(f"Wrote {picture}")
