"""The fixed-against-random t-test, on sums that do not grow with the number of traces."""

import numpy as np
from numpy.typing import NDArray
from scipy import stats

Array = NDArray[np.float64]

# The chance that a whole run raises a false alarm, if its noise is normal. It is this small because
# counts of toggles have heavier tails.
FALSE_ALARM = 1e-7
CUSTOMARY_THRESHOLD = 4.5
# In mW. A cycle whose power never varies would otherwise divide by zero, or by rounding errors.
RESOLUTION = 1e-4


class Moments:
    """The mean and the deviation of each cycle, over the traces of one group so far."""

    def __init__(self, cycles: int) -> None:
        self.count, self.mean, self._squares = 0, np.zeros(cycles), np.zeros(cycles)

    def add(self, traces: NDArray[np.float32]) -> None:
        """Take in traces, a column each, by Chan's formula."""
        added, mean = traces.shape[1], traces.mean(axis=1, dtype=np.float64)
        step, total = mean - self.mean, self.count + added
        self._squares += added * (
            traces.var(axis=1, dtype=np.float64) + step**2 * self.count / total
        )
        self.mean += step * added / total
        self.count = total

    @property
    def deviation(self) -> Array:
        return np.sqrt(self._squares / (self.count - 1) + RESOLUTION**2)


def welch_t(fixed: Moments, random: Moments) -> Array:
    """Return Welch's t for each cycle."""
    groups = ((each.mean, each.deviation, each.count) for each in (fixed, random))
    return np.asarray(stats.ttest_ind_from_stats(*next(groups), *next(groups), False).statistic)


def confirmed(first: Array, second: Array) -> Array:
    """Return how far from 0 both of two independent sets put t, on the same side."""
    return np.where(first * second > 0, np.minimum(np.abs(first), np.abs(second)), 0)


def threshold(cycles: int, group_size: int) -> float:
    """Return the least `confirmed` t that counts as a leak. It rises with the trace's length."""
    in_each_set = np.sqrt(FALSE_ALARM / (2 * cycles))
    return max(CUSTOMARY_THRESHOLD, float(stats.t.isf(in_each_set, group_size - 1)))


def best_by_chance(guesses: int) -> int:
    """Return how many fair coins out of so many come up right, but for one run in 100,000."""
    return int(stats.binom.isf(1e-5, guesses, 0.5))
