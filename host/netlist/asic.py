"""A standard-cell netlist's area, its lowered form, and the energy of each net's toggle.

RAM macros run, but have no area or energy. Wires, clock buffers and clock gating are left out.
"""

from collections import defaultdict

from litepair.gateware.cores.standalone import Sources
from litepair.host.errors import BuildError
from litepair.host.netlist.activity import CYCLES_SLOT, Lowered, Weights
from litepair.host.netlist.area import Area
from litepair.host.netlist.cells import Cell, Netlist
from litepair.host.netlist.models.kinds import require_empty
from litepair.host.netlist.models.library_cells import Library
from litepair.host.netlist.parts import owners
from litepair.host.netlist.primitives import HIGH, LOW, Circuit, Ram

RAM = "$mem_v2"
FLIP_FLOP = "DFFPOSX1"
UNIT_GATE = "NAND2X1"


def lower(netlist: Netlist, library: Library, sources: Sources) -> Lowered:
    """Turn standard cells into primitives that can run, with the energy of each net's toggle."""
    circuit, weights = Circuit(netlist.net_count, netlist.ports), Weights()
    gates = [cell for cell in netlist.cells if cell.kind != RAM]
    load_pf: dict[int, float] = defaultdict(float)
    for cell in gates:
        if cell.kind not in library or (library.cell(cell.kind).is_flip_flop != _is_flop(cell)):
            raise BuildError(f"the netlist simulator has no model of {cell.kind}")
        for pin, (net,) in cell.inputs.items():
            load_pf[net] += library.cell(cell.kind).pins[pin].picofarads
    pj_per_pf = library.volts**2 / 2

    for cell, parts in zip(netlist.cells, owners(netlist, sources, _is_flop), strict=True):
        circuit.delayed.update(cell.output_nets)
        for net in cell.output_nets:
            weights.add(parts, "net_toggles", [net])
            weights.add(parts, "switching_pj", [net], load_pf[net] * pj_per_pf)
        if cell.kind == RAM:
            _ram(circuit, cell)
            continue
        kind = library.cell(cell.kind)
        for pin, (net,) in cell.outputs.items():
            weights.add(parts, "internal_pj", [net], kind.pins[pin].toggle_pj(load_pf[net]))
            if not kind.is_flip_flop:
                circuit.lut(kind.tables[pin], [cell.pin(each) for each in kind.inputs], net)
        if kind.is_flip_flop:
            circuit.flop(cell.pin("D"), *cell.outputs["Q"], enable=HIGH)
            clock, data = kind.pins["CLK"], [net for net in cell.inputs["D"] if net > HIGH]
            edge_pj = clock.toggle_pj() + clock.picofarads * pj_per_pf
            weights.add(parts, "clock_pj", [CYCLES_SLOT], 2 * edge_pj)
            weights.add(parts, "internal_pj", data, kind.pins["D"].toggle_pj())

    kinds = [library.cell(cell.kind) for cell in gates]
    area = Area(
        ffs=sum(map(_is_flop, gates)),
        gates=round(sum(kind.area for kind in kinds) / library.cell(UNIT_GATE).area),
        ram_bits=sum(x.number("SIZE") * x.number("WIDTH") for x in netlist.cells if x.kind == RAM),
    )
    return Lowered(circuit, weights, area, leakage_mw=sum(x.leakage_nw for x in kinds) / 1e6)


def _is_flop(cell: Cell) -> bool:
    return cell.kind == FLIP_FLOP


def _ram(circuit: Circuit, cell: Cell) -> None:
    require_empty(cell)
    pins, width, bits = cell.inputs, cell.number("WIDTH"), cell.number("ABITS")
    cell.require(len(set(pins["WR_EN"])) == 1 and len(pins["WR_CLK"]) == 1, "these write ports")
    cell.require(set(pins["RD_SRST"] + pins["RD_ARST"]) == {LOW}, "an output reset")
    cell.require(not cell.number("RD_TRANSPARENCY_MASK"), "write-through reads")
    for port, enable in enumerate(pins["RD_EN"]):
        ram = Ram(
            cell.pin("WR_EN"),
            pins["WR_ADDR"],
            pins["WR_DATA"],
            pins["RD_ADDR"][port * bits :][:bits],
            cell.outputs["RD_DATA"][port * width :][:width],
        )
        if cell.number("RD_CLK_ENABLE") >> port & 1:
            circuit.clocked_ram(ram, read_enable=enable)
        else:
            circuit.logic.append(ram)


def timing_verilog(netlist: Netlist) -> str:
    """Return the module that `timed_mhz` takes: the gates, with the RAMs' pins as ports."""
    rams = [cell for cell in netlist.cells if cell.kind == RAM]
    gates = [cell for cell in netlist.cells if cell.kind != RAM]
    driven = {net for cell in gates for net in cell.output_nets}
    ported = [net for bus in netlist.ports.values() for net in bus if net > HIGH]
    names = {net: f"{'out' if net in driven else 'in'}{net}" for net in ported}
    names |= {net: f"to_ram{net}" for ram in rams for net in ram.input_nets if net in driven}
    names |= {net: f"from_ram{net}" for ram in rams for net in ram.output_nets}
    names[netlist.ports["sys_clk"][0]] = "clock"

    lines = [f"module gates ({', '.join(names.values())});"]
    lines += (f"{'output' if net in driven else 'input'} {name};" for net, name in names.items())
    lines += (f"wire n{net};" for net in sorted(driven - set(names)))
    names |= {LOW: "1'b0", HIGH: "1'b1"}
    for index, cell in enumerate(gates):
        pins = (cell.inputs | cell.outputs).items()
        connections = ", ".join(f".{pin}({names.get(net, f'n{net}')})" for pin, (net,) in pins)
        lines.append(f"{cell.kind} cell{index} ({connections});")
    return "\n".join([*lines, "endmodule", ""])
