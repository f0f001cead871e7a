"""Gives each batch a process of its own, here or on a machine of a cluster.

So a crash costs one batch, memory is returned after each, and plug-ins are loaded afresh.
"""

import pickle
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from typing import NamedTuple

from litepair.host.errors import BuildError, LitePairError
from litepair.host.flow.cache import digest
from litepair.host.flow.derived import Reads, recording
from litepair.host.flow.processes import handle_signals, started
from litepair.host.flow.sources import source_digest
from litepair.host.plugins import LOADED, load_plugins
from litepair.host.studies.array.sweep import ArrayRun
from litepair.host.sweep.runs import NotRun, Outcome, Run, tools_of
from litepair.host.sweep.subjects.engine import guarded, measure
from litepair.host.sweep.subjects.software import in_software

AnyRun = Run | ArrayRun
OTHER_SOURCES = "its worker has other sources, plug-ins or tools than the sweep has"
RUNNING: set[Popen[bytes]] = set()


@dataclass(frozen=True, kw_only=True)
class Task:
    runs: Sequence[AnyRun]  # They are of one kind.
    environment: str  # The worker's must be the same.
    plugins: list[Path]
    # For another machine, where those paths mean nothing: the files of each of their folders.
    copies: dict[Path, dict[str, bytes]]

    def failed(self, reason: str) -> "Answer":
        return Answer([NotRun(reason=reason, failed=True)] * len(self.runs), Reads.of((), ()))


class Answer(NamedTuple):
    outcomes: list[Outcome]
    reads: Reads


def environment(run: AnyRun) -> str:
    """Digest the code, plug-ins and tools that a run's outcome depends on."""
    if isinstance(run, ArrayRun):
        return run.environment()
    function = measure if run.engine else in_software
    return digest(source_digest(function.__module__), tools_of(run))


def plugin_copies() -> dict[Path, dict[str, bytes]]:
    """Return a task's `copies` of the loaded plug-ins."""
    copies: dict[Path, dict[str, bytes]] = {}
    for path, plugin in LOADED.items():
        copies.setdefault(path.parent, {}).update(plugin.files_to_send())
    return copies


def in_own_process(task: Task) -> Answer:
    with TemporaryDirectory() as temporary:
        # Standard output is left to whatever a plug-in prints.
        answer = Path(temporary) / "outcomes"
        command = [sys.executable, "-P", "-m", __name__, str(answer)]
        with started(command, stdin=PIPE, stdout=DEVNULL, stderr=PIPE) as process:
            RUNNING.add(process)
            _, errors = process.communicate(pickle.dumps(task))
            RUNNING.discard(process)
        if process.returncode:
            last_words = "".join(errors.decode(errors="replace").splitlines()[-1:])
            return task.failed(f"its process ended with status {process.returncode}: {last_words}")
        return Answer(*pickle.loads(answer.read_bytes()))


def _carry_out(task: Task, folder: Path) -> Answer:
    places = {origin: folder / str(index) for index, origin in enumerate(task.copies)}
    for origin, files in task.copies.items():
        for name, contents in files.items():
            (places[origin] / name).parent.mkdir(parents=True, exist_ok=True)
            (places[origin] / name).write_bytes(contents)
    try:
        load_plugins(places.get(path.parent, path.parent) / path.name for path in task.plugins)
        if environment(task.runs[0]) != task.environment:
            raise BuildError(OTHER_SOURCES)
    except LitePairError as error:
        return task.failed(str(error))
    with recording() as reads:
        return Answer(_outcomes(task.runs), reads())


def _outcomes(runs: Sequence[AnyRun]) -> list[Outcome]:
    if on_engines := [run for run in runs if isinstance(run, Run) and run.engine]:
        return measure(on_engines)
    return [
        guarded(x.measure) if isinstance(x, ArrayRun) else guarded(in_software, x) for x in runs
    ]


if __name__ == "__main__":
    handle_signals()
    output = Path(sys.argv[1])
    result = _carry_out(pickle.load(sys.stdin.buffer), output.parent)
    output.write_bytes(pickle.dumps(tuple(result)))  # Here its class is __main__'s.
