"""A report's sections, and the door through which a study adds its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from litepair.host.report.columns import Column, figure
from litepair.host.report.findings import Finding
from litepair.host.report.plotting import Chart
from litepair.host.sweep.ranking import Basis
from litepair.host.sweep.results import Row, SweepRecord

_UNSTATED = "temperature and rails not stated"


@dataclass(frozen=True, kw_only=True)
class Section:
    """One table, with its verdicts and its charts."""

    title: str
    rows: list[Row]
    columns: list[Column]
    findings: list[Finding]
    against: Sequence[str] = ()  # In an overview, the parameters to draw trends for.
    charts: Callable[[Sequence[Row]], list[Chart]] | None = None  # In the place of the usual ones.


@dataclass(frozen=True, kw_only=True)
class Gallery:
    """Drawings, as SVG by their captions, which only the page shows."""

    title: str
    legend: str
    drawings: dict[str, str]
    caption_of: Callable[[Row], str | None] = lambda row: None  # The drawing that a row links to.


class ReportPart(ABC):
    """What one kind of subject adds to every report that has rows of its own."""

    @staticmethod
    @abstractmethod
    def sections(rows: Sequence[Row]) -> list[Section]:
        """Return the sections that come before the usual ones, given all the report's rows."""

    @staticmethod
    def galleries(sweeps: Sequence[SweepRecord]) -> list[Gallery]:
        """Return the drawings that follow the sections."""
        return []


PARTS: list[type[ReportPart]] = []
T = TypeVar("T", bound=type[ReportPart])


def register_part(part: T) -> T:
    """Class decorator that adds a part to reports."""
    PARTS.append(part)
    return part


def section_title(basis: Basis, rows: Sequence[Row]) -> str:
    """Say what the rows are of, how their power was obtained, and what of it is static."""
    title = f"{basis.operation} {basis.curve} on {basis.target}"
    parts = dict.fromkeys(row.part for row in rows if row.part)
    if parts:
        title += f" ({', '.join(parts)})"
    if basis.source:
        title += f": {'whole-SoC' if basis.scope == 'soc' else basis.scope} power, {basis.source}"
        title += " by Vivado" if basis.by_vivado else ""
    priced = [row for row in rows if row.static_mw is not None]
    statics = {figure(row.static_mw or 0) for row in priced}
    conditions = dict.fromkeys(row.static_conditions or _UNSTATED for row in priced)
    if len(statics) == 1:
        return f"{title}, {statics.pop()} mW of it static ({'; or '.join(conditions)})"
    return f"{title}, static included ({'; or '.join(conditions)})" if statics else title
