"""Whether a SoC fits its chip: estimated from its core, or counted by Yosys before it is routed."""

from litepair.host.board.choices import Hardware
from litepair.host.errors import BuildError
from litepair.host.flow.codegen.soc_sources import TOP
from litepair.host.flow.progress import note
from litepair.host.flow.soc.project import Project, soc_netlist
from litepair.host.netlist.area import Area
from litepair.host.netlist.cells import read_netlist
from litepair.host.netlist.fpga import FAMILIES, area

_RESOURCES = {"luts": "LUTs", "ffs": "flip-flops", "dsps": "DSPs", "brams": "block RAMs"}
# What an Arty's SoC, or a ULX3S's, adds to its core: the CPU, its caches and memories, the DRAM's
# controller and the peripherals. From Yosys's counts, with LUTs and flip-flops rounded up.
REST_OF_SOC = {
    "artix7": Area(luts=8_500, ffs=6_400, dsps=4, brams=24),
    "ecp5": Area(luts=10_200, ffs=5_800, dsps=4, brams=32),
}


def with_soc(core: Area, target: str) -> Area:
    """Estimate the area of a board's whole SoC around a core."""
    rest = REST_OF_SOC[target]
    return Area(**{key: (getattr(core, key) or 0) + getattr(rest, key) for key in _RESOURCES})


def soc_area(project: Project, target: str) -> Area:
    """Synthesise a whole SoC. Its other kinds of cell are pins, clocks and the like."""
    family = FAMILIES[target]
    return area(read_netlist(soc_netlist(project, target), TOP, only=family), family)


def require_fit(hardware: Hardware, project: Project) -> None:
    """Synthesise the SoC and report its resources. Raise BuildError if the chip has too few."""
    chip, used = hardware.chip, soc_area(project, hardware.chip.target)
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
