"""A template attack that reads the choices of a job's selects from one trace.

The selects that a flag steers come back in every round of a loop, so one linear template serves
all the rounds. It is fitted to the cycles around them in the first set of traces, whose flags it
is told, and tried on each trace of the second. Wires show changes, so a further template looks
for whether each flag differs from the one before.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from litepair.host.leakage.choices import Choices
from litepair.host.leakage.statistics import RESOLUTION, Array, best_by_chance

# From just before a select until its result has been read again.
_WINDOW = range(-1, 16)
_MOST_CYCLES = 256
_SHRINKAGE = 1e-3


@dataclass(frozen=True, kw_only=True)
class ChoiceRecovery:
    """How the attack fared, as shares of all its guesses."""

    choices: int  # In one trace.
    traces: int
    flags_right: float
    changes_right: float
    best_by_chance: float

    @property
    def beats_chance(self) -> bool:
        return max(self.flags_right, self.changes_right) > self.best_by_chance


class _Template:
    """For the flags that steer the same instructions. `samples` has a row of cycles for each."""

    def __init__(self, flags: list[int], samples: NDArray[np.intp]) -> None:
        self._flags, self._samples, self._count = flags, samples, 0
        size = samples.shape[1] + 2  # The last two are the flag and its change.
        self._sums, self._products = np.zeros((len(flags), size)), np.zeros((size, size))
        self._weights: Array | None = None

    def _observed(self, traces: NDArray[np.float32], labels: NDArray[np.bool_]) -> Array:
        """By flag, trace and cycle."""
        rows = np.concatenate([traces[self._samples], labels[self._flags]], axis=1, dtype=float)
        return rows.transpose(0, 2, 1)

    def learn(self, traces: NDArray[np.float32], labels: NDArray[np.bool_]) -> None:
        observed = self._observed(traces, labels)
        flat = observed.reshape(-1, observed.shape[-1])
        self._count += traces.shape[1]
        self._sums += observed.sum(axis=1)
        self._products += flat.T @ flat

    def are_right(
        self, traces: NDArray[np.float32], labels: NDArray[np.bool_]
    ) -> NDArray[np.bool_]:
        """By flag, trace and kind of guess. Flags that hardly vary are left out."""
        if self._weights is None:
            scatter = self._products - self._sums.T @ self._sums / self._count
            noise = scatter[:-2, :-2]
            ridge = np.diag(_SHRINKAGE * noise.diagonal() + RESOLUTION)
            self._weights = np.linalg.solve(noise + ridge, scatter[:-2, -2:])
        means = self._sums / self._count
        varies = np.abs(means[:, -2] - 0.5) < 0.4
        observed = self._observed(traces, labels)[varies]
        guesses = (observed - means[varies, np.newaxis])[..., :-2] @ self._weights > 0
        return np.asarray(guesses == observed[..., -2:])


class SingleTraceAttack:
    """`samples` gives the place in a trace of each cycle of the job's microcode."""

    def __init__(self, choices: Choices, samples: NDArray[np.intp]) -> None:
        self._choices, self._right = choices, np.zeros(2, int)
        self._traces = self._guesses = 0
        alike = defaultdict(list)
        for flag, selects in enumerate(choices.selects):
            alike[tuple((x.address, x.cycle - selects[0].cycle) for x in selects)].append(flag)
        self._templates = []
        for pattern, flags in alike.items():
            offsets = sorted({at + step for _, at in pattern for step in _WINDOW})[:_MOST_CYCLES]
            cycles = np.add.outer([choices.selects[flag][0].cycle for flag in flags], offsets)
            self._templates.append(_Template(flags, samples.take(cycles, mode="clip")))

    def _labels(self, operands: Sequence[Sequence[int]]) -> NDArray[np.bool_]:
        flags = self._choices.flags(operands)
        return np.stack([flags, flags ^ np.roll(flags, 1, axis=0)], axis=1)

    def learn(self, traces: NDArray[np.float32], operands: Sequence[Sequence[int]]) -> None:
        """Take in traces, a column each, with the job's operands in each."""
        labels = self._labels(operands)
        for template in self._templates:
            template.learn(traces, labels)

    def attack(self, traces: NDArray[np.float32], operands: Sequence[Sequence[int]]) -> None:
        """Guess from each trace alone. The operands only mark the guesses."""
        labels = self._labels(operands)
        self._traces += len(operands)
        for template in self._templates:
            right = template.are_right(traces, labels).reshape(-1, 2)
            self._right += right.sum(axis=0)
            self._guesses += len(right)

    def judged(self) -> ChoiceRecovery | None:
        """Return None if no select is steered by the operands' own bits."""
        if not self._guesses:
            return None
        flags, changes = (round(float(each) / self._guesses, 5) for each in self._right)
        return ChoiceRecovery(
            choices=self._guesses // self._traces,
            traces=self._traces,
            flags_right=flags,
            changes_right=changes,
            best_by_chance=round(best_by_chance(self._guesses) / self._guesses, 5),
        )
