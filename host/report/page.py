"""Sweep results as one HTML file that works offline."""

from html import escape
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from plotly import graph_objects, offline

from litepair.host.report.columns import columns_for, comparable_groups, method_of
from litepair.host.sweep.plan import Plan
from litepair.host.sweep.results import Results, Row

_TEMPLATE = Path(__file__).with_name("report.html.j2")
_CURVE_POINTS = 40


def to_html(results: Results, plan: Plan) -> str:
    sections = [
        {"title": name, "rows": rows, "columns": columns_for(rows), "chart": _chart(rows, index)}
        for index, (name, rows) in enumerate(comparable_groups(results.rows).items())
    ]
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    return environment.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        plan=plan,
        method=method_of(results),
        sections=sections,
        results=results,
        plotly=offline.get_plotlyjs(),
    )


def _chart(rows: list[Row], index: int) -> str:
    """Plot energy against power, with the curve on which the best product lies."""
    points = [
        (row.power_mw, row.energy_uj, row.design)
        for row in rows
        if row.verified and row.power_mw and row.energy_uj
    ]
    if not points:
        return ""
    powers, energies, names = zip(*points, strict=True)
    best = min(power * energy for power, energy, _ in points)
    low, high = 0.85 * min(powers), 1.15 * max(powers)
    sweep = [low + (high - low) * step / _CURVE_POINTS for step in range(_CURVE_POINTS + 1)]
    figure = graph_objects.Figure(
        [
            graph_objects.Scatter(
                x=sweep,
                y=[best / power for power in sweep],
                name=f"best energy-power product, {best / 1e3:.3g} mJ·mW",
                mode="lines",
                line={"dash": "dot", "color": "#8a8f98"},
                hoverinfo="skip",
            ),
            graph_objects.Scatter(
                x=powers,
                y=energies,
                # Plotly reads some HTML in labels.
                text=[escape(name, quote=False) for name in names],
                name="designs",
                mode="markers+text",
                textposition=["top center", "bottom center"] * len(names),
                marker={"size": 11, "color": "#1f5fa8"},
                hovertemplate="%{text}<br>%{x:.1f} mW, %{y:.1f} µJ<extra></extra>",
                cliponaxis=False,
            ),
        ]
    )
    source = rows[0].power_source
    figure.update_layout(
        template="simple_white",
        height=420,
        margin={"l": 70, "r": 40, "t": 30, "b": 50},
        legend={"orientation": "h", "y": 1.12},
        xaxis_title=f"Power, mW ({source})",
        yaxis_title=f"Energy per operation, µJ ({source})",
    )
    return str(
        figure.to_html(
            full_html=False,
            include_plotlyjs=False,
            div_id=f"chart{index}",
            config={"displaylogo": False},
        )
    )
