"""What `leakage` found: as sentences, as JSON and as a page."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from litepair.host.leakage.assessment import Assessment, Leak
from litepair.host.report.page.single import Part, bins, page
from litepair.host.report.plotting import COLOURS, GREY, INK, Chart, axis, chart, label
from litepair.host.report.units import part_in_words

FORMAT = 1
_CHARACTERS_ACROSS = 55  # What the plot of a figure of one column holds.
_MODEL = (
    "This is an engine's netlist under a model of toggles, without glitches, coupling or a board."
    " It covers the jobs that take a secret, from the loading of their operands to the storing of"
    " their results, and not the CPU. A test that finds nothing is no proof."
)
_RULE = (
    "The traces are tested in two independent sets. A cycle leaks if t passes the threshold in"
    " both, with the same sign. The shaded spans are those in which a job's microcode runs."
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
    sentences = [
        correlation,
        f"Up to the second order, the single-trace attack {_against_chance(single.beats_chance)}."
        f" Of the {single.choices} choices in each of {single.traces:,} traces it reads"
        f" {single.flags_right:.2%} right at the first order, {single.changes_right:.2%} of their"
        f" changes, and {single.second_order_right:.2%} at the second order, where chance may"
        f" reach {single.best_by_chance:.2%}.",
    ]
    if single.fourth_order_right is not None:
        sentences.append(
            "At the fourth order, which two shares cannot withstand, it reads"
            f" {single.fourth_order_right:.2%} of the choices."
        )
    return sentences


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
    """Return those of each part of the core, by its name in words."""
    return _totals(found.leaks, lambda leak: part_in_words(leak.unit))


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
        "units": dict(_totals(found.leaks, lambda leak: leak.unit)),
        "source_lines": dict(by_source(found)),
        "instructions": [
            asdict(x.place) | {"unit": x.unit, "cycles": x.cycles, "max_t": round(x.max_t, 1)}
            for x in found.leaks
        ],
    }
    return json.dumps(contents, indent=2) + "\n"


def to_html(found: Assessment, title: str, settings: str) -> str:
    """Return the report. `settings` is a sentence on what was run."""
    jobs = [[f"{first:,}", f"{last:,}", name] for name, first, last in found.jobs]
    parts = [
        Part("The t-test", [verdict(found), settings, _MODEL, _RULE], [_t_chart(found)]),
        Part("Attacks", attacks(found)),
        Part("Jobs", (), (), ["First cycle", "Last cycle", "Job"], jobs, 2),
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
            part_in_words(x.unit),
            x.place.source,
        ]
        for x in found.leaks
    ]
    headings = ["Largest t", "Cycles", "Word", "Job", "Instruction", "Unit", "Source"]
    return Part("Instructions that leak", [rule], (), headings, rows, 3)


def _t_chart(found: Assessment) -> Chart:
    """Each set has a panel of its own, since one would hide the other."""
    shown, starts = slice(found.window.start, found.window.stop), bins(len(found.window))
    x, ends = (starts + found.window.start).tolist(), [found.window.start, found.window.stop]
    peaks = [np.maximum.reduceat(np.abs(t[shown]), starts).round(2).tolist() for t in found.t]
    top = 1.1 * max(found.threshold, *map(max, peaks))
    data: list[dict[str, Any]] = []
    panels: dict[str, Any] = {}
    for number, (y, domain) in enumerate(zip(peaks, ([0.5, 0.93], [0, 0.43]), strict=True), 1):
        suffix = str(number) if number > 1 else ""
        panels[f"yaxis{suffix}"] = axis(f"|t|, set {number}", domain=domain, range=[0, top])
        common = {"mode": "lines", "yaxis": f"y{suffix}", "showlegend": number == 1}
        data += [
            common
            | {"x": x, "y": y, "name": "largest |t| near the cycle", "legendgroup": "t"}
            | {"line": {"color": COLOURS[3], "width": 0.8}}
            | {"hovertemplate": f"set {number}, cycle %{{x:,}}: |t| = %{{y}}<extra></extra>"},
            common
            | {"x": ends, "y": [found.threshold] * 2, "hoverinfo": "skip"}
            | {"name": f"threshold, {found.threshold:.2f}", "legendgroup": "threshold"}
            | {"line": {"color": INK, "dash": "6px,3px", "width": 1.2}},
        ]
    return chart(
        "Welch's t against time",
        data,
        wide=True,
        height=440,
        shapes=[_job(*job, len(found.window)) for job in found.jobs],
        xaxis=axis("Cycle of the trace", range=ends, anchor="y2"),
        **panels,
    )


def _job(name: str, first: int, last: int, cycles: int) -> dict[str, Any]:
    """Its name goes above the panels, clear of the lines, if its span has the room."""
    span = {"type": "rect", "x0": first, "x1": last, "y0": 0, "y1": 1, "yref": "paper"}
    look = {"fillcolor": GREY, "opacity": 0.15, "line": {"width": 0}, "layer": "below"}
    has_room = (last - first) / cycles > len(name) / _CHARACTERS_ACROSS
    text = label(name) if has_room else ""
    return span | look | {"label": {"text": text, "textposition": "top center", "padding": 1}}
