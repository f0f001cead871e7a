"""The keys of a sweep file."""

from collections.abc import Sized
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from litepair.host.inputs import LongInteger, Table, between
from litepair.host.netlist.interpreter import MAX_LANES

DEFAULT_REPEATS = 2
MAX_REPEATS = 10
Target = Literal["artix7", "ecp5", "asic"]
Scope = Literal["core", "soc"]
MetricName = Literal["ep", "energy", "power", "at", "area", "time"]
T = TypeVar("T")


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


# One value, or a list of them to try in turn.
Axis = Annotated[list[T], Field(min_length=1), BeforeValidator(_listed)]
Clock = Annotated[float, between(10, 400)]


class Group(Table):
    """One `[[points]]` table."""

    name: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    design: Axis[str]
    operation: Axis[str]
    curve: Axis[str]
    clock_mhz: Axis[Clock] = Field(default_factory=list)
    target: Axis[Target] = Field(default_factory=list)
    scope: Axis[Scope] = Field(default=["core"])
    vary: dict[str, Axis[Any]] = Field(default_factory=dict)
    operands: list[LongInteger] | None = None

    def axes(self) -> list[Sized]:
        """Return all but the clock and the target."""
        return [self.design, self.operation, self.curve, self.scope, *self.vary.values()]

    @model_validator(mode="before")
    @classmethod
    def _lift_axes(cls, data: Any) -> Any:
        """The table's own axes may also be written under `vary`."""
        if not isinstance(data, dict) or not isinstance(vary := data.get("vary"), dict):
            return data
        lifted = {
            key: vary[key]
            for key in vary
            if key in cls.model_fields.keys() - {"name", "vary", "operands"}
        }
        for key in lifted.keys() & data.keys():
            raise ValueError(f"{key}: given both here and under vary; keep one")
        return {**data, **lifted, "vary": {key: vary[key] for key in vary if key not in lifted}}


class Published(Table):
    """Someone else's figure, shown beside the results as text and never as a row."""

    work: str
    operation: str
    cycles: str = ""
    time: str = ""
    throughput: str = ""
    hardware: str


class Claim(Table):
    """Someone else's best choice by one metric, to set beside the sweep's."""

    work: str
    operation: str
    curve: str
    metric: MetricName
    parameters: Annotated[dict[str, bool | int | float | str], Field(min_length=1)]
    figure: str


class SweepFile(Table):
    """The studies' tables, such as `[[arrays]]`, join these keys in `plan`."""

    description: str = ""
    target: Axis[Target] = Field(default=["artix7"])
    clock_mhz: Axis[Clock] = Field(default_factory=list)
    scope: Axis[Scope] = Field(default=["core"])
    run_at_fmax: bool = False
    throughput: bool = False
    scalars: Annotated[int, between(2, MAX_LANES)] = 10
    seed: Annotated[int, between(0, 10**9)] = 0
    repeats: Annotated[int, between(0, MAX_REPEATS)] | None = None
    against: Axis[str] = Field(default_factory=list)
    plugins: list[str] = Field(default_factory=list)
    coefficients: Axis[str] = Field(default_factory=list)
    points: list[Group] = Field(default_factory=list)
    published: list[Published] = Field(default_factory=list)
    claims: list[Claim] = Field(default_factory=list)
    note: str = ""

    @property
    def operand_seeds(self) -> range:
        """One for each of the `scalars`."""
        return range(self.seed, self.seed + self.scalars)
