"""Placement and routing for the ECP5."""

import inspect
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from litepair.host.flow.cache import cached, digest, files_digest
from litepair.host.flow.progress import step
from litepair.host.flow.tools import floorplan
from litepair.host.flow.tools.external import NEXTPNR

CONFIGURATION = "routed.config"
REPORT = "report.json"
LENGTHS = "lengths.json"
FILLERS = "fillers.txt"
# The tiles that a general wire is taken to span, by the digits of its name.
_SPANS = {"00": 0.5, "01": 1, "02": 2, "06": 6}


@dataclass(frozen=True)
class Routed:
    """What nextpnr reported of a design, and the folder in the cache that holds its files."""

    folder: Path
    fmax_mhz: float
    required_mhz: float  # This and `fmax_mhz` are of the clock with the least to spare.
    clocks: list[tuple[float, float]]  # The MHz that each clock needs, and reaches.
    used: dict[str, int]  # Cells, by nextpnr's name for their type.

    def tiles(self) -> dict[str, float]:
        """Return the length of each net of a block, by its name; a bus's bit is name[index]."""
        return dict(json.loads((self.folder / LENGTHS).read_text()))


def device_options(part: str) -> list[str]:
    """Turn a part number such as LFE5U-85F-6BG381C into nextpnr's options."""
    family, size, rest = part.lower().split("-")
    prefix = {"lfe5u": "", "lfe5um": "um-", "lfe5um5g": "um5g-"}[family]
    return [f"--{prefix}{size[:-1]}k", "--speed", rest[0], "--package", f"CABGA{rest[3:6]}"]


def route(
    netlist: Path, part: str, options: Sequence[str], *, constraints: str | None, label: str
) -> Routed:
    """Route a netlist. Without pin constraints it is routed as a block, with no I/O."""
    placing = ["--out-of-context", "--write", "routed.json"]
    if constraints is not None:
        placing = ["--lpf", "pins.lpf", "--textcfg", CONFIGURATION]
    # The static placer finds shorter wires than the default, which also speeds up the router.
    arguments = [
        *device_options(part),
        *options,
        *placing,
        "--placer",
        "static",
        "--timing-allow-fail",
        "--report",
        REPORT,
    ]

    def build(folder: Path) -> None:
        copy = folder / netlist.name
        (folder / FILLERS).write_text(str(floorplan.write_with_floorplan(netlist, part, copy)))
        (folder / "pins.lpf").write_text(constraints or "")
        with step(f"Placing and routing {label}, which takes minutes"):
            NEXTPNR.run([*arguments, "--json", copy.name], cwd=folder)
        copy.unlink()
        if constraints is None:
            (folder / LENGTHS).write_text(json.dumps(_lengths(folder / "routed.json")))
            (folder / "routed.json").unlink()

    code = _SPANS, inspect.getsource(_lengths), inspect.getsource(floorplan)
    key = digest(files_digest([netlist]), constraints, arguments, code, NEXTPNR.version())
    folder = cached("routed", key, build)
    report = json.loads((folder / REPORT).read_text())
    clocks = sorted((clock["constraint"], clock["achieved"]) for clock in report["fmax"].values())
    required_mhz, fmax_mhz = min(clocks, key=lambda clock: clock[1] / clock[0])
    used = {cell: counts["used"] for cell, counts in report["utilization"].items()}
    used["TRELLIS_COMB"] -= int((folder / FILLERS).read_text())
    return Routed(folder, fmax_mhz, required_mhz, clocks, used)


def _lengths(path: Path) -> dict[str, float]:
    (module,) = json.loads(path.read_text())["modules"].values()
    lengths = {}
    for name, net in module["netnames"].items():
        # A route is a list of wire, switch and strength.
        wires = net["attributes"].get("ROUTING", "").split(";")[::3]
        classes = (re.search(r"/[HV](0[0126])", wire) for wire in wires)
        lengths[name] = sum(_SPANS[found[1]] for found in classes if found)
    return lengths
