"""Each standard cell's function, area and energy, from the library's own tables."""

from dataclasses import dataclass
from functools import cache
from statistics import fmean

import numpy as np

from litepair.host.flow.tools.liberty import Group, truth_table

# Internal energy is read from the tables at this input slew.
SLEW_NS = 0.1


@dataclass(frozen=True)
class Pin:
    """A standard cell's pin: its capacitance, and the energy spent in the cell as it toggles."""

    picofarads: float
    loads_pf: tuple[float, ...]
    internal_pj: tuple[float, ...]  # Per toggle at each load, averaged over arcs and directions.

    def toggle_pj(self, load_pf: float = 0) -> float:
        """Return the internal energy of one toggle, interpolated for this load."""
        return float(np.interp(load_pf, self.loads_pf, self.internal_pj))


@dataclass(frozen=True, kw_only=True)
class LibraryCell:
    """One type of standard cell. Its area is in the library's own unit."""

    area: float
    leakage_nw: float
    is_flip_flop: bool
    pins: dict[str, Pin]
    inputs: list[str]
    tables: dict[str, int]  # By output, unless it is a flip-flop.


class Library:
    """A Liberty library's supply voltage and cells. `cell(name)` reads each on its first use."""

    def __init__(self, group: Group) -> None:
        self.volts = float(group.attributes["nom_voltage"])
        self._groups = {cell.name: cell for cell in group.all("cell")}
        self.cell = cache(self._cell)

    def __contains__(self, name: str) -> bool:
        return name in self._groups

    def _cell(self, name: str) -> LibraryCell:
        group = self._groups[name]
        pins, clocked = group.all("pin"), bool(group.all("ff") or group.all("latch"))
        inputs = [pin.name for pin in pins if pin.attributes["direction"] == "input"]
        return LibraryCell(
            area=float(group.attributes["area"]),
            leakage_nw=float(group.attributes["cell_leakage_power"]),
            is_flip_flop=clocked,
            pins={pin.name: _pin(pin) for pin in pins},
            inputs=inputs,
            tables={
                pin.name: truth_table(pin.attributes["function"], inputs)
                for pin in pins
                if pin.name not in inputs and not clocked
            },
        )


def _pin(pin: Group) -> Pin:
    tables = [table for arc in pin.all("internal_power") for table in arc.groups]
    curves = [_at_slew(table) for table in tables] or [([0.0], [0.0])]
    loads = curves[0][0]
    mean = (fmean(float(np.interp(load, *curve)) for curve in curves) for load in loads)
    return Pin(float(pin.attributes["capacitance"]), tuple(loads), tuple(mean))


def _at_slew(table: Group) -> tuple[list[float], list[float]]:
    """Return loads and energies. An input pin's table has slews alone."""
    is_output = "index_2" in table.attributes
    slews = table.numbers("index_2" if is_output else "index_1")
    rows = np.reshape(table.numbers("values"), (-1, len(slews)))
    loads = table.numbers("index_1") if is_output else [0.0]
    return loads, [float(np.interp(SLEW_NS, slews, row)) for row in rows]
