"""Runs each tile's netlist on the pins that its RTL saw, and counts what switches."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from litepair.gateware.array.standalone import TILE_INPUTS, TILE_OUTPUTS
from litepair.host.netlist.interpreter import Counts, Windows, run_stimulus
from litepair.host.netlist.primitives import Circuit

_SETTLING_CYCLES = 16
_IDLE_CYCLES = 16


@dataclass(frozen=True)
class Replayed:
    """What switched in the tiles' netlists, busy and idle, and whether they matched the RTL."""

    counts: Windows  # Summed over the tiles.
    agrees: bool  # In every cycle, each netlist's outputs were the RTL's.


def replay(circuit: Circuit, trace: Path, *, tiles: int, counted_cycles: int) -> Replayed:
    """Run a tile's netlist on each tile's pins in `trace`, and then let it idle with `run` low.

    Only the last `counted_cycles` of the trace count as busy.
    """
    pins = np.fromfile(trace, dtype=np.uint64).reshape(-1, tiles, len(TILE_INPUTS + TILE_OUTPUTS))
    inputs, outputs = (
        sum((circuit.ports[name] for name in names), ()) for names in (TILE_INPUTS, TILE_OUTPUTS)
    )
    marks = [""] * (len(pins) - counted_cycles) + ["busy"] * counted_cycles
    resting = [("", 0)] * _SETTLING_CYCLES + [("idle", 0)] * _IDLE_CYCLES
    counted, agrees = [], True
    for tile in range(tiles):
        given, expected = np.split(pins[:, tile], [len(TILE_INPUTS)], axis=1)
        stimulus = zip(marks, _packed(circuit, TILE_INPUTS, given), strict=True)
        seen, windows = run_stimulus(circuit, inputs, outputs, [*stimulus, *resting])
        agrees &= seen[: len(pins)] == _packed(circuit, TILE_OUTPUTS, expected)
        counted.append(windows)
    busy, idle = _total([x.busy for x in counted]), _total([x.idle for x in counted])
    return Replayed(Windows(busy, idle), agrees)


def _packed(circuit: Circuit, names: Sequence[str], columns: NDArray[np.uint64]) -> list[int]:
    """Join each cycle's ports into one number, the first port lowest."""
    words = np.zeros(len(columns), dtype=object)
    for name, column in zip(names[::-1], columns.T[::-1], strict=True):
        words = words << len(circuit.ports[name]) | column.astype(object)
    return list(words)


def _total(counts: Sequence[Counts]) -> Counts:
    return Counts(
        np.sum([x.zero_delay for x in counts], axis=0),
        np.sum([x.unit_delay for x in counts], axis=0),
    )
