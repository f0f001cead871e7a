"""An Artix-7 netlist: its area, and its lowered form with each net sorted into a class."""

from collections import Counter
from dataclasses import dataclass

from litepair.host.errors import BuildError
from litepair.host.power.area import Area
from litepair.host.power.cells import Cell, Netlist
from litepair.host.power.primitives import HIGH, Circuit
from litepair.host.power.xilinx_cells import CELLS

# In units of 36 kbit.
_RAM_SIZES = {"RAMB18E1": 0.5, "RAMB36E1": 1.0}


@dataclass(frozen=True)
class Lowered:
    circuit: Circuit
    nets: dict[str, list[int]]  # Outputs of LUTs ("lut") and flip-flops ("ff"); all wires ("net").
    probes: list[tuple[str, float]]  # For each probe, "dsp" or "bram", and its weight.


def _class_of(cell: Cell) -> str:
    if cell.kind not in CELLS:
        raise BuildError(f"the netlist simulator has no model of {cell.kind}")
    return CELLS[cell.kind][1]


def area(netlist: Netlist) -> Area:
    classes = Counter(map(_class_of, netlist.cells))
    from_luts = {cell.outputs["O"][0] for cell in netlist.cells if cell.kind[:3] in ("LUT", "INV")}
    # A carry stage takes its select input through the LUT beside it, whether or not that has logic.
    carry_inputs = [
        net for cell in netlist.cells if cell.kind == "CARRY4" for net in cell.inputs["S"]
    ]
    passing = sum(net > HIGH and net not in from_luts for net in carry_inputs)
    return Area(
        luts=passing + sum(CELLS[cell.kind][2] for cell in netlist.cells),
        ffs=classes["ff"],
        dsps=classes["dsp"],
        brams=sum(_RAM_SIZES.get(cell.kind, 0) for cell in netlist.cells),
    )


def lower(netlist: Netlist) -> Lowered:
    circuit = Circuit(netlist.net_count, netlist.ports)
    used = netlist.used_nets()
    nets: dict[str, list[int]] = {"lut": [], "ff": [], "net": []}
    probes = []
    for cell in netlist.cells:
        cell_class = _class_of(cell)
        inverted = (name for name in cell.parameters if name.endswith("_INVERTED"))
        cell.require(not any(map(cell.number, inverted)), "an inverted pin")
        if cell.kind.startswith("RAM"):
            contents = (name for name in cell.parameters if name.startswith("INIT"))
            cell.require(not any(map(cell.number, contents)), "initial contents")
        CELLS[cell.kind][0](circuit, cell)

        wires = [net for bus in cell.outputs.values() for net in bus if net in used]
        nets["net"] += wires
        if cell_class in nets:
            nets[cell_class] += wires
        if cell_class in ("dsp", "bram"):
            probes.append((cell_class, _RAM_SIZES.get(cell.kind, 1)))
    return Lowered(circuit, nets, probes)
