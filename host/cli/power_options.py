"""The options of the commands that estimate power cycle by cycle."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from litepair.host.errors import InputError
from litepair.host.inputs import respell
from litepair.host.power.energy import TARGETS, Coefficients, built_in, load_coefficients

PowerTarget = Annotated[
    str | None,
    typer.Option(help=f"What to synthesise for: {', '.join(TARGETS)}. [default: {TARGETS[0]}]"),
]
CoefficientsFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Replaces its target's coefficients.")
]


def coefficients_for(target: str | None, file: Path | None) -> Coefficients:
    """Return those of the file, or else the target's own."""
    if (name := respell(target or TARGETS[0], TARGETS)) not in TARGETS:
        raise InputError(f"--target {target}: must be one of {', '.join(TARGETS)}")
    coefficients = load_coefficients(file) if file else built_in(name)
    if target and coefficients.target != name:
        raise InputError(f"{file}: is for {coefficients.target}, and --target is {name}")
    return coefficients


def cycle_range(text: str | None) -> range:
    """Read `--cycles FIRST:LAST`, where either may be left out."""
    if not (bounds := re.fullmatch(r" *(\d{0,12}) *: *(\d{0,12}) *", text or ":")):
        raise InputError(f"--cycles {text}: must be FIRST:LAST in decimal, such as 100:2000")
    return range(int(bounds[1] or 0), int(bounds[2]) + 1 if bounds[2] else sys.maxsize)
