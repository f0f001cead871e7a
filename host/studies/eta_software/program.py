"""Runs the C program."""

import json
import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from litepair.host.errors import BuildError, InputError
from litepair.host.flow.cache import surviving_deletion
from litepair.host.studies.eta_software.build import build_executable

# What each path needs of the processor.
PATHS = {
    "ssse3": "an x86-64 processor with SSSE3",
    "clmul": "an x86-64 processor with SSSE3 and PCLMULQDQ",
    "portable": "any processor",
}
_ELEMENT_DIGITS = 320
# A pairing is over before the system would move a new thread off its parent's core.
_ONE_THREAD_A_CORE = {"OMP_PROC_BIND": "spread", "OMP_PLACES": "cores"}


@dataclass(frozen=True, kw_only=True)
class Sample:
    """The C program's answer to one input, and the time that it took."""

    values: tuple[int, ...]
    nanoseconds: int
    ticks: int | None  # Of the time-stamp counter, where there is one.
    bounds: tuple[int, ...]  # In a pairing, thread i ran the rounds from bounds[i] to the next.


@dataclass(frozen=True)
class Program:
    """The C program, compiled on first use. Operands must be in the field, points on the curve."""

    extra_options: Sequence[str] = ()  # For the compiler.

    @cached_property
    def paths(self) -> list[str]:
        """The implementations of the field, among `PATHS`, that this processor can run."""
        return self._run(["paths"], "", {})

    def require(self, path: str) -> None:
        """Raise InputError, saying what `path` needs, unless this processor can run it."""
        if path not in self.paths:
            raise InputError(
                f"this processor cannot run the {path} path, which needs {PATHS[path]};"
                f" it can run {', '.join(self.paths)}"
            )

    def pair(self, path: str, threads: int, inputs: Iterable[Sequence[int]]) -> list[Sample]:
        """Pair each input of xP, yP, xQ and yQ, and return a timed sample for each."""
        is_users_choice = os.environ.keys() & {*_ONE_THREAD_A_CORE, "GOMP_CPU_AFFINITY"}
        placement = {} if threads == 1 or is_users_choice else _ONE_THREAD_A_CORE
        return self._samples(path, ["pair", str(threads)], inputs, placement)

    def apply(
        self, path: str, operation: str, operands: Iterable[tuple[int, int]], *, times: int = 1
    ) -> list[Sample]:
        """For each a and b, time a chain of `times` operations on a. Only `multiply` uses b."""
        return self._samples(path, [operation, str(times)], operands, {})

    def _samples(
        self, path: str, job: Sequence[str], inputs: Iterable[Sequence[int]], env: Mapping[str, str]
    ) -> list[Sample]:
        self.require(path)
        text = "".join(f"{value:0{_ELEMENT_DIGITS}x}\n" for each in inputs for value in each)
        return [
            Sample(
                values=tuple(int(value, 16) for value in reply["values"]),
                nanoseconds=reply["nanoseconds"],
                ticks=reply["ticks"] or None,
                bounds=tuple(reply["bounds"]),
            )
            for reply in map(json.loads, self._run([path, *job], text, env))
        ]

    @surviving_deletion
    def _run(self, arguments: Sequence[str], text: str, env: Mapping[str, str]) -> list[str]:
        result = subprocess.run(
            [build_executable(self.extra_options), *arguments],
            input=text,
            env={**os.environ, **env},
            capture_output=True,
            text=True,
        )
        if result.returncode:
            cause = result.stderr.strip() or f"status {result.returncode}"
            raise BuildError(f"the eta_T software failed on `{' '.join(arguments)}`: {cause}")
        return result.stdout.splitlines()
