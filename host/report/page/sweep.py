"""The page of a sweep, or of a comparison."""

from collections.abc import Sequence

from litepair.host.report.charts.breakdowns import breakdown_charts
from litepair.host.report.charts.quantities import settings, spelled
from litepair.host.report.charts.trade_offs import trade_off_charts
from litepair.host.report.charts.trends import trend_charts
from litepair.host.report.columns import Column, why_unranked
from litepair.host.report.contents import Report
from litepair.host.report.page.render import render
from litepair.host.report.plotting import Chart
from litepair.host.report.sections import Section
from litepair.host.report.uncertainty import shared_error
from litepair.host.sweep.results import Row

# A saved table takes as many of these as fit, in this order, beside the names and the energy.
_WANTED = (
    *("operation", "curve", "energy change", "time µs", "power mW", "LUTs", "gates"),
    *("clock MHz", "DSPs", "cycles", "Mbit/s", "nJ/bit", "RAMs", "EP mJ·mW"),
)
_ENERGIES = ("energy µJ", "nJ/bit")


def to_html(report: Report) -> str:
    """Return a report's page."""
    galleries = report.galleries
    captions = [(gallery, caption) for gallery in galleries for caption in gallery.drawings]
    anchors = {(x.title, caption): f"drawing-{at}" for at, (x, caption) in enumerate(captions, 1)}

    def drawing_of(row: Row) -> str | None:
        found = (anchors.get((each.title, each.caption_of(row) or "")) for each in galleries)
        return next(filter(None, found), None)

    return render(
        "report.html.j2",
        report=report,
        galleries=galleries,
        anchors=anchors,
        drawing_of=drawing_of,
        charts_of=_charts,
        columns_to_save=_columns_to_save,
        settings_of=lambda row: " ".join(spelled(*each) for each in settings(row).items()),
        shared_error=shared_error,
        why_unranked=why_unranked,
    )


def _charts(section: Section) -> list[Chart]:
    if section.charts:
        return section.charts(section.rows)
    if not (rows := [row for row in section.rows if row.verified and row.time_us]):
        return []
    if section.against:
        return trend_charts(rows, section.against)
    return [*trade_off_charts(rows), *breakdown_charts(rows, are_rivals=bool(section.findings))]


def _columns_to_save(columns: Sequence[Column], rows: Sequence[Row]) -> dict[str, list[int]]:
    """Return the places of the columns that a saved table `needs`, and of those that it `wants`."""
    places = {x.title: at for at, x in enumerate(columns) if any(map(x.value, rows))}
    energies = [*_ENERGIES, *(title for title in places if "µJ" in title)]
    needs = [0, *[places[title] for title in energies if title in places][:1]]
    wants = [places[title] for title in _WANTED if title in places]
    if "time µs" not in places:  # A study's own table, whose author put the main columns first.
        wants = [at for at in places.values() if columns[at].number]
    return {"needs": needs, "wants": [at for at in wants if at not in needs]}
