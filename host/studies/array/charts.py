"""The array's charts: throughput against cores, and the chip model's energy against its supply."""

from collections.abc import Sequence
from typing import Any

from litepair.host.report.plotting import GREY, Chart, chart, label
from litepair.host.studies.array.columns import published
from litepair.host.studies.array.results import ArrayFigures, figures_of
from litepair.host.sweep.results import Row

_COLOURS = ("#1f5fa8", "#c4500f", "#2a7f4f", "#8545a8", "#a8841f", "#17869b", "#b0305c", "#444444")
_Member = tuple[Row, ArrayFigures]


def array_charts(rows: Sequence[Row]) -> list[Chart]:
    """Return both charts, or none without a verified mapping. A mapping's copies share a line."""
    families: dict[tuple[str, str], list[_Member]] = {}
    for row in rows:
        if row.verified and (figures := figures_of(row)):
            name = str(row.parameters.get("mapping")), str(row.parameters.get("key_expansion"))
            families.setdefault(name, []).append((row, figures))
    mappings = list(dict.fromkeys(mapping for mapping, _ in families))
    rates, energies = [], []
    for (mapping, expansion), members in families.items():
        colour = _COLOURS[mappings.index(mapping) % len(_COLOURS)]
        online = expansion == "online"
        style = {
            "name": label(f"{mapping} {expansion}"),
            "mode": "lines+markers",
            "line": {"color": colour, "dash": "dash" if online else "solid"},
            "marker": {"size": 8, "symbol": "circle-open" if online else "circle"},
        }
        arrays = sorted((array for _, array in members), key=lambda array: array.cores)
        rates.append(
            style | {"x": [x.cores for x in arrays], "y": [8 / x.cycles_per_byte for x in arrays]}
        )
        by_supply = arrays[0].chip_model_by_volts
        energies.append(style | {"x": list(by_supply), "y": list(by_supply.values())})
    if not families:
        return []
    return [
        _chart(
            "Throughput against cores",
            [*rates, _papers(rows)],
            "Cores",
            "Bits per cycle (simulated)",
            "log",
        ),
        _chart(
            "Energy against supply, by the chip model",
            energies,
            "Supply, V",
            "nJ per bit (estimated)",
            "linear",
        ),
    ]


def _papers(rows: Sequence[Row]) -> dict[str, Any]:
    figures = {label(row.design): each for row in rows if (each := published(row))}
    return {
        "name": "published by Liu and Baas",
        "x": [each.cores for each in figures.values()],
        "y": [8 / each.cycles_per_byte for each in figures.values()],
        "text": list(figures),
        "mode": "markers",
        "marker": {"symbol": "x", "color": GREY},
    }


def _chart(title: str, data: list[dict[str, Any]], x: str, y: str, scale: str) -> Chart:
    axes = {
        f"{n}axis": {"title": {"text": text}, "type": scale} for n, text in (("x", x), ("y", y))
    }
    return chart(title, data, height=520, legend={"orientation": "v"}, **axes)
