"""Charts of one figure against another, whose axes and colours the reader may change."""

from collections.abc import Sequence
from functools import partial

from litepair.host.report.charts.colouring import OTHERS, colourings
from litepair.host.report.charts.quantities import Quantity, quantities, settings
from litepair.host.report.columns import why_unranked
from litepair.host.report.plotting import COLOURS, GREY, SYMBOLS, Chart
from litepair.host.sweep.results import Row

_FIRST_AXES = (("power_mw", "energy_uj"), ("time_us", "equivalent_area"))
# Different operations can be compared only by their cost for each bit.
_PER_BIT_AXES = (("power_mw", "energy_nj_per_bit"), ("throughput_mbps", "equivalent_area"))


def trade_off_charts(rows: Sequence[Row]) -> list[Chart]:
    """Return energy against power and area against time, where the rows have those figures."""
    axes = quantities(rows) | _numeric_parameters(rows)
    is_mixed = len({(row.operation, row.curve) for row in rows}) > 1
    is_per_bit = is_mixed and all(row.payload_bits for row in rows)
    products = [
        {"of": pair, "scale": scale, "name": axes[key].name, "unit": axes[key].unit}
        for pair, key, scale in zip(
            _FIRST_AXES, ("ep_product", "equivalent_at_product"), (1e-3, 1e-6), strict=True
        )
        if key in axes
    ]
    shared = {
        "kind": "trade-off",
        "rows": [
            {"name": f"{row.design}, {row.operation} {row.curve}" if is_mixed else row.design}
            | {"unranked": why_unranked(row), "varies": bool(row.spread)}
            for row in rows
        ],
        "axes": [
            {"key": key, "name": x.name, "unit": x.unit, "title": x.title, "better": x.better}
            | {"values": list(map(x.value, rows))}
            for key, x in axes.items()
        ],
        "colourings": [
            {"name": x.name, "series": list(map(_series, x.series, range(len(x.series))))}
            | {"ofRows": x.of_rows}
            for x in colourings(rows)
        ],
        "products": products,
    }
    return [
        shared | {"title": f"{axes[y].name.capitalize()} against {axes[x].name}", "x": x, "y": y}
        for x, y in (_PER_BIT_AXES if is_per_bit else _FIRST_AXES)
        if x in axes and y in axes
    ]


def _series(name: str, index: int) -> dict[str, str]:
    colour = GREY if name == OTHERS else COLOURS[index % len(COLOURS)]
    return {"name": name, "colour": colour, "symbol": SYMBOLS[index]}


def _numeric_parameters(rows: Sequence[Row]) -> dict[str, Quantity]:
    """Neither more nor less of a parameter is better, so it has no front."""

    def number(key: str, row: Row) -> float | None:
        value = row.parameters.get(key)
        return value if type(value) in (int, float) else None

    keys = dict.fromkeys(key for row in rows for key in settings(row))
    return {
        f"parameters.{key}": Quantity(key, "", None, partial(number, key), better=None)
        for key in keys
        if len({number(key, row) for row in rows} - {None}) > 1
    }
