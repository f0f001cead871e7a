"""Settles which of the users' own programs a design's firmware holds, and the room they need."""

import re
from collections.abc import Iterator, Mapping
from math import ceil
from urllib.parse import quote

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import spelling_key
from litepair.host.algebra.program import Program
from litepair.host.design import Design
from litepair.host.errors import CompileError, InputError
from litepair.host.flow.microcode import Installed, install
from litepair.host.operations.entries import users_programs
from litepair.host.plugins import place_of

MAX_WORDS = 128  # Into an entry, and out of it.
_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
# The firmware keeps a call's words three times: as typed, as operands, and from the first run.
_COPIES = 3
_BLOCK_BYTES = 4 << 10

OwnPrograms = Mapping[tuple[Curve, str], Installed | str]


def own_programs(design: Design) -> OwnPrograms:
    """Return each by its curve and name. A string is the reason for an absence."""
    programs = {
        (curve, name): program
        for curve in design.all_curves
        for name, program in users_programs(curve).items()
    }
    _check_names(programs)
    return {key: _install(design, *key) for key in programs}


def extra_memory_bytes(design: Design, spare_bytes: int) -> int:
    """Return the RAM that the widest entry needs, unless the firmware has that much to spare."""
    needed = _COPIES * max(_operand_bytes(own_programs(design)), default=0)
    return ceil(needed / _BLOCK_BYTES) * _BLOCK_BYTES if needed > spare_bytes else 0


def _operand_bytes(programs: OwnPrograms) -> Iterator[int]:
    for image in (each.image for each in programs.values() if isinstance(each, Installed)):
        for entry in image.entries.values():
            yield 4 * image.spec.operand_words * max(entry.inputs, entry.outputs)


def _check_names(programs: Mapping[tuple[Curve, str], Program]) -> None:
    """The console must be able to read each name, and to tell it from the others."""
    known: dict[str, str] = {}
    for (_, name), program in programs.items():
        for entry in program.entries:
            full = f"{name}.{entry}"
            if not (_NAME.fullmatch(name) and _NAME.fullmatch(entry)):
                raise InputError(
                    f"{full!r}: the name of a program or an entry must be 1 to 64 letters,"
                    " digits, - and _"
                )
            if (other := known.setdefault(spelling_key(full), full)) != full:
                raise InputError(f"{other} and {full} differ only in case, - or _; rename one")


def _install(design: Design, curve: Curve, name: str) -> Installed | str:
    if not design.profile.has_curve(curve):
        return f"profile {quote(design.profile.name)} leaves out {curve.name}"
    try:
        installed = install(design, curve, name)
    except CompileError as problem:
        return f"{place_of(problem)}{problem}"
    for entry, point in installed.image.entries.items():
        if (words := max(point.inputs, point.outputs)) > MAX_WORDS:
            return f"{name}.{entry} takes or gives {words} words, over the limit of {MAX_WORDS}"
    return installed
