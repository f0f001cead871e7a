"""The `[[engine]]` tables of a design file, and the engines that they describe."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import fields
from typing import Annotated, Any, ClassVar, Literal, Self, cast

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, model_validator

from litepair.gateware.engine.datapath import (
    MAX_DIGIT_BITS,
    BinaryDatapath,
    BlockDatapath,
    Datapath,
    ModularDatapath,
    PrimeDatapath,
    TernaryDatapath,
)
from litepair.gateware.engine.operations import ADD, MULTIPLY, POLYMUL, XOR, Operation
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.ternary_operations import TRIT_ADD, TRIT_MULTIPLY
from litepair.gateware.engine.unit import UNIT_KINDS, Unit
from litepair.gateware.models.trits import Trinomial
from litepair.gateware.units import (
    BinaryRoot,
    BlockXor,
    Cuber,
    EuclideanDivider,
    MillerStage,
    MontgomeryMultiplier,
    PrimeDivider,
    SerialMultiplier,
)
from litepair.gateware.units.prime.montgomery import MIN_DIGIT_BITS
from litepair.host.algebra.curve import BinaryCurve
from litepair.host.algebra.curves import BUILT_IN_CURVES
from litepair.host.algebra.finite_field import BinaryField, FiniteField, TernaryField
from litepair.host.algebra.supersingular import ETA_CURVES, BinaryEtaCurve, TernaryEtaCurve
from litepair.host.compiler.compile import supports
from litepair.host.errors import InputError
from litepair.host.inputs import Table, between, respell
from litepair.host.studies.yardsticks.modexp import MODULUS_BITS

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
_FIELDS = ("prime", "binary", "ternary", "modular", "block")
_FIELD_CHOICES = f"must be one of {', '.join(_FIELDS)}"


def _unit_for(operation: Operation) -> AfterValidator:
    def check(kind: str) -> str:
        allowed = [name for name, unit in UNIT_KINDS.items() if unit.operations[0] is operation]
        kind = respell(kind, allowed)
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


class _IntegerEngine(_Engine):
    multiplier: Annotated[str, _unit_for(MULTIPLY)] = "montgomery"
    adder: Annotated[str, _unit_for(ADD)] = "pipelined"
    adders: Annotated[int, between(0, 4)] = 1
    bits: int
    digit: Annotated[int, between(1, MAX_DIGIT_BITS)] = MAX_DIGIT_BITS

    @model_validator(mode="after")
    def _check_units(self) -> Self:
        unit = UNIT_KINDS[self.multiplier]
        if not self.adders and ADD not in unit.operations:
            raise ValueError("adders = 0: must be from 1 to 4, unless multiplier = 'full'")
        if issubclass(unit, MontgomeryMultiplier) and self.digit < MIN_DIGIT_BITS:
            raise ValueError(
                f"digit = {self.digit}: must be from {MIN_DIGIT_BITS} to {MAX_DIGIT_BITS},"
                f" unless multiplier = {SerialMultiplier.kind!r}"
            )
        return self

    def model_post_init(self, context: object) -> None:
        if self.multiplier == SerialMultiplier.kind and "digit" not in self.model_fields_set:
            vars(self)["digit"] = 1  # Still unstated, so that a sweep may change the multiplier.


class PrimeEngine(_IntegerEngine):
    field: Literal["prime"]
    registers: Annotated[int, between(8, 1024)] = 256
    program_words: Annotated[int, between(64, 32768)] = 6144
    bits: Annotated[int, between(32, 640)] = 256
    divider: bool = False
    engines: Annotated[int, between(1, MAX_ENGINES)] = 1

    @property
    def spec(self) -> EngineSpec:
        datapath = PrimeDatapath(bits=self.bits, digit_bits=self.digit)
        return self._spec(datapath, *[PrimeDivider(datapath=datapath)] * self.divider)


class ModularEngine(_IntegerEngine):
    """For RSA. Its registers are so wide that it has few, and one port to read them."""

    field: Literal["modular"]
    multiplier: Annotated[str, _unit_for(MULTIPLY)] = SerialMultiplier.kind
    adder: Annotated[str, _unit_for(ADD)] = "holding"
    read_ports: Annotated[int, between(1, 2)] = 1
    registers: Annotated[int, between(16, 1024)] = 16
    program_words: Annotated[int, between(64, 32768)] = 1024
    bits: int = max(MODULUS_BITS)
    engines: ClassVar[int] = 1

    @model_validator(mode="after")
    def _check_bits(self) -> Self:
        _check_among("bits", self.bits, MODULUS_BITS)
        return self

    @property
    def spec(self) -> EngineSpec:
        return self._spec(ModularDatapath(bits=self.bits, digit_bits=self.digit))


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


class BlockEngine(Table):
    """For AES and SHA-512."""

    field: Literal["block"]
    aes: Literal["iterative", "pipelined", "none"] = "iterative"
    sha512: Literal["iterative", "unrolled", "none"] = "iterative"
    engines: ClassVar[int] = 1

    @model_validator(mode="after")
    def _check_units(self) -> Self:
        if self.aes == self.sha512 == "none":
            raise ValueError("aes and sha512 are both 'none', which leaves nothing to build")
        return self

    def multiplier_for(self, field: FiniteField) -> None:
        return None

    @property
    def spec(self) -> EngineSpec:
        kinds = [f"aes_{self.aes}", BlockXor.kind] * (self.aes != "none")
        kinds += [f"sha512_{self.sha512}"] * (self.sha512 != "none")
        datapath = BlockDatapath()
        units = tuple(cast(Any, UNIT_KINDS[kind])(datapath=datapath) for kind in kinds)
        return EngineSpec(datapath=datapath, units=units, registers=256, program_words=512)


def _check_among(key: str, value: int, allowed: Collection[int]) -> None:
    if value not in allowed:
        raise ValueError(f"{key} = {value}: must be one of {', '.join(map(str, allowed))}")


def _check_sizes(degree: int, digit: int, degrees: Collection[int]) -> None:
    _check_among("degree", degree, degrees)
    if not 1 <= digit <= degree:
        raise ValueError(f"digit = {digit}: must be from 1 to {degree}")


def _check_field_key(table: Any) -> Any:
    if isinstance(table, Engine):
        return table
    if not isinstance(table, dict):
        raise ValueError("must be a table")
    if "field" not in table:
        raise ValueError(f"field is missing: it {_FIELD_CHOICES}")
    if (field := respell(table["field"], _FIELDS)) not in _FIELDS:
        raise ValueError(f"field = {table['field']!r}: {_FIELD_CHOICES}")
    return table | {"field": field}


def _engine_tag(engine: Any) -> str:
    return f"<{engine['field'] if isinstance(engine, dict) else engine.field}>"


Engine = PrimeEngine | BinaryEngine | TernaryEngine | ModularEngine | BlockEngine
TaggedEngine = Annotated[
    Annotated[PrimeEngine, Tag("<prime>")]
    | Annotated[BinaryEngine, Tag("<binary>")]
    | Annotated[TernaryEngine, Tag("<ternary>")]
    | Annotated[ModularEngine, Tag("<modular>")]
    | Annotated[BlockEngine, Tag("<block>")],
    Discriminator(_engine_tag),
    BeforeValidator(_check_field_key),
]
