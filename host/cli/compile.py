"""`litepair compile`."""

from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from litepair.host.algorithms.eta.programs import PIPELINE_STEP
from litepair.host.algorithms.pairing.splitting import FINISH, JOIN, part_name, parts_of
from litepair.host.cli.entry import CurveArgument, OperationArgument, choose_entry, compile_entry
from litepair.host.compiler.image import Image
from litepair.host.compiler.listing import listing
from litepair.host.compiler.profile import profile
from litepair.host.design import load_design
from litepair.host.flow.progress import note
from litepair.host.flow.user_folder import write_files
from litepair.host.report.schedule import print_profile, to_svg


def compile_command(
    operation: OperationArgument,
    curve_name: CurveArgument,
    design: Annotated[str, typer.Option(metavar="NAME|FILE")] = "default",
    out: Annotated[Path, typer.Option(help="The folder for the picture.")] = Path("results"),
    as_listing: Annotated[
        bool, typer.Option("--listing", help="Print the microcode instead, with its source lines.")
    ] = False,
) -> None:
    """Show a program's size and where its cycles go, and draw its schedule."""
    loaded = load_design(design)
    chosen = choose_entry(loaded, operation, curve_name)
    compilation, name = compile_entry(chosen), chosen.workload.entry
    if as_listing:
        print(*listing(compilation, name), sep="\n")
        return

    image, routines = compilation.image, profile(compilation, name)
    spec, entry, subject = (
        image.spec,
        image.entries[name],
        f"{chosen.operation} {chosen.curve.name}",
    )
    title = f"{subject} on {loaded.name}: {entry.cycles:,} cycles, as scheduled"
    print(title)
    print(
        f"{len(image.code):,} of {spec.program_words:,} program words, {entry.code_end:,} of them"
        f" for this operation; {len(image.constants)} of {spec.registers} registers are constants\n"
    )
    if entry.pages:
        loads = sum(len(page.constants) for page in entry.pages)
        print(f"It runs in {len(entry.pages)} pages, which load {loads:,} further constants.\n")
    if chosen.workload.program == "pairing":
        _print_overlap(image)
    if image.shortfall:
        print(f"This is fallback {image.form}: in full, {image.shortfall}.\n")
    print_profile(routines, spec)
    print("Units: the share of cycles in which each is claimed. Then what the issue slot does.")
    if prologue := entry.cycles - sum(routine.total_cycles for routine in routines):
        print(f"Cycles that the table leaves out, which load the modulus: {prologue}.")
    picture = out / f"schedule-{quote(chosen.operation, safe='')}-{chosen.curve.name}.svg"
    write_files(out, {picture.name: to_svg(routines, spec, title)})
    note(f"Wrote {picture}")


def _print_overlap(image: Image) -> None:
    if PIPELINE_STEP in image.entries:
        print(f"In a pipeline, results are {image.entries[PIPELINE_STEP].cycles:,} cycles apart.\n")
    if JOIN in image.entries:
        parts = (image.entries[part_name(at)].cycles for at in range(parts_of(image.entries)))
        print(
            f"That is on one engine. Split, the parts take {'; '.join(f'{x:,}' for x in parts)}."
            f" Each join then takes {image.entries[JOIN].cycles:,},"
            f" and the end {image.entries[FINISH].cycles:,}.\n"
        )
