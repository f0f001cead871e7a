"""What is known of a kind of FPGA cell, and the models that the families share."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from litepair.host.errors import BuildError
from litepair.host.netlist.cells import Cell
from litepair.host.netlist.primitives import MUX, Circuit

Model = Callable[[Circuit, Cell], None]


class CellKind(NamedTuple):
    """How to simulate one type of FPGA cell, and what it counts as in area and power."""

    model: Model
    # A "link" is a slice's own carry or multiplexer: it takes no step of delay.
    role: Literal["lut", "link", "ff", "dsp", "bram"]
    luts: int = 0
    kilobits: int = 0  # Of a block RAM, parity included.


Family = Mapping[str, CellKind]


def kind_of(cell: Cell, family: Family) -> CellKind:
    """Look up a cell's type, or raise BuildError if the family has no model of it."""
    if cell.kind not in family:
        raise BuildError(f"the netlist simulator has no model of {cell.kind}")
    return family[cell.kind]


def multiplexer(if_low: str, if_high: str, select: str) -> CellKind:
    """Return the kind of a slice's own two-way multiplexer, given the names of its input pins."""

    def model(circuit: Circuit, cell: Cell) -> None:
        circuit.lut(MUX, [cell.pin(pin) for pin in (if_low, if_high, select)], *cell.output_nets)

    return CellKind(model, "link")


def require_empty(cell: Cell) -> None:
    """Raise BuildError if a RAM has initial contents other than zeros, which are not modelled."""
    contents = (name for name in cell.parameters if name.startswith("INIT"))
    cell.require(not any(map(cell.number, contents)), "initial contents")
