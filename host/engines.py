"""The `[[engine]]` tables of a design file, and the engines that they describe."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self, cast

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, model_validator

from litepair.gateware.engine.datapath import (
    MAX_DIGIT_BITS,
    MODULUS_BITS,
    BinaryDatapath,
    BlockDatapath,
    Datapath,
    LimbDatapath,
    ModularDatapath,
    PrimeDatapath,
    TernaryDatapath,
)
from litepair.gateware.engine.operations import (
    ADD,
    MODE_BITS,
    MULTIPLY,
    POLYMUL,
    SHIFT_BITS,
    XOR,
    Operation,
)
from litepair.gateware.engine.spec import MAX_PROGRAM_WORDS, EngineSpec
from litepair.gateware.engine.ternary_operations import TRIT_ADD, TRIT_MULTIPLY
from litepair.gateware.engine.unit import UNIT_KINDS, Unit
from litepair.gateware.models.trits import Trinomial
from litepair.gateware.units import (
    BinaryRoot,
    BlockXor,
    Cuber,
    EuclideanDivider,
    LadderMultiplier,
    MillerStage,
    MontgomeryMultiplier,
    PrimeDivider,
    SerialMultiplier,
    SumOfProducts,
)
from litepair.gateware.units.prime.montgomery import MIN_DIGIT_BITS
from litepair.gateware.units.prime.reducers.multiplier import ReducingSumOfProducts
from litepair.host.algebra.curve import BinaryCurve
from litepair.host.algebra.curves import BUILT_IN_CURVES
from litepair.host.algebra.finite_field import BinaryField, FiniteField, TernaryField
from litepair.host.algebra.supersingular import ETA_CURVES, BinaryEtaCurve, TernaryEtaCurve
from litepair.host.algorithms.protected.defences import ALL_DEFENCES, Defence, Defences
from litepair.host.compiler.compile import supports
from litepair.host.errors import InputError
from litepair.host.inputs import Table, between, respell
from litepair.host.special_primes import MAX_REDUCERS, SpecialPrime, prime_of
from litepair.host.unit_lists import MAX_UNITS, ListedUnit, check_mix, keys_of

MAX_ENGINES = 8
# A term's shift and mode lie in the field of a register's number.
MIN_SUM_REGISTERS = 1 << SHIFT_BITS + MODE_BITS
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
_CHOOSING_KEYS = frozenset(
    ("multiplier", "multipliers", "adder", "adders", "divider", "square_root", "miller_stage")
)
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


def _check_defence(name: str) -> str:
    if (name := respell(name, list(Defence))) not in list(Defence):
        raise ValueError(f"must be one of {', '.join(Defence)}")
    return str(name)


def defences_of(engine: "Engine") -> Defences:
    """Return the defences against power analysis with which an engine's firmware uses secrets."""
    listed = engine.defences if isinstance(engine, PrimeEngine | BinaryEngine) else None
    return ALL_DEFENCES if listed is None else frozenset(map(Defence, listed))


