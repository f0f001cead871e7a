"""Charts of area, time, power and energy against one parameter, across curves if need be."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from litepair.host.report.charts.quantities import (
    CLOCK,
    Quantity,
    Setting,
    in_order,
    quantities,
    setting,
    settings,
    spelled,
)
from litepair.host.report.columns import why_unranked
from litepair.host.report.plotting import (
    COLOURS,
    GREY,
    INK,
    LIGHT_GREY,
    Chart,
    axis,
    chart,
    described,
    label,
    line_style,
)
from litepair.host.sweep.results import Row

_SHOWN = ("equivalent_area", "time_us", "power_mw", "energy_uj")
# An axis that spans more than this factor is logarithmic.
_LOG_SPAN = 8
_Line = list[Row]
_Series = list[tuple[_Line, dict[str, Any]]]


def trend_charts(rows: Sequence[Row], keys: Sequence[str]) -> list[Chart]:
    """Return a chart of each figure against each parameter in `keys` in which the rows differ."""
    known = quantities(rows)
    charts = []
    for key in keys:
        series, note = _series(rows, key)
        for name in _SHOWN if series else ():
            if name in known:
                charts.append(_chart(key, known[name], series, rows) | {"note": note})
    return charts


def _values(rows: Sequence[Row], key: str) -> list[Setting]:
    return in_order([value for row in rows if (value := setting(row, key)) is not None])


def _lines(rows: Sequence[Row], key: str) -> list[_Line]:
    """Group the rows that differ in `key` alone. Another degree means another curve too."""
    lines: dict[str, list[dict[Setting, Row]]] = {}
    for row in rows:
        if (value := setting(row, key)) is None:
            continue
        others = sorted(item for item in settings(row).items() if item[0] != key)
        subject = row.operation, key == "degree" or row.curve, row.part
        alike = lines.setdefault(repr((subject, others)), [])
        # Two curves of one degree, or two runs of one sweep, each get a line.
        if all(value in line for line in alike):
            alike.append({})
        next(line for line in alike if value not in line)[value] = row
    values = _values(rows, key)
    every = (line for alike in lines.values() for line in alike if len(line) > 1)
    return [[line[value] for value in values if value in line] for line in every]


def _series(rows: Sequence[Row], key: str) -> tuple[_Series, str]:
    """Return each line with its look, and a note. If colours run out, least energy keeps them."""
    if not (lines := _lines(rows, key)):
        alone = [row for row in rows if setting(row, key) is not None]
        look = line_style(0) | {"mode": "markers", "name": "rows that differ in other ways too"}
        return [(alone, look)] if len(_values(rows, key)) > 1 else [], ""
    by_energy = sorted(lines, key=lambda line: min(row.energy_uj or 0 for row in line))
    faint = by_energy[len(COLOURS) :]
    best = set(map(id, by_energy[: len(COLOURS)]))
    named = [line for line in lines if id(line) in best]
    background = {
        "name": f"{len(faint)} more, of higher energy",
        "legendgroup": "faint",
        "mode": "lines+markers",
        "line": {"color": LIGHT_GREY, "width": 0.7},
        "marker": {"color": LIGHT_GREY, "size": 3, "line": {"width": 0}},
    }
    series = [(x, background | {"showlegend": x is faint[0], "legendrank": 2000}) for x in faint]
    names, shared = _shortened(_names(named, key))
    for index, (line, name) in enumerate(zip(named, names, strict=True)):
        series.append((line, line_style(index) | {"name": label(name)}))
    return series, f"The named lines are all of {shared}." if shared else ""


def _shortened(names: list[str]) -> tuple[list[str], str]:
    """Return the names without the words that all share, and those words, if that saves much."""
    words = [name.split(" ") for name in names]
    shared = [word for word in words[0] if all(word in own for own in words)]
    rest = [" ".join(word for word in own if word not in shared) for own in words]
    is_worth_it = all(rest) and any("=" in word for word in shared)
    return (rest, " ".join(shared)) if is_worth_it else (names, "")


def _names(lines: Sequence[_Line], key: str) -> list[str]:
    """Name each line by what its rows' names share, and by its subject if that is not enough."""

    def without_key(row: Row) -> str:
        return " ".join(word for word in row.design.split(" ") if not word.startswith(f"{key}="))

    ends = (dict.fromkeys([without_key(line[0]), without_key(line[-1])]) for line in lines)
    names = [" to ".join(each) for each in ends]
    uses = Counter(names)
    return [
        name if uses[name] == 1 else f"{name}, {line[0].operation} {line[0].curve}"
        for name, line in zip(names, lines, strict=True)
    ]


def _chart(key: str, shown: Quantity, series: _Series, rows: Sequence[Row]) -> Chart:
    drawn = [row for line, _ in series for row in line]
    values = _values(drawn, key)
    is_text = any(isinstance(value, str) for value in values)
    # Texts are ticks on a numbered axis, so that Plotly takes none of them for a date or a number.
    places = {value: index if is_text else value for index, value in enumerate(values)}

    def trace(line: _Line) -> dict[str, Any]:
        own = [(row, value) for row in line if (value := setting(row, key)) is not None]
        points = {"x": [places[x] for _, x in own], "y": [shown.value(row) for row, _ in own]}
        return points | described(
            [[row.design, spelled(key, x), shown.text(row), *row.flags] for row, x in own]
        )

    data = [trace(line) | look for line, look in series]
    if unranked := list(filter(why_unranked, drawn)):
        cross = {"symbol": "x-thin", "size": 10, "line": {"color": INK, "width": 1.2}}
        points = {name: trace(unranked)[name] for name in "xy"}
        look = {"name": "not ranked", "mode": "markers", "marker": cross, "hoverinfo": "skip"}
        data.append(points | look)
    # A prime field has no degree, so its row is a level to compare with.
    levels = [row for row in rows if key == "degree" and key not in row.parameters]
    ends = [places[values[0]], places[values[-1]]]
    data += (_level(row, index, ends, shown) for index, row in enumerate(levels))

    name = "the clock" if key == CLOCK else key
    across = axis("Clock, MHz" if key == CLOCK else key)
    if is_text:
        across |= {"tickvals": list(places.values()), "ticktext": list(map(label, values))}
        across |= {"range": [-0.4, len(values) - 0.6]}
    else:
        across |= _scale([value for value in values if not isinstance(value, str)])
        across |= {"tickvals": values} if len(values) <= 5 and key != CLOCK else {}
    up = axis(shown.title) | _scale([x for row in (*drawn, *levels) if (x := shown.value(row))])
    return chart(f"{shown.name.capitalize()} against {name}", data, xaxis=across, yaxis=up)


def _scale(values: Sequence[float]) -> dict[str, Any]:
    is_wide = values and 0 < _LOG_SPAN * min(values) < max(values)
    return {"type": "log" if is_wide else "linear"}


def _level(row: Row, index: int, ends: Sequence[Setting], shown: Quantity) -> dict[str, Any]:
    name = f"{row.design}, {row.operation} {row.curve}"
    line = {"color": GREY, "dash": line_style(index + 1)["line"]["dash"], "width": 1.3}
    level = {"x": list(ends), "y": [shown.value(row)] * 2, "mode": "lines", "line": line}
    return level | {"name": label(name)} | described([[name, shown.text(row)]] * 2)
