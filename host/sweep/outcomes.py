"""What a run yields, and its place in the cache."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from litepair.host.errors import CompileError, LitePairError
from litepair.host.flow.cache import surviving_deletion
from litepair.host.flow.derived import Reads, cached_with_reads, find_with_reads
from litepair.host.netlist.activity import Activity
from litepair.host.netlist.area import Area
from litepair.host.netlist.timing import LimitSource
from litepair.host.plugins import describe_failure

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Measured:
    """What a run gave. Activity is the mean over its operand sets."""

    cycles: list[float]  # For each operand set.
    verified: bool
    variable_time: bool = False
    details: dict[str, int | str] = field(default_factory=dict)  # These join the row's parameters.
    payload_bits: int | None = None
    area: Area | None = None
    leakage_mw: float = 0
    fmax_mhz: float | None = None
    fmax_source: LimitSource | None = None
    zero_delay: Activity = field(default_factory=dict)
    unit_delay: Activity = field(default_factory=dict)
    idle: Activity = field(default_factory=dict)
    totals: list[dict[str, float]] = field(default_factory=list)  # Zero delay, by operand set.
    own: dict[str, Any] = field(default_factory=dict)  # JSON, which only its subject reads.


@dataclass(frozen=True, kw_only=True)
class NotRun:
    """Why a run gave no figures."""

    reason: str
    failed: bool  # Otherwise the engine is too small, which is an answer and is kept.


Outcome = Measured | NotRun
_FILE: TypeAdapter[Outcome] = TypeAdapter(Outcome)


def guarded(function: Callable[..., T], *arguments: object) -> T | NotRun:
    """Call a function, and make whatever it raises a reason."""
    try:
        return surviving_deletion(function)(*arguments)
    except LitePairError as error:
        return NotRun(reason=str(error), failed=not isinstance(error, CompileError))
    except Exception as error:  # A plug-in can raise anything.
        return NotRun(reason=describe_failure(error), failed=True)


@surviving_deletion
def recall(key: str) -> Outcome | None:
    """Return the outcome that `remember` kept, or None if there is none or it is out of date."""
    folder = find_with_reads("run", key)
    return _FILE.validate_json((folder / "run.json").read_bytes()) if folder else None


def remember(key: str, outcome: Outcome, reads: Reads) -> None:
    """Keep an outcome until one of the files changes that its worker read."""

    def write(folder: Path) -> None:
        reads.adopt()
        (folder / "run.json").write_bytes(_FILE.dump_json(outcome))

    if not (isinstance(outcome, NotRun) and outcome.failed):
        cached_with_reads("run", key, write)
