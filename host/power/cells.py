"""The cells of a flat Yosys JSON netlist."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from litepair.host.errors import BuildError
from litepair.host.power.primitives import HIGH, LOW, Bus


@dataclass(frozen=True)
class Cell:
    kind: str
    parameters: dict[str, str]
    inputs: dict[str, Bus]
    outputs: dict[str, Bus]

    def pin(self, name: str) -> int:
        """Return a one-bit input; low if it is not connected."""
        return self.inputs.get(name, (LOW,))[0]

    def number(self, name: str, default: int = 0) -> int:
        """Return a numeric parameter, reading undefined bits as 0."""
        return (
            int(self.parameters[name].replace("x", "0"), 2) if name in self.parameters else default
        )

    def require(self, condition: bool, feature: str) -> None:
        if not condition:
            raise BuildError(f"the netlist simulator has no model of {self.kind} with {feature}")


@dataclass(frozen=True)
class Netlist:
    cells: list[Cell]
    ports: dict[str, Bus]

    @property
    def net_count(self) -> int:
        buses = [bus for cell in self.cells for bus in (cell.inputs | cell.outputs).values()]
        return 1 + max(net for bus in (*buses, *self.ports.values()) for net in bus)

    def used_nets(self) -> set[int]:
        buses = [bus for cell in self.cells for bus in cell.inputs.values()]
        return {net for bus in (*buses, *self.ports.values()) for net in bus}


def read_netlist(path: Path, top: str) -> Netlist:
    module = json.loads(path.read_text())["modules"][top]
    return Netlist(
        [_cell(cell) for cell in module["cells"].values() if cell["type"] != "$scopeinfo"],
        {name: _bus(port["bits"]) for name, port in module["ports"].items()},
    )


def _bus(bits: list[int | str]) -> Bus:
    return tuple(bit if isinstance(bit, int) else HIGH if bit == "1" else LOW for bit in bits)


def _cell(cell: dict[str, Any]) -> Cell:
    sides: dict[str, dict[str, Bus]] = {"input": {}, "output": {}}
    for name, bits in cell["connections"].items():
        sides[cell["port_directions"][name]][name] = _bus(bits)
    return Cell(cell["type"], cell["parameters"], sides["input"], sides["output"])
