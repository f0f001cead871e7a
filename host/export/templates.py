"""Fills in the templates that lie beside this file."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_ENVIRONMENT = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def render(name: str, /, **values: object) -> str:
    """Fill in the Jinja template `name`.j2. Using a value that is not given is an error."""
    return _ENVIRONMENT.get_template(f"{name}.j2").render(values)
