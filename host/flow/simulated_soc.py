"""Builds the whole SoC for Verilator, with its real firmware in ROM."""

import shutil
from pathlib import Path

from litepair.boards import simulated
from litepair.gateware.soc import LitePairSoC
from litepair.host.design import Design
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.core_bench import HARNESS
from litepair.host.flow.firmware import build_firmware, build_id, rom_lines
from litepair.host.flow.soc_sources import TOP, verilog_sources
from litepair.host.flow.tools import CXX, MAKE, RISCV_GCC, VERILATOR
from litepair.host.flow.verilator import PROGRAM, verilate


def build_simulator(design: Design) -> Path:
    """Return the simulator. Run it in its own folder, where its memories' contents are."""
    tools = [tool.version() for tool in (VERILATOR, MAKE, CXX, RISCV_GCC)]

    def build(folder: Path) -> None:
        soc = simulated.make_soc(design.specs, design.clock_hz)
        assemble_simulator(soc, build_firmware(design, soc, simulated=True), folder)

    return cached("soc", digest(build_id(design), tools), build) / PROGRAM


def assemble_simulator(soc: LitePairSoC, firmware: Path, folder: Path) -> Path:
    # At its full size the ROM's Verilog does not depend on the firmware.
    soc.rom.load(rom_lines(firmware), shrink=False)
    output = soc.platform.get_verilog(soc.get_fragment(), name=TOP)
    for name, text in output.data_files.items():
        (folder / name).write_text(text)
    sources = verilog_sources(soc, output.main_source)
    program = verilate(sources, top=TOP, harness=[HARNESS / "soc_main.cpp"], label="the SoC")
    return Path(shutil.copy(program, folder))
