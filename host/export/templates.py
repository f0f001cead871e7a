"""Fills in the templates that lie beside this file."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

# Verilator refuses to print a wider string, and the testbenches' tasks take no more.
_LONGEST_STRING = 128


def _cell(markdown: str) -> str:
    """Keep Markdown within one cell of a table."""
    return " ".join(markdown.split()).replace("|", r"\|")


def _text(text: str) -> str:
    """Make a user's text read as itself in Markdown."""
    return _cell(re.sub(r"[\\`*_\[\]<>&#~$]|^\s*[-+=]", lambda x: f"\\{x[0].strip()}", text))


def _code(text: str) -> str:
    """The same, as a span of code."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {_cell(text)} {fence}" if "`" in text else f"`{_cell(text)}`"


def _number(value: float) -> str:
    """Give four digits, or all of those before the point."""
    return f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"


def _verilog_string(text: str) -> str:
    plain = re.sub(r'[^ -~]|["\\]', "?", text)
    return f'"{plain[:_LONGEST_STRING]}"'


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_ENVIRONMENT.filters.update(
    cell=_cell, text=_text, code=_code, number=_number, verilog_string=_verilog_string
)


def render(name: str, /, **values: object) -> str:
    """Fill in the Jinja template `name`.j2. Using a value that is not given is an error."""
    return _ENVIRONMENT.get_template(f"{name}.j2").render(values)