class _Engine(Table):
    # The operations of its field's multipliers and adders.
    roles: ClassVar[tuple[Operation, Operation]]

    field: str
    multiplier: str
    multipliers: Annotated[int, between(1, 4)] = 1
    adder: str
    adders: Annotated[int, between(1, 4)] = 1
    read_ports: Annotated[int, between(1, 2)] = 2
    registers: Annotated[int, between(8, 1024)]
    program_words: Annotated[int, between(64, MAX_PROGRAM_WORDS)]
    # Further parameters, for units that have them.
    options: dict[str, bool | int | float | str] = Field(default_factory=dict)
    # Any mix of units, in the place of the keys that choose them.
    units: Annotated[list[ListedUnit], Field(min_length=1, max_length=MAX_UNITS)] | None = None

    @model_validator(mode="after")
    def _check_choices(self) -> Self:
        if self.units:
            for key in sorted(self.model_fields_set & _CHOOSING_KEYS):
                raise ValueError(f"{key}: units already lists every unit; keep one of the two")
            check_mix(self.units, self.roles)
        allowed = [
            x for kind in self._kinds for x in keys_of(kind) if x not in type(self).model_fields
        ]
        for key in self.options.keys() - allowed:
            raise ValueError(f"options.{key}: unknown key; allowed: {', '.join(allowed) or 'none'}")
        return self

    def changed(self, changes: Mapping[str, Any], origin: str, others: Sequence[str] = ()) -> Self:
        """As for any table, but new `units` replace the keys that chose the old ones."""
        stated = self.model_fields_set & _CHOOSING_KEYS
        if "units" in changes and stated:
            rest = self.model_dump(include=self.model_fields_set - stated)
            return self.model_validate(rest).changed(changes, origin, others)
        return super().changed(changes, origin, others)

    @property
    def _kinds(self) -> list[str]:
        return (
            [str(each["kind"]) for each in self.units]
            if self.units
            else [self.multiplier, self.adder]
        )

    @property
    def parameters(self) -> dict[str, Any]:
        """Its keys as a row of results has them, without those that have no effect."""
        unstated = {"defences"} - self.model_fields_set
        return self.model_dump(exclude=unstated | (_CHOOSING_KEYS if self.units else {"units"}))

    def _spec(self, datapath: Datapath, *more_units: Unit) -> EngineSpec:
        if self.units:
            units = tuple(self._unit(datapath, **choice) for choice in self.units)
        else:
            multipliers = (self._unit(datapath, self.multiplier),) * self.multipliers
            units = multipliers + (self._unit(datapath, self.adder),) * self.adders + more_units
        return EngineSpec(
            datapath=datapath,
            units=units,
            registers=self.registers,
            program_words=self.program_words,
            read_ports=self.read_ports,
        )

    def multiplier_for(self, field: FiniteField) -> Unit | None:
        """Return its first multiplier alone, built for the field whatever `degree` says."""
        datapath: Datapath
        if isinstance(field, BinaryField) and self.field == "binary":
            datapath = BinaryDatapath(polynomial=field.polynomial)
        elif isinstance(field, TernaryField) and self.field == "ternary":
            datapath = TERNARY_DATAPATHS[field.degree]
        elif supports(self.spec, field):
            datapath = self.spec.datapath
        else:
            return None
        choices = self.units or [{"kind": self.multiplier}]
        first = next(x for x in choices if UNIT_KINDS[x["kind"]].operations[0] is self.roles[0])
        return self._unit(datapath, **first)

    @property
    @abstractmethod
    def spec(self) -> EngineSpec:
        """What the gateware is generated from, and the microcode compiled for."""

    def _unit(self, datapath: Datapath, /, kind: str, **own_keys: object) -> Unit:
        """Build a unit, giving it those of the table's keys that it has fields for."""
        offered = {**self.model_dump(), **self.options, **own_keys}
        arguments = {key: offered[key] for key in keys_of(kind) if key in offered}
        try:
            return cast(Unit, cast(Any, UNIT_KINDS[kind])(datapath=datapath, **arguments))
        except (TypeError, ValueError) as error:
            raise InputError(f"unit {kind}: {error}") from None


_DefenceList = Annotated[
    list[Annotated[str, AfterValidator(_check_defence)]], Field(max_length=4 * len(Defence))
]


class _IntegerEngine(_Engine):
    roles = MULTIPLY, ADD

    multiplier: Annotated[str, _unit_for(MULTIPLY)] = "montgomery"
    adder: Annotated[str, _unit_for(ADD)] = "pipelined"
    adders: Annotated[int, between(0, 4)] = 1
    bits: int
    digit: Annotated[int, between(1, MAX_DIGIT_BITS)] = MAX_DIGIT_BITS

    @model_validator(mode="after")
    def _check_units(self) -> Self:
        if not self.adders and ADD not in UNIT_KINDS[self.multiplier].operations:
            raise ValueError("adders = 0: must be from 1 to 4, unless multiplier = 'full'")
        has_dsps = any(issubclass(UNIT_KINDS[kind], MontgomeryMultiplier) for kind in self._kinds)
        if has_dsps and self.digit < MIN_DIGIT_BITS:
            raise ValueError(
                f"digit = {self.digit}: must be from {MIN_DIGIT_BITS} to {MAX_DIGIT_BITS},"
                f" unless multiplier = {SerialMultiplier.kind!r}"
            )
        return self

    def model_post_init(self, context: object) -> None:
        if self.multiplier == SerialMultiplier.kind and "digit" not in self.model_fields_set:
            vars(self)["digit"] = 1  # Still unstated, so that a sweep may change the multiplier.


