"""The timings of `litepair baseline`, as tables or as JSON, with the paper's beside them."""

import textwrap
from collections.abc import Sequence
from typing import Any

from litepair.host.report.terminal import PARAGRAPH_WIDTH, print_table
from litepair.host.studies.eta_software import published
from litepair.host.studies.eta_software.points import CURVE
from litepair.host.studies.eta_software.timing import Cost, PairingTiming, PathTiming

BROKEN = "This pairing is broken, and serves comparison only."
_WITH_COUNTER = (
    "Cycles are ticks of the time-stamp counter, which runs at a nominal rate ({ghz:.2f} GHz here)"
    " and not at the core's, so they measure time and differ from the core's own cycles."
)
_WITHOUT_COUNTER = "This processor has no x86 time-stamp counter, so only time is given."
_SAMPLING = (
    "Each figure is the least of {samples} samples, and each timed pairing gave the Python model's"
    " result. A speed-up is over one thread on the same path."
)


def to_json(timings: Sequence[PathTiming], *, samples: int, cores: int) -> dict[str, Any]:
    """Return the object that --json prints. `samples` is how many each figure is the least of."""
    return {
        "curve": CURVE.name,
        "warning": BROKEN,
        "method": _method(timings, samples),
        "cores": cores,
        "operations": [
            {"path": each.path, "operation": name, "cycles": _rounded(cost.cycles)}
            | {"time_ns": round(cost.nanoseconds, 1)}
            for each in timings
            for name, cost in each.operations.items()
        ],
        "pairings": [
            {
                "path": each.path,
                "threads": pairing.threads,
                "threads_granted": pairing.threads_granted,
                "partition": pairing.bounds,
                "cycles": _rounded(pairing.cost.cycles),
                "time_us": round(pairing.cost.nanoseconds / 1e3, 1),
                "speedup": round(pairing.speedup, 3),
                "verified": True,
            }
            for each in timings
            for pairing in each.pairings
        ],
        "published": {
            "source": published.SOURCE,
            "operation_cycles": published.OPERATION_CYCLES,
            "pairing_cycles": published.PAIRING_CYCLES,
        },
    }


def print_timings(timings: Sequence[PathTiming], *, samples: int, cores: int) -> None:
    """Print a table of field operations and one of pairings, then notes on how they were timed."""
    print(f"The eta_T pairing over GF(2^{CURVE.field.degree}), in software. Cores: {cores}.")
    print(BROKEN, end="\n\n")
    _print_rows(
        [
            _operation_row(each.path, name, cost)
            for each in timings
            for name, cost in each.operations.items()
        ]
    )
    _print_rows([_pairing_row(each.path, x) for each in timings for x in each.pairings])
    notes = [_method(timings, samples), f"The paper's figures are those of {published.SOURCE}."]
    pairings = [pairing for each in timings for pairing in each.pairings]
    if any(x.threads_granted < x.threads for x in pairings):
        notes.append(
            "OpenMP granted fewer threads than asked; see OMP_THREAD_LIMIT and OMP_DYNAMIC."
        )
    if any(x.threads_granted > cores for x in pairings):
        notes.append("With more threads than cores, the threads take turns.")
    print(textwrap.fill(" ".join(notes), PARAGRAPH_WIDTH))


def _method(timings: Sequence[PathTiming], samples: int) -> str:
    cost = timings[0].pairings[0].cost
    clock = (
        _WITH_COUNTER.format(ghz=cost.cycles / cost.nanoseconds)
        if cost.cycles
        else _WITHOUT_COUNTER
    )
    return f"{clock} {_SAMPLING.format(samples=samples)}"


def _rounded(cycles: float | None) -> int | None:
    return None if cycles is None else round(cycles)


def _operation_row(path: str, name: str, cost: Cost) -> dict[str, str]:
    paper = published.OPERATION_CYCLES.get(name)
    return {
        "path": path,
        "operation": name,
        **({"cycles": f"{cost.cycles:,.0f}"} if cost.cycles else {}),
        "ns": f"{cost.nanoseconds:,.1f}",
        "paper's cycles": f"{paper:,}" if paper else "-",
    }


def _pairing_row(path: str, pairing: PairingTiming) -> dict[str, str]:
    cost, granted = pairing.cost, pairing.threads_granted
    paper = published.PAIRING_CYCLES.get(granted)
    return {
        "path": path,
        "threads": f"{granted} of {pairing.threads}" if granted < pairing.threads else f"{granted}",
        **({"Mcycles": f"{cost.cycles / 1e6:.2f}"} if cost.cycles else {}),
        "ms": f"{cost.nanoseconds / 1e6:.3f}",
        "speed-up": f"{pairing.speedup:.2f}",
        "paper's Mcycles": f"{paper / 1e6:.2f}" if paper else "-",
        "paper's speed-up": f"{published.PAIRING_CYCLES[1] / paper:.2f}" if paper else "-",
    }


def _print_rows(rows: Sequence[dict[str, str]]) -> None:
    headings = list(rows[0])
    names = [index for index, heading in enumerate(headings) if heading in ("path", "operation")]
    print_table(headings, (list(row.values()) for row in rows), text_columns=names)
