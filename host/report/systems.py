"""What whole-SoC rows add to a report: the CPU's share, and the gain over software."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from litepair.host.report.columns import SUBJECT_COLUMNS, Column, figure
from litepair.host.report.findings import Finding
from litepair.host.report.sections import ReportPart, Section, register_part
from litepair.host.sweep.ranking import Basis
from litepair.host.sweep.results import Row, SocShares


class Gain(NamedTuple):
    """An accelerated SoC against one that does the same in software. Both sleep between runs."""

    software: Row
    times_less_energy: float
    # The operations a second from which the engine saves more than it takes while idle.
    break_even_rate: float

    @property
    def software_rate(self) -> float:
        """The most operations a second that software manages."""
        return 1e6 / (self.software.time_us or inf)


def gain_of(row: Row, rows: Sequence[Row]) -> Gain | None:
    """Compare a whole SoC's row with software's for the same work, at the nearest clock."""
    rivals = (x for x in rows if x.sampling and x.verified and Basis.of(x) == Basis.of(row))
    software = min(
        rivals, key=lambda x: abs((x.clock_mhz or 0) - (row.clock_mhz or 0)), default=None
    )
    if not (software and software.energy_uj and row.soc and row.energy_uj and row.verified):
        return None
    saved_uj = (software.above_idle_uj or 0) - (row.above_idle_uj or 0)
    rate = 1e3 * row.soc.engine_idle_mw / saved_uj if saved_uj > 0 else inf
    return Gain(software, software.energy_uj / row.energy_uj, rate)


@register_part
class SystemsPart(ReportPart):
    """One table for each target, with all operations. Other sections rank these rows."""

    @staticmethod
    def sections(rows: Sequence[Row]) -> list[Section]:
        by_target: dict[str, list[Row]] = {}
        for row in (row for row in rows if row.soc):
            by_target.setdefault(row.target, []).append(row)
        return [_section(target, members, rows) for target, members in by_target.items()]


def _section(target: str, members: list[Row], rows: Sequence[Row]) -> Section:
    gains = {id(row): gain for row in members if (gain := gain_of(row, rows))}

    def shared(title: str, value: Callable[[SocShares], float], number: str = "") -> Column:
        return Column(
            title, lambda row: row.soc and value(row.soc), number.format if number else figure
        )

    def gained(title: str, value: Callable[[Gain], float | None]) -> Column:
        return Column(
            title, lambda row: value(gains[id(row)]) if id(row) in gains else None, figure
        )

    columns = [
        Column("design", lambda row: row.design),
        *SUBJECT_COLUMNS,
        Column("clock MHz", lambda row: row.clock_mhz, "{:.4g}".format),
        Column("energy µJ", lambda row: row.energy_uj, figure),
        Column("dynamic µJ", lambda row: row.dynamic_uj, figure),
        shared("engine µJ", lambda x: x.engine_uj),
        shared("CPU µJ", lambda x: x.cpu_uj),
        Column(
            "all-else µJ",
            lambda x: x.soc and (x.dynamic_uj or 0) - x.soc.engine_uj - x.soc.cpu_uj,
            figure,
        ),
        shared("CPU's share", lambda x: x.cpu_share, "{:.1%}"),
        Column(
            "CPU asleep", lambda x: x.soc and x.soc.asleep_cycles / (x.cycles or 1), "{:.0%}".format
        ),
        shared("sleep-saves µJ", lambda x: x.sleep_saves_uj),
        shared("engine-idle mW", lambda x: x.engine_idle_mw),
        gained("software µJ", lambda x: x.software.energy_uj),
        gained("times less", lambda x: x.times_less_energy),
        gained(
            "repays-from per-s", lambda x: x.break_even_rate if x.break_even_rate < inf else None
        ),
    ]
    sources = dict.fromkeys(str(row.power_source) for row in members)
    return Section(
        title=f"The engine's and the CPU's shares of the SoC on {target}: {', '.join(sources)}",
        rows=members,
        columns=[x for x in columns if any(x.value(row) is not None for row in members)],
        findings=[_finding(row, gains[id(row)]) for row in members if id(row) in gains],
        charts=lambda _: [],
    )


def _finding(row: Row, gain: Gain) -> Finding:
    software, rate = gain.software, gain.break_even_rate
    assert software.sampling
    ratio = gain.times_less_energy
    comparison = f"{figure(ratio)} times less" if ratio >= 1 else f"{figure(1 / ratio)} times more"
    text = (
        f"It needs {comparison} energy than software at {software.clock_mhz:g} MHz"
        f" ({figure(software.energy_uj or 0)} µJ, with a sampling error of"
        f" {figure(software.sampling.error_uj)})."
    )
    if rate <= gain.software_rate:
        text += f" Its engine repays its idle power from {figure(rate)} operations a second."
    else:
        text += (
            " Its engine does not repay its idle power at any rate that software can reach, which"
            f" is up to {figure(gain.software_rate)} operations a second."
        )
    return Finding(f"{row.design} on {row.operation} {row.curve}", text, [])
