"""An FPGA netlist's area, its lowered form, and what is counted on it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from litepair.gateware.cores.standalone import Sources
from litepair.host.netlist.activity import CYCLES_SLOT, Lowered, Weights
from litepair.host.netlist.area import Area
from litepair.host.netlist.cells import Netlist
from litepair.host.netlist.models import lattice_cells, xilinx_cells
from litepair.host.netlist.models.kinds import Family, kind_of
from litepair.host.netlist.parts import owners
from litepair.host.netlist.primitives import HIGH, Circuit

FAMILIES = {"artix7": xilinx_cells.CELLS, "ecp5": lattice_cells.CELLS}
# The coefficient for RAM cycles is per block of this size.
RAM_CYCLE_KILOBITS = 36


def area(netlist: Netlist, family: Family) -> Area:
    """Count a netlist's LUTs, flip-flops, DSPs and RAMs. RAMs count in the largest block size."""
    kinds = [kind_of(cell, family) for cell in netlist.cells]
    roles = Counter(kind.role for kind in kinds)
    largest = max(kind.kilobits for kind in family.values())
    return Area(
        luts=_carry_feed_throughs(netlist) + sum(kind.luts for kind in kinds),
        ffs=roles["ff"],
        dsps=roles["dsp"],
        brams=sum(kind.kilobits for kind in kinds) / largest,
    )


def _carry_feed_throughs(netlist: Netlist) -> int:
    """A 7-series carry stage takes its select through the LUT beside it, with logic or without."""
    from_luts = {cell.output_nets[0] for cell in netlist.cells if cell.kind[:3] in ("LUT", "INV")}
    selects = (net for cell in netlist.cells if cell.kind == "CARRY4" for net in cell.inputs["S"])
    return sum(net > HIGH and net not in from_luts for net in selects)


def lower(
    netlist: Netlist, family: Family, sources: Sources, tiles: Mapping[int, float] | None = None
) -> Lowered:
    """Turn FPGA cells into primitives that can run, and say what each net's toggles count towards.

    `tiles` gives each net's length, if the netlist was routed.
    """
    circuit, weights, used = (
        Circuit(netlist.net_count, netlist.ports),
        Weights(),
        netlist.used_nets(),
    )
    shared_by = owners(netlist, sources, lambda cell: kind_of(cell, family).role == "ff")
    for cell, parts in zip(netlist.cells, shared_by, strict=True):
        kind = kind_of(cell, family)
        inverted = (name for name in cell.parameters if name.endswith("_INVERTED"))
        cell.require(not any(map(cell.number, inverted)), "an inverted pin")
        if cell.kind == "DSP48E1":  # Without registers, it gets a net even on each unused output.
            read = {pin: bus for pin, bus in cell.outputs.items() if used.intersection(bus)}
            cell = replace(cell, outputs=read)
        probe = circuit.wires + len(circuit.probes)
        kind.model(circuit, cell)

        wires = [net for net in cell.output_nets if net in used]
        weights.add(parts, "net_toggles", wires)
        if tiles is not None:
            for net in wires:
                weights.add(parts, "tile_toggles", [net], tiles.get(net, 0))
        # An ECP5 carry cell's sums leave its LUTs, and its carry does not.
        outputs = [net for net in wires if net not in cell.outputs.get("COUT", ())]
        if kind.role != "link":
            circuit.delayed.update(outputs)
        if kind.role in ("lut", "ff"):
            weights.add(parts, f"{kind.role}_toggles", outputs)
        if kind.role == "ff":
            weights.add(parts, "ff_cycles", [CYCLES_SLOT])
        elif kind.role == "dsp":
            weights.add(parts, "dsp_cycles", [probe])
        elif kind.role == "bram":
            weights.add(parts, "bram_cycles", [probe], kind.kilobits / RAM_CYCLE_KILOBITS)
    return Lowered(circuit, weights, area(netlist, family))
