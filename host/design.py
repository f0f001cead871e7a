"""Design files: which engines a SoC holds, and what its firmware offers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self
from zlib import crc32

from pydantic import Field, model_validator

from litepair.gateware.engine.spec import EngineSpec
from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import BUILT_IN_CURVES, find_curve
from litepair.host.algorithms.protected.defences import ALL_DEFENCES, Defences
from litepair.host.compiler.compile import supports
from litepair.host.curve_file import load_curve, locate_curve
from litepair.host.engines import (
    MAX_ENGINES,
    BinaryEngine,
    Engine,
    PrimeEngine,
    TaggedEngine,
    TernaryEngine,
    defences_of,
)
from litepair.host.errors import InputError
from litepair.host.firmware_profile import FULL, Profile, load_profile
from litepair.host.inputs import Table, between, locate, read_toml, validate
from litepair.host.plugins import load_listed

__all__ = [
    "BinaryEngine",
    "Design",
    "Engine",
    "PrimeEngine",
    "TernaryEngine",
    "Trial",
    "TrialDesign",
    "load_design",
]


class Trial(NamedTuple):
    """A formula that the firmware holds for `bench` alone, so that it never meets a secret."""

    operation: str
    curve: str
    coordinates: str
    method: str
    seeds: range  # Of the operands. A formula that always takes the same time uses only the first.

    @property
    def name(self) -> str:
        """What `bench` calls it. A formula's own names need not be words that C allows."""
        return f"trial_{crc32(repr((self.operation, self.coordinates, self.method)).encode()):08x}"


class Design(Table):
    """The contents of a design file: a SoC's engines, their clock, and what its firmware offers."""

    name: Annotated[str, Field(min_length=1, max_length=100)]
    description: str = ""
    clock_mhz: Annotated[float, between(10, 400)] = 50
    engine: Annotated[list[TaggedEngine], Field(min_length=1, max_length=MAX_ENGINES)]
    # A file lists curve files here; loading replaces each by its curve.
    curves: list[Any] = Field(default_factory=list)
    plugins: list[str] = Field(default_factory=list)
    # Likewise, a file names its profile.
    profile: Any = Profile(name=FULL)

    @model_validator(mode="after")
    def _check_count(self) -> Self:
        if len(self.slots) > MAX_ENGINES:
            raise ValueError(f"{len(self.slots)} engines are over the limit of {MAX_ENGINES}")
        return self

    @model_validator(mode="after")
    def _check_defences(self) -> Self:
        """A curve's programs may be spread over the engines of its field."""
        for field in {engine.field for engine in self.engine}:
            if len({defences_of(engine) for engine in self.engine if engine.field == field}) > 1:
                raise ValueError(f"defences: must be the same for every {field} engine")
        return self

    @property
    def slots(self) -> list[Engine]:
        """The table of each of the SoC's engines."""
        return [engine for engine in self.engine for _ in range(engine.engines)]

    @property
    def all_curves(self) -> list[Curve]:
        """The built-in curves and then the design's own, whether or not an engine suits them."""
        return [*BUILT_IN_CURVES, *self.curves]

    @property
    def clock_hz(self) -> int:
        return round(self.clock_mhz * 1e6)

    @property
    def specs(self) -> list[EngineSpec]:
        """The specification of each of the SoC's engines, in the order of `slots`."""
        return [engine.spec for engine in self.slots]

    def engines_for(self, curve: Curve) -> list[Engine]:
        """Return the engine tables that support the curve's field, in the file's order."""
        return [engine for engine in self.engine if supports(engine.spec, curve.field)]

    def defences_for(self, curve: Curve) -> Defences:
        """Return the defences with which the firmware uses secrets on a curve."""
        return next(map(defences_of, self.engines_for(curve)), ALL_DEFENCES)

    def trials(self) -> Sequence[Trial]:
        """Return the extra formulas for `bench`. Only a `TrialDesign` has any."""
        return ()


class TrialDesign(Design):
    """What a sweep builds for a board. No design file can ask for trials."""

    tried: list[Any]

    def trials(self) -> Sequence[Trial]:
        return self.tried


def load_design(name: str, relative_to: Path = Path(), *, profile: str | None = None) -> Design:
    """Load a built-in design or a TOML file. `profile` replaces the one that it names."""
    path = locate("design", name, relative_to)
    table = read_toml(path)
    if "points" in table and "engine" not in table:
        raise InputError(f"{path}: is a sweep file, and not a design; `litepair sweep` runs it")
    load_listed(table, path)
    design = validate(Design, {"name": path.stem, **table}, path)
    curves: list[Curve] = []
    for index, file in enumerate(design.curves, start=1):
        origin = f"{path}: curves[{index}] = {file!r}"
        if not isinstance(file, str):
            raise InputError(
                f"{origin}: must be a curve file's path, or the name of one that ships"
            )
        try:
            located = locate_curve(file, path.parent)
        except InputError as error:
            raise InputError(f"{path}: curves[{index}]: {error}") from None
        curve = load_curve(located)
        for taken in (x for x in (curve.name, *curve.aliases) if find_curve(x, curves)):
            raise InputError(f"{origin}: there is already a curve named {taken}")
        if not design.engines_for(curve):
            raise InputError(
                f"{origin}: needs a prime engine with bits = {curve.field.bits} or more"
            )
        curves.append(curve)
    design = design.model_copy(update={"curves": curves})
    if not isinstance(named := table.get("profile", FULL), str):
        raise InputError(f"{path}: profile = {named!r}: must be a built-in name or a file's path")
    chosen = load_profile(profile or named, design.all_curves, Path() if profile else path.parent)
    return design.model_copy(update={"profile": chosen})
