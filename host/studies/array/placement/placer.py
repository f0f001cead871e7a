"""Gives each core a tile, so that links are short."""

from collections.abc import Iterator
from math import exp
from random import Random
from typing import NamedTuple

from litepair.host.studies.array.graph import Graph

Place = tuple[int, int]

_BAND_ROWS = 4
_TEMPERATURES = [1.5 * 0.88**step for step in range(18)]
_MOVES_PER_CORE = 30
_REACH = 2


class Mesh(NamedTuple):
    """The size of an array, in tiles."""

    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    @property
    def places(self) -> list[Place]:
        """Each tile's column and row, in the order of the tiles' numbers: along the rows."""
        return [(x, y) for y in range(self.rows) for x in range(self.columns)]

    def holds(self, place: Place) -> bool:
        return 0 <= place[0] < self.columns and 0 <= place[1] < self.rows


def place_cores(graph: Graph, mesh: Mesh, seed: int) -> dict[str, Place]:
    """Lay the graph along a winding band, then anneal. The same seed gives the same places."""
    neighbours: dict[str, list[str]] = {name: [] for name in graph.cores}
    streams = dict.fromkeys(graph.cores, 0)
    for source, sink in graph.links:
        if source.port and sink.port:
            neighbours[source.name].append(sink.name)
            neighbours[sink.name].append(source.name)
        else:
            streams[source.name if source.port else sink.name] += 1
    entrances = [link.sink.name for link in graph.links if not link.source.port]
    places = dict(zip(_breadth_first(neighbours, entrances), _winding(mesh), strict=False))
    occupants = {place: name for name, place in places.items()}

    def length(name: str | None) -> int:
        if name is None:
            return 0
        x, y = places[name]
        total = streams[name] and streams[name] * min(x, y, mesh.columns - 1 - x, mesh.rows - 1 - y)
        for other in neighbours[name]:
            u, v = places[other]
            total += abs(x - u) + abs(y - v)
        return total

    def move(name: str, there: Place, other: str | None, here: Place) -> None:
        places[name] = there
        if other:
            places[other] = here

    draw, names = Random(seed).random, list(places)
    for temperature in _TEMPERATURES:
        for name in names * _MOVES_PER_CORE:
            x, y = here = places[name]
            across, down = divmod(int(draw() * (2 * _REACH + 1) ** 2), 2 * _REACH + 1)
            there = x + across - _REACH, y + down - _REACH
            if there == here or not mesh.holds(there):
                continue
            other = occupants.get(there)
            before = length(name) + length(other)
            move(name, there, other, here)
            growth = length(name) + length(other) - before
            if growth > 0 and draw() > exp(-growth / temperature):
                move(name, here, other, there)
            else:
                del occupants[here]
                occupants |= {there: name, here: other} if other else {there: name}
    return {name: places[name] for name in graph.cores}


def _breadth_first(neighbours: dict[str, list[str]], starts: list[str]) -> list[str]:
    order: dict[str, None] = {}
    for first in (*starts, *neighbours):
        queue = [first]
        for name in queue:
            if name not in order:
                order[name] = None
                queue += neighbours[name]
    return list(order)


def _winding(mesh: Mesh) -> Iterator[Place]:
    bands = max(1, round(mesh.rows / _BAND_ROWS))
    for band in range(bands):
        rows = range(band * mesh.rows // bands, (band + 1) * mesh.rows // bands)
        for x in range(mesh.columns)[:: -1 if band % 2 else 1]:
            yield from ((x, y) for y in rows[:: -1 if x % 2 else 1])
