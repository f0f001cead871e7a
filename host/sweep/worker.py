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
from typing import Any, NamedTuple

from litepair.host.errors import BuildError, LitePairError
from litepair.host.flow.cache import digest
from litepair.host.flow.derived import Reads, recording
from litepair.host.flow.processes import handle_signals, started
from litepair.host.flow.sources import source_digest
from litepair.host.plugins import LOADED, load_plugins
from litepair.host.sweep.outcomes import NotRun, Outcome
from litepair.host.sweep.subject import Run

OTHER_SOURCES = "its worker has other sources, plug-ins or tools than the sweep has"
RUNNING: set[Popen[bytes]] = set()


@dataclass(frozen=True, kw_only=True)
class Batch:
    """Runs that one process measures together, with what it needs to load the same plug-ins."""

    runs: Sequence[Run[Any]]  # The first one's subject measures them all.
    environments: list[str]  # Of each run. The worker's must be the same.
    plugins: list[Path]
    # For another machine, where those paths mean nothing: the files of each of their folders.
    copies: dict[Path, dict[str, bytes]]

    def failed(self, reason: str) -> "Answer":
        """Return the answer in which every run has failed for this reason."""
        return Answer([NotRun(reason=reason, failed=True)] * len(self.runs), Reads.of((), ()))


class Answer(NamedTuple):
    """A batch's outcomes, in the order of its runs, and what its worker read to get them."""

    outcomes: list[Outcome]
    reads: Reads


def environment(run: Run[Any]) -> str:
    """Digest the code, plug-ins and tools that a run's outcome depends on."""
    kind = type(run.subject)
    return digest(source_digest(kind.__module__), kind.tools(run.flow))


def plugin_copies() -> dict[Path, dict[str, bytes]]:
    """Return a batch's `copies` of the loaded plug-ins."""
    copies: dict[Path, dict[str, bytes]] = {}
    for path, plugin in LOADED.items():
        copies.setdefault(path.parent, {}).update(plugin.files_to_send())
    return copies


def in_own_process(batch: Batch) -> Answer:
    """Measure a batch in a new Python process. If that crashes, all of its runs have failed."""
    with TemporaryDirectory() as temporary:
        # Standard output is left to whatever a plug-in prints.
        answer = Path(temporary) / "outcomes"
        command = [sys.executable, "-P", "-m", __name__, str(answer)]
        with started(command, stdin=PIPE, stdout=DEVNULL, stderr=PIPE) as process:
            RUNNING.add(process)
            _, errors = process.communicate(pickle.dumps(batch))
            RUNNING.discard(process)
        if process.returncode:
            last_words = "".join(errors.decode(errors="replace").splitlines()[-1:])
            return batch.failed(f"its process ended with status {process.returncode}: {last_words}")
        return Answer(*pickle.loads(answer.read_bytes()))


def _carry_out(batch: Batch, folder: Path) -> Answer:
    places = {origin: folder / str(index) for index, origin in enumerate(batch.copies)}
    for origin, files in batch.copies.items():
        for name, contents in files.items():
            (places[origin] / name).parent.mkdir(parents=True, exist_ok=True)
            (places[origin] / name).write_bytes(contents)
    try:
        load_plugins(places.get(path.parent, path.parent) / path.name for path in batch.plugins)
        if list(map(environment, batch.runs)) != batch.environments:
            raise BuildError(OTHER_SOURCES)
    except LitePairError as error:
        return batch.failed(str(error))
    with recording() as reads:
        return Answer(batch.runs[0].subject.measure(batch.runs), reads())


if __name__ == "__main__":
    handle_signals()
    output = Path(sys.argv[1])
    result = _carry_out(pickle.load(sys.stdin.buffer), output.parent)
    output.write_bytes(pickle.dumps(tuple(result)))  # Here its class is __main__'s.
