"""The work behind a point, what it yields, and its place in the cache.

A run knows nothing of labels or coefficients, nor of the clock unless it is routed, so points that
differ only in those share one.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from litepair.host.algebra.finite_field import FiniteField, PrimeField
from litepair.host.design import Engine
from litepair.host.flow.cache import digest, surviving_deletion
from litepair.host.flow.derived import Reads, cached_with_reads, find_with_reads
from litepair.host.flow.tools.external import RISCV_GCC
from litepair.host.netlist.activity import Activity
from litepair.host.netlist.area import Area
from litepair.host.netlist.targets import Flow
from litepair.host.netlist.timing import LimitSource
from litepair.host.studies.yardsticks.task import Task
from litepair.host.sweep.points import FIELDMUL, Point, Subject
from litepair.host.sweep.results import ArrayUse
from litepair.host.sweep.sweep_file import SweepFile

# A batch is the unit of work and of loss, so it is kept to some minutes.
MAX_BATCH_RUNS = 16


@dataclass(frozen=True, kw_only=True)
class Run:
    engine: Engine | None
    operation: str
    curve: Subject
    formula: dict[str, str]
    flow: Flow
    operand_seeds: range  # An operation that always takes the same time uses only the first.
    label: str = field(compare=False)

    @staticmethod
    def of(point: Point, file: SweepFile, flow: Flow) -> "Run":
        return Run(
            engine=point.engine,
            operation=point.operation,
            curve=point.curve,
            formula=point.formula,
            flow=flow,
            operand_seeds=range(file.seed, file.seed + file.scalars),
            label=point.label,
        )

    @property
    def finite_field(self) -> FiniteField:
        """What a unit is tried on by itself. For RSA, any odd modulus serves."""
        curve = self.curve
        return PrimeField((1 << curve.bits) - 1) if isinstance(curve, Task) else curve.field

    @property
    def netlist(self) -> str:
        """Runs with the same value here share their synthesis, and one run of the interpreter."""
        if self.engine is None:
            return repr((self.operation, self.curve))
        if self.operation == FIELDMUL:
            return repr((self.engine.multiplier_for(self.finite_field), self.flow))
        return repr((self.engine.spec, self.flow))

    def key(self, environment: str) -> str:
        subject = self.operation, self.curve, self.formula, self.operand_seeds
        return digest(self.netlist, self.engine and self.engine.engines, subject, environment)


@dataclass(frozen=True, kw_only=True)
class Measured:
    """What a run gave. Activity is the mean over its operand sets."""

    cycles: list[float]  # For each operand set.
    verified: bool
    variable_time: bool = False
    details: dict[str, int] = field(default_factory=dict)  # These join the row's parameters.
    payload_bits: int | None = None
    area: Area | None = None
    leakage_mw: float = 0
    fmax_mhz: float | None = None
    fmax_source: LimitSource | None = None
    zero_delay: Activity = field(default_factory=dict)
    unit_delay: Activity = field(default_factory=dict)
    idle: Activity = field(default_factory=dict)
    totals: list[dict[str, float]] = field(default_factory=list)  # Zero delay, by operand set.
    array: ArrayUse | None = None


@dataclass(frozen=True, kw_only=True)
class NotRun:
    reason: str
    failed: bool  # Otherwise the engine is too small, which is an answer and is kept.


Outcome = Measured | NotRun
_FILE: TypeAdapter[Outcome] = TypeAdapter(Outcome)


def tools_of(run: Run) -> dict[str, str]:
    return run.flow.tools() if run.engine else {RISCV_GCC.name: RISCV_GCC.version()}


@surviving_deletion
def recall(key: str) -> Outcome | None:
    folder = find_with_reads("run", key)
    return _FILE.validate_json((folder / "run.json").read_bytes()) if folder else None


def remember(key: str, outcome: Outcome, reads: Reads) -> None:
    """Keep an outcome until one of the files changes that its worker read."""

    def write(folder: Path) -> None:
        reads.adopt()
        (folder / "run.json").write_bytes(_FILE.dump_json(outcome))

    if not (isinstance(outcome, NotRun) and outcome.failed):
        cached_with_reads("run", key, write)


def batches(runs: Iterable[tuple[str, Run]]) -> Iterator[dict[str, Run]]:
    """Group runs, each with its key, by their netlist."""
    groups: dict[str, list[tuple[str, Run]]] = {}
    for key, run in runs:
        groups.setdefault(run.netlist, []).append((key, run))
    for group in groups.values():
        for first in range(0, len(group), MAX_BATCH_RUNS):
            yield dict(group[first : first + MAX_BATCH_RUNS])
