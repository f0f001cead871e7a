"""Profiles: which commands and curves a firmware holds, so that it can fit a small memory."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import find_curve
from litepair.host.errors import InputError
from litepair.host.inputs import Table, locate, read_toml, respell, validate
from litepair.host.operations.catalogue import COMMANDS, SHORTCUTS

FULL = "full"


def _check_command(name: str) -> str:
    name = respell(name, COMMANDS)
    if name not in COMMANDS:
        raise ValueError(f"must be one of {', '.join(COMMANDS)}")
    return name


class Profile(Table):
    """The commands and curves that a firmware offers. A list that is left out means all of them."""

    name: Annotated[str, Field(min_length=1, max_length=100)]
    description: str = ""
    commands: list[Annotated[str, AfterValidator(_check_command)]] | None = None
    curves: list[str] | None = None
    shortcuts: bool = True  # Whether it holds the programs that only make a command quicker.

    def has_command(self, name: str) -> bool:
        return self.commands is None or name in self.commands

    def has_curve(self, curve: Curve) -> bool:
        return self.curves is None or curve.name in self.curves

    def has_program(self, curve: Curve, program: str) -> bool:
        """Whether the firmware should hold a program for a curve.

        A program that no command runs is a user's own, and stays with its curve.
        """
        if program in SHORTCUTS and not self.shortcuts:
            return False
        users = [x for x in COMMANDS.values() if program in (*x.programs, *x.shortcuts)]
        wanted = (self.has_command(each.name) and each.applies_to(curve) for each in users)
        return self.has_curve(curve) and (not users or any(wanted))


def load_profile(name: str, curves: Sequence[Curve], relative_to: Path = Path()) -> Profile:
    """Load a built-in profile or a TOML file, for a design that has these curves."""
    path = locate("profile", name, relative_to)
    profile = validate(Profile, {"name": path.stem, **read_toml(path)}, path)
    names = []
    for index, spelling in enumerate(profile.curves or (), start=1):
        if (curve := find_curve(spelling, curves)) is None:
            known = ", ".join(each.name for each in curves)
            raise InputError(f"{path}: curves[{index}] = {spelling!r}: must be one of {known}")
        names.append(curve.name)
    return profile if profile.curves is None else profile.model_copy(update={"curves": names})
