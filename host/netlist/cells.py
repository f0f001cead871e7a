"""The cells of a flat Yosys JSON netlist."""

import json
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from litepair.host.errors import BuildError
from litepair.host.netlist.primitives import HIGH, LOW, Bus


@dataclass(frozen=True)
class Cell:
    """One instance in a netlist: its type, its parameters as Yosys writes them, and its nets."""

    kind: str
    parameters: dict[str, str]
    inputs: dict[str, Bus]
    outputs: dict[str, Bus]
    name: str = ""

    def pin(self, name: str) -> int:
        """Return a one-bit input; low if it is not connected."""
        return self.inputs.get(name, (LOW,))[0]

    def number(self, name: str, default: int = 0) -> int:
        """Return a numeric parameter, reading undefined bits as 0."""
        return (
            int(self.parameters[name].replace("x", "0"), 2) if name in self.parameters else default
        )

    def require(self, condition: bool, feature: str) -> None:
        """Raise BuildError unless `condition` holds, naming the feature that has no model."""
        if not condition:
            raise BuildError(f"the netlist simulator has no model of {self.kind} with {feature}")

    @property
    def input_nets(self) -> list[int]:
        return [net for bus in self.inputs.values() for net in bus]

    @property
    def output_nets(self) -> list[int]:
        return [net for bus in self.outputs.values() for net in bus]


@dataclass(frozen=True)
class Netlist:
    """A flat module. Its nets are numbers, of which 0 and 1 are the constants."""

    cells: list[Cell]
    ports: dict[str, Bus]
    names: dict[str, Bus] = field(default_factory=dict)  # A net may have several, or none.

    @property
    def net_count(self) -> int:
        """One more than the highest net number."""
        outputs = (net for cell in self.cells for net in cell.output_nets)
        return 1 + max(HIGH, *self.used_nets(), *outputs)

    def used_nets(self) -> set[int]:
        """Return the nets that a cell reads or that are on a port."""
        ports = (net for bus in self.ports.values() for net in bus)
        return {*ports, *(net for cell in self.cells for net in cell.input_nets)}


def read_netlist(path: Path, top: str, *, only: Container[str] | None = None) -> Netlist:
    """Read module `top` of a Yosys JSON file. `only` names the kinds of cell to keep.

    Nets are numbered afresh, without gaps. A named bit that nothing uses reads as low.
    """
    module = json.loads(path.read_text())["modules"][top]
    numbers: dict[int | str, int] = {"0": LOW, "1": HIGH}

    def bus(bits: list[int | str]) -> Bus:
        return tuple(
            LOW if bit in ("x", "z") else numbers.setdefault(bit, len(numbers)) for bit in bits
        )

    def cell(name: str, entry: dict[str, Any]) -> Cell:
        sides: dict[str, dict[str, Bus]] = {"input": {}, "output": {}}
        for pin, bits in entry["connections"].items():
            sides[entry["port_directions"][pin]][pin] = bus(bits)
        return Cell(entry["type"], entry["parameters"], sides["input"], sides["output"], name)

    cells = [
        cell(name, entry)
        for name, entry in module["cells"].items()
        if entry["type"] != "$scopeinfo" and (only is None or entry["type"] in only)
    ]
    ports = {name: bus(port["bits"]) for name, port in module["ports"].items()}
    names = {
        name: tuple(numbers.get(bit, LOW) for bit in net["bits"])
        for name, net in module["netnames"].items()
    }
    return Netlist(cells, ports, names)
