"""An operation's estimated power against time, by part of the core and with its routines."""

import csv
from collections.abc import Sequence
from io import StringIO
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from litepair.host.compiler.compile import Compilation
from litepair.host.compiler.simulator import Executed
from litepair.host.power.traces import PowerMeter, Traces
from litepair.host.report.page.single import Part, bins, page
from litepair.host.report.plotting import GREY, INK, Chart, axis, chart, fill_style, label
from litepair.host.report.spreadsheet import cell
from litepair.host.report.units import part_in_words

_CHART_HEIGHT, _ROUTINE_HEIGHT = 360, 22
_LEAST_ROUTINE_HEIGHT = 12  # That of a line of text in a saved figure.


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
        names = np.array(self._routines)
        routines = [
            [f"{len(own):,}", *self._figures(own), name]
            for name in dict.fromkeys(self._routines)
            for own in [self._total[names == name]]
        ]
        parts = [
            [*self._figures(self._by_part[:, at]), part_in_words(name), f"{name}_mw"]
            for at, name in self._largest_first()
        ]
        method = (
            "Each net's toggles are counted on the synthesised netlist, without glitches, and are"
            " priced by the target's coefficients. A board's capacitors smooth a peak of one cycle."
            " The chart leaves out the static power, which does not change."
        )
        figures = ["Mean mW", "Peak mW", "Share of the energy"]
        sections = [
            Part("Power against time", [self.summary(), method], [self._chart(window)]),
            Part("Parts", (), (), [*figures, "Part", "Column of power.csv"], parts, 3),
            Part("Routines", (), (), ["Cycles", *figures, "Routine"], routines, 4),
        ]
        return page(f"Power of {self._title}", sections)

    def _figures(self, milliwatts: NDArray[np.float64]) -> list[str]:
        share = milliwatts.sum() / self._total.sum()
        return [f"{milliwatts.mean():.1f}", f"{milliwatts.max():.1f}", f"{share:.1%}"]

    def _largest_first(self) -> list[tuple[int, str]]:
        return sorted(enumerate(self._parts), key=lambda part: -self._by_part[:, part[0]].sum())

    def _chart(self, window: range) -> Chart:
        shown, starts = slice(window.start, window.stop), bins(len(window))
        sizes, x = np.diff(starts, append=len(window)), (starts + window.start).tolist()
        means = np.add.reduceat(self._by_part[shown], starts) / sizes[:, np.newaxis]
        # The steady parts lie below the largest, whose jagged edge would make them hard to follow.
        dynamic = [(at, name) for at, name in self._largest_first() if at]
        data: list[dict[str, Any]] = [
            {"x": x, "y": means[:, at].round(2).tolist(), "name": label(part_in_words(name))}
            | {"stackgroup": "parts", "line": {"width": 0, "shape": "hv"}, "legendrank": place}
            | {"fillcolor": fill["bgcolor"], "fillpattern": fill, "hovertemplate": "%{y} mW"}
            for place, (at, name) in reversed(list(enumerate(dynamic)))
            for fill in [fill_style(place)]
        ]
        title = "Dynamic power in each cycle"
        if sizes[0] > 1:
            title = f"Dynamic power, as the mean of every {sizes[0]} cycles"
            peaks = np.maximum.reduceat(self._total[shown], starts) - self._meter.static_mw
            line = {"color": GREY, "width": 0.6, "shape": "hv"}
            trace = {"x": x, "y": peaks.round(2).tolist(), "line": line, "mode": "lines"}
            data.insert(0, trace | {"name": "highest cycle", "hovertemplate": "%{y} mW"})
        data.append(self._routine_bars(x, window.stop))
        count = len(set(data[-1]["y"]))
        height = _CHART_HEIGHT + _ROUTINE_HEIGHT * count
        split = 1 - _CHART_HEIGHT / height
        return chart(
            title,
            data,
            wide=True,
            height=height,
            meta={"least_height": _LEAST_ROUTINE_HEIGHT * count / split},
            hovermode="x unified",
            xaxis=axis("Cycle", anchor="y2", range=[window.start, window.stop]),
            yaxis=axis("Power, mW (estimated)", domain=[split + 0.03, 1], rangemode="tozero"),
            yaxis2={"domain": [0, split], "type": "category", "dtick": 1, "autorange": "reversed"},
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
            "marker": {"color": INK},
            "showlegend": False,
            "hoverinfo": "skip",
        }
