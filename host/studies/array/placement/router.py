"""Finds each link its own wires, by raising the price of those that several links want."""

from collections import Counter
from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from litepair.gateware.array.wiring import TRACKS, Side
from litepair.host.errors import InputError
from litepair.host.studies.array.graph import Graph, Link
from litepair.host.studies.array.placement.placer import Mesh, Place

_ROUNDS = 40
# Crossing a tile that has no core makes the design larger.
_EMPTY_TILE_PRICE = 1.5


class Wire(NamedTuple):
    """One hop of a link, out of `place` by `side`. An input stream starts outside the mesh."""

    place: Place
    side: Side
    track: int

    @property
    def end(self) -> Place:
        """The place that the wire arrives at."""
        return self.side.beyond(self.place)

    def reversed(self) -> "Wire":
        """Return the wire that runs the other way on the same track."""
        return Wire(self.end, self.side.opposite, self.track)


Route = list[Wire]


class CongestionError(InputError):
    """The router found no way to give each link its own wires. Another placement may work."""


def route_links(graph: Graph, mesh: Mesh, places: Mapping[str, Place]) -> dict[Link, Route]:
    """Return each link's wires from source to sink, with none shared, or raise CongestionError."""
    routes: dict[Link, Route] = {}
    users, history, occupied = Counter[Wire](), Counter[Wire](), set(places.values())
    for attempt in range(1, _ROUNDS + 1):

        def price(wire: Wire, pressure: int = attempt) -> float:
            empty = wire.end not in occupied and mesh.holds(wire.end)
            return (1 + history[wire]) * (1 + pressure * users[wire]) + _EMPTY_TILE_PRICE * empty

        for link in graph.links:
            if link not in routes or any(users[wire] > 1 for wire in routes[link]):
                users.subtract(routes.get(link, ()))
                routes[link] = _route(link, mesh, places, price)
                users.update(routes[link])
        if not (contested := [wire for wire, count in users.items() if count > 1]):
            return routes
        history.update(contested)
    rivals = " and ".join(f"'{link}'" for link, route in routes.items() if contested[0] in route)
    raise CongestionError(
        f"no way was found to route the links on a {mesh} mesh, which has {TRACKS} wires each way"
        f" between tiles: {rivals} need the same one"
    )


def _route(
    link: Link, mesh: Mesh, places: Mapping[str, Place], price: Callable[[Wire], float]
) -> Route:
    if link.source.port:
        return _cheapest(places[link.source.name], places.get(link.sink.name), mesh, price)
    outward = _cheapest(places[link.sink.name], None, mesh, lambda wire: price(wire.reversed()))
    return [wire.reversed() for wire in reversed(outward)]


def _cheapest(
    start: Place, goal: Place | None, mesh: Mesh, price: Callable[[Wire], float]
) -> Route:
    """With no `goal`, any way out of the mesh will do. A link keeps to one track."""
    frontier: list[tuple[float, int, Place, Route]] = [(0, n, start, []) for n in range(TRACKS)]
    seen = set()
    while True:
        cost, track, place, route = heappop(frontier)
        if place == goal or not mesh.holds(place):
            return route
        if (place, track) not in seen:
            seen.add((place, track))
            for wire in (Wire(place, side, track) for side in Side):
                if goal is None or mesh.holds(wire.end):
                    heappush(frontier, (cost + price(wire), track, wire.end, [*route, wire]))
