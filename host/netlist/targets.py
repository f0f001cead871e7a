"""Takes Verilog through one target's tools, to a netlist that is ready to run."""

from dataclasses import dataclass

from litepair.boards.board import CHIPS
from litepair.gateware.cores.standalone import TOP, Sources
from litepair.host.flow.cache import digest
from litepair.host.flow.tools.external import NEXTPNR, OPENSTA, YOSYS
from litepair.host.flow.tools.liberty import library_text, parse_library
from litepair.host.flow.tools.nextpnr import route
from litepair.host.flow.tools.standard_cells import synthesise_cells, timed_mhz
from litepair.host.flow.tools.yosys import synthesise
from litepair.host.netlist import asic, fpga
from litepair.host.netlist.activity import Lowered
from litepair.host.netlist.cells import Netlist, read_netlist
from litepair.host.netlist.models import lattice_delays, xilinx_delays
from litepair.host.netlist.models.library_cells import Library
from litepair.host.netlist.timing import LimitSource, estimated_mhz

# The ULX3S's part, in the slowest speed grade.
ECP5_PART = "LFE5U-85F-6BG381C"
DELAYS = {"artix7": xilinx_delays.DELAYS, "ecp5": lattice_delays.DELAYS}


@dataclass(frozen=True, kw_only=True)
class Flow:
    """How a design is to be mapped: for which target, with which seed, and whether it is routed."""

    target: str
    seed: int = 0  # Other than 0, it perturbs synthesis.
    route_mhz: float | None = None  # The clock to aim at, if the design is to be routed.

    def tools(self) -> dict[str, str]:
        """Return the versions of what shapes the netlist. Raises if any of it is missing."""
        used = {YOSYS: True, NEXTPNR: self.route_mhz, OPENSTA: self.target == "asic"}
        versions = {tool.name: tool.version() for tool, needed in used.items() if needed}
        if self.target == "asic":
            text = library_text()
            versions["liberty"] = f"{parse_library(text).name} {digest(text)[:8]}"
        return versions


@dataclass(frozen=True)
class Mapped:
    """A design that is ready to run on its target, with its clock limit and how that was found."""

    lowered: Lowered
    fmax_mhz: float
    fmax_source: LimitSource


def map_design(sources: Sources, flow: Flow, label: str) -> Mapped:
    """Synthesise a design, and find its clock limit. `label` names it in progress messages.

    Standard cells are timed by OpenSTA. An FPGA's limit is estimated, unless the flow asks for
    routing and the design fits the ECP5 85F.
    """
    if flow.target == "asic":
        path = synthesise_cells(sources.files, top=TOP, label=label, seed=flow.seed)
        netlist = read_netlist(path, TOP)
        lowered = asic.lower(netlist, Library(parse_library(library_text())), sources)
        return Mapped(lowered, timed_mhz(asic.timing_verilog(netlist), label=label), "timed")

    path = synthesise(sources.files, top=TOP, target=flow.target, label=label, seed=flow.seed)
    netlist, family = read_netlist(path, TOP), fpga.FAMILIES[flow.target]
    # A design that cannot be placed is still an answer, and its row says that it does not fit.
    if flow.route_mhz is None or not fpga.area(netlist, family).fits(CHIPS["LFE5U-85F"]):
        lowered = fpga.lower(netlist, family, sources)
        return Mapped(lowered, estimated_mhz(netlist, DELAYS[flow.target]), "estimated")
    options = ["--freq", f"{flow.route_mhz:g}"]
    routed = route(path, ECP5_PART, options, constraints=None, label=label)
    tiles = tiles_by_net(netlist, routed.tiles())
    return Mapped(fpga.lower(netlist, family, sources, tiles), routed.fmax_mhz, "routed")


def tiles_by_net(netlist: Netlist, by_name: dict[str, float]) -> dict[int, float]:
    """Key the routed lengths by net number. nextpnr gives each under one of its net's names."""
    return {
        net: by_name[spelling]
        for name, bus in netlist.names.items()
        for index, net in enumerate(bus)
        if (spelling := name if len(bus) == 1 else f"{name}[{index}]") in by_name
    }
