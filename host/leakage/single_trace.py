"""A template attack that reads the choices of a job's selects from one trace.

The selects that a flag steers come back in every round of a loop, so one linear template serves
all the rounds. It is fitted to the cycles around them in the first set of traces, whose flags it
is told, and tried on each trace of the second. Wires show changes, so a further template looks
for whether each flag differs from the one before.

Those templates are of the first order: they compare mean powers. A second-order one compares how
the cycles vary together, as they do where a select's result switches like one of its candidates.
Where a choice is in two shares, such a template for each share gives a guess of the fourth order.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from litepair.host.leakage.choices import Choices
from litepair.host.leakage.statistics import RESOLUTION, Array, best_by_chance

# From where a select's candidates are computed until its result has been used.
_WINDOW = range(-45, 45)
_MOST_CYCLES = 400
_FLAG, _CHANGE, _SHARE, _MASK = range(4)  # The labels of a choice.
_SHRINKAGE = 1e-3


@dataclass(frozen=True, kw_only=True)
class ChoiceRecovery:
    """How the attack fared, as shares of all its guesses."""

    choices: int  # In one trace.
    traces: int
    flags_right: float
    changes_right: float
    best_by_chance: float
    second_order_right: float  # Of the flags.
    fourth_order_right: float | None  # The same, if they are in shares.

    @property
    def beats_chance(self) -> bool:
        """At the first or the second order, which the defences are built against."""
        best = max(self.flags_right, self.changes_right, self.second_order_right)
        return best > self.best_by_chance


class _Covariances:
    """A normal distribution for each value of the flag. Its input is by flag, trace and cycle."""

    def __init__(self, first: Array) -> None:
        size = first.shape[-1]
        self._origin = first.mean(axis=1, keepdims=True)
        self._products, self._counts = np.zeros((2, size, size)), np.zeros(2)
        self._fitted: tuple[Array, float] | None = None

    def learn(self, power: Array, flags: NDArray[np.bool_]) -> None:
        for value in (0, 1):
            own = (power - self._origin)[flags == value]
            self._products[value] += own.T @ own
            self._counts[value] += len(own)

    def guesses(self, power: Array) -> NDArray[np.bool_]:
        """Return the likelier value of each flag in each trace."""
        if self._fitted is None:
            spreads = self._products / np.maximum(self._counts, 1).reshape(2, 1, 1)
            spreads += np.diag(_SHRINKAGE * spreads.mean(axis=0).diagonal() + RESOLUTION)
            inverses, logs = np.linalg.inv(spreads), np.linalg.slogdet(spreads).logabsdet
            self._fitted = inverses[0] - inverses[1], logs[1] - logs[0]
        (form, threshold), centred = self._fitted, power - self._origin
        return np.asarray(((centred @ form) * centred).sum(axis=-1) > threshold)


class _Template:
    """For the flags that steer the same instructions. `samples` has a row of cycles for each."""

    def __init__(self, flags: list[int], samples: NDArray[np.intp]) -> None:
        self._flags, self._samples, self._count = flags, samples, 0
        size = samples.shape[1] + 2  # The last two are the flag and its change.
        self._sums, self._products = np.zeros((len(flags), size)), np.zeros((size, size))
        self._weights: Array | None = None
        self._covariances: dict[int, _Covariances] = {}

    def _power(self, traces: NDArray[np.float32]) -> Array:
        """By flag, trace and cycle."""
        return traces[self._samples].transpose(0, 2, 1).astype(float)

    def learn(self, traces: NDArray[np.float32], labels: NDArray[np.bool_]) -> None:
        """`labels` is by flag, trace and label."""
        power, labels = self._power(traces), labels[self._flags]
        observed = np.dstack([power, labels[..., [_FLAG, _CHANGE]]])
        flat = observed.reshape(-1, observed.shape[-1])
        self._count += traces.shape[1]
        self._sums += observed.sum(axis=1)
        self._products += flat.T @ flat
        for label in (_FLAG, _SHARE, _MASK):
            if label not in self._covariances:
                self._covariances[label] = _Covariances(power)
            self._covariances[label].learn(power, labels[..., label])

    def are_right(
        self, traces: NDArray[np.float32], labels: NDArray[np.bool_]
    ) -> NDArray[np.bool_]:
        """By flag, trace and kind of guess. Flags that hardly vary are left out."""
        if self._weights is None:
            scatter = self._products - self._sums.T @ self._sums / self._count
            noise = scatter[:-2, :-2]
            ridge = np.diag(_SHRINKAGE * noise.diagonal() + RESOLUTION)
            self._weights = np.linalg.solve(noise + ridge, scatter[:-2, -2:])
        means, power = self._sums / self._count, self._power(traces)
        varies = np.abs(means[:, -2] - 0.5) < 0.4
        linear = (power - means[:, np.newaxis, :-2]) @ self._weights > 0
        flag, share, mask = (each.guesses(power) for each in self._covariances.values())
        truths = labels[self._flags][..., [_FLAG, _CHANGE, _FLAG, _FLAG]]
        return np.asarray(np.dstack([linear, flag, share ^ mask]) == truths)[varies]


class SingleTraceAttack:
    """`samples` gives the place in a trace of each cycle of the job's microcode."""

    def __init__(self, choices: Choices, samples: NDArray[np.intp]) -> None:
        self._choices, self._right = choices, np.zeros(4, int)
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
        shares, masks = self._choices.shares(operands).swapaxes(0, 1)
        flags = shares ^ masks
        return np.dstack([flags, flags ^ np.roll(flags, 1, axis=0), shares, masks])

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
            right = template.are_right(traces, labels).reshape(-1, 4)
            self._right += right.sum(axis=0)
            self._guesses += len(right)

    def judged(self) -> ChoiceRecovery | None:
        """Return None if no select is steered by the operands' own bits."""
        if not self._guesses:
            return None
        flags, changes, second_order, fourth_order = (
            round(float(each) / self._guesses, 5) for each in self._right
        )
        return ChoiceRecovery(
            choices=self._guesses // self._traces,
            traces=self._traces,
            flags_right=flags,
            changes_right=changes,
            best_by_chance=round(best_by_chance(self._guesses) / self._guesses, 5),
            second_order_right=second_order,
            fourth_order_right=fourth_order if self._choices.are_masked else None,
        )
