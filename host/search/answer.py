"""What a search found, in words and as a design file."""

import os
from collections.abc import Sequence
from operator import le
from pathlib import Path
from typing import Any

import tomli_w

from litepair.host.algorithms.protected.programs import PROTECTED
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.inputs import locate, read_toml
from litepair.host.report.columns import figure
from litepair.host.search.goal import Goal
from litepair.host.search.rounds import Exploration, Tried
from litepair.host.search.workload import Candidate, Workload
from litepair.host.sweep.ranking import METRICS, ranked
from litepair.host.sweep.results import Row

BEST, NEAREST, PROFILE = "best.toml", "nearest.toml", "profile.toml"
_MOST_LEFT = 3


def best_of(tried: Sequence[Tried]) -> Tried | None:
    """Return the one that comes first, or nearest to the limits."""
    return min((x for x in tried if x.standing), key=lambda x: x.standing or (), default=None)


def buildable(tried: Sequence[Tried]) -> list[Tried]:
    """Return those with the firmware's formula, which is the one that a design file gives."""
    return [each for each in tried if each.candidate.formula is None]


def flag_misses(rows: Sequence[Row], tried: Sequence[Tried]) -> None:
    """Flag each row that is over a limit, so that it is not ranked."""
    misses = {each.point.label: each.standing.misses for each in tried if each.standing}
    for row in rows:
        row.flags += (f"over a limit: {miss}" for miss in misses.get(row.design, ()))


def pareto_rows(rows: Sequence[Row], metric: str) -> list[Row]:
    """Return those within the limits that no other beats in the metric, time and area at once."""
    names = (metric if metric not in ("time", "area") else "energy", "time", "area")
    points = [(x, [METRICS[name].of_row(x) or 0 for name in names]) for x in ranked(rows, metric)]
    return [
        row
        for row, own in points
        if not any(other != own and all(map(le, other, own)) for _, other in points)
    ]


def summary(found: Exploration, rows: Sequence[Row], goal: Goal) -> list[str]:
    """Return a paragraph each on the goal, the best design, the Pareto front, and what was left."""
    by_name = {row.design: row for row in rows}
    paragraphs = [f"The search was for {goal}."]
    best, any_formula = best_of(buildable(found.tried)), best_of(found.tried)
    if best and best.standing:
        described = _described(by_name[best.point.label])
        if best.standing.misses:
            misses = "; and ".join(map(str, best.standing.misses))
            paragraphs.append(
                f"Nothing that was tried meets the limits. The nearest miss is {described}."
                f" It has {misses}."
            )
        else:
            paragraphs.append(f"The best that it found is {described}.")
    if (
        any_formula
        and any_formula is not best
        and any_formula.standing
        and not any_formula.standing.misses
    ):
        paragraphs.append(
            "Another formula, which the firmware does not use, does better:"
            f" {_described(by_name[any_formula.point.label])}."
        )
    if front := pareto_rows(rows, goal.metric):
        paragraphs.append(f"The Pareto front is {'; '.join(row.design for row in front)}.")
    return [*paragraphs, _unexplored(found, best)]


def on_bare_operations(workload: Workload) -> list[str]:
    """Return a paragraph if the figures are of something that no command runs on a secret."""
    operations = dict.fromkeys(task.operation for task in workload.tasks)
    bare = [x for x in operations if x in WORKLOADS and WORKLOADS[x].program in PROTECTED]
    text = (
        f"These figures are of the bare {' and '.join(bare)}, as `bench` runs it. A command also"
        " blinds its secret and checks its result, which takes several times the cycles and may"
        " favour another design. To count those, search for a protocol such as ecdh."
    )
    return [text] if bare else []


def _described(row: Row) -> str:
    area = f"{row.gates:,} gates" if row.luts is None else f"{row.luts:,} LUTs, {row.dsps} DSPs"
    amounts = {"µs": row.time_us, "mW": row.power_mw, "µJ": row.energy_uj}
    figures = ", ".join(f"{figure(value or 0)} {unit}" for unit, value in amounts.items())
    return f"{row.design} at {row.clock_mhz:g} MHz ({figures}, {area}; {row.power_source})"


def _unexplored(found: Exploration, best: Tried | None) -> str:
    netlists = len({each.candidate.netlist for each in found.tried})
    text = (
        f"The search varied {', '.join(found.axes)} and the clock, and tried only some of their"
        f" combinations. It ruled out {found.too_large:,} by their predicted area, and compiled"
        f" {found.compiled:,}, of which {found.too_small:,} were too small for the programs. It"
        f" synthesised {netlists:,}, and left {len(found.left):,} unsynthesised."
    )
    if best and best.standing and not best.standing.misses:
        least = best.standing.value
        left = [f"{name} ({x.value / least - 1:+.0%})" for name, x in found.left if not x.misses]
        if left:
            text += (
                " The most promising of those, as the model predicts them against the best, are"
                f" {'; '.join(left[:_MOST_LEFT])}."
            )
    return f"{text} It did not try mixed lists of units, or other defences."


def design_files(
    best: Tried, workload: Workload, goal: Goal, source: str, folder: Path
) -> dict[str, str]:
    """Return the texts to write in `folder`. `source` is the design that the user gave."""
    assert best.standing
    operations = ", ".join(f"{task.operation} {task.curve.name}" for task in workload.tasks)
    table: dict[str, Any] = {
        "description": f"For {operations}: {goal}",
        "clock_mhz": best.standing.clock_mhz,
        **_own_files(locate("design", source), folder),
    }
    files = {}
    if goal.hardware and not goal.hardware.dram:  # The whole firmware would not fit its block RAM.
        parts = workload.parts(Candidate(best.candidate.engine))
        commands = sorted({command for part in parts for command in part.commands})
        curves = [curve.name for curve in workload.curves]
        files[PROFILE] = tomli_w.dumps({"commands": commands, "curves": curves})
        table["profile"] = PROFILE
    engine = best.candidate.engine
    text = tomli_w.dumps(table | {"engine": [engine.model_dump(exclude_unset=True)]})
    return {NEAREST if best.standing.misses else BEST: text, **files}


def earlier_files(folder: Path) -> list[str]:
    """Return what an earlier search wrote there. A profile that no answer names is the user's."""
    answers = [name for name in (BEST, NEAREST) if (folder / name).is_file()]
    has_profile = any(PROFILE.encode() in (folder / name).read_bytes() for name in answers)
    return [*answers, PROFILE] if has_profile else answers


def _own_files(design: Path, folder: Path) -> dict[str, list[str]]:
    """Name a design's curve files and plug-ins as seen from another folder."""

    def moved(name: str) -> str:
        path = design.parent / name
        return os.path.relpath(path.resolve(), folder.resolve()) if path.is_file() else name

    table = read_toml(design)
    return {key: list(map(moved, table[key])) for key in ("curves", "plugins") if table.get(key)}
