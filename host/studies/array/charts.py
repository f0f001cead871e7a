"""The array's charts: throughput against cores, and the chip model's energy against its supply."""

from collections.abc import Sequence
from typing import Any

from litepair.host.report.columns import figure
from litepair.host.report.plotting import INK, Chart, axis, chart, described, label, line_style
from litepair.host.studies.array.columns import published
from litepair.host.studies.array.results import ArrayFigures, figures_of
from litepair.host.sweep.results import Row

_Member = tuple[Row, ArrayFigures]


def array_charts(rows: Sequence[Row]) -> list[Chart]:
    """Return both charts, or none without a verified mapping. A mapping's copies share a line."""
    families: dict[tuple[str, str], list[_Member]] = {}
    for row in rows:
        if row.verified and (figures := figures_of(row)):
            name = str(row.parameters.get("mapping")), str(row.parameters.get("key_expansion"))
            families.setdefault(name, []).append((row, figures))
    if not families:
        return []
    mappings = list(dict.fromkeys(mapping for mapping, _ in families))
    rates, energies = [], []
    for (mapping, expansion), members in families.items():
        style = _style(mappings.index(mapping), online=expansion == "online")
        style |= {"legendgroup": label(mapping), "showlegend": False}
        members.sort(key=lambda member: member[1].cores)
        rates.append(style | _rates([(r.design, x.cores, x.cycles_per_byte) for r, x in members]))
        energies.append(style | _energies(*members[0]))
    key = _key(mappings)
    return [
        chart(
            "Throughput against cores",
            [*rates, *key, *_papers(rows)],
            xaxis=axis("Cores", type="log"),
            yaxis=axis("Bits per cycle (simulated)", type="log"),
        ),
        chart(
            "Energy against supply, by the chip model",
            [*energies, *key],
            xaxis=axis("Supply, V"),
            yaxis=axis("Energy per bit, nJ (estimated)"),
        ),
    ]


def _style(index: int, *, online: bool) -> dict[str, Any]:
    style = line_style(index)
    style["line"]["dash"] = "4px,3px" if online else "solid"
    if online:
        style["marker"] |= {"line": {"color": style["marker"]["color"], "width": 1.4}}
        style["marker"]["color"] = "#fff"
    return style


def _key(mappings: Sequence[str]) -> list[dict[str, Any]]:
    """Return traces without points, which give the legend one entry for both key expansions."""
    empty = {"x": [None], "y": [None], "mode": "markers"}
    hollow = {"color": "#fff", "line": {"color": INK, "width": 1.4}}
    return [
        *(
            line_style(index) | empty | {"name": label(name), "legendgroup": label(name)}
            for index, name in enumerate(mappings)
        ),
        empty | {"name": "hollow: online key expansion", "marker": hollow},
    ]


def _rates(points: Sequence[tuple[str, int, float]]) -> dict[str, Any]:
    """A point is a name, its cores and its cycles per byte."""
    texts = [
        [name, f"{cores} cores", f"{figure(8 / x)} bits per cycle"] for name, cores, x in points
    ]
    places = {"x": [cores for _, cores, _ in points], "y": [8 / x for *_, x in points]}
    return places | described(texts)


def _energies(row: Row, figures: ArrayFigures) -> dict[str, Any]:
    by_supply = figures.chip_model_by_volts
    texts = [[row.design, f"{volts:g} V", f"{figure(x)} nJ/bit"] for volts, x in by_supply.items()]
    return {"x": list(by_supply), "y": list(by_supply.values())} | described(texts)


def _papers(rows: Sequence[Row]) -> list[dict[str, Any]]:
    figures = {row.design: each for row in rows if (each := published(row))}
    points = [(f"{name}, as published", x.cores, x.cycles_per_byte) for name, x in figures.items()]
    cross = {"symbol": "cross-thin", "line": {"color": INK, "width": 1.2}}
    style = {"name": "published by Liu and Baas", "mode": "markers", "marker": cross}
    return [style | _rates(points)] if points else []
