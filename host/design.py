"""Design files: which engines a SoC holds, and their parameters."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, cast
from zlib import crc32

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    Tag,
    model_validator,
)

from litepair.gateware.engine.datapath import (
    MAX_DIGIT_BITS,
    BinaryDatapath,
    Datapath,
    PrimeDatapath,
    TernaryDatapath,
)
from litepair.gateware.engine.operations import ADD, MULTIPLY, POLYMUL, XOR, Operation
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.ternary_operations import TRIT_ADD, TRIT_MULTIPLY
from litepair.gateware.engine.trits import Trinomial
from litepair.gateware.engine.unit import UNIT_KINDS, Unit
from litepair.gateware.units import BinaryRoot, Cuber, EuclideanDivider, MillerStage
from litepair.host.algebra.curve import BinaryCurve, Curve
from litepair.host.algebra.curves import BUILT_IN_CURVES, find_curve
from litepair.host.algebra.finite_field import BinaryField, FiniteField, TernaryField
from litepair.host.algebra.supersingular import ETA_CURVES, BinaryEtaCurve, TernaryEtaCurve
from litepair.host.compiler.compile import supports
from litepair.host.curve_file import load_curve
from litepair.host.errors import InputError
from litepair.host.firmware_profile import FULL, Profile, load_profile
from litepair.host.inputs import Table, between, locate, read_toml, validate
from litepair.host.plugins import load_listed

MAX_ENGINES = 8
POLYNOMIALS = {
    curve.field.bits: curve.field.polynomial
    for curve in BUILT_IN_CURVES
    if isinstance(curve, BinaryCurve | BinaryEtaCurve)
}
TERNARY_DATAPATHS = {
    curve.field.degree: TernaryDatapath(
        trinomial=Trinomial(degree=curve.field.degree, middle=curve.field.middle), curve_b=curve.b
    )
    for curve in ETA_CURVES.values()
    if isinstance(curve, TernaryEtaCurve)
}
_FIELDS = ("prime", "binary", "ternary")
_FIELD_CHOICES = "must be 'prime', 'binary' or 'ternary'"


def _unit_for(operation: Operation) -> AfterValidator:
    def check(kind: str) -> str:
        allowed = [name for name, unit in UNIT_KINDS.items() if unit.operations[0] is operation]
        if kind not in allowed:
            raise ValueError(f"must be one of {', '.join(allowed)}")
        return kind

    return AfterValidator(check)


class _Engine(Table):
    field: str
    multiplier: str
    multipliers: Annotated[int, between(1, 4)] = 1
    adder: str
    adders: Annotated[int, between(1, 4)] = 1
    read_ports: Annotated[int, between(1, 2)] = 2
    registers: Annotated[int, between(8, 1024)]
    program_words: Annotated[int, between(64, 32768)]
    # Further parameters, for units that have them.
    options: dict[str, bool | int | float | str] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check_options(self) -> Self:
        units = (cast(Any, UNIT_KINDS[kind]) for kind in (self.multiplier, self.adder))
        taken = {"datapath", *type(self).model_fields}
        allowed = [f.name for unit in units for f in fields(unit) if f.name not in taken]
        for key in self.options.keys() - allowed:
            raise ValueError(f"options.{key}: unknown key; allowed: {', '.join(allowed) or 'none'}")
        return self

    def _spec(self, datapath: Datapath, *more_units: Unit) -> EngineSpec:
        return EngineSpec(
            datapath=datapath,
            units=(self._unit(self.multiplier, datapath),) * self.multipliers
            + (self._unit(self.adder, datapath),) * self.adders
            + more_units,
            registers=self.registers,
            program_words=self.program_words,
            read_ports=self.read_ports,
        )

    def multiplier_for(self, field: FiniteField) -> Unit | None:
        """Return its multiplier alone. It is built for the field, whatever `degree` says."""
        if isinstance(field, BinaryField) and self.field == "binary":
            return self._unit(self.multiplier, BinaryDatapath(polynomial=field.polynomial))
        if isinstance(field, TernaryField) and self.field == "ternary":
            return self._unit(self.multiplier, TERNARY_DATAPATHS[field.degree])
        return self.spec.units[0] if supports(self.spec, field) else None

    @property
    @abstractmethod
    def spec(self) -> EngineSpec: ...

    def _unit(self, kind: str, datapath: Datapath) -> Unit:
        """Build a unit, giving it those of the table's keys that it has fields for."""
        unit = cast(Any, UNIT_KINDS[kind])
        offered = {**self.model_dump(), **self.options, "datapath": datapath}
        arguments = {f.name: offered[f.name] for f in fields(unit) if f.name in offered}
        try:
            return cast(Unit, unit(**arguments))
        except (TypeError, ValueError) as error:
            raise InputError(f"unit {kind}: {error}") from None


