"""Makes an Artix-7 bitstream that meets timing, with Vivado run by us or by hand."""

import re
from pathlib import Path
from shlex import quote

from litepair.gateware.soc import LitePairSoC
from litepair.host.errors import BuildError, MissingToolError, TimingError
from litepair.host.flow.cache import digest
from litepair.host.flow.codegen.soc_sources import TOP
from litepair.host.flow.progress import note, step
from litepair.host.flow.soc.project import Project, generate_project, save_project
from litepair.host.flow.tools.vivado import VIVADO, batch_arguments, run_vivado
from litepair.host.flow.tools.vivado_reports import (
    Timing,
    Utilisation,
    read_timing,
    read_utilisation,
)

SCRIPT = f"{TOP}.tcl"
# The script copies the digest of its sources, which shows what its products belong to.
_SOURCES, _STARTED, _ROUTED = "sources.txt", "started.txt", "routed.txt"
_SETTINGS = {
    # Four data lines would need a bit set in the flash chip, and the chip varies by revision.
    "BITSTREAM.CONFIG.SPI_BUSWIDTH": 1,
    "BITSTREAM.CONFIG.CONFIGRATE": 33,
    "BITSTREAM.GENERAL.COMPRESS": "TRUE",
    "CFGBVS": "VCCO",
    "CONFIG_VOLTAGE": 3.3,
}


def write_vivado_project(soc: LitePairSoC, folder: Path) -> Project:
    """Write a SoC's sources and Vivado's script, and remove a bitstream of other sources.

    The folder can be copied to another machine: nothing in it names a path outside.
    """
    toolchain = soc.platform.toolchain
    toolchain.project_commands.append(f"file delete {TOP}.bit {_ROUTED}")
    toolchain.project_commands.append(f"file copy -force {_SOURCES} {_STARTED}")
    toolchain.additional_commands = []
    # LiteX formats each command, so Tcl's braces are doubled.
    toolchain.bitstream_commands = [
        f"file rename -force {_STARTED} {_ROUTED}",
        *(
            f"if {{{{[get_property SLACK [get_timing_paths -{check}]] < 0}}}}"
            f' {{{{puts "Timing failed, so there is no bitstream."; quit}}}}'
            for check in ("setup", "hold")
        ),
        *(f"set_property {name} {value} [current_design]" for name, value in _SETTINGS.items()),
    ]
    project, texts = generate_project(soc, folder, constraints_suffix=".xdc")

    reads = "".join(f"read_verilog {name}\n" for name in project.files if name.endswith(".v"))
    script = re.sub(r"(read_verilog .*\n)+", reads, texts[SCRIPT])
    sources = digest(project.files, project.constraints, script)
    save_project(project, texts | {SCRIPT: script + "\n", _SOURCES: sources})
    if not _is_routed(project):
        project.bitstream.unlink(missing_ok=True)
    return project


def _is_routed(project: Project) -> bool:
    routed = project.folder / _ROUTED
    return routed.exists() and routed.read_text() == (project.folder / _SOURCES).read_text()


def has_bitstream(project: Project) -> bool:
    """Whether the folder holds a bitstream that was made from its present sources."""
    return _is_routed(project) and project.bitstream.exists()


def how_to_finish(project: Project) -> str:
    """Return the instructions for running Vivado on the project by hand."""
    command = " ".join([VIVADO.program, *batch_arguments(Path(SCRIPT))])
    return (
        f"To finish by hand, here or in a copy of the folder that you then bring back, run\n"
        f"  cd {quote(str(project.folder))} && {command}\n"
        "and repeat this command, which then checks the timing and loads or flashes."
    )


def warn_if_missing() -> None:
    """Say so before the minutes that Yosys takes to check the fit."""
    try:
        VIVADO.path()
    except MissingToolError:
        note("Vivado was not found, so this only checks the fit, and then says how to go on.")


def build_vivado_bitstream(project: Project) -> tuple[Timing, Utilisation]:
    """Make a bitstream that meets timing, and return Vivado's reports of timing and resources.

    Vivado is run only if its products in the folder are not those of these sources.
    """
    report = project.folder / f"{TOP}_timing.rpt"
    if not has_bitstream(project) and not (_is_routed(project) and not read_timing(report).met):
        try:
            VIVADO.path()
        except MissingToolError as error:
            raise MissingToolError(f"{error}\n{how_to_finish(project)}") from None
        with step("Running Vivado, which takes many minutes"):
            run_vivado(project.folder / SCRIPT)

    timing = read_timing(report)
    if not timing.met:
        project.bitstream.unlink(missing_ok=True)
        clocks = [(clock.required_mhz, clock.fmax_mhz) for clock in timing.clocks.values()]
        missed = {needed: reached for needed, reached in clocks if reached and reached < needed}
        if missed:
            raise TimingError(missed)
        checks = " and ".join(timing.violations) or "timing"
        raise BuildError(f"{checks} checks failed, so there is no bitstream; see {report}")
    if not has_bitstream(project):
        raise BuildError(f"Vivado wrote no bitstream; its log is in {project.folder}")
    return timing, read_utilisation(project.folder / f"{TOP}_utilization_place.rpt")
