"""The Verilog of a core or a unit alone, through the cache."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from litepair.gateware.cores.standalone import Sources, standalone_core, standalone_unit
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.unit import Unit
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.sources import gateware_digest


def core_sources(spec: EngineSpec) -> Sources:
    return remembered(spec, lambda: standalone_core(spec))


def unit_sources(unit: Unit) -> Sources:
    return remembered(unit, lambda: standalone_unit(unit))


def remembered(subject: object, generate: Callable[[], Sources]) -> Sources:
    def write(folder: Path) -> None:
        (folder / "sources.json").write_text(json.dumps(asdict(generate())))

    folder = cached("core", digest(subject, gateware_digest()), write)
    return Sources(**json.loads((folder / "sources.json").read_text()))
