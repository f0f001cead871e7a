"""The ways to divide a chart's rows into series, each of which gets a colour and a symbol."""

from collections import Counter
from collections.abc import Sequence
from math import log
from statistics import pvariance
from typing import NamedTuple

from litepair.host.report.charts.quantities import in_order, settings, spelled
from litepair.host.report.plotting import COLOURS, SYMBOLS
from litepair.host.sweep.results import Row

OTHERS = "others"
# Of so few designs, a parameter divides each one. Of more, it cuts across them.
_FEW_DESIGNS = 3
# One colour for a larger share of the rows would tell the reader little.
_LARGEST_SHARE = 0.75


class Colouring(NamedTuple):
    """The names of the series, in the legend's order, and the series of each row."""

    name: str
    series: list[str]
    of_rows: list[int]


def design_of(row: Row) -> str:
    """Return a row's name without the settings that its sweep varied."""
    return " ".join(word for word in row.design.split(" ") if "=" not in word) or "design"


def colourings(rows: Sequence[Row]) -> list[Colouring]:
    """Return the ways to colour some rows, with the one to show first at the front.

    That is by design, unless there are too many designs or one has nearly all the rows. It is then
    by the parameter that accounts for most of the spread in power and energy.
    """
    designs = list(map(design_of, rows))
    chosen = list(map(settings, rows))
    by_design = _colouring("design", designs, list(dict.fromkeys(designs)), rows)
    by_setting = []
    for key in dict.fromkeys(key for each in chosen for key in each):
        values = in_order([each[key] for each in chosen if key in each])
        if len(values) > 1:
            texts = [spelled(key, each[key]) if key in each else OTHERS for each in chosen]
            order = [*(spelled(key, value) for value in values), OTHERS]
            by_setting.append(_by_setting(key, texts, order, designs, rows))

    counts = Counter(designs)
    suits = len(counts) <= len(SYMBOLS) and max(counts.values()) <= _LARGEST_SHARE * len(rows)
    small = [each for each in by_setting if 1 < len(each.series) <= len(COLOURS)]
    first = by_design if suits or not small else min(small, key=lambda x: _spread(x, rows))
    return [first, *(each for each in (by_design, *by_setting) if each is not first)]


def _by_setting(
    key: str, texts: list[str], order: list[str], designs: list[str], rows: Sequence[Row]
) -> Colouring:
    distinct = list(dict.fromkeys(designs))
    if len(distinct) > _FEW_DESIGNS:
        return _colouring(key, texts, order, rows)
    pairs = list(zip(designs, texts, strict=True))
    present = sorted(set(pairs), key=lambda x: (distinct.index(x[0]), order.index(x[1])))
    uses = Counter(design for design, _ in present)
    names = {pair: " ".join(pair) if uses[pair[0]] > 1 else pair[0] for pair in present}
    return _colouring(f"design and {key}", [names[x] for x in pairs], list(names.values()), rows)


def _colouring(name: str, names: list[str], order: list[str], rows: Sequence[Row]) -> Colouring:
    """If the symbols run out, the series with the least energy keep theirs."""
    if len(kept := set(names)) > len(SYMBOLS):
        pairs = zip(rows, names, strict=True)
        best = sorted(pairs, key=lambda pair: (bool(pair[0].flags), pair[0].energy_uj or 0))
        kept = set(list(dict.fromkeys(each for _, each in best))[: len(SYMBOLS) - 1])
    names = [each if each in kept else OTHERS for each in names]
    used = set(names)
    series = [each for each in dict.fromkeys([*order, OTHERS]) if each in used]
    return Colouring(name, series, [series.index(each) for each in names])


def _spread(colouring: Colouring, rows: Sequence[Row]) -> float:
    """Return the share of the variance that is left inside the series, summed over both figures."""
    left = 0.0
    for key in ("power_mw", "energy_uj"):
        groups: dict[int, list[float]] = {}
        for row, series in zip(rows, colouring.of_rows, strict=True):
            if value := getattr(row, key):
                groups.setdefault(series, []).append(log(value))
        every = [value for group in groups.values() for value in group]
        if every and (whole := pvariance(every) * len(every)):
            left += sum(pvariance(group) * len(group) for group in groups.values()) / whole
    return left
