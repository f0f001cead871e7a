"""An operation's estimated power against time, by part of the core and with its routines."""

import csv
from collections.abc import Sequence
from io import StringIO
from itertools import groupby
from typing import Any

import numpy as np

from litepair.host.compiler.compile import Compilation
from litepair.host.compiler.simulator import Executed
from litepair.host.power.traces import PowerMeter, Traces
from litepair.host.report.plotting import GREY, Chart, chart, label
from litepair.host.report.single import Part, bins, page
from litepair.host.report.spreadsheet import cell

_CHART_HEIGHT, _ROUTINE_HEIGHT = 400, 22


def routines_by_cycle(compilation: Compilation, steps: Sequence[Executed]) -> list[str]:
    """Return the routine of each cycle's instruction."""
    names = {at: routine.name for routine, span in compilation.spans.items() for at in span}
    waits = (1 + compilation.words[step.address].instruction.wait for step in steps)
    return [names[x.address] for x, cycles in zip(steps, waits, strict=True) for _ in range(cycles)]


class PowerProfile:
    """The cycles in which the microcode of one lane runs."""

    def __init__(self, title: str, meter: PowerMeter, traces: Traces, routines: list[str]) -> None:
        self._title, self._meter, self._routines = title, meter, routines
        dynamic = traces.by_part[traces.is_running, 0].astype(float)
        self._parts = ["static", *meter.parts]
        self._by_part = np.column_stack([np.full(len(dynamic), meter.static_mw), dynamic])
        self._total = self._by_part.sum(axis=1)

    def summary(self) -> str:
        """Give the peak, the mean and the energy of the whole operation."""
        meter, total, peak = self._meter, self._total, int(self._total.argmax())
        return (
            f"Estimated for {meter.target} at {meter.clock_mhz:g} MHz, with {meter.static_mw:.3g}"
            f" mW of static power: the peak is {total[peak]:.1f} mW, in cycle {peak:,}"
            f" ({self._routines[peak]}); the mean is {total.mean():.1f} mW, and the energy"
            f" {total.sum() / meter.clock_mhz / 1000:.4g} µJ."
        )

    def to_csv(self, window: range) -> str:
        """Return a row for each of these cycles, in mW."""
        text = StringIO()
        writer = csv.writer(text)
        writer.writerow(["cycle", "routine", "total_mw", *(cell(f"{x}_mw") for x in self._parts)])
        for cycle in window:
            figures = (f"{each:.3f}" for each in (self._total[cycle], *self._by_part[cycle]))
            writer.writerow([cycle, cell(self._routines[cycle]), *figures])
        return text.getvalue()

    def to_html(self, window: range) -> str:
        """Return a page whose chart shows these cycles."""
        names, routines = np.array(self._routines), []
        for name in dict.fromkeys(self._routines):
            own = self._total[names == name]
            share = f"{own.sum() / self._total.sum():.1%}"
            routines.append([f"{len(own):,}", f"{own.mean():.1f}", f"{own.max():.1f}", share, name])
        method = (
            "Each net's toggles are counted on the synthesised netlist, without glitches, and are"
            " priced by the target's coefficients. A board's capacitors smooth a peak of one cycle."
        )
        headings = ["Cycles", "Mean mW", "Peak mW", "Share of the energy", "Routine"]
        parts = [
            Part("Power against time", [self.summary(), method], [self._chart(window)]),
            Part("Routines", headings=headings, rows=routines, numbers=len(headings) - 1),
        ]
        return page(f"Power of {self._title}", parts)

    def _chart(self, window: range) -> Chart:
        shown, starts = slice(window.start, window.stop), bins(len(window))
        sizes, x = np.diff(starts, append=len(window)), (starts + window.start).tolist()
        means = np.add.reduceat(self._by_part[shown], starts) / sizes[:, np.newaxis]
        data: list[dict[str, Any]] = [
            {"x": x, "y": y.round(2).tolist(), "name": label(name), "stackgroup": "parts"}
            | {"line": {"width": 0, "shape": "hv"}, "hovertemplate": "%{y} mW"}
            for name, y in zip(self._parts, means.T, strict=True)
        ]
        title = "Estimated power in each cycle"
        if sizes[0] > 1:
            title = f"Estimated power, as the mean of every {sizes[0]} cycles"
            peaks = np.maximum.reduceat(self._total[shown], starts).round(2).tolist()
            line = {"color": GREY, "width": 1, "shape": "hv"}
            data.append({"x": x, "y": peaks, "name": "peak cycle", "line": line})
        data.append(self._routine_bars(x, window.stop))
        strip = _ROUTINE_HEIGHT * len(set(data[-1]["y"]))
        split = strip / (strip + _CHART_HEIGHT)
        return chart(
            title,
            data,
            height=_CHART_HEIGHT + strip + 120,
            hovermode="x unified",
            xaxis={"title": {"text": "Cycle"}, "anchor": "y2", "exponentformat": "none"},
            yaxis={"title": {"text": "mW"}, "domain": [split + 0.04, 1]},
            yaxis2={"domain": [0, split], "type": "category", "dtick": 1, "automargin": True},
        )

    def _routine_bars(self, starts: list[int], end: int) -> dict[str, Any]:
        runs = [(name, next(run)) for name, run in groupby(starts, self._routines.__getitem__)]
        firsts = [first for _, first in runs]
        return {
            "type": "bar",
            "orientation": "h",
            "y": [label(name) for name, _ in runs],
            "base": firsts,
            "x": np.diff(firsts, append=end).tolist(),
            "yaxis": "y2",
            "marker": {"color": GREY},
            "showlegend": False,
            "hoverinfo": "skip",
        }
