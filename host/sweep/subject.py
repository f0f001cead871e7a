"""The one interface of what a sweep measures.

The runner, the rows, the results and the report know a subject only through it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence, Sized
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import Field

from litepair.host.flow.cache import digest
from litepair.host.inputs import Table
from litepair.host.netlist.targets import Flow
from litepair.host.power.energy import Coefficients
from litepair.host.sweep.outcomes import Measured, Outcome
from litepair.host.sweep.results import Row
from litepair.host.sweep.sweep_file import Axis, Clock, Scope, Target


class NotApplicableError(Exception):
    """A combination makes no sense. It is listed as skipped, with this message."""


@dataclass(frozen=True, kw_only=True)
class Subject(ABC):
    """An operation and what runs it. It is pickled for a worker, and its repr identifies it."""

    operation: str
    # Whether a SoC can hold it, so that its row says whether the part holds both.
    is_in_soc: ClassVar[bool] = False
    scope: ClassVar[Scope] = "core"

    @property
    @abstractmethod
    def curve_name(self) -> str:
        """What stands in a row's `curve` column."""

    @property
    @abstractmethod
    def parameters(self) -> dict[str, Any]:
        """The choices behind it, for a row's `parameters`."""

    @property
    @abstractmethod
    def netlist(self) -> object:
        """Subjects with equal values here share a synthesis. None stands for no netlist."""

    @property
    def batch(self) -> object:
        """Subjects with equal values here go to one `measure` together."""
        return self.netlist

    @property
    def identity(self) -> object:
        """All that its outcome depends on, beside the flow, the seeds and the code."""
        return self

    @classmethod
    def tools(cls, flow: Flow) -> dict[str, str]:
        """Return the versions of the tools that `measure` needs, by name."""
        return flow.tools()

    @classmethod
    @abstractmethod
    def measure(cls, runs: "Sequence[Run[Any]]") -> list[Outcome]:
        """Return an outcome for each run of a batch, whatever goes wrong with it or the others."""

    def nominal_payload_bits(self) -> int | None:
        """Return what one operation counts as, in a sweep that asks for throughputs."""
        return None

    def row_entries(
        self, measured: Measured, clock_mhz: float, prices: Coefficients
    ) -> dict[str, Any]:
        """Return its values for a row's optional keys, and any further `parameters`."""
        return {}

    def sweep_entries(self, measured: Measured) -> dict[str, dict[str, Any]]:
        """Return what it adds to the tables of `register_sweep_key`."""
        return {}

    @classmethod
    def method(cls, rows: Sequence[Row]) -> list[str]:
        """Return what a report must say of how its kind of rows, among these, were obtained."""
        return []

    @property
    @abstractmethod
    def board_obstacle(self) -> str:
        """Why no board can measure it, or else an empty string."""

    @property
    @abstractmethod
    def vivado_obstacle(self) -> str:
        """Why Vivado cannot implement it, or else an empty string."""


S = TypeVar("S", bound=Subject)


@dataclass(frozen=True, kw_only=True)
class Run(Generic[S]):
    """The work behind a point.

    It knows nothing of coefficients, nor of the clock unless it is routed, so points that differ
    only in those, or in their labels, share one.
    """

    subject: S
    flow: Flow
    operand_seeds: range  # An operation that always takes the same time uses only the first.
    label: str = field(compare=False)

    def key(self, environment: str) -> str:
        """Return its key in the cache, given a digest of the code and the tools."""
        return digest(self.subject.identity, self.flow, self.operand_seeds, environment)


class SubjectTable(Table, ABC):
    """A kind of table that a sweep file may have beside `[[points]]`."""

    key: ClassVar[str]
    default_clock_mhz: ClassVar[float]

    clock_mhz: Axis[Clock] = Field(default_factory=list)
    target: Axis[Target] = Field(default_factory=list)

    @abstractmethod
    def axes(self) -> list[Sized]:
        """Return its own axes, so that its points are counted before they are made."""

    @abstractmethod
    def subjects(self) -> Iterator[tuple[str, Subject]]:
        """Yield each combination of them, with its label."""


SUBJECTS: list[type[Subject]] = []
TABLES: list[type[SubjectTable]] = []
_S = TypeVar("_S", bound=type[Subject])
_T = TypeVar("_T", bound=type[SubjectTable])


def register_subject(kind: _S) -> _S:
    """Class decorator that makes a kind of subject known to sweeps and reports."""
    SUBJECTS.append(kind)
    return kind


def register_table(table: _T) -> _T:
    """Class decorator that lets sweep files have such tables."""
    TABLES.append(table)
    return table
