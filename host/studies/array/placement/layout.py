"""Where a graph's cores and links lie, in a form that result files keep."""

from typing import Annotated, Self

from pydantic import BaseModel, Field

from litepair.gateware.array.mesh import MAX_SIDE
from litepair.gateware.array.wiring import TRACKS, Side
from litepair.host.studies.array.placement.mapper import Placement
from litepair.host.studies.array.placement.router import Route, Wire

_SIDES = {side.name[0]: side for side in Side}
_Length = Annotated[int, Field(ge=1, le=MAX_SIDE)]
_Coordinate = Annotated[int, Field(ge=-1, le=MAX_SIDE)]


class LinkLayout(BaseModel):
    """A link's route: the place where it starts, its track, and a compass letter for each wire."""

    source: str
    sink: str
    start: tuple[_Coordinate, _Coordinate]
    track: Annotated[int, Field(ge=0, lt=TRACKS)]
    steps: Annotated[str, Field(pattern="^[NESW]+$", max_length=MAX_SIDE**2)]

    def route(self) -> Route:
        """Return the wires that `steps` stands for, from the source to the sink."""
        wires: Route = []
        for step in self.steps:
            wires.append(Wire(wires[-1].end if wires else self.start, _SIDES[step], self.track))
        return wires


class Layout(BaseModel):
    """A placement without its programs: enough to draw it. A place is a column and a row."""

    columns: _Length
    rows: _Length
    cores: dict[str, tuple[_Coordinate, _Coordinate]]
    links: list[LinkLayout]

    @classmethod
    def of(cls, placement: Placement) -> Self:
        links = [
            LinkLayout(
                source=str(link.source),
                sink=str(link.sink),
                start=route[0].place,
                track=route[0].track,
                steps="".join(wire.side.name[0] for wire in route),
            )
            for link, route in placement.routes.items()
        ]
        columns, rows = placement.mesh
        return cls(columns=columns, rows=rows, cores=placement.places, links=links)
