"""Finds the line of Python behind an instruction, for listings and traces."""

import sys
from pathlib import Path
from types import FrameType
from typing import NamedTuple

_COMPILER = str(Path(__file__).parent)
_ALGEBRA = Path(__file__).parents[1] / "algebra"
# These only pass an operation on, so their lines would tell a reader nothing.
_FORWARDERS = (_COMPILER, str(_ALGEBRA / "field.py"), str(_ALGEBRA / "structure.py"))


class SourceLine(NamedTuple):
    """A line of an algorithm, counted from 1."""

    file: str
    number: int


def current_line(outermost: FrameType) -> SourceLine | None:
    """Return the line that is being traced, among the frames that `outermost` has called.

    A line of the towers' arithmetic is given only if no algorithm's line called it.
    """
    frame, fallback = sys._getframe().f_back, None
    while frame and frame is not outermost:
        file = frame.f_code.co_filename
        if not file.startswith(_FORWARDERS):
            if not file.startswith(str(_ALGEBRA)):
                return SourceLine(file, frame.f_lineno)
            fallback = fallback or SourceLine(file, frame.f_lineno)
        frame = frame.f_back
    return fallback


def definition_of(function: object) -> SourceLine | None:
    """Return the first line of a function, or of the one within a `partial`."""
    code = getattr(getattr(function, "func", function), "__code__", None)
    return code and SourceLine(code.co_filename, code.co_firstlineno)
