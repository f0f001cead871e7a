"""Fills a template, to give one HTML file that works offline."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from plotly.offline import get_plotlyjs


def render(template: str, **values: object) -> str:
    """Return a whole page, with Plotly's script inside it."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    return environment.get_template(template).render(plotly=get_plotlyjs(), **values)
