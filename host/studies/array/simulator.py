"""Runs a placed graph on the RTL: the Python side of mesh_main.cpp."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from litepair.gateware.array.isa import FIFO_WORDS, WORD_BITS, State
from litepair.gateware.array.standalone import standalone_tile
from litepair.gateware.array.wiring import (
    CREDIT_BIT,
    TRACK_BITS,
    TRACKS,
    VALID_BIT,
    Side,
    wire_number,
)
from litepair.gateware.cores.standalone import TOP, Sources
from litepair.host.errors import InputError, LitePairError
from litepair.host.flow.cache import surviving_deletion
from litepair.host.flow.core.bench import run_simulator
from litepair.host.flow.core.sources import remembered
from litepair.host.flow.tools.verilator import verilate
from litepair.host.studies.array.deadlock import Wait, check_for_deadlock, waits_of
from litepair.host.studies.array.graph import Link
from litepair.host.studies.array.placement.mapper import Placement

DEFAULT_MAX_CYCLES = 1_000_000
_WHOLE_RUN = range(1 << 62)


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """What one run of a graph gave: each output stream's words, and counts of the cores' work."""

    outputs: dict[str, list[int]]
    cycles: int  # From the start to the last word out.
    window_cycles: int  # Those in which the counts below were taken.
    starved: bool  # An input ran dry during them.
    states: dict[str, dict[State, int]]  # Cycles, by core.
    words: dict[Link, int]  # Of the links that a core sends on.


def tile_sources() -> Sources:
    """Return the Verilog of one tile, from the cache if it has been generated before."""
    return remembered(standalone_tile)


def _program() -> Path:
    harness = [Path(__file__).with_name("mesh_main.cpp")]
    return verilate(tile_sources().files, top=TOP, harness=harness, label="a tile")


@surviving_deletion
def simulate(
    placement: Placement,
    inputs: Mapping[str, Sequence[int]],
    *,
    max_cycles: int = DEFAULT_MAX_CYCLES,
    window: range = _WHOLE_RUN,
    trace: Path | None = None,
) -> Simulation:
    """Run until every core waits. Raises if that is a deadlock, or takes over `max_cycles`.

    Counts are taken while the number of words that have come out is in `window`. `trace` gets the
    pins of each tile in use, in each cycle from the reset to the window's end.
    """
    graph = placement.graph
    _check_inputs(graph.inputs, inputs)
    settings = TRACKS, TRACK_BITS, VALID_BIT, CREDIT_BIT, FIFO_WORDS, max_cycles
    numbers = [*settings, window.start, window.stop, *_described(placement, inputs)]
    lines = run_simulator([_program(), *filter(None, [trace])], " ".join(map(str, numbers)))
    rows = ([int(word) for word in line.split()] for line in lines)

    quiet, cycles, window_cycles, starved = next(rows)
    if not quiet:
        raise LitePairError(f"the graph was still running at the limit of {max_cycles:,} cycles")
    unread = {name: next(rows)[0] for name in graph.inputs}
    outputs = {name: next(rows) for name in graph.outputs}
    waits: dict[str, Wait] = {}
    states, words = {}, {}
    for (name, program), (ports, counter, *counts) in zip(graph.cores.items(), rows, strict=False):
        waits[name] = waits_of(program, ports, counter)
        states[name] = dict(zip(State, counts, strict=False))
        for link, (first, *_) in placement.routes.items():
            if link.source.name == name:
                words[link] = counts[len(State) + wire_number(first.side, first.track)]
    check_for_deadlock(graph, waits, unread)
    return Simulation(
        outputs=outputs,
        cycles=cycles,
        window_cycles=window_cycles,
        starved=bool(starved),
        states=states,
        words=words,
    )


def _check_inputs(names: Sequence[str], inputs: Mapping[str, Sequence[int]]) -> None:
    for name in inputs.keys() - names:
        raise InputError(f"there is no input stream {name!r}; the graph has: {', '.join(names)}")
    for name in names:
        if name not in inputs:
            raise InputError(f"input stream {name} was given no words")


def _described(placement: Placement, inputs: Mapping[str, Sequence[int]]) -> Iterator[int]:
    index = {place: number for number, place in enumerate(placement.tiles)}
    yield len(index)
    for place, loads in placement.loads().items():
        yield from (index.get(side.beyond(place), -1) for side in Side)
        yield len(loads)
        yield from (number for load in loads for number in load)

    wires = placement.edge_wires()
    for names in placement.graph.inputs, placement.graph.outputs:
        yield len(names)
        for name in names:
            (place, side, track), words = wires[name], inputs.get(name, ())
            yield from (index[place], int(side), track * TRACK_BITS, len(words))
            yield from (word % (1 << WORD_BITS) for word in words)
