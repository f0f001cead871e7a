"""What a report says, whether it goes to the terminal or to a page."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf

from litepair.host.discovery import discover
from litepair.host.report.columns import (
    SUBJECT_COLUMNS,
    Column,
    above_idle_columns,
    change_columns,
    columns_for,
)
from litepair.host.report.findings import findings
from litepair.host.report.method import method_of
from litepair.host.report.sections import PARTS, Gallery, Section, section_title
from litepair.host.sweep.ranking import METRICS, Basis, groups, ranked
from litepair.host.sweep.results import Results, Row, Skipped
from litepair.host.sweep.sweep_file import Published

discover("litepair.host.report.systems")
discover("litepair.host.studies.*.report")


@dataclass(frozen=True, kw_only=True)
class Report:
    """The tables, verdicts and remarks of one or more runs, before they are printed or drawn."""

    title: str
    runs: Mapping[str, Results]
    sections: list[Section]
    skipped: dict[str, list[Skipped]]  # By reason.
    warnings: list[str]
    method: list[str]
    published: list[Published]
    notes: list[str]

    @property
    def galleries(self) -> list[Gallery]:
        """The studies' drawings."""
        sweeps = [sweep for results in self.runs.values() for sweep in results.sweeps]
        return [gallery for part in PARTS for gallery in part.galleries(sweeps)]

    @property
    def published_keys(self) -> list[str]:
        """The fields that at least one of the published figures fills in."""
        return [
            key for key in Published.model_fields if any(getattr(x, key) for x in self.published)
        ]


def build_report(
    title: str,
    runs: Mapping[str, Results],
    *,
    baseline: Results | None = None,
    by: str | None = None,
) -> Report:
    """Group the rows of some runs into sections, rank them, and compare them with any baseline.

    `runs` are results by name. Rows keep their order, unless `by` names a metric.
    """
    rows, earlier = _merged(runs, baseline)
    sweeps = [sweep for results in runs.values() for sweep in results.sweeps]
    claims = list({repr(claim): claim for sweep in sweeps for claim in sweep.claims}.values())
    changes = [*above_idle_columns(rows), *change_columns(lambda row: earlier.get(id(row)))]

    against = list(dict.fromkeys(key for sweep in sweeps for key in sweep.against))
    per_bit = [row for row in rows if row.payload_bits]
    is_mixed = len({(row.operation, row.curve) for row in per_bit}) > 1
    overviewed = rows if against else per_bit if is_mixed else []
    sections = _overviews(overviewed, against, changes)
    for basis, members in _side_by_side(_with_software(groups(rows))).items():
        is_overviewed = against and all(sweep.against for sweep in sweeps)
        if len(members) == 1 and (is_overviewed or (is_mixed and members[0].payload_bits)):
            continue  # The overview has said it all.
        extra = changes
        if by:
            places = {id(row): place for place, row in enumerate(ranked(members, by), start=1)}
            members = sorted(members, key=lambda row: places.get(id(row), inf))
            extra = [*changes, _rank_column(by, places)]
        relevant = [x for x in claims if (x.operation, x.curve) == (basis.operation, basis.curve)]
        sections.append(
            Section(
                title=section_title(basis, members),
                rows=members,
                columns=columns_for(members, extra),
                findings=findings(members, [by] if by else METRICS, relevant),
            )
        )

    skipped: dict[str, list[Skipped]] = {}
    for point in (point for results in runs.values() for point in results.skipped):
        skipped.setdefault(point.reason, []).append(point)
    warnings = _differences({**runs, "the baseline": baseline} if baseline else runs)
    if baseline and len(earlier) < len(rows):
        warnings.append(f"{len(rows) - len(earlier)} of {len(rows)} rows are not in the baseline")
    if changed := _changed_settings(rows, earlier):
        warnings.append(f"some rows differ from the baseline's in {', '.join(changed)}")
    return Report(
        title=title,
        runs=runs,
        sections=[*(each for part in PARTS for each in part.sections(rows)), *sections],
        skipped=skipped,
        warnings=warnings,
        method=method_of(rows),
        published=list(dict.fromkeys(each for sweep in sweeps for each in sweep.published)),
        notes=list(dict.fromkeys(sweep.note for sweep in sweeps if sweep.note)),
    )


