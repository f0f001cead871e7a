"""Builds the whole SoC for Verilator, with its real firmware in ROM."""

import shutil
from pathlib import Path

from litepair.boards import simulated
from litepair.host.design import Design
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.core_bench import HARNESS
from litepair.host.flow.firmware import build_firmware, build_id, rom_words
from litepair.host.flow.soc_sources import TOP, verilog_sources
from litepair.host.flow.tools import CXX, MAKE, RISCV_GCC, VERILATOR
from litepair.host.flow.verilator import PROGRAM, verilate


def build_simulator(design: Design) -> Path:
    """Return the simulator. Run it in its own folder, where its memories' contents are."""
    tools = [tool.version() for tool in (VERILATOR, MAKE, CXX, RISCV_GCC)]

    def build(folder: Path) -> None:
        soc = simulated.make_soc(design.specs, design.clock_hz)
        # At its full size the ROM's Verilog does not depend on the firmware.
        contents = rom_words(build_firmware(design, soc, simulated=True))
        soc.rom.load(contents, shrink=False)
        output = soc.platform.get_verilog(soc.get_fragment(), name=TOP)
        for name, text in output.data_files.items():
            (folder / name).write_text(text)
        sources = verilog_sources(soc, output.main_source)
        harness = [HARNESS / "soc_main.cpp"]
        shutil.copy(verilate(sources, top=TOP, harness=harness, label="the SoC"), folder)

    return cached("soc", digest(build_id(design), tools), build) / PROGRAM
