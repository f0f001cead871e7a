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

from litepair.host.errors import BuildError, LitePairError
from litepair.host.flow.tools import unwind_on_termination
from litepair.host.plugins import Plugin, load_plugin
from litepair.host.sweep.array_runs import ArrayRun
from litepair.host.sweep.measure import guarded, measure
from litepair.host.sweep.runs import NotRun, Outcome, Run, environment_of

AnyRun = Run | ArrayRun
RUNNING: set[Popen[bytes]] = set()


@dataclass(frozen=True, kw_only=True)
class Task:
    runs: Sequence[AnyRun]  # They are of one kind.
    environment: str  # The worker's must be the same.
    plugins: list[Plugin]
    remote: bool  # The plug-ins' own paths mean nothing there.

    def failed(self, reason: str) -> list[Outcome]:
        return [NotRun(reason=reason, failed=True)] * len(self.runs)


def environment(run: AnyRun) -> str:
    return run.environment() if isinstance(run, ArrayRun) else environment_of(run)


def in_own_process(task: Task) -> list[Outcome]:
    with TemporaryDirectory() as temporary:
        # Standard output is left to whatever a plug-in prints.
        answer = Path(temporary) / "outcomes"
        command = [sys.executable, "-P", "-m", __name__, str(answer)]
        with Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=PIPE) as process:
            RUNNING.add(process)
            _, errors = process.communicate(pickle.dumps(task))
            RUNNING.discard(process)
        if process.returncode:
            last_words = "".join(errors.decode(errors="replace").splitlines()[-1:])
            return task.failed(f"its process ended with status {process.returncode}: {last_words}")
        return list(pickle.loads(answer.read_bytes()))


def _carry_out(task: Task, folder: Path) -> list[Outcome]:
    try:
        for index, plugin in enumerate(task.plugins):
            load_plugin(plugin.copied_to(folder / str(index)) if task.remote else plugin.path)
        if environment(task.runs[0]) != task.environment:
            raise BuildError("its worker has other sources, plug-ins or tools than the sweep has")
    except LitePairError as error:
        return task.failed(str(error))
    if on_engines := [run for run in task.runs if isinstance(run, Run)]:
        return measure(on_engines)
    return [guarded(run.measure) for run in task.runs if isinstance(run, ArrayRun)]


if __name__ == "__main__":
    unwind_on_termination()
    output = Path(sys.argv[1])
    output.write_bytes(pickle.dumps(_carry_out(pickle.load(sys.stdin.buffer), output.parent)))
