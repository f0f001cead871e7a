"""The C library without its console and power measurement, and a design's tables for it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from litex.soc.integration.soc import SoC

from litepair.gateware.integration import core_name
from litepair.host.design import Design
from litepair.host.errors import InputError
from litepair.host.export.templates import render
from litepair.host.flow.codegen.command_tables import COMMANDS_HEADER, COMMANDS_SOURCE
from litepair.host.flow.codegen.design_sources import design_sources
from litepair.host.flow.sources import package_path
from litepair.host.flow.user_folder import write_files
from litepair.host.netlist.unit_check import check_users_units

# These need the UART, the timer or the sensors of LitePair's own SoC.
_OWN_SOC_ONLY = {"console", "commands", "power", "sensor"}


class L2Cache(NamedTuple):
    """LiteX's write-back cache. Unless a wipe flushes it, the secrets stay in the DRAM."""

    dram_base: int
    size: int


def driver_files(
    design: Design, bases: Sequence[int], l2_cache: L2Cache | None = None
) -> dict[str, str]:
    """`bases` has the address of each engine's registers."""
    header = render("litepair_soc.h", bases=bases, l2_cache=l2_cache)
    files = design_sources(design) | {"litepair_soc.h": header}
    del files[COMMANDS_HEADER], files[COMMANDS_SOURCE]
    library = package_path("firmware") / "lib"
    for path in sorted(library.rglob("*.[ch]")):
        name = path.relative_to(library)
        if _OWN_SOC_ONLY.isdisjoint(name.with_suffix("").parts):
            files[f"driver/{_exported_name(name)}"] = path.read_text()
    return files


def _exported_name(name: Path) -> str:
    """The sources lie side by side, so that `driver/*.c` compiles them all."""
    if name.parent.name == "examples":
        return f"examples/{name.name}"
    return name.name if name.suffix == ".c" else name.as_posix().removeprefix("include/")


def write_driver(soc: SoC, design: Design, folder: str | Path) -> None:
    """Write the driver for a LiteX SoC to which `add_engines` has added this design."""
    names = [core_name(index) for index in range(len(design.specs))]
    if missing := [name for name in names if name not in soc.bus.regions]:
        raise InputError(f"the SoC has no {missing[0]}; call add_engines(soc, design.specs) first")
    check_users_units(design)
    l2_cache = None
    if "main_ram" in soc.bus.regions and (size := soc.constants.get("CONFIG_L2_SIZE")):
        l2_cache = L2Cache(soc.bus.regions["main_ram"].origin, size)
    bases = [soc.bus.regions[name].origin for name in names]
    write_files(Path(folder), driver_files(design, bases, l2_cache))
