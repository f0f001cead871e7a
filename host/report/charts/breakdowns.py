"""Stacked bars of where the best rows' power goes."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from litepair.host.report.plotting import LIGHT_GREY, Chart, fill_style
from litepair.host.report.units import kind_in_words, kind_of
from litepair.host.sweep.ranking import METRICS, ranked
from litepair.host.sweep.results import Row

MAX_BARS = 8
_STATIC = "static"


def breakdown_charts(rows: Sequence[Row], *, are_rivals: bool) -> list[Chart]:
    """Return power by class and by unit. Of rivals, the leader by every metric is among the bars.

    The other bars go to the rows with the best energy-power product.
    """
    rows = [row for row in rows if row.breakdown]
    leads: dict[int, list[str]] = defaultdict(list)
    for metric in METRICS if are_rivals else ():
        if len(order := ranked(rows, metric)) > 1:
            leads[id(order[0])].append(METRICS[metric].title.partition(" ")[2])
    order = sorted(rows, key=lambda row: (bool(row.flags), row.ep_product or 0))
    kept = {id(row) for row in sorted(order, key=lambda row: id(row) not in leads)[:MAX_BARS]}
    shown = [row for row in order if id(row) in kept]
    of = f", for {len(shown)} of {len(rows):,} rows" if len(shown) < len(rows) else ""
    charts = (
        _stack(f"Power by class{of}", "Power", shown, _by_class, leads),
        _stack(f"Dynamic power by unit{of}", "Dynamic power", shown, _by_unit, leads),
    )
    return [each for each in charts if each]


def _by_class(row: Row) -> dict[str, float]:
    assert row.breakdown
    return {_STATIC: row.static_mw or 0} | row.breakdown.by_class


def _by_unit(row: Row) -> dict[str, float]:
    assert row.breakdown
    kinds: dict[str, float] = defaultdict(float)
    for part, milliwatts in row.breakdown.by_unit.items():
        kinds[kind_in_words(kind_of(part))] += milliwatts
    return kinds


def _stack(
    title: str,
    quantity: str,
    rows: Sequence[Row],
    split: Callable[[Row], dict[str, float]],
    leads: Mapping[int, list[str]],
) -> Chart | None:
    shares = list(map(split, rows))
    names = list(dict.fromkeys(name for each in shares for name, x in each.items() if x))
    if not names:
        return None
    names.sort(key=lambda name: (name != _STATIC, -sum(each.get(name, 0) for each in shares)))
    fills = {name: fill_style(at) for at, name in enumerate(x for x in names if x != _STATIC)}
    fills[_STATIC] = {"bgcolor": LIGHT_GREY, "shape": ""}
    return {
        "kind": "bars",
        "title": title,
        "axis": f"{quantity}, mW ({rows[0].power_source})",
        "unit": "mW",
        "bars": [{"name": row.design, "note": _note(row, leads)} for row in rows],
        "layers": [
            {"name": name, "pattern": fills[name], "values": [x.get(name, 0) for x in shares]}
            for name in names
        ],
    }


def _note(row: Row, leads: Mapping[int, list[str]]) -> str:
    """To be lowest is not yet to win, which only the verdict may say."""
    if id(row) in leads:
        return f"Lowest {', '.join(leads[id(row)])}"
    return "Not ranked" if row.flags else ""
