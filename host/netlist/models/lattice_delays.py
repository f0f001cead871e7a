"""The delays of the ECP5 cells that `lattice_cells` models, in ns.

They are the worst cases at speed grade 6 in Project Trellis's ECP5/timing/speed_6/cells.json.
"""

from collections.abc import Iterator

from litepair.host.netlist.cells import Cell
from litepair.host.netlist.timing import Arc, Delays, pins

_LUT_NS = 0.236


def _lut(cell: Cell) -> Iterator[Arc]:
    yield Arc(tuple(cell.input_nets), cell.outputs["Z"], _LUT_NS)


def _first_multiplexer(cell: Cell) -> Iterator[Arc]:
    yield Arc(pins(cell.inputs, "ALUT", "BLUT"), cell.outputs["Z"], 0.165, dedicated=True)
    yield Arc(cell.inputs["C0"], cell.outputs["Z"], 0.256)


def _second_multiplexer(cell: Cell) -> Iterator[Arc]:
    yield Arc(pins(cell.inputs, "D"), cell.outputs["Z"], 0.242, dedicated=True)
    yield Arc(cell.inputs["SD"], cell.outputs["Z"], 0.252)


def _carry(cell: Cell) -> Iterator[Arc]:
    low, high = (tuple(cell.pin(f"{pin}{half}") for pin in "ABCD") for half in (0, 1))
    outputs = cell.outputs
    yield Arc(low, outputs["S0"], _LUT_NS)
    yield Arc(high, outputs["S1"], _LUT_NS)
    yield Arc(low, outputs["S1"], 0.714)
    yield Arc(low + high, outputs["COUT"], 0.447)
    for name, ns in (("S0", 0.443), ("S1", 0.474), ("COUT", 0.071)):
        yield Arc((cell.pin("CIN"),), outputs[name], ns, dedicated=True)


def _flip_flop(cell: Cell) -> Iterator[Arc]:
    yield Arc((), cell.outputs["Q"], 0.525)
    yield Arc(pins(cell.inputs, "DI", "CE"), (), 0)
    yield Arc(pins(cell.inputs, "LSR"), (), 0.424)


def _distributed_ram(cell: Cell) -> Iterator[Arc]:
    yield Arc(cell.inputs["RAD"], cell.outputs["DO"], _LUT_NS)
    yield Arc((), cell.outputs["DO"], 0.929)
    yield Arc(pins(cell.inputs, "DI", "WAD"), (), 0)
    yield Arc(cell.inputs["WRE"], (), 0.392)


def _multiplier(cell: Cell) -> Iterator[Arc]:
    operands, product = pins(cell.inputs, "A", "B", "SIGNED"), pins(cell.outputs, "P")
    if "REG_OUTPUT_CLK" in cell.parameters:
        yield Arc(operands, (), 3.486)
        yield Arc((), product, 0.735)
    else:
        yield Arc(operands, product, 3.927)


def _block_ram(cell: Cell) -> Iterator[Arc]:
    yield Arc((), pins(cell.outputs, "DOA"), 5.609)
    yield Arc((), pins(cell.outputs, "DOB"), 5.830)
    yield Arc(pins(cell.inputs, "AD", "DI", "WE"), (), 0.251)
    yield Arc(pins(cell.inputs, "CE"), (), 0.340)


DELAYS: dict[str, Delays] = {
    "LUT4": _lut,
    "PFUMX": _first_multiplexer,
    "L6MUX21": _second_multiplexer,
    "CCU2C": _carry,
    "TRELLIS_FF": _flip_flop,
    "TRELLIS_DPR16X4": _distributed_ram,
    "MULT18X18D": _multiplier,
    "DP16KD": _block_ram,
}
