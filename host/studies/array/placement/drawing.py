"""Draws a layout as SVG: a square for each core, coloured by task, and an arrow for each link."""

import re
from itertools import pairwise, product
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from litepair.host.studies.array.placement.layout import Layout, LinkLayout
from litepair.host.studies.array.placement.placer import Mesh, Place
from litepair.host.studies.array.placement.router import Wire

_PITCH, _TILE, _MARGIN = 96, 72, 84
_TRACK_OFFSETS = (25, 31)  # From the middle of a tile, which is left for its name.
_STREAM_LENGTH = 26
_CHARACTER_WIDTH = 5.6
_NAME_WIDTH = 2 * _TRACK_OFFSETS[0] - 5
# The tasks of AES keep their colours from drawing to drawing. Other names take the rest in turn.
_TASK_COLOURS = {
    "add": "#cfe3f7",
    "addshift": "#a9cdf0",
    "sub": "#fbdcc4",
    "subshift": "#f5c197",
    "shift": "#f7eab5",
    "mix": "#c8e8d3",
    "merge": "#dfe2e7",
    "keysub": "#ebdcf6",
    "keyxor": "#d9bfee",
}
_Point = tuple[float, float]


def draw(layout: Layout, title: str) -> str:
    """Return the text of an SVG picture of the whole mesh, with its empty tiles too."""
    mesh = Mesh(layout.columns, layout.rows)
    parts = {name: _task_and_rest(name) for name in layout.cores}
    colours, palette = dict(_TASK_COLOURS), list(_TASK_COLOURS.values())
    for task, _ in parts.values():
        colours.setdefault(task, palette[2 * len(colours) % len(palette)])
    cores = [
        {"name": name, "at": _centre(place), "lines": parts[name], "fill": colours[parts[name][0]]}
        for name, place in layout.cores.items()
    ]
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    template = environment.from_string(
        Path(__file__).with_name("drawing.svg.j2").read_text("utf-8")
    )
    return template.render(
        title=title,
        size=[2 * _MARGIN + _TILE + _PITCH * (side - 1) for side in mesh],
        tile=_TILE,
        name_width=_NAME_WIDTH,
        longest_line=_NAME_WIDTH / _CHARACTER_WIDTH,
        tiles=[_centre(place) for place in product(range(mesh.columns), range(mesh.rows))],
        cores=cores,
        links=[_arrow(link, mesh) for link in layout.links],
    )


def _task_and_rest(name: str) -> list[str]:
    task = re.split(r"[^A-Za-z]", name)[0]
    return [task, name[len(task) :].lstrip("_")]


def _centre(place: Place) -> _Point:
    x, y = (_MARGIN + _TILE / 2 + _PITCH * each for each in place)
    return x, y


def _along(wire: Wire, distance: float) -> _Point:
    """Return a point of a wire, this far from its tile's centre. Wires keep to the right."""
    (x, y), (across, down) = _centre(wire.place), wire.side.beyond((0, 0))
    offset = _TRACK_OFFSETS[wire.track]
    return x + across * distance - down * offset, y + down * distance + across * offset


def _arrow(link: LinkLayout, mesh: Mesh) -> dict[str, Any]:
    route = link.route()
    first, last = route[0], route[-1]
    enters, leaves = not mesh.holds(first.place), not mesh.holds(last.end)
    points = [_along(first, _PITCH - _TILE / 2 - _STREAM_LENGTH if enters else _TILE / 2)]
    for before, after in pairwise(route):
        if before.side != after.side:
            upright, level = (before, after) if before.side % 2 == 0 else (after, before)
            points.append((_along(upright, 0)[0], _along(level, 0)[1]))
    points.append(_along(last, _TILE / 2 + _STREAM_LENGTH if leaves else _PITCH - _TILE / 2))

    label = None
    if enters or leaves:
        x, y = points[0 if enters else -1]
        across, down = (first.side.opposite if enters else last.side).beyond((0, 0))
        label = {
            "text": link.source if enters else link.sink,
            "at": (x + 3 * across, y + 3 * down),
            "turn": -90 if down else 0,
            "anchor": "start" if across - down > 0 else "end",
        }
    name, turn = f"{link.source} -> {link.sink}", 90 * (last.side - 1)
    return {"name": name, "points": points, "turn": turn, "label": label}
