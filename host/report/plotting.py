"""What all charts share. A chart is the data and layout that Plotly's script draws."""

from html import escape
from typing import Any

Chart = dict[str, Any]
GREY = "#8a8f98"


def label(name: object) -> str:
    """Return a name as safe text for a chart, since Plotly reads some HTML in labels."""
    return escape(str(name), quote=False)


def chart(title: str, data: list[dict[str, Any]], **layout: Any) -> Chart:
    """Bundle Plotly traces with the common layout, whose keys `layout` adds to or replaces."""
    common = {
        "margin": {"l": 70, "r": 40, "t": 20, "b": 55},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
        "showlegend": True,
        "hovermode": "closest",
    }
    return {"title": title, "data": data, "layout": common | layout}
