"""Saves and prints a command's results."""

from collections.abc import Mapping
from pathlib import Path

from litepair.host.flow.progress import note
from litepair.host.report.contents import build_report
from litepair.host.report.files import save_results
from litepair.host.report.terminal import print_report
from litepair.host.sweep.results import Results


def publish(
    title: str,
    name: str,
    results: Results,
    folder: Path,
    *,
    baseline: Results | None = None,
    beside: Mapping[str, str | None] = {},
) -> None:
    """Save results and their report in a folder, and print the table even if saving fails."""
    report = build_report(title, {name: results}, baseline=baseline)
    try:
        note(f"Wrote {', '.join(map(str, save_results(results, report, folder, beside)))}")
    finally:
        print_report(report)
