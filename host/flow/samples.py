"""The built-in operations' operands and answers from the integer model, through the cache."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.model import evaluate
from litepair.host.algorithms.protected.defences import ALL_DEFENCES, Defences
from litepair.host.algorithms.protected.programs import program_with
from litepair.host.algorithms.workloads import WORKLOADS, Sample
from litepair.host.flow.cache import surviving_deletion
from litepair.host.flow.derived import derived, derived_without_plugins
from litepair.host.operations.catalogue import SHORTCUTS, find_protocol
from litepair.host.operations.entries import entry_workload, has_only_built_in_code
from litepair.host.operations.guards import guard_sample
from litepair.host.operations.recorder import Transcript

T = TypeVar("T")
_SAMPLE, _TRANSCRIPT = TypeAdapter(Sample), TypeAdapter(Transcript)


def sample_of(operation: str, curve: Curve, seed: int = 0) -> Sample:
    """Return that of a bare operation."""
    workload = WORKLOADS[operation]
    return _remembered(_SAMPLE, curve, (operation, seed), lambda: workload.sample(curve, seed))


def guard_sample_of(curve: Curve, program: str, entry: str) -> Sample:
    """Return the known answer of a program's guarded entry."""
    key = "guard", program, entry
    return _remembered(_SAMPLE, curve, key, lambda: guard_sample(curve, program, entry))


def entry_sample_of(
    curve: Curve, program: str, entry: str, form: int, defences: Defences
) -> Sample:
    """Return an entry's seeded operands, and the answer of the program in this form."""

    def make() -> Sample:
        inputs = entry_workload(curve, program, entry).operands(curve, 0)
        as_compiled = program_with(curve, program, defences).in_form(form)
        return Sample(inputs, evaluate(as_compiled, entry, inputs))

    return _remembered(_SAMPLE, curve, ("entry", program, entry, form, sorted(defences)), make)


def transcript_of(
    operation: str,
    curve: Curve,
    seed: int = 0,
    holds: Callable[[str], bool] = lambda _: True,
    defences: Defences = ALL_DEFENCES,
) -> Transcript:
    """Return a protocol's sample, with all its jobs. The curve must have the protocol.

    It takes only the shortcuts that `holds` accepts.
    """
    protocol = find_protocol(operation, curve)
    assert protocol

    def without(lacking: list[str]) -> Transcript:
        key, play = ("protocol", operation, seed, lacking, sorted(defences)), protocol.transcript
        return _remembered(_TRANSCRIPT, curve, key, lambda: play(curve, seed, lacking, defences))

    quickest = without([])
    taken = SHORTCUTS.intersection(job.program for job in quickest.jobs)
    lacking = sorted(name for name in taken if not holds(name))
    return without(lacking) if lacking else quickest


@surviving_deletion
def _remembered(adapter: TypeAdapter[T], curve: Curve, key: object, make: Callable[[], T]) -> T:
    def write(folder: Path) -> None:
        (folder / "sample.json").write_bytes(adapter.dump_json(make()))

    remember = derived_without_plugins if has_only_built_in_code(curve) else derived
    folder = remember("sample", (curve, key), write)
    return adapter.validate_json((folder / "sample.json").read_bytes())