def _overviews(rows: Sequence[Row], against: Sequence[str], extra: list[Column]) -> list[Section]:
    """Set all operations and curves side by side. They are not alike, so none is ranked."""
    grouped: dict[Basis, list[Row]] = {}
    for row in rows:
        grouped.setdefault(Basis.of(row)._replace(operation="all", curve="rows"), []).append(row)
    sections = []
    for basis, members in _with_software(grouped).items():
        name, *figures = columns_for(members, extra)
        columns = [name, *SUBJECT_COLUMNS, *figures]
        title = section_title(basis, members)
        sections.append(
            Section(title=title, rows=members, columns=columns, findings=[], against=against)
        )
    return sections


def _changed_settings(rows: Sequence[Row], earlier: Mapping[int, Row]) -> list[str]:
    def settings(row: Row) -> dict[str, object]:
        return {"clock_mhz": row.clock_mhz, **row.parameters}

    pairs = ((settings(row), settings(earlier[id(row)])) for row in rows if id(row) in earlier)
    return sorted(
        {key for now, then in pairs for key in now if now[key] != then.get(key, now[key])}
    )


def _rank_column(by: str, places: Mapping[int, int]) -> Column:
    return Column(f"rank {by}", lambda row: places.get(id(row)), str)


def _merged(
    runs: Mapping[str, Results], baseline: Results | None
) -> tuple[list[Row], dict[int, Row]]:
    """Return all rows, and by the id of each, its counterpart in the baseline."""
    before = {(row.design, Basis.of(row)): row for row in baseline.rows} if baseline else {}
    uses = Counter((row.design, Basis.of(row)) for each in runs.values() for row in each.rows)
    rows, earlier = [], {}
    for name, results in runs.items():
        for row in results.rows:
            key = row.design, Basis.of(row)
            renamed = {"design": f"{row.design} ({name})"} if uses[key] > 1 else {}
            rows.append(row.model_copy(update=renamed))
            if key in before:
                earlier[id(rows[-1])] = before[key]
    return rows, earlier


def _with_software(grouped: dict[Basis, list[Row]]) -> dict[Basis, list[Row]]:
    """Rows with cycles alone are never ranked, so they can be shown beside the others."""
    for basis in [basis for basis in grouped if basis.source is None]:
        if hosts := [x for x in grouped if x.source and x._replace(source=None) == basis]:
            grouped[hosts[0]] += grouped.pop(basis)
    return grouped


def _side_by_side(grouped: dict[Basis, list[Row]]) -> dict[Basis, list[Row]]:
    """Put a board's section, and Vivado's, next to the one with the estimates of the same."""
    subjects = [(basis.operation, basis.curve, basis.target) for basis in grouped]
    order = sorted(grouped, key=lambda x: subjects.index((x.operation, x.curve, x.target)))
    return {basis: grouped[basis] for basis in order}


def _differences(runs: Mapping[str, Results]) -> list[str]:
    """Name each tool or input that is not the same in all the runs that used it."""
    uses: dict[str, dict[str, str]] = {}
    for name, results in runs.items():
        inputs = dict(results.tools)
        for sweep in results.sweeps:
            inputs |= sweep.plugins
            if any(row.spread for row in results.rows):
                inputs["the set of scalars"] = f"seeds {sweep.operand_seeds}"
        for tool, version in inputs.items():
            uses.setdefault(tool, {})[name] = version
    return [
        f"{tool} differs: " + "; ".join(f"{value} in {name}" for name, value in versions.items())
        for tool, versions in uses.items()
        if len(set(versions.values())) > 1
    ]
