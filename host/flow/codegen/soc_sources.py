"""What a LiteX SoC tells the other tools: its Verilog, and its addresses for the firmware."""

import json
import logging
from pathlib import Path

from litex.soc.integration import export

from litepair.gateware.cores.standalone import without_comments, wrapped_verilog
from litepair.gateware.integration import core_name
from litepair.gateware.sha256 import Port
from litepair.gateware.soc import ROM_BYTES, LitePairSoC
from litepair.host.flow.codegen.c_source import header, string_literal

TOP = "litepair"

# LiteX reports every step of elaboration as information.
logging.disable(logging.INFO)


def soc_header(soc: LitePairSoC) -> str:
    """Finalise the SoC, and return the C header with its clocks, interrupts and addresses."""
    soc.finalize()
    registers = json.loads(export.get_csr_json(csr_regions=soc.csr.regions))["csr_registers"]
    definitions: dict[str, object] = {
        "LP_SOC_SIGNATURE": f"{soc.signature:#x}u",
        "LP_PART": string_literal(soc.platform.device),
        "LP_CLOCK_HZ": f"{soc.options.clock_hz}u",
        "LP_ENGINE_CLOCK_HZ": f"{soc.options.engine_hz}u",
        **{f"LP_IRQ_{name.upper()}": number for name, number in soc.irq.locs.items()},
    }
    if soc.options.dram:
        definitions["LP_DRAM_BASE"] = f"{soc.bus.regions['main_ram'].origin:#x}u"
        definitions["LP_L2_CACHE_BYTES"] = soc.constants["CONFIG_L2_SIZE"]
    for name in map(core_name, range(len(soc.cores))):
        definitions[f"LP_{name.upper()}_BASE"] = f"{soc.bus.regions[name].origin:#x}u"
    for port in Port:
        definitions[f"LP_SHA256_UNIT_{port.name}"] = (
            f"{soc.bus.regions['sha256'].origin + port:#x}u"
        )
    for name, register in registers.items():
        definitions[f"LP_CSR_{name.upper()}"] = f"{register['addr']:#x}u"
    return header(definitions)


def memory_regions(soc: LitePairSoC) -> str:
    """Return the linker script's MEMORY command. In DRAM, the data follows the code's range."""
    regions = {name: soc.bus.regions[name] for name in ("rom", "sram")}
    spans = {name: (region.origin, region.size) for name, region in regions.items()}
    if soc.options.dram:
        start = soc.bus.regions["main_ram"].origin
        spans = {"rom": (start, ROM_BYTES), "sram": (start + ROM_BYTES, ROM_BYTES)}
    lines = [f"    {n} : ORIGIN = {at:#x}, LENGTH = {size:#x}" for n, (at, size) in spans.items()]
    return "\n".join(["MEMORY {", *lines, "}", ""])


def verilog_sources(soc: LitePairSoC, top_level: str) -> dict[str, str]:
    """Return the top level, the CPU and what units wrap, as text by file name."""
    libraries = (Path(source[0]) for source in soc.platform.sources)
    sources = {path.name: path.read_text() for path in libraries if path.stem != TOP}
    sources |= wrapped_verilog(unit for spec in soc.specs for unit in spec.units)
    return {**sources, f"{TOP}.v": without_comments(top_level)}
