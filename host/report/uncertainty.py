"""What stands beside a verdict: the clocks that it rests on, and how sure its figure is."""

from collections.abc import Sequence

from litepair.host.netlist.timing import TOLERANCE
from litepair.host.report.columns import figure
from litepair.host.sweep.ranking import METRICS, Verdict
from litepair.host.sweep.results import Row


def clocks_in_words(result: Verdict) -> str:
    """Give the leader's clock and where it comes from, and the rivals' if they differ."""
    leader = result.ranked[0]
    if not METRICS[result.metric].needs_clock or not leader.clock_mhz:
        return ""
    text = f"{leader.clock_mhz:.4g} MHz"
    error = f" ±{TOLERANCE - 1:.0%}" if leader.fmax_source == "estimated" else ""
    if leader.measurement:
        text += ", the board's"
    elif leader.at_limit:
        text += f"{error}, its {leader.fmax_source} limit"
    elif leader.fmax_mhz:
        text += f", assumed; its {leader.fmax_source} limit is {leader.fmax_mhz:.4g} MHz{error}"
    else:
        text += ", assumed; its limit is not known"
    rivals = sorted({row.clock_mhz for row in result.ranked[1:] if row.clock_mhz})
    if rivals and rivals != [leader.clock_mhz]:
        ends = dict.fromkeys(f"{each:.4g}" for each in (rivals[0], rivals[-1]))
        text += f". The others run at {' to '.join(ends)} MHz"
    return f"{text}."


def uncertainty_in_words(result: Verdict, unit: str) -> str:
    """Give the size of the lead, and the range of the leader's figure."""
    of_row, (leader, second, *_) = METRICS[result.metric].of_row, result.ranked
    value = of_row(leader) or 0
    gap = (of_row(second) or 0) / value - 1 if value else 0
    lead = f"The next row is {gap:.1%} higher." if gap >= 0.0005 else "The next row is level."
    if not result.extremes:
        return lead
    low, high = (figure(value * factor) for factor in result.extremes)
    if leader.measurement:
        cause = "within the measurement's error"
    else:
        count = len(leader.syntheses)
        cause = f"over the assumptions and {count} {'synthesis' if count == 1 else 'syntheses'}"
    if low == high:
        return f"{low} {unit} in every case. {lead}"
    return f"{low} to {high} {unit} {cause}. {lead}"


def shared_error(rows: Sequence[Row]) -> str:
    """Say what the ranges of some rows' verdicts mean, if those rows are estimates."""
    if not any(row.syntheses for row in rows):
        return ""
    text = (
        "A range is the lowest row's, over every case that its lead must survive. Each case moves"
        " the other rows too, so a lead may hold though it is narrower than the range."
    )
    if any(row.target != "asic" for row in rows):
        text += " The power model as a whole may be off by 2x to 3x."
    return text
