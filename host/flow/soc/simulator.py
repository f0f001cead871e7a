"""Builds the whole SoC for Verilator, with its real firmware."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from litepair.boards import simulated
from litepair.gateware.soc import LitePairSoC, SocOptions
from litepair.host.design import Design
from litepair.host.errors import LitePairError
from litepair.host.flow.cache import surviving_deletion
from litepair.host.flow.codegen.design_sources import build_id
from litepair.host.flow.codegen.soc_sources import TOP, verilog_sources
from litepair.host.flow.derived import derived
from litepair.host.flow.soc.bios import build_bios, flash_image
from litepair.host.flow.soc.firmware import Firmware
from litepair.host.flow.tools.external import CXX, MAKE, RISCV_GCC, VERILATOR
from litepair.host.flow.tools.verilator import PROGRAM, verilate
from litepair.host.reads import note_reads

FLASH_FILE = f"{TOP}_{simulated.FLASH_MEMORY}.init"
_FOLDER = Path(__file__).parent / "harness"
_HARNESS = [_FOLDER / name for name in ("soc_main.cpp", "soc_console.h", "soc_sensors.h")]
_XADC = _FOLDER / "soc_xadc.v"


@surviving_deletion
def build_simulator(
    design: Design, options: SocOptions | None = None, firmware: Firmware | None = None
) -> Path:
    """Return the simulator. Run it in its own folder, where its memories' contents are."""
    firmware = firmware or Firmware()
    firmware.require_tools()
    options = options or SocOptions(clock_hz=design.clock_hz)
    options = replace(options, sram_bytes=firmware.sram_bytes(design))
    tools = [tool.version() for tool in (VERILATOR, MAKE, CXX, RISCV_GCC)]

    def elaborate() -> tuple[LitePairSoC, bytes]:
        soc = simulated.make_soc(design.specs, options)
        return soc, (firmware.build(design, soc) / "firmware.bin").read_bytes()

    # The build's id covers all of bare metal's sources, but not Zephyr's or an application's.
    made = None if firmware == Firmware() else elaborate()

    def build(folder: Path) -> None:
        if made is None and not options.dram:
            _verilate_meanwhile(simulated.make_soc(design.specs, options))
        assemble_simulator(*(made or elaborate()), folder)

    return derived("soc", (build_id(design), options, made and made[1], tools), build) / PROGRAM


def _verilate_meanwhile(soc: LitePairSoC) -> None:
    """Verilator needs no firmware, so it can fill the cache while the microcode is compiled."""
    with TemporaryDirectory() as scratch:
        sources, _ = simulation_sources(soc, b"", Path(scratch))

    def build() -> None:
        with suppress(LitePairError, OSError):  # The build that waits for this one will report it.
            verilate(sources, top=TOP, harness=_HARNESS, label=None)

    Thread(target=build, daemon=True).start()


def assemble_simulator(soc: LitePairSoC, image: bytes, folder: Path) -> Path:
    """Fill a folder with a simulator that boots this firmware image, and return the program."""
    sources, _ = simulation_sources(soc, image, folder)
    return Path(shutil.copy(verilate(sources, top=TOP, harness=_HARNESS, label="the SoC"), folder))


def simulation_sources(
    soc: LitePairSoC, image: bytes, folder: Path
) -> tuple[dict[str, str], Callable[[object], str]]:
    """Write the memories' contents. Return the Verilog, and what gives a signal's name in it.

    The firmware goes in the ROM or, if the SoC has DRAM, in the flash for the BIOS to load.
    """
    # At its full size the ROM's Verilog does not depend on what it holds.
    soc.rom.load(build_bios(soc) if soc.options.dram else image, shrink=False)
    output = soc.platform.get_verilog(soc.get_fragment(), name=TOP)
    for name, text in output.data_files.items():
        (folder / name).write_text(text)
    if soc.options.dram:
        write_flash(soc, image, folder)
    note_reads(_XADC)
    sources = verilog_sources(soc, output.main_source) | {_XADC.name: _XADC.read_text()}
    return sources, output.ns.get_name


def write_flash(soc: LitePairSoC, image: bytes, folder: Path) -> None:
    """Write the flash model's contents, with the image where the BIOS looks for it."""
    flash = bytes(soc.flash_offset) + flash_image(image)
    flash += bytes(-len(flash) % 4)
    (folder / FLASH_FILE).write_text(flash.hex("\n", 4) + "\n")
    (folder / "firmware.bin").write_bytes(image)
