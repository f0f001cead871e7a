"""What a LiteX SoC tells the other tools: its Verilog, and its addresses for the firmware."""

import json
import logging
from pathlib import Path

from litex.soc.integration import export

from litepair.gateware.cores.standalone import without_comments, wrapped_verilog
from litepair.gateware.soc import LitePairSoC, core_name
from litepair.host.flow.c_source import header

TOP = "litepair"

# LiteX reports every step of elaboration as information.
logging.disable(logging.INFO)


def soc_header(soc: LitePairSoC, *, engines: int, simulated: bool) -> str:
    soc.finalize()
    registers = json.loads(export.get_csr_json(soc.csr.regions))["csr_registers"]
    definitions: dict[str, object] = {
        "LP_CLOCK_HZ": f"{soc.sys_clk_freq}u",
        "LP_SIMULATED": int(simulated),
    }
    for index in range(engines):
        name = core_name(index)
        definitions[f"LP_{name.upper()}_BASE"] = f"{soc.bus.regions[name].origin:#x}u"
        definitions[f"LP_{name.upper()}_IRQ"] = soc.irq.locs[name]
    for name, register in registers.items():
        definitions[f"LP_CSR_{name.upper()}"] = f"{register['addr']:#x}u"
    return header(definitions)


def memory_regions(soc: LitePairSoC) -> str:
    """Return the linker script's MEMORY command."""
    regions = {name: soc.bus.regions[name] for name in ("rom", "sram")}
    lines = [f"    {n} : ORIGIN = {r.origin:#x}, LENGTH = {r.size:#x}" for n, r in regions.items()]
    return "\n".join(["MEMORY {", *lines, "}", ""])


def verilog_sources(soc: LitePairSoC, top_level: str) -> dict[str, str]:
    """Return the top level, the CPU and what units wrap, as text by file name."""
    libraries = (Path(source[0]) for source in soc.platform.sources)
    sources = {path.name: path.read_text() for path in libraries if path.stem != TOP}
    sources |= wrapped_verilog(soc.units)
    return {**sources, f"{TOP}.v": without_comments(top_level)}
