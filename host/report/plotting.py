"""What all charts share. A chart is the data and layout that Plotly's script draws."""

from collections.abc import Sequence
from html import escape
from typing import Any

Chart = dict[str, Any]
GREY, LIGHT_GREY, INK = "#8a8f98", "#d5d8dd", "#1c1f24"
# Neighbours differ in lightness too. Print may lose the hue, so colour never stands alone.
COLOURS = ("#0b4f9e", "#e69f00", "#00875f", "#56b4e9", "#a3142b", "#cc79a7", "#4b2a85", "#9a9a1f")
SYMBOLS = (
    *("circle", "square", "triangle-up", "diamond", "triangle-down", "star"),
    *("pentagon", "triangle-left", "hexagram", "triangle-right", "bowtie", "hourglass"),
)
_DASHES = ("solid", "6px,3px", "2px,2px", "8px,2px,2px,2px")
_FILLS = (
    *(("#0b4f9e", ""), ("#f3c25c", "/"), ("#5fbf9f", "."), ("#bfe0f5", "\\")),
    *(("#a3142b", "|"), ("#e7b9d2", "x"), ("#4b2a85", "-"), ("#dede8e", "+")),
    *(("#ffffff", ""), ("#7a4a12", "/"), ("#17767f", "."), ("#8a8f98", "")),
    *(("#ffffff", "|"), ("#333333", "\\"), ("#ffd9b8", "-"), ("#6d1f55", "x")),
)
_DARK_FILLS = {"#a3142b", "#4b2a85", "#7a4a12", "#17767f", "#333333", "#6d1f55"}


def label(name: object) -> str:
    """Return a name as safe text for a chart, since Plotly reads some HTML in labels."""
    return escape(str(name), quote=False)


def chart(
    title: str, data: list[dict[str, Any]], *, wide: bool = False, note: str = "", **layout: Any
) -> Chart:
    """Bundle Plotly traces with a layout, which adds to the page's own or overrides it.

    A `wide` chart takes the page's whole width, and a `note` goes below the legend. A `height` is
    that of the plot on the screen, and `meta.least_height` the least that a saved figure gives it.
    """
    return {"title": title, "wide": wide, "note": note, "data": data, "layout": layout}


def axis(title: str, **settings: Any) -> dict[str, Any]:
    """Return an axis of a layout."""
    return {"title": {"text": label(title)}, **settings}


def line_style(index: int) -> dict[str, Any]:
    """Return the look of a chart's line of this number, with a marker at each point."""
    colour = COLOURS[index % len(COLOURS)]
    return {
        "mode": "lines+markers",
        "line": {"color": colour, "dash": _DASHES[index % len(_DASHES)], "width": 1.3},
        "marker": {"color": colour, "symbol": SYMBOLS[index % len(SYMBOLS)]},
    }


def fill_style(index: int) -> dict[str, Any]:
    """Return the Plotly pattern of a stack's layer of this number. `bgcolor` is its colour."""
    colour, shape = _FILLS[index % len(_FILLS)]
    hatching = "#ffffff" if colour in _DARK_FILLS else INK
    return {"bgcolor": colour, "fgcolor": hatching, "shape": shape, "size": 5, "solidity": 0.2}


def described(points: Sequence[Sequence[str]]) -> dict[str, Any]:
    """Return the keys of a trace that show some lines of text for each point under the pointer."""
    return {"hovertext": ["<br>".join(map(label, lines)) for lines in points], "hoverinfo": "text"}
