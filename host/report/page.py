"""A report as one HTML file that works offline."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from litepair.host.report.charts import charts_of
from litepair.host.report.contents import Report
from litepair.host.report.latex import to_latex
from litepair.host.report.plotting import Chart
from litepair.host.report.sections import Section


def _charts(section: Section) -> list[Chart]:
    return section.charts(section.rows) if section.charts else charts_of(section)


def to_html(report: Report) -> str:
    """Return a sweep's page."""
    return render("report.html.j2", report=report, charts_of=_charts, to_latex=to_latex)


def render(template: str, **values: object) -> str:
    """Return a whole page, with Plotly's script inside it."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    return environment.get_template(template).render(plotly=get_plotlyjs(), **values)