class PrimeEngine(_Engine):
    field: Literal["prime"]
    multiplier: Annotated[str, _unit_for(MULTIPLY)] = "montgomery"
    adder: Annotated[str, _unit_for(ADD)] = "pipelined"
    registers: Annotated[int, between(8, 1024)] = 256
    program_words: Annotated[int, between(64, 32768)] = 6144
    adders: Annotated[int, between(0, 4)] = 1
    bits: Annotated[int, between(32, 640)] = 256
    digit: Annotated[int, between(8, MAX_DIGIT_BITS)] = MAX_DIGIT_BITS
    engines: Annotated[int, between(1, MAX_ENGINES)] = 1

    @model_validator(mode="after")
    def _check_something_adds(self) -> Self:
        if not self.adders and ADD not in UNIT_KINDS[self.multiplier].operations:
            raise ValueError("adders = 0: must be from 1 to 4, unless multiplier = 'full'")
        return self

    @property
    def spec(self) -> EngineSpec:
        return self._spec(PrimeDatapath(bits=self.bits, digit_bits=self.digit))


class BinaryEngine(_Engine):
    field: Literal["binary"]
    multiplier: Annotated[str, _unit_for(POLYMUL)] = "digit_serial"
    adder: Annotated[str, _unit_for(XOR)] = "binary_alu"
    registers: Annotated[int, between(8, 1024)] = 32
    program_words: Annotated[int, between(64, 32768)] = 512
    degree: int = 163
    digit: int = 16
    divider: bool = False
    square_root: bool = False
    engines: Annotated[int, between(1, MAX_ENGINES)] = 1

    @model_validator(mode="after")
    def _check_field(self) -> Self:
        _check_sizes(self.degree, self.digit, POLYNOMIALS)
        return self

    @property
    def spec(self) -> EngineSpec:
        datapath = BinaryDatapath(polynomial=POLYNOMIALS[self.degree])
        dividers = [EuclideanDivider(datapath=datapath)] * self.divider
        return self._spec(datapath, *dividers, *[BinaryRoot(datapath=datapath)] * self.square_root)


class TernaryEngine(_Engine):
    field: Literal["ternary"]
    multiplier: Annotated[str, _unit_for(TRIT_MULTIPLY)] = "trit_serial"
    adder: Annotated[str, _unit_for(TRIT_ADD)] = "two_input"
    registers: Annotated[int, between(8, 1024)] = 32
    program_words: Annotated[int, between(64, 32768)] = 1024
    degree: int = 97
    digit: int = 14
    miller_stage: bool = False
    engines: ClassVar[int] = 1  # Its loop cubes F in every round, and so is not split.

    @model_validator(mode="after")
    def _check_field(self) -> Self:
        _check_sizes(self.degree, self.digit, TERNARY_DATAPATHS)
        return self

    @property
    def spec(self) -> EngineSpec:
        datapath = TERNARY_DATAPATHS[self.degree]
        stages = [MillerStage(datapath=datapath)] * self.miller_stage
        return self._spec(datapath, Cuber(datapath=datapath), *stages)


def _check_sizes(degree: int, digit: int, degrees: Collection[int]) -> None:
    if degree not in degrees:
        raise ValueError(f"degree = {degree}: must be one of {', '.join(map(str, degrees))}")
    if not 1 <= digit <= degree:
        raise ValueError(f"digit = {digit}: must be from 1 to {degree}")


def _check_field_key(table: Any) -> Any:
    if isinstance(table, _Engine):
        return table
    if not isinstance(table, dict):
        raise ValueError("must be a table")
    if "field" not in table:
        raise ValueError(f"field is missing: it {_FIELD_CHOICES}")
    if table["field"] not in _FIELDS:
        raise ValueError(f"field = {table['field']!r}: {_FIELD_CHOICES}")
    return table


def _engine_tag(engine: Any) -> str:
    return f"<{engine['field'] if isinstance(engine, dict) else engine.field}>"


Engine = PrimeEngine | BinaryEngine | TernaryEngine
_TaggedEngine = Annotated[
    Annotated[PrimeEngine, Tag("<prime>")]
    | Annotated[BinaryEngine, Tag("<binary>")]
    | Annotated[TernaryEngine, Tag("<ternary>")],
    Discriminator(_engine_tag),
    BeforeValidator(_check_field_key),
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
    name: Annotated[str, Field(min_length=1, max_length=100)]
    description: str = ""
    clock_mhz: Annotated[float, between(10, 400)] = 50
    engine: Annotated[list[_TaggedEngine], Field(min_length=1, max_length=MAX_ENGINES)]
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

    @property
    def slots(self) -> list[Engine]:
        """The table of each of the SoC's engines."""
        return [engine for engine in self.engine for _ in range(engine.engines)]

    @property
    def all_curves(self) -> list[Curve]:
        return [*BUILT_IN_CURVES, *self.curves]

    @property
    def clock_hz(self) -> int:
        return round(self.clock_mhz * 1e6)

    @property
    def specs(self) -> list[EngineSpec]:
        return [engine.spec for engine in self.slots]

    def engines_for(self, curve: Curve) -> list[Engine]:
        return [engine for engine in self.engine if supports(engine.spec, curve.field)]

    def trials(self) -> Sequence[Trial]:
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
    load_listed(table, path)
    design = validate(Design, {"name": path.stem, **table}, path)
    curves: list[Curve] = []
    for index, file in enumerate(design.curves, start=1):
        origin = f"{path}: curves[{index}] = {file!r}"
        if not isinstance(file, str):
            raise InputError(f"{origin}: must be the path of a curve file")
        curve = load_curve(path.parent / file)
        if find_curve(curve.name, curves):
            raise InputError(f"{origin}: there is already a curve named {curve.name}")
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
