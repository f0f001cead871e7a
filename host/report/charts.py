"""A section's charts: its trade-offs and where its power goes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import floor, log10
from string import digits
from typing import Any

import numpy as np

from litepair.host.report.columns import figure
from litepair.host.report.plotting import GREY, Chart, chart, label
from litepair.host.report.sections import Section
from litepair.host.report.trends import trend_charts
from litepair.host.sweep.ranking import pareto_front, ranked
from litepair.host.sweep.results import Breakdown, Row

Axis = tuple[str, Callable[[Row], float | None]]

MAX_LABELS = 8
MAX_BARS = 12
# An axis that spans more than this factor is logarithmic.
LOG_SPAN = 8
_EQUAL_PRODUCTS = (1, 1.5, 3, 10, 30, 100)
_BLUE, _ORANGE = "#1f5fa8", "#c4500f"


def charts_of(section: Section) -> list[Chart]:
    """Return a section's trade-offs and power breakdowns, or its trends, from its verified rows."""
    rows = [row for row in section.rows if row.verified]
    if not rows:
        return []
    if section.against:
        return trend_charts([row for row in rows if row.time_us], section.against)
    source, area = rows[0].power_source, "gate equivalents" if rows[0].gates else "LUT equivalents"
    timing = "measured" if source == "measured" else "simulated"
    best = [row for row in ranked(rows, "ep") or rows if row.breakdown][:MAX_BARS]
    charts = [
        _trade_off(
            "Energy against power",
            rows,
            (f"Power, mW ({source})", lambda row: row.power_mw),
            (f"Energy per operation, µJ ({source})", lambda row: row.energy_uj),
            lambda product: f"{figure(product / 1e3)} mJ·mW",
        ),
        _trade_off(
            "Area against time",
            rows,
            (f"Time per operation, µs ({timing})", lambda row: row.time_us),
            (f"Area, {area} (synthesised)", lambda row: row.equivalent_area),
            lambda product: f"{figure(product / 1e6)} {area}·s",
        ),
        _stack("Power by class", best, lambda parts: parts.by_class, static=True),
        _stack("Dynamic power by unit", best, _by_kind_of_unit, static=False),
    ]
    return [each for each in charts if each]


def _by_kind_of_unit(breakdown: Breakdown) -> dict[str, float]:
    """A unit is numbered by its place in the engine, which differs from design to design."""
    kinds: dict[str, float] = defaultdict(float)
    for name, milliwatts in breakdown.by_unit.items():
        kinds[name.rstrip(digits)] += milliwatts
    return kinds


def _trade_off(
    title: str, rows: Sequence[Row], x: Axis, y: Axis, product_text: Callable[[float], str]
) -> Chart | None:
    points = [(a, b, row) for row in rows if (a := x[1](row)) and (b := y[1](row))]
    if not points:
        return None
    front = pareto_front((a, b) for a, b, row in points if not row.flags)
    x_axis, (left, right) = _axis(x[0], [a for a, _, _ in points])
    y_axis, (bottom, top) = _axis(y[0], [b for _, b, _ in points])

    best = min(a * b for a, b in front or [each[:2] for each in points])
    # Each curve ends just inside the chart, where its label goes.
    curves = [
        _equal_product(product, product_text(product), left, min(right, product / bottom / 1.04))
        for product in (best * factor for factor in _EQUAL_PRODUCTS)
        if product / right < top
    ]
    curves[0]["showlegend"] = True
    pareto = {
        "x": [a for a, _ in front],
        "y": [b for _, b in front],
        "name": "Pareto front",
        "mode": "lines+markers",
        "line": {"color": _ORANGE, "shape": "hv", "width": 1.5},
        "marker": {"symbol": "circle-open", "size": 14},
        "hoverinfo": "skip",
    }
    markers = [
        _markers(name, members, style, labelled=len(points) <= MAX_LABELS)
        for name, style, members in (
            ("constant time", "circle", [p for p in points if not (p[2].flags or p[2].spread)]),
            (
                "variable time",
                "diamond-open",
                [p for p in points if p[2].spread and not p[2].flags],
            ),
            ("does not fit, or misses its clock", "x", [p for p in points if p[2].flags]),
        )
        if members
    ]
    return chart(title, [*curves, pareto, *markers], xaxis=x_axis, yaxis=y_axis, height=460)


def _equal_product(product: float, text: str, left: float, right: float) -> dict[str, Any]:
    xs = np.geomspace(left, right)
    return {
        "x": xs.tolist(),
        "y": (product / xs).tolist(),
        "name": "equal product",
        "legendgroup": "equal product",
        "showlegend": False,
        "mode": "lines+text",
        "text": [""] * (len(xs) - 1) + [text],
        "textposition": "top left",
        "textfont": {"color": GREY, "size": 11},
        "line": {"dash": "dot", "color": GREY, "width": 1},
        "hoverinfo": "skip",
    }


def _markers(
    name: str, points: Sequence[tuple[float, float, Row]], symbol: str, *, labelled: bool
) -> dict[str, Any]:
    return {
        "x": [x for x, _, _ in points],
        "y": [y for _, y, _ in points],
        "text": [label(row.design) for _, _, row in points],
        "name": name,
        "mode": "markers+text" if labelled else "markers",
        "textposition": "top center",
        "marker": {"symbol": symbol, "size": 8, "color": GREY if symbol == "x" else _BLUE},
        "hovertemplate": "%{text}<br>%{x:.4g}, %{y:.4g}<extra></extra>",
        "cliponaxis": False,
    }


def _axis(title: str, values: Sequence[float]) -> tuple[dict[str, Any], tuple[float, float]]:
    low, high = min(values), max(values)
    axis: dict[str, Any] = {"title": {"text": title}, "gridcolor": "#eceef1", "zeroline": False}
    if high > LOG_SPAN * low:
        ends = low / 1.3, high * 1.3
        decades = range(floor(log10(ends[0])), floor(log10(ends[1])) + 1)
        ticks = [step * 10.0**decade for decade in decades for step in (1, 2, 5)]
        axis |= {"type": "log", "tickvals": ticks, "ticktext": [f"{tick:,g}" for tick in ticks]}
        return axis | {"range": [log10(end) for end in ends]}, ends
    padding = max(0.12 * (high - low), 0.02 * high)
    ends = max(low - padding, low / 2), high + padding
    return axis | {"range": list(ends)}, ends


def _stack(
    title: str, rows: Sequence[Row], split: Callable[[Breakdown], dict[str, float]], *, static: bool
) -> Chart | None:
    shares = [
        ({"static": row.static_mw} if static else {}) | split(row.breakdown)
        for row in rows
        if row.breakdown
    ]
    if not any(shares):
        return None
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": label(name),
            "y": [label(row.design) for row in rows],
            "x": [each.get(name) or 0 for each in shares],
            "hovertemplate": "%{x:.3g} mW",
            **({"marker": {"color": "#c9cdd4"}} if name == "static" else {}),
        }
        for name in dict.fromkeys(name for each in shares for name in each)
        if any(each.get(name) for each in shares)
    ]
    return chart(
        f"{title}, best energy-power product first" if len(rows) > 1 else title,
        bars,
        barmode="stack",
        xaxis={"title": {"text": f"mW ({rows[0].power_source})"}},
        yaxis={"type": "category", "autorange": "reversed", "automargin": True, "ticksuffix": " "},
        height=190 + 26 * len(rows),
    )
