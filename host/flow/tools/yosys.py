"""Synthesis with Yosys."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from litepair.host.errors import BuildError
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.progress import step
from litepair.host.flow.tools.external import YOSYS

NETLIST = "netlist.json"
_FPGA_COMMANDS = {
    "artix7": "synth_xilinx -family xc7 -flatten",
    "ecp5": "synth_ecp5",
}
_WITHOUT_PINS = {"artix7": " -noiopad -noclkbuf", "ecp5": ""}
# For `Tile`, which then instantiates the ECP5's primitive.
_MACROS = {"artix7": [], "ecp5": ["verilog_defaults -add -DLITEPAIR_ECP5"]}


def synthesise(
    files: Mapping[str, str],
    *,
    top: str,
    target: str,
    label: str,
    seed: int = 0,
    pins: bool = False,
) -> Path:
    """Map Verilog and the data files that it reads, given as text by name, to a flat netlist.

    A `seed` other than 0 shuffles the cells first. That changes no logic, only how it is mapped.
    With `pins`, the top module is the whole chip.
    """
    mapping = _FPGA_COMMANDS[target] + ("" if pins else _WITHOUT_PINS[target])
    commands = [*_MACROS[target], *reading(files, top=top, seed=seed), f"{mapping} -top {top}"]
    return run_script(files, commands, f"Synthesising {label} for {target}")


def reading(names: Mapping[str, str], *, top: str, seed: int) -> list[str]:
    """Return the commands that read the Verilog files, and shuffle their cells unless seed is 0."""
    # YoWASP cannot see every absolute path, so all names are relative to the working folder.
    commands = [f"read_verilog -defer {name}" for name in names if name.endswith(".v")]
    if seed:
        commands += [f"hierarchy -top {top}", "proc", "opt_clean", "memory_collect"]
        commands.append(f"rename -scramble-name -seed {seed} t:$* t:$mem_v2 %d")
        commands.append("sort")  # synth_ecp5 would never order them by those names.
    return commands


def run_script(files: Mapping[str, str], commands: Sequence[str], description: str) -> Path:
    """Run Yosys's commands beside these files, and return the path of the cached JSON netlist."""
    script = "\n".join([*commands, f"write_json {NETLIST}", ""])

    def build(folder: Path) -> None:
        for name, text in {**files, "script.ys": script}.items():
            (folder / name).write_text(text)
        with step(description):
            YOSYS.run(["-q", "-l", "full.log", "-s", "script.ys"], cwd=folder)
        (folder / "full.log").replace(folder / "yosys.log")
        _compact(folder / NETLIST)

    return cached("netlist", digest(dict(files), script, YOSYS.version()), build) / NETLIST


def _compact(path: Path) -> None:
    """Drop the layout, which is most of the file."""
    try:
        path.write_text(json.dumps(json.loads(path.read_text()), separators=(",", ":")))
    except ValueError:
        raise BuildError(f"Yosys left {path} incomplete; is the disk full?") from None
