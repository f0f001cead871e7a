"""`litepair compile`."""

from pathlib import Path
from typing import Annotated

import typer

from litepair.host.algorithms.eta.programs import PIPELINE_STEP
from litepair.host.algorithms.pairing.splitting import FINISH, JOIN, part_name, parts_of
from litepair.host.cli.entry import CurveArgument, OperationArgument, choose_entry
from litepair.host.compiler.compile import compile_in_detail
from litepair.host.compiler.profile import profile
from litepair.host.design import load_design
from litepair.host.flow.progress import note, step
from litepair.host.flow.user_folder import write_files
from litepair.host.report.schedule import print_profile, to_svg


def compile_command(
    operation: OperationArgument,
    curve_name: CurveArgument,
    design: Annotated[str, typer.Option(metavar="NAME|FILE")] = "default",
    out: Annotated[Path, typer.Option(help="The folder for the picture.")] = Path("results"),
) -> None:
    """Show a program's size and where its cycles go, and draw its schedule."""
    chosen = load_design(design)
    operation, curve, workload, engine, program = choose_entry(chosen, operation, curve_name)
    spec = engine.spec
    with step(f"Compiling {operation} {curve.name}"):
        compilation = compile_in_detail(program, spec)
    image, routines = compilation.image, profile(compilation, workload.entry)
    entry = image.entries[workload.entry]

    title = f"{operation} {curve.name} on {chosen.name}: {entry.cycles:,} cycles, as scheduled"
    print(title)
    print(
        f"{len(image.code):,} of {spec.program_words:,} program words, {entry.code_end:,} of them"
        f" for this operation; {len(image.constants)} of {spec.registers} registers are constants\n"
    )
    if PIPELINE_STEP in image.entries:
        print(f"In a pipeline, results are {image.entries[PIPELINE_STEP].cycles:,} cycles apart.\n")
    if JOIN in image.entries:
        parts = (image.entries[part_name(at)].cycles for at in range(parts_of(image.entries)))
        print(
            f"That is on one engine. Split, the parts take {'; '.join(f'{x:,}' for x in parts)}."
            f" Each join then takes {image.entries[JOIN].cycles:,},"
            f" and the end {image.entries[FINISH].cycles:,}.\n"
        )
    if image.shortfall:
        print(f"This is fallback {image.form}: in full, {image.shortfall}.\n")
    print_profile(routines, spec)
    print("Units: the share of cycles in which each is claimed. Then what the issue slot does.")
    picture = out / f"schedule-{operation}-{curve.name}.svg"
    write_files(out, {picture.name: to_svg(routines, spec, title)})
    note(f"Wrote {picture}")
