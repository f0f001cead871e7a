"""Sums the interpreter's counts, which are per net, into the counts that energy is priced by."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from litepair.host.netlist.area import Area
from litepair.host.netlist.primitives import Circuit

# By part of the core, then by what is counted.
Activity = dict[str, dict[str, float]]
# Where the interpreter's rows have the number of cycles.
CYCLES_SLOT = 0
CLOCK_TREE = "clock tree"


class Weights:
    """How much each net's toggles, and each probe's cycles, add to each count of each part."""

    def __init__(self) -> None:
        # By part and count, the weight of each slot.
        self.terms: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
        self.add([CLOCK_TREE], "cycles", [CYCLES_SLOT])

    def add(self, parts: Sequence[str], count: str, slots: Iterable[int], each: float = 1) -> None:
        """Make every event in these slots add `each` to a count, shared equally among the parts."""
        for slot in slots:
            for part in parts:
                terms = self.terms[part, count]
                terms[slot] = terms.get(slot, 0) + each / len(parts)

    def apply(self, counts: NDArray[np.float64], copies: int = 1) -> Activity:
        """`counts` may be summed over `copies` of the netlist, which share a clock."""
        activity: Activity = {}
        for (part, count), terms in sorted(self.terms.items()):
            total = counts[list(terms)] @ np.array(list(terms.values()))
            activity.setdefault(part, {})[count] = round(float(total), 3)
        activity[CLOCK_TREE]["cycles"] /= copies
        return activity


@dataclass(frozen=True)
class Lowered:
    """A netlist that is ready to run."""

    circuit: Circuit
    weights: Weights
    area: Area
    leakage_mw: float = 0  # Of the cells, where a library gives it.


def totals(activity: Mapping[str, Mapping[str, float]]) -> dict[str, float]:
    """Sum each count over all the parts of the core."""
    summed: dict[str, float] = {}
    for counts in activity.values():
        for name, count in counts.items():
            summed[name] = summed.get(name, 0) + count
    return summed
