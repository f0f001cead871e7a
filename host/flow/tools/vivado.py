"""Runs AMD's Vivado."""

from pathlib import Path

from litepair.host.flow.tools.external import Tool

VIVADO = Tool(
    name="vivado",
    program="vivado",
    purpose="places and routes for the Artix-7",
    hint="Install AMD's Vivado and source its settings64.sh",
    version_flag="-version",
)


def batch_arguments(script: Path) -> list[str]:
    """Return the arguments with which Vivado runs a Tcl script from the script's own folder."""
    # Its output is kept as vivado.log, which is also the name of the log that it would write.
    return ["-mode", "batch", "-nolog", "-nojournal", "-source", script.name]


def run_vivado(script: Path) -> None:
    """Run a Tcl script in its own folder, which gets vivado.log. An error in it raises."""
    VIVADO.run(batch_arguments(script), cwd=script.parent)
