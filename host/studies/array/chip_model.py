"""Liu and Baas's energy model: cycles of each kind, priced with the powers of their 65 nm chip."""

from typing import Annotated, Self

from pydantic import BaseModel, Field

from litepair.gateware.array.isa import State
from litepair.host.studies.array.placement.mapper import Placement
from litepair.host.studies.array.simulator import Simulation

# Their Table 3 gives each power in mW at this supply and clock.
NOMINAL_VOLTS = 1.3
_NOMINAL_MHZ = 1200
_MILLIWATTS = {"active": 59.5, "stalled": 31.0, "halted": 0.13, "near": 5.9, "long": 12.1}
# The lowest energy that they report is a quarter of the nominal one, as half the supply gives.
SUPPLY_VOLTS = (0.65, 0.8, 0.9, 1.0, 1.1, 1.2, NOMINAL_VOLTS)

_Count = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class CycleCounts(BaseModel):
    """Summed over the cores, for one operation."""

    active: _Count
    stalled: _Count
    halted: _Count
    near: _Count  # Words sent to a neighbour, or out of the mesh.
    long: _Count  # Words sent further, once for each tile that they cross.

    @classmethod
    def of(cls, placement: Placement, simulation: Simulation, operations: int) -> Self:
        """Return the counts of a simulation's window, divided by the `operations` done in it."""
        counts = {
            state.name.lower(): sum(core[state] for core in simulation.states.values())
            for state in State
        }
        crossings = [(len(placement.routes[x]) - 1, words) for x, words in simulation.words.items()]
        counts["near"] = sum(words for tiles, words in crossings if not tiles)
        counts["long"] = sum(words * tiles for tiles, words in crossings)
        return cls(**{name: count / operations for name, count in counts.items()})

    def nanojoules(self, volts: float = NOMINAL_VOLTS) -> float:
        """Return one operation's energy. Power goes as V² f, so energy goes as V² at any clock."""
        nominal = sum(_MILLIWATTS[name] * float(count) for name, count in self) / _NOMINAL_MHZ
        return nominal * (volts / NOMINAL_VOLTS) ** 2
