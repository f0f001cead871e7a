"""A folder from which Vivado implements a core alone, and the reports that it leaves there."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from litepair.host.errors import InputError
from litepair.host.flow.cache import digest
from litepair.host.flow.tools.vivado_reports import (
    Power,
    Timing,
    Utilisation,
    read_power,
    read_timing,
    read_utilisation,
)
from litepair.host.flow.user_folder import write_files

SCRIPT, CONSTRAINTS, ACTIVITY = "run.tcl", "clock.xdc", "activity.saif"
UTILISATION, TIMING, POWER = "utilisation.rpt", "timing.rpt", "power.rpt"
# The script's last act is to write the digest of the project's files here.
STAMP = "finished.txt"

# Out of context, the package matters little; every size but these comes in a CSG324.
_PACKAGES = {"xc7a12t": "csg325", "xc7a25t": "csg325", "xc7a200t": "sbg484"}


@dataclass(frozen=True)
class Reports:
    """The three reports of a finished project, parsed."""

    utilisation: Utilisation
    timing: Timing
    power: Power


@dataclass(frozen=True)
class Project:
    """A folder for Vivado to run, and the digest by which stale reports are told from current."""

    folder: Path
    inputs_digest: str

    @property
    def script(self) -> Path:
        return self.folder / SCRIPT

    @property
    def is_finished(self) -> bool:
        """Whether Vivado has run this very project to its end."""
        return (_text_of(self.folder / STAMP) or "").strip() == self.inputs_digest

    def reports(self) -> Reports:
        return Reports(
            read_utilisation(self.folder / UTILISATION),
            read_timing(self.folder / TIMING),
            read_power(self.folder / POWER),
        )


def full_part(name: str) -> str:
    """Return Vivado's name of an Artix-7. A bare size gets the slowest speed grade."""
    part = name.lower()
    if re.fullmatch(r"xc7a\d+t", part):
        return f"{part}{_PACKAGES.get(part, 'csg324')}-1"
    if found := re.fullmatch(r"(x[acq]7a\d+t[a-z]+\d+-\d)([a-z]*)", part):
        return found[1] + found[2].upper()
    raise InputError(f"{name!r} is no Artix-7 part; give --part as XC7A100T or xc7a100tcsg324-1")


def write_project(
    folder: Path,
    sources: Mapping[str, str],
    *,
    top: str,
    part: str,
    clock: str,
    period_ps: int,
    saif: str,
    saif_path: str,
) -> Project:
    """Write the sources, the clock constraint, the activity and Vivado's script to a folder.

    `sources` are text by file name, and `saif_path` is the top's instance in `saif`.
    """
    constraints = [
        f"create_clock -name {clock} -period {period_ps / 1e3:.3f} [get_ports {clock}]",
        "# Where the clock's buffer would be; without it, Vivado cannot estimate skew.",
        f"set_property HD.CLK_SRC BUFGCTRL_X0Y0 [get_ports {clock}]",
    ]
    commands = [
        "cd [file dirname [file normalize [info script]]]",
        f"file delete {STAMP} {UTILISATION} {TIMING} {POWER}",
        *(f"read_verilog {{{name}}}" for name in sources if name.endswith(".v")),
        f"read_xdc -mode out_of_context {CONSTRAINTS}",
        "# A state register that was encoded anew would no longer match its simulated activity.",
        f"synth_design -mode out_of_context -top {top} -part {part} -fsm_extraction off",
        "opt_design",
        "place_design",
        "phys_opt_design",
        "route_design",
        f"report_utilization -file {UTILISATION}",
        f"report_timing_summary -file {TIMING}",
        f"read_saif -strip_path {saif_path} -out_file unmatched.txt {ACTIVITY}",
        "# In watts, a small core's power would have one digit.",
        "set_units -power mW",
        f"report_power -file {POWER}",
    ]
    files = {**sources, CONSTRAINTS: "\n".join([*constraints, ""]), ACTIVITY: saif}
    project = Project(folder, digest(files, commands))
    commands += [f"set stamp [open {STAMP} w]", f"puts $stamp {project.inputs_digest}"]
    files[SCRIPT] = "\n".join([*commands, "close $stamp", ""])

    if any(_text_of(folder / name) not in (None, text) for name, text in files.items()):
        (folder / STAMP).unlink(missing_ok=True)  # Any reports may be of an edited copy.
    write_files(folder, files, products=(UTILISATION, TIMING, POWER))
    return project


def _text_of(path: Path) -> str | None:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else None
