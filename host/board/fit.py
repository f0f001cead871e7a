"""Counts a whole SoC's cells with Yosys, to refuse one that cannot fit before it is routed."""

from litepair.host.board.choices import Hardware
from litepair.host.errors import BuildError
from litepair.host.flow.progress import note
from litepair.host.flow.project import Project, soc_netlist
from litepair.host.flow.soc_sources import TOP
from litepair.host.power.cells import read_netlist
from litepair.host.power.fpga import FAMILIES, area

_RESOURCES = {"luts": "LUTs", "ffs": "flip-flops", "dsps": "DSPs", "brams": "block RAMs"}


def require_fit(hardware: Hardware, project: Project) -> None:
    chip, family = hardware.chip, FAMILIES[hardware.chip.target]
    # The other kinds of cell are pins, clocks and the like.
    used = area(read_netlist(soc_netlist(project, chip.target), TOP, only=family), family)
    counts = {name: (getattr(used, key), getattr(chip, key)) for key, name in _RESOURCES.items()}
    figures = {name: f"{needed:,g} of {has:,} {name}" for name, (needed, has) in counts.items()}
    note(f"Synthesised by Yosys for the {hardware.chip_name}: {', '.join(figures.values())}")
    if over := [name for name, (needed, has) in counts.items() if needed > has]:
        advice = f"The default design for this board is {hardware.default_design}"
        if "block RAMs" in over and not hardware.dram:
            advice = f"The firmware is in block RAM too, and --profile makes it smaller. {advice}"
        raise BuildError(
            f"the SoC does not fit the {hardware.chip_name}: it needs"
            f" {' and '.join(figures[name] for name in over)}. {advice}"
        )