class PrimeEngine(_IntegerEngine):
    """An engine for any odd modulus of at most `bits` bits, which each program loads."""

    field: Literal["prime"]
    registers: Annotated[int, between(8, 1024)] = 256
    program_words: Annotated[int, between(64, MAX_PROGRAM_WORDS)] = 6144
    bits: Annotated[int, between(32, 640)] = 256
    divider: bool = False
    reducers: list[SpecialPrime] = Field(default_factory=list, max_length=MAX_REDUCERS)
    defences: _DefenceList | None = None  # Left out, it means all of them.
    engines: Annotated[int, between(1, MAX_ENGINES)] = 1

    @model_validator(mode="after")
    def _check_limbs(self) -> Self:
        if SumOfProducts.kind not in self._kinds:
            return self
        for kind in self._kinds:
            if kind != SumOfProducts.kind and MULTIPLY in UNIT_KINDS[kind].operations:
                raise ValueError(f"units: {kind} cannot share an engine with {SumOfProducts.kind}")
        if self.digit != MAX_DIGIT_BITS:
            raise ValueError(f"digit = {self.digit}: must be left out with {SumOfProducts.kind}")
        if self.registers < MIN_SUM_REGISTERS:
            raise ValueError(
                f"registers = {self.registers}: must be at least {MIN_SUM_REGISTERS}"
                f" with {SumOfProducts.kind}"
            )
        return self

    @property
    def parameters(self) -> dict[str, Any]:
        has_reducers = self.reducers and SumOfProducts.kind in self._kinds
        return {k: x for k, x in super().parameters.items() if k != "reducers" or has_reducers}

    def _unit(self, datapath: Datapath, /, kind: str, **own_keys: object) -> Unit:
        """A prime that is too wide for the engine gets no reducer, so a sweep can vary `bits`."""
        primes = tuple(sorted({x for x in map(prime_of, self.reducers) if not x >> self.bits}))
        if kind == SumOfProducts.kind and primes and isinstance(datapath, LimbDatapath):
            return ReducingSumOfProducts(datapath=datapath, primes=primes)
        return super()._unit(datapath, kind, **own_keys)

    def suited_to(self, axes: Mapping[str, Sequence[object]]) -> Self:
        """Return the engine on which a sweep can try all these values of its keys."""
        has_digits = any(x != MAX_DIGIT_BITS for x in axes.get("digit", ()))
        is_small = any(x in range(MIN_SUM_REGISTERS) for x in axes.get("registers", ()))
        if self.multiplier == SumOfProducts.kind and (has_digits or is_small):
            return self.model_copy(update={"multiplier": MontgomeryMultiplier.kind})
        return self

    @property
    def spec(self) -> EngineSpec:
        datapath = PrimeDatapath(bits=self.bits, digit_bits=self.digit)
        if SumOfProducts.kind in self._kinds:
            datapath = LimbDatapath(bits=self.bits)
        dividers = [PrimeDivider(datapath=datapath)] if self.divider else []
        return self._spec(datapath, *dividers)


class ModularEngine(_IntegerEngine):
    """An engine for RSA. Its registers are so wide that it defaults to few, and one read port."""

    field: Literal["modular"]
    multiplier: Annotated[str, _unit_for(MULTIPLY)] = SerialMultiplier.kind
    adder: Annotated[str, _unit_for(ADD)] = "holding"
    read_ports: Annotated[int, between(1, 2)] = 1
    registers: Annotated[int, between(16, 1024)] = 16
    program_words: Annotated[int, between(64, MAX_PROGRAM_WORDS)] = 1024
    bits: int = max(MODULUS_BITS)
    engines: ClassVar[int] = 1

    @model_validator(mode="after")
    def _check_bits(self) -> Self:
        _check_among("bits", self.bits, MODULUS_BITS)
        if SumOfProducts.kind in self._kinds:
            raise ValueError(f"{SumOfProducts.kind} is only for field = 'prime'")
        return self

    @property
    def spec(self) -> EngineSpec:
        return self._spec(ModularDatapath(bits=self.bits, digit_bits=self.digit))


