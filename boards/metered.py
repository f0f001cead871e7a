"""The simulated board, as the netlist interpreter runs it to count a whole SoC's switching."""

from collections.abc import Sequence
from pathlib import Path

from litex.build.generic_platform import Pins
from migen import Cat, Module

from litepair.boards import simulated
from litepair.gateware.cores.standalone import (
    TOP,
    Sources,
    core_parts,
    parts_by_name,
    without_comments,
    wrapped_verilog,
)
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.memories import LINE_BYTES
from litepair.gateware.soc import LitePairSoC, SocOptions

# With one clock for the CPU and the engines, no count of cycles depends on it.
CLOCK_HZ = 100_000_000
# The parts that a SoC has beside those of its cores.
CPU, MEMORIES, PERIPHERALS, INTERCONNECT = SYSTEM_PARTS = (
    "cpu",
    "memories",
    "peripherals",
    "interconnect",
)
_PERIPHERALS = ("serial", "uart", "timer0", "sha256", "ina", "entropy", "identity", "ctrl")


def make_soc(engines: Sequence[EngineSpec], sram_bytes: int) -> LitePairSoC:
    """Return the SoC that the firmware is built for. It has no XADC, which is analogue."""
    options = SocOptions(clock_hz=CLOCK_HZ, sram_bytes=sram_bytes)
    return simulated.make_soc(engines, options, has_xadc=False)


def soc_sources(engines: Sequence[EngineSpec], sram_bytes: int, rom_bytes: int) -> Sources:
    """Return its top level. The ROM is filled through pins, so one netlist serves any firmware.

    `mark` is high when the firmware reads its clock, `busy` a cycle after an engine runs microcode,
    and `waiting` while the timer runs, which the firmware starts before it sleeps.
    """
    soc = make_soc(engines, sram_bytes)
    loader = soc.rom.add_loader(rom_bytes)
    widths = {"rom_write": 1, "rom_address": len(loader.adr), "rom_data": 8 * LINE_BYTES}
    widths |= dict.fromkeys(("mark", "busy", "waiting"), 1)
    soc.platform.add_extension([(name, 0, Pins(width)) for name, width in widths.items()])
    pins = {name: soc.platform.request(name) for name in widths}
    soc.comb += [
        loader.we.eq(pins["rom_write"]),
        loader.adr.eq(pins["rom_address"]),
        loader.dat_w.eq(pins["rom_data"]),
        pins["mark"].eq(soc.timer0._uptime_latch.re),
        pins["waiting"].eq(soc.timer0._en.storage),
    ]
    soc.sync += pins["busy"].eq(Cat(0, *(core.running for core in soc.cores)) != 0)
    output = soc.platform.get_verilog(soc.get_fragment(), name=TOP)

    modules: list[tuple[str, Module]] = [x for core in soc.cores for x in core_parts(core).items()]
    modules += [(CPU, soc.cpu), (MEMORIES, soc.rom), (MEMORIES, soc.sram)]
    modules += [*((PERIPHERALS, getattr(soc, name)) for name in _PERIPHERALS), (INTERCONNECT, soc)]
    units = [*dict.fromkeys(name for core in soc.cores for name in core.engine.units), CPU]
    files = {f"{TOP}.v": without_comments(output.main_source), **output.data_files}
    files |= {Path(x[0]).name: Path(x[0]).read_text() for x in soc.platform.sources}
    files |= wrapped_verilog(unit for spec in engines for unit in spec.units)
    return Sources(files, parts_by_name(output.ns.get_name, modules), units)
