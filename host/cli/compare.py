"""`litepair compare`."""

from pathlib import Path
from typing import Annotated

import typer

from litepair.host.cli.sweep import Baseline
from litepair.host.errors import InputError
from litepair.host.flow.progress import note
from litepair.host.report.contents import build_report
from litepair.host.report.files import load_results, places_with_results, save_page
from litepair.host.report.terminal import print_report
from litepair.host.sweep.ranking import METRICS


def compare(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Saved results.")],
    by: Annotated[str, typer.Option(metavar="|".join(METRICS), help="What to rank by.")] = "ep",
    baseline: Baseline = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets report.html.")] = Path(
        "results/compare"
    ),
) -> None:
    """Rank and chart saved results."""
    if by.lower() not in METRICS:
        raise InputError(f"--by {by}: must be one of {', '.join(METRICS)}")
    distinct = places_with_results(folders)
    short = len({folder.name for folder in distinct} - {""}) == len(distinct)
    runs = {folder.name if short else str(folder): load_results(folder) for folder in distinct}
    report = build_report(
        f"LitePair comparison: {', '.join(runs)}",
        runs,
        baseline=load_results(baseline) if baseline else None,
        by=by.lower(),
    )
    try:
        note(f"Wrote {save_page(report, out)}")
    finally:
        print_report(report)
