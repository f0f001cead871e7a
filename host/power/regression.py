"""Finds the positive factors by which some terms best add up to what was observed.

Toggle counts move together, so a few rows cannot tell every term from the others. The factors
are therefore held loosely to one another, and follow their common scale where the rows are silent.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Standard deviations of logarithms, before any row is seen.
COMMON_SPREAD = log(10)
OWN_SPREAD = log(3)  # The built-in coefficients are thought to be this far off.
UNKNOWN_SPREAD = log(30)
_LEAST_MISFIT = 0.002
_STEPS, _LONGEST_STEP = 200, 0.5


@dataclass(frozen=True)
class Fit:
    """The factor that was found for each term, and how uncertain it is."""

    factors: Array
    spreads: Array  # The standard deviation of each factor's logarithm.


def fit_factors(terms: Array, observed: Array, *, is_known: Sequence[bool]) -> Fit:
    """Minimise relative errors. `terms` has a column for each factor, and a row for each value.

    A column that is not `is_known` is a guess at something else that was in the measurement.
    """
    known = np.array(is_known, dtype=float)
    own = np.diag(np.where(known, OWN_SPREAD, UNKNOWN_SPREAD) ** 2)
    prior = np.linalg.inv(own + COMMON_SPREAD**2 * np.outer(known, known))
    logs, misfit = np.zeros(len(known)), 0.3
    for _ in range(_STEPS):  # Gauss-Newton.
        shares = terms * np.exp(logs)
        totals = shares.sum(axis=1)
        slopes, errors = shares / totals[:, None], np.log(observed / totals)
        evidence = slopes.T @ slopes / misfit**2
        covariance = np.linalg.inv(evidence + prior)
        step = covariance @ (slopes.T @ errors / misfit**2 - prior @ logs)
        logs += step / max(1, np.abs(step).max() / _LONGEST_STEP)
        # The scatter that is left, allowing for the parameters that the rows did determine.
        freedom = max(len(observed) - np.trace(covariance @ evidence), 1)
        misfit = max(float(np.sqrt(errors @ errors / freedom)), _LEAST_MISFIT)
    return Fit(np.exp(logs), np.sqrt(np.diag(covariance)))
