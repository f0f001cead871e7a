"""What `leakage` found: as sentences, as JSON and as a page."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from litepair.host.leakage.assessment import Assessment, Leak
from litepair.host.report.plotting import GREY, Chart, chart, label
from litepair.host.report.single import Part, bins, page

FORMAT = 1
_MODEL = (
    "This is an engine's netlist under a model of toggles, without glitches, coupling or a board."
    " It covers the jobs that take a secret, from the loading of their operands to the storing of"
    " their results, and not the CPU. A test that finds nothing is no proof."
)


def verdict(found: Assessment) -> str:
    """Say whether the t-test found a leak."""
    figures = f"both sets reach t = {found.max_t:.1f}, and the threshold is {found.threshold:.2f}"
    tested = f"{len(found.window):,} cycles, with {found.traces:,} traces"
    if not found.leaks:
        return f"No first-order leak in {tested}: {figures}."
    return f"It leaks in {sum(x.cycles for x in found.leaks):,} of {tested}: {figures}."


def attacks(found: Assessment) -> list[str]:
    """Say how each attack fared."""
    key, single = found.correlation, found.single_trace
    correlation = (
        f"The correlation attack {_against_chance(key.beats_chance)}. It recovers {key.recovered}"
        f" of the secret's {key.bits} bits, and guesses {key.guessed_right} right in all, where"
        f" chance may reach {key.best_by_chance}."
    )
    if single is None:
        return [correlation, "No select follows the operands' own bits, so none was attacked."]
    return [
        correlation,
        f"The single-trace attack {_against_chance(single.beats_chance)}. Of the"
        f" {single.choices} choices in each of {single.traces:,} traces it reads"
        f" {single.flags_right:.2%} right, and {single.changes_right:.2%} of their changes, where"
        f" chance may reach {single.best_by_chance:.2%}.",
    ]


def _against_chance(beats_it: bool) -> str:
    return "beats chance" if beats_it else "does no better than chance"


def _totals(leaks: list[Leak], key: Callable[[Leak], str]) -> list[tuple[str, int]]:
    totals = Counter[str]()
    for leak in leaks:
        totals[key(leak)] += leak.cycles
    return totals.most_common()


def by_source(found: Assessment) -> list[tuple[str, int]]:
    """Return the leaking cycles of each line of source, most first."""
    return _totals(found.leaks, lambda x: x.place.source or f"{x.place.job}: {x.place.instruction}")


def by_unit(found: Assessment) -> list[tuple[str, int]]:
    """Return those of each part of the core."""
    return _totals(found.leaks, lambda leak: leak.unit)


def to_json(found: Assessment, settings: Mapping[str, object]) -> str:
    """Return leakage.json. `settings` says what was run."""
    outcomes = {"correlation": found.correlation, "single_trace": found.single_trace}
    contents = {
        "format": FORMAT,
        **settings,
        "power_source": "estimated",
        "traces": found.traces,
        "first_cycle": found.window.start,
        "cycles": len(found.window),
        "max_t": round(found.max_t, 3),
        "threshold": round(found.threshold, 3),
        "leaks": bool(found.leaks),
        "jobs": [{"job": x, "first_cycle": a, "last_cycle": b} for x, a, b in found.jobs],
        "attacks": {
            name: each and asdict(each) | {"beats_chance": each.beats_chance}
            for name, each in outcomes.items()
        },
        "units": dict(by_unit(found)),
        "source_lines": dict(by_source(found)),
        "instructions": [
            asdict(x.place) | {"unit": x.unit, "cycles": x.cycles, "max_t": round(x.max_t, 1)}
            for x in found.leaks
        ],
    }
    return json.dumps(contents, indent=2) + "\n"


def to_html(found: Assessment, title: str, settings: str) -> str:
    """Return the report. `settings` is a sentence on what was run."""
    parts = [
        Part("The t-test", [verdict(found), settings, _MODEL], [_t_chart(found)]),
        Part("Attacks", attacks(found)),
    ]
    if found.leaks:
        for heading, totals in (("Unit", by_unit(found)), ("Source line", by_source(found))):
            rows = [[f"{cycles:,}", name] for name, cycles in totals]
            parts.append(Part(f"{heading}s that leak", (), (), ["Cycles", heading], rows, 1))
        parts.append(_instructions(found))
    return page(f"Leakage of {title}", parts)


def _instructions(found: Assessment) -> Part:
    rule = (
        "A cycle is put down to the part whose mean power differs most between the groups, and to"
        " the last instruction that it began. A pipelined unit may be at work on earlier ones too."
    )
    rows = [
        [
            f"{x.max_t:.1f}",
            f"{x.cycles:,}",
            f"{'' if x.place.word is None else x.place.word}",
            x.place.job,
            x.place.instruction,
            x.unit,
            x.place.source,
        ]
        for x in found.leaks
    ]
    headings = ["Largest t", "Cycles", "Word", "Job", "Instruction", "Unit", "Source"]
    return Part("Instructions that leak", [rule], (), headings, rows, 3)


def _t_chart(found: Assessment) -> Chart:
    shown, starts = slice(found.window.start, found.window.stop), bins(len(found.window))
    x = (starts + found.window.start).tolist()
    data: list[dict[str, Any]] = [
        {"x": x, "y": np.maximum.reduceat(np.abs(t[shown]), starts).round(2).tolist()}
        | {"name": f"Set {number}", "line": {"width": 1}}
        for number, t in enumerate(found.t, start=1)
    ]
    line = {"color": "#000", "dash": "dash", "width": 1}
    ends = [found.window.start, found.window.stop]
    data.append(
        {"x": ends, "y": [found.threshold] * 2, "name": "Threshold", "mode": "lines", "line": line}
    )
    jobs = [
        {"type": "rect", "x0": first, "x1": last, "y0": 0, "y1": 1, "yref": "paper"}
        | {"fillcolor": GREY, "opacity": 0.12, "line": {"width": 0}, "layer": "below"}
        | {
            "label": {
                "text": label(name),
                "textposition": "top center",
                "textangle": 0 if wide else -90,
            }
        }
        for name, first, last in found.jobs
        for wide in [8 * (last - first) > len(found.window)]
    ]
    return chart(
        "The size of t in each set. A cycle leaks if both pass the threshold, with one sign",
        data,
        height=450,
        shapes=jobs,
        xaxis={"title": {"text": "Cycle of the trace"}, "range": ends, "exponentformat": "none"},
        yaxis={"title": {"text": "Largest |t| near the cycle"}, "rangemode": "tozero"},
    )
