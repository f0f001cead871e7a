"""`litepair calibrate`."""

import json
from math import isfinite
from pathlib import Path
from typing import Annotated

import typer

from litepair.host.errors import InputError
from litepair.host.flow.progress import note
from litepair.host.power.energy import Coefficients, built_in, load_coefficients
from litepair.host.report.files import load_results, places_with_results, save_text
from litepair.host.report.terminal import print_table
from litepair.host.sweep.board import calibration

# A coefficient that the rows leave more uncertain than this owes more to the others than to them.
_DETERMINED_WITHIN = 2


def calibrate(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Measured rows, and their estimates.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets TARGET.toml.")] = Path(
        "results/calibrated"
    ),
    coefficients: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Start from these. [default: the built-in]")
    ] = None,
) -> None:
    """Fit the power coefficients to measured rows, and test them on engines left out."""
    distinct = places_with_results(folders)
    samples, left_out = calibration.usable_samples(
        [x for f in distinct for x in load_results(f).rows]
    )
    for reason, count in left_out.items():
        note(f"Left out: {count} rows that {reason}.")
    parts = sorted({f"{sample.row.part} ({sample.row.target})" for sample in samples})
    if len(parts) > 1:
        raise InputError(f"these rows are of {' and '.join(parts)}; calibrate one chip at a time")
    target = samples[0].row.target if samples else "artix7"
    start = load_coefficients(coefficients) if coefficients else built_in(target)
    if samples and start.target != target:
        raise InputError(f"{coefficients} is for target {start.target}, and the rows for {target}")

    result = calibration.calibrate(samples, start)
    rail = "the core rail" if samples[0].row.scope == "rail" else "the board, regulators included"
    origin = f"Fitted to {len(samples)} rows measured on {rail}"
    path = save_text(f"{target}.toml", _to_toml(result.coefficients, origin), out)

    print(f"{origin}, on {parts[0]}")
    print_table(
        ["coefficient", "before", "fitted", "within", "notes"],
        (
            [
                name,
                f"{getattr(start, name):.4g}",
                f"{getattr(result.coefficients, name):.4g}",
                f"{factor:.2f}x" if isfinite(factor) else "-",
                "not determined by these rows" if factor > _DETERMINED_WITHIN else "",
            ]
            for name, factor in result.uncertainty.items()
        ),
        text_columns=(0, 4),
    )
    for title, (before, after) in result.errors.items():
        print(
            f"Error in {title} on engines left out: median {after.median - 1:.1%},"
            f" worst {after.worst - 1:.1%}; before, {before.median - 1:.0%} and"
            f" {before.worst - 1:.0%}."
        )
    print("Static power is unchanged: a sensor cannot tell it from the rest of the SoC.")
    note(f"Wrote {path}. Use it with: litepair sweep FILE --coefficients {path}")


def _to_toml(coefficients: Coefficients, origin: str) -> str:
    def value(item: object) -> str:
        if isinstance(item, dict):
            return "{ " + ", ".join(f"{key} = {each}" for key, each in item.items()) + " }"
        return json.dumps(item, ensure_ascii=False)

    table = coefficients.model_dump(exclude_none=True)
    return "".join([f"# {origin}.\n", *(f"{key} = {value(x)}\n" for key, x in table.items())])
