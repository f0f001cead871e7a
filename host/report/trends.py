"""Charts of area, time, power and energy against one parameter, across curves if need be."""

from collections.abc import Callable, Sequence
from typing import Any

from litepair.host.report.plotting import GREY, Chart, chart, label
from litepair.host.sweep.results import Row

# What a run adds to a row's parameters follows from the others.
_DERIVED = ("fallback", "latency")
_COLOURS = ("#1f5fa8", "#c4500f", "#2a7f4f", "#8545a8", "#a8841f", "#17869b", "#b0305c")


def trend_charts(rows: Sequence[Row], keys: Sequence[str]) -> list[Chart]:
    """Return a chart of four panels for each parameter in `keys` in which some like rows differ."""
    return [_panels(key, lines, rows) for key in keys if (lines := _lines(rows, key))]


def _lines(rows: Sequence[Row], key: str) -> list[list[Row]]:
    """Group the rows that differ in `key` alone. Another degree means another curve too."""
    lines: dict[str, list[dict[Any, Row]]] = {}
    for row in (row for row in rows if key in row.parameters):
        others = sorted(x for x in row.parameters.items() if x[0] not in (key, *_DERIVED))
        clock = None if row.at_limit else row.clock_mhz
        subject = row.operation, key == "degree" or row.curve, row.part, clock
        alike, value = lines.setdefault(repr((subject, others)), []), row.parameters[key]
        # Two curves of one degree, or two runs of one sweep, each get a line.
        if all(value in line for line in alike):
            alike.append({})
        next(line for line in alike if value not in line)[value] = row
    every = (line for alike in lines.values() for line in alike)
    return [[line[x] for x in sorted(line)] for line in every if len(line) > 1]


def _panels(key: str, lines: Sequence[Sequence[Row]], rows: Sequence[Row]) -> Chart:
    source, area = rows[0].power_source, "gate equivalents" if rows[0].gates else "LUT equivalents"
    panels: dict[str, Callable[[Row], float | None]] = {
        f"{area} (synthesised)": lambda row: row.equivalent_area,
        f"µs ({'measured' if source == 'measured' else 'simulated'})": lambda row: row.time_us,
        f"mW ({source})": lambda row: row.power_mw,
        f"µJ ({source})": lambda row: row.energy_uj,
    }
    ends = [f(row.parameters[key] for line in lines for row in line) for f in (min, max)]
    levels = [row for row in rows if key not in row.parameters and key == "degree"]
    data, axes = [], {}
    for number, (title, value) in enumerate(panels.items(), start=1):
        place = {"xaxis": f"x{number}", "yaxis": f"y{number}", "showlegend": number == 1}
        for index, line in enumerate(lines):
            data.append(place | _line(line, key, value, _COLOURS[index % len(_COLOURS)]))
        data += (place | _level(row, ends, value) for row in levels)
        suffix = str(number) if number > 1 else ""
        axes[f"xaxis{suffix}"] = {"title": {"text": label(key)}, "zeroline": False}
        axes[f"yaxis{suffix}"] = {"title": {"text": title}, "type": "log"}
    grid = {"rows": 2, "columns": 2, "pattern": "independent"}
    title = f"Area, time, power and energy against {key}"
    return chart(title, data, grid=grid, height=640, **axes)


def _line(
    rows: Sequence[Row], key: str, value: Callable[[Row], float | None], colour: str
) -> dict[str, Any]:
    name = label(f"{rows[0].design} to {rows[-1].design}")
    return {
        "x": [row.parameters[key] for row in rows],
        "y": [value(row) for row in rows],
        "text": [label("; ".join([row.design, *row.flags])) for row in rows],
        "name": name,
        "legendgroup": name,
        "mode": "lines+markers",
        "line": {"color": colour},
        "marker": {"size": 8, "symbol": ["x" if row.flags else "circle" for row in rows]},
        "hovertemplate": "%{text}<br>%{y:.4g}<extra></extra>",
    }


def _level(row: Row, ends: Sequence[Any], value: Callable[[Row], float | None]) -> dict[str, Any]:
    """A prime field has no degree, so its row is a level to compare with."""
    name = label(f"{row.design}, {row.operation} {row.curve}")
    line = {"color": GREY, "dash": "dash"}
    level = {"x": list(ends), "y": [value(row)] * 2, "mode": "lines", "line": line}
    return level | {"name": name, "legendgroup": name}
