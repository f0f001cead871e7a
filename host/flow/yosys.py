"""Synthesis with Yosys."""

from collections.abc import Mapping
from pathlib import Path

from litepair.host.flow.cache import cached, digest
from litepair.host.flow.progress import step
from litepair.host.flow.tools import YOSYS

NETLIST = "netlist.json"
_COMMANDS = {
    "artix7": "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf",
    "ecp5": "synth_ecp5",
}


def synthesise(files: Mapping[str, str], *, top: str, target: str, label: str) -> Path:
    """Map Verilog and the data files that it reads, given as text by name, to a flat netlist."""
    # YoWASP cannot see every absolute path, so all names are relative to the working folder.
    script = [
        *(f"read_verilog -defer {name}" for name in files if name.endswith(".v")),
        f"{_COMMANDS[target]} -top {top}",
        f"write_json {NETLIST}",
    ]

    def build(folder: Path) -> None:
        for name, text in files.items():
            (folder / name).write_text(text)
        with step(f"Synthesising {label} for {target}"):
            YOSYS.run(["-p", "; ".join(script)], cwd=folder)

    return cached("netlist", digest(dict(files), script, YOSYS.version()), build) / NETLIST
