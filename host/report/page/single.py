"""A page about a single operation, made of paragraphs, charts and tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from litepair.host.report.page.render import render
from litepair.host.report.plotting import Chart

# More points than this in a line make a page slow, and no screen has the pixels for them.
_MOST_POINTS = 2000


@dataclass(frozen=True)
class Part:
    """What stands under one heading. The table's first `numbers` columns align right."""

    title: str
    paragraphs: Sequence[str] = ()
    charts: Sequence[Chart] = ()
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    numbers: int = 0


def page(title: str, parts: Sequence[Part]) -> str:
    """Return one HTML file that works offline."""
    return render("single.html.j2", title=title, parts=parts)


def bins(cycles: int) -> NDArray[np.intp]:
    """Return the first cycle of each point of a chart."""
    return np.arange(0, cycles, ceil(cycles / _MOST_POINTS))
