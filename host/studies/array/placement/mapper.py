"""Places and routes a graph, and says what to load into each tile."""

import re
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, sqrt

from litepair.gateware.array.isa import MEMORY_WORDS
from litepair.gateware.array.mesh import MAX_SIDE
from litepair.gateware.array.wiring import (
    DATA_BASE,
    FROM_OUTPUT,
    FROM_WIRE,
    PROGRAM_BASE,
    SWITCH_ADDRESS,
    Side,
    fifo_field,
    wire_field,
    wire_number,
)
from litepair.host.errors import InputError
from litepair.host.studies.array.assembler import INPUT_PORTS, OUTPUT_PORTS
from litepair.host.studies.array.graph import Graph, Link
from litepair.host.studies.array.placement.placer import Mesh, Place, place_cores
from litepair.host.studies.array.placement.router import CongestionError, Route, Wire, route_links

_ATTEMPTS = 3


@dataclass(frozen=True)
class Placement:
    """A graph on a mesh: the tile of each core, and the wires of each link."""

    graph: Graph
    mesh: Mesh
    places: dict[str, Place]
    routes: dict[Link, Route]

    @property
    def tiles(self) -> list[Place]:
        """Return those in use: the cores', and any other that a link crosses."""
        crossed = (wire.place for route in self.routes.values() for wire in route[1:])
        return list(dict.fromkeys([*self.places.values(), *crossed]))

    def edge_wires(self) -> dict[str, Wire]:
        """Return the wire that leaves the mesh at each stream. An input uses its opposite."""
        routes = self.routes.items()
        entering = {x.source.name: route[0].reversed() for x, route in routes if not x.source.port}
        return entering | {x.sink.name: route[-1] for x, route in routes if not x.sink.port}

    def loads(self) -> dict[Place, list[tuple[int, int]]]:
        """Return the address and word of each write that a tile in use needs, after a reset."""
        programs = {self.places[name]: program for name, program in self.graph.cores.items()}
        loads = {}
        for place, setting in self._settings().items():
            program = programs.get(place)
            words = program.words if program else [0]
            data = [*program.data, *[0] * MEMORY_WORDS][:MEMORY_WORDS] if program else []
            loads[place] = [
                *enumerate(words, start=PROGRAM_BASE),
                *enumerate(data, start=DATA_BASE),
                (SWITCH_ADDRESS, setting),
            ]
        return loads

    def _settings(self) -> dict[Place, int]:
        settings = dict.fromkeys(self.tiles, 0)
        for (source, sink), route in self.routes.items():
            first, last = route[0], route[-1]
            if source.port:
                output = FROM_OUTPUT + OUTPUT_PORTS.index(source.port)
                settings[first.place] |= output << wire_field(first.side, first.track)
            for before, wire in pairwise(route):
                quarters = (before.side.opposite - wire.side) % len(Side)
                settings[wire.place] |= quarters << wire_field(wire.side, wire.track)
            if sink.port:
                feed = FROM_WIRE + wire_number(last.side.opposite, last.track)
                settings[last.end] |= feed << fifo_field(INPUT_PORTS.index(sink.port))
        return settings


def parse_mesh(text: str) -> Mesh:
    """Read a size such as 4x3, columns first. Raises InputError unless each is 1 to `MAX_SIDE`."""
    found = re.fullmatch(r"([0-9]{1,4})[xX]([0-9]{1,4})", text.strip())
    if not found or not all(1 <= int(side) <= MAX_SIDE for side in found.groups()):
        raise InputError(f"mesh {text!r} must read COLUMNSxROWS, each from 1 to {MAX_SIDE}")
    return Mesh(int(found[1]), int(found[2]))


def map_graph(graph: Graph, mesh: Mesh | None = None) -> Placement:
    """Without a `mesh`, take a nearly square one, and enlarge it if the links do not fit."""
    cores = len(graph.cores)
    if mesh and cores > len(mesh.places):
        raise InputError(f"{cores} cores do not fit a {mesh} mesh of {len(mesh.places)} tiles")
    columns = ceil(sqrt(cores))
    for attempt in range(_ATTEMPTS):
        sides = (min(side + attempt, MAX_SIDE) for side in (columns, ceil(cores / columns)))
        tried = mesh or Mesh(*sides)
        places = place_cores(graph, tried, seed=attempt)
        try:
            return Placement(graph, tried, places, route_links(graph, tried, places))
        except CongestionError as error:
            failure = error
    raise failure
