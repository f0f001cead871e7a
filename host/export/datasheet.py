"""An export's data sheet, and its licence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import distribution
from typing import Any

from litepair.gateware.integration import core_name
from litepair.gateware.ports.core import ADAPTERS
from litepair.host.design import Design
from litepair.host.export.operands import Operands
from litepair.host.export.operations import WholeOperation, first_for
from litepair.host.export.templates import render
from litepair.host.flow.sources import package_path

DATASHEET = "datasheet.md"
# Not LICENSE, since the folder may be a project that has its own.
LICENCE = "LICENSE.litepair"
_NAMES_SHOWN = 6


@dataclass(frozen=True, kw_only=True)
class Figures:
    """What the flow of a sweep said of an export's operations, each under its `name` and `on`."""

    rows: Mapping[tuple[str, str], Mapping[str, Any]] = field(default_factory=dict)  # As in JSON.
    skipped: Mapping[tuple[str, str], str] = field(default_factory=dict)  # With the reason.
    remarks: Sequence[str] = ()
    tools: Mapping[str, str] = field(default_factory=dict)
    absence: str = ""  # Why there is nothing, if the flow did not run.
    failures: Sequence[str] = ()  # An engine that is too small is not one.


def datasheet(
    design: Design, bus: str, operations: Sequence[WholeOperation], figures: Figures
) -> str:
    """Return the text of `DATASHEET`."""
    engines, first = [], 0
    for table in design.engine:
        slots = range(first, first := first + table.engines)
        own = [each for each in operations if each.installed.engine in slots]
        keys = [(each.name, each.on) for each in own]
        engines.append(
            {
                "modules": [f"litepair_{core_name(index)}" for index in slots],
                "spec": table.spec,
                "operations": own,
                "tested": first_for(table.spec, operations),
                "rows": [figures.rows[key] for key in keys if key in figures.rows],
                "skipped": {key: figures.skipped[key] for key in keys if key in figures.skipped},
            }
        )
    alike: dict[Operands, list[WholeOperation]] = {}
    for operation in operations:
        alike.setdefault(operation.operands, []).append(operation)
    return render(
        DATASHEET,
        design=design,
        adapter=ADAPTERS[bus],
        version=distribution("litepair").version,
        engines=engines,
        fields={spec.datapath.field for spec in design.specs},
        orders=alike,
        names_shown=_NAMES_SHOWN,
        figures=figures,
        licence=LICENCE,
    )


def licence_text() -> str:
    """Return LitePair's licence, from a checkout or else from the installed package."""
    if (path := package_path("LICENSE")).is_file():
        return path.read_text()
    (file,) = (each for each in distribution("litepair").files or () if each.name == "LICENSE")
    return file.read_text()
