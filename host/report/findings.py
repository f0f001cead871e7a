"""Verdicts in words, with others' claims beside them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from litepair.host.report.columns import figure
from litepair.host.report.uncertainty import clocks_in_words, uncertainty_in_words
from litepair.host.sweep.leads import Doubt
from litepair.host.sweep.ranking import METRICS, Verdict, verdict
from litepair.host.sweep.results import Row
from litepair.host.sweep.sweep_file import Claim

NAMED_RIVALS = 2
_UNITS = {"power": "mW", "energy": "µJ", "ep": "mJ·mW", "time": "µs"}


class Finding(NamedTuple):
    """The verdict on one metric, with a remark on each published claim about that metric."""

    title: str
    text: str
    claims: list[str]
    clocks: str = ""
    uncertainty: str = ""


def findings(rows: Sequence[Row], metrics: Iterable[str], claims: Sequence[Claim]) -> list[Finding]:
    """Say which row wins on each metric, or why none does. A metric with no verdict is left out."""
    verdicts = (verdict(rows, metric) for metric in metrics)
    return [
        Finding(
            METRICS[each.metric].title.capitalize(),
            _in_words(each),
            [_beside(claim, each) for claim in claims if claim.metric == each.metric],
            clocks_in_words(each),
            uncertainty_in_words(each, _unit(each.ranked[0], each.metric)),
        )
        for each in verdicts
        if each
    ]


def _unit(row: Row, metric: str) -> str:
    area = "gate" if row.luts is None else "LUT"
    return (_UNITS | {"area": f"{area} equivalents", "at": f"{area} equivalents·s"})[metric]


def _amount(row: Row, metric: str) -> str:
    return f"{figure(METRICS[metric].of_row(row) or 0)} {_unit(row, metric)}"


def _in_words(result: Verdict) -> str:
    leader = result.ranked[0]
    first = f"{leader.design} ({_amount(leader, result.metric)})"
    if result.winner:
        caveat = " It fits the part alone, but not with the SoC." if leader.soc_overflows else ""
        return f"{first} wins.{caveat}"
    if not result.doubts and not result.reaches_clock:
        return (
            f"no winner. {first} is lowest, but at an assumed clock that it may not reach."
            " Run its sweep again to get its limit."
        )
    if not result.doubts:
        return f"no winner. {first} is lowest, but was not tested against repeated syntheses."
    rivals = []
    for row, doubt in result.doubts[:NAMED_RIVALS]:
        reason = "" if doubt is Doubt.NARROW else f"; {doubt.value}"
        rivals.append(f"{_short_name(row, leader)} ({_amount(row, result.metric)}{reason})")
    if (unnamed := len(result.doubts) - NAMED_RIVALS) > 0:
        rivals.append(f"{unnamed} more")
    return f"a tie. {first} is lowest, and level with {'; '.join(rivals)}."


def _short_name(row: Row, leader: Row) -> str:
    """Name a variant of the leader by the settings in which it differs."""
    words, theirs = row.design.split(" "), leader.design.split(" ")
    if [word.partition("=")[0] for word in words] != [word.partition("=")[0] for word in theirs]:
        return row.design
    changed = [word for word, other in zip(words, theirs, strict=True) if word != other]
    return f"the same with {' '.join(changed)}" if changed else row.design


def _beside(claim: Claim, result: Verdict) -> str:
    def spelled(keys: Iterable[str], values: dict[str, object]) -> str:
        return " ".join(f"{key}={str(values.get(key)).lower()}" for key in keys)

    theirs: dict[str, object] = dict(claim.parameters)
    stated = f"{claim.work} chose {spelled(theirs, theirs)} ({claim.figure} there)"
    places = (
        at for at, row in enumerate(result.ranked) if theirs.items() <= row.parameters.items()
    )
    if (place := next(places, None)) is None:
        return f"{stated}, which is not ranked here."
    if place == 0:
        outcome = "Our ranking agrees" if result.winner else "That is our lowest too, but no winner"
        return f"{stated}. {outcome}."
    row, leader, of_row = result.ranked[place], result.ranked[0], METRICS[result.metric].of_row
    gap = (of_row(row) or 0) / (of_row(leader) or 1) - 1
    differences = [key for key in theirs if leader.parameters.get(key) != theirs[key]]
    level = any(row is each for each in result.level)
    return (
        f"{stated}. Here that is number {place + 1} of {len(result.ranked)}, at"
        f" {_amount(row, result.metric)} ({gap:+.1%}), {'level with' if level else 'behind'} our"
        f" lowest. Our ranking differs in {spelled(differences, leader.parameters)}."
    )
