"""The delays of the 7-series cells that `xilinx_cells` models, in ns.

They are from the specify blocks of Yosys's xilinx/cells_sim.v, which has them from Project X-Ray's
Artix-7 timings. Where a cell's pins differ little, the slowest stands for all.
"""

from collections.abc import Iterator
from functools import partial

from litepair.host.netlist.cells import Cell
from litepair.host.netlist.timing import Arc, Delays, pins

# A LUT's quickest input. The router gives that to the latest signal, and the allowance for wires
# has to cover the others.
_LUT_NS = 0.127
# For each level of multiplexers that joins LUT RAMs into one deeper than 64 words.
_RAM_MULTIPLEXER_NS = 0.397


def _lut(cell: Cell) -> Iterator[Arc]:
    yield Arc(tuple(cell.input_nets), cell.outputs["O"], _LUT_NS)


def _multiplexer(cell: Cell, data_ns: float, select_ns: float) -> Iterator[Arc]:
    yield Arc(pins(cell.inputs, "I"), cell.outputs["O"], data_ns, dedicated=True)
    yield Arc(cell.inputs["S"], cell.outputs["O"], select_ns)


def _carry(cell: Cell) -> Iterator[Arc]:
    inputs, sums, carries = cell.inputs, cell.outputs["O"], cell.outputs["CO"]
    yield Arc((cell.pin("CYINIT"),), sums + carries, 0.642)
    yield Arc((cell.pin("CI"),), sums + carries[:3], 0.334, dedicated=True)
    yield Arc((cell.pin("CI"),), carries[3:], 0.114, dedicated=True)
    for bit in range(4):
        later = sums[bit + 1 :] + carries[bit:]
        yield Arc((inputs["S"][bit],), (sums[bit],), 0.227, dedicated=True)
        yield Arc((inputs["S"][bit],), later, 0.618, dedicated=True)
        yield Arc((inputs["DI"][bit],), later, 0.615)


def _flip_flop(cell: Cell) -> Iterator[Arc]:
    yield Arc((), cell.outputs["Q"], 0.303)
    yield Arc(cell.inputs["D"], (), 0)
    yield Arc(cell.inputs["CE"], (), 0.109)
    yield Arc(pins(cell.inputs, "R", "S"), (), 0.404)


def _shift_register(cell: Cell) -> Iterator[Arc]:
    yield Arc((), tuple(cell.output_nets), 1.472)
    yield Arc(pins(cell.inputs, "D", "CE"), (), 0.173)


def _quad_port_ram(cell: Cell) -> Iterator[Arc]:
    for name, output in cell.outputs.items():
        yield Arc(pins(cell.inputs, f"ADDR{name[-1]}"), output, _LUT_NS)
    yield Arc((), tuple(cell.output_nets), 1.163)
    yield Arc(pins(cell.inputs, "DI", "ADDRD"), (), 0.461)
    yield Arc(cell.inputs["WE"], (), 0.654)


def _one_bit_ram(cell: Cell, levels: int) -> Iterator[Arc]:
    joining_ns = levels * _RAM_MULTIPLEXER_NS
    for name, output in cell.outputs.items():
        yield Arc(pins(cell.inputs, "DPRA" if name == "DPO" else "A"), output, _LUT_NS + joining_ns)
    yield Arc((), tuple(cell.output_nets), 1.153 + joining_ns)
    yield Arc(cell.inputs["D"] + pins(cell.inputs, "A"), (), 0.453)
    yield Arc(cell.inputs["WE"], (), 0.654)


def _dsp(cell: Cell) -> Iterator[Arc]:
    """Each operand's path ends at the first register on its way, or else at the outputs."""
    has = {name: cell.number(f"{name}REG", 1) for name in "ABCMP"}
    # For each input, the registers on its way with their setup times, and its delay to P.
    ways = {
        "A": ({"A": 0.254, "M": 1.416, "P": 2.739}, 2.823),
        "B": ({"B": 0.324, "M": 1.285, "P": 2.608}, 2.690),
        "C": ({"C": 0.168, "P": 1.244}, 1.325),
        "PCIN": ({"P": 1.025}, 1.107),
    }
    launches = {"A": 2.952, "B": 2.813, "M": 1.671, "C": 1.687}
    outputs = ((cell.outputs.get("P"), 0), (cell.outputs.get("PCOUT"), 0.149))

    for name, (setups, through_ns) in ways.items():
        nets, dedicated = cell.inputs.get(name, ()), name == "PCIN"
        if met := [ns for register, ns in setups.items() if has[register]]:
            yield Arc(nets, (), met[0], dedicated)
        else:
            yield from (Arc(nets, bus, through_ns + ns, dedicated) for bus, ns in outputs if bus)
    last = [name for name in ("MC" if has["M"] else "ABC") if has[name]]
    launch_ns = 0.329 if has["P"] else max((launches[name] for name in last), default=0)
    yield from (Arc((), bus, launch_ns + ns) for bus, ns in outputs if bus)
    yield Arc(pins(cell.inputs, "CE", "RST"), (), 0)  # The library gives these no setup time.


def _block_ram(cell: Cell) -> Iterator[Arc]:
    yield Arc((), pins(cell.outputs, "DO"), 2.454)
    yield Arc(pins(cell.inputs, "ADDR", "WE", "EN"), (), 0.566)
    yield Arc(pins(cell.inputs, "DI"), (), 0.737)


DELAYS: dict[str, Delays] = {
    **{f"LUT{inputs}": _lut for inputs in range(1, 7)},
    "INV": _lut,
    "MUXF7": partial(_multiplexer, data_ns=0.223, select_ns=0.296),
    "MUXF8": partial(_multiplexer, data_ns=0.104, select_ns=0.273),
    "CARRY4": _carry,
    "FDRE": _flip_flop,
    "FDSE": _flip_flop,
    "SRL16E": _shift_register,
    "SRLC32E": _shift_register,
    "RAM32M": _quad_port_ram,
    "RAM64M": _quad_port_ram,
    **{
        f"RAM{depth}X1{ports}": partial(_one_bit_ram, levels=levels)
        for depth, levels in ((32, 0), (64, 0), (128, 1), (256, 2))
        for ports in ("S" if depth == 256 else "SD")
    },
    "DSP48E1": _dsp,
    "RAMB18E1": _block_ram,
    "RAMB36E1": _block_ram,
}
