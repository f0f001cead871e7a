"""The Verilog of a core or a unit alone, through the cache."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path

from migen.fhdl import tracer

from litepair.gateware.cores.standalone import Sources, standalone_core, standalone_unit
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.unit import Unit
from litepair.host.flow.cache import surviving_deletion
from litepair.host.flow.derived import derived


def core_sources(spec: EngineSpec) -> Sources:
    """Return what `standalone_core` does."""
    return remembered(standalone_core, spec, units=spec.units)


def unit_sources(unit: Unit) -> Sources:
    """Return what `standalone_unit` does."""
    return remembered(standalone_unit, unit, units=[unit])


@surviving_deletion
def remembered(
    generate: Callable[..., Sources], *arguments: object, units: Iterable[Unit] = ()
) -> Sources:
    """`units` are those within the arguments, whose code `generate` runs but does not import."""

    def write(folder: Path) -> None:
        # Migen's names depend on what it built before, and the tools' results on the names.
        tracer.name_to_idx.clear()
        tracer.classname_to_objs.clear()
        (folder / "sources.json").write_text(json.dumps(asdict(generate(*arguments))))

    modules = generate.__module__, *(type(unit).__module__ for unit in units)
    folder = derived("core", (generate.__name__, arguments), write, *modules)
    return Sources(**json.loads((folder / "sources.json").read_text()))