class BinaryEngine(_Engine):
    """An engine for GF(2^degree), with the polynomial of the built-in curves over that field."""

    roles = POLYMUL, XOR

    field: Literal["binary"]
    multiplier: Annotated[str, _unit_for(POLYMUL)] = "digit_serial"
    adder: Annotated[str, _unit_for(XOR)] = "binary_alu"
    registers: Annotated[int, between(8, 1024)] = 32
    program_words: Annotated[int, between(64, MAX_PROGRAM_WORDS)] = 512
    degree: int = 163
    digit: int = 16
    divider: bool = False
    square_root: bool = False
    defences: _DefenceList | None = None  # Left out, it means all of them.
    engines: Annotated[int, between(1, MAX_ENGINES)] = 1

    @model_validator(mode="after")
    def _check_field(self) -> Self:
        _check_sizes(self, POLYNOMIALS)
        kinds = self._kinds if self.units else [self.multiplier] * self.multipliers
        if kinds.count(LadderMultiplier.kind) > 1:  # A ladder's operations share one unit's state.
            raise ValueError(f"an engine can have only one multiplier {LadderMultiplier.kind!r}")
        return self

    @property
    def spec(self) -> EngineSpec:
        datapath = BinaryDatapath(polynomial=POLYNOMIALS[self.degree])
        dividers = [EuclideanDivider(datapath=datapath)] if self.divider else []
        roots = [BinaryRoot(datapath=datapath)] if self.square_root else []
        return self._spec(datapath, *dividers, *roots)


class TernaryEngine(_Engine):
    """An engine for the eta_T pairing over GF(3^degree)."""

    roles = TRIT_MULTIPLY, TRIT_ADD

    field: Literal["ternary"]
    multiplier: Annotated[str, _unit_for(TRIT_MULTIPLY)] = "trit_serial"
    adder: Annotated[str, _unit_for(TRIT_ADD)] = "two_input"
    registers: Annotated[int, between(8, 1024)] = 32
    program_words: Annotated[int, between(64, MAX_PROGRAM_WORDS)] = 1024
    degree: int = 97
    digit: int = 14
    miller_stage: bool = False
    engines: ClassVar[int] = 1  # Its loop cubes F in every round, and so is not split.

    @model_validator(mode="after")
    def _check_field(self) -> Self:
        _check_sizes(self, TERNARY_DATAPATHS)
        return self

    @property
    def spec(self) -> EngineSpec:
        datapath = TERNARY_DATAPATHS[self.degree]
        stages = [MillerStage(datapath=datapath)] if self.miller_stage else []
        return self._spec(datapath, Cuber(datapath=datapath), *stages)


class BlockEngine(Table):
    """An engine for AES and SHA-512."""

    field: Literal["block"]
    aes: Literal["iterative", "pipelined", "none"] = "iterative"
    sha512: Literal["iterative", "unrolled", "none"] = "iterative"
    engines: ClassVar[int] = 1

    @model_validator(mode="after")
    def _check_units(self) -> Self:
        if self.aes == self.sha512 == "none":
            raise ValueError("aes and sha512 are both 'none', which leaves nothing to build")
        return self

    @property
    def parameters(self) -> dict[str, Any]:
        """Its keys, as a row of results has them."""
        return self.model_dump()

    def multiplier_for(self, field: FiniteField) -> None:
        """Return None, since a block engine has no multiplier for any field."""
        return

    @property
    def spec(self) -> EngineSpec:
        """What the gateware is generated from, and the microcode assembled for."""
        kinds = [] if self.aes == "none" else [f"aes_{self.aes}", BlockXor.kind]
        if self.sha512 != "none":
            kinds.append(f"sha512_{self.sha512}")
        datapath = BlockDatapath()
        units = tuple(cast(Any, UNIT_KINDS[kind])(datapath=datapath) for kind in kinds)
        return EngineSpec(datapath=datapath, units=units, registers=256, program_words=512)


def _check_among(key: str, value: int, allowed: Collection[int]) -> None:
    if value not in allowed:
        raise ValueError(f"{key} = {value}: must be one of {', '.join(map(str, allowed))}")


def _check_sizes(engine: BinaryEngine | TernaryEngine, degrees: Collection[int]) -> None:
    _check_among("degree", engine.degree, degrees)
    for digit in (engine.digit, *(each.get("digit", 1) for each in engine.units or ())):
        if type(digit) is not int or not 1 <= digit <= engine.degree:
            raise ValueError(f"digit = {digit!r}: must be from 1 to {engine.degree}")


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
