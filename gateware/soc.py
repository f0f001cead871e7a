"""The LiteX SoC: a VexRiscv with its firmware in ROM, a UART, a timer and the cores."""

from collections.abc import Sequence

from litex.build.generic_platform import GenericPlatform
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore

from litepair.gateware.bus.layout import WINDOW_BYTES
from litepair.gateware.cores.engine_core import EngineCore
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.memories import LineRom, RegisteredRam

# The address range. On a board, the ROM shrinks to the firmware's size.
ROM_BYTES = 1 << 20
# The longest console line, the stack and the job buffers.
SRAM_BYTES = 48 << 10


def core_name(index: int) -> str:
    return f"engine{index}"


def add_core(soc: SoCCore, name: str, spec: EngineSpec) -> EngineCore:
    """Attach a core's registers, bus master and interrupt to a SoC."""
    core = EngineCore(spec)
    soc.add_module(name=name, module=core)
    region = SoCRegion(size=WINDOW_BYTES, cached=False)
    soc.bus.add_slave(name=name, slave=core.slave, region=region)
    soc.bus.add_master(name=name, master=core.master)
    soc.irq.add(name)
    return core


class LitePairSoC(SoCCore):
    def __init__(
        self,
        platform: GenericPlatform,
        *,
        engines: Sequence[EngineSpec],
        clock_hz: int,
        uart_name: str = "serial",
    ) -> None:
        super().__init__(
            platform,
            clock_hz,
            cpu_type="vexriscv",
            cpu_variant="full",  # The smallest that can sleep until an interrupt.
            integrated_sram_size=0,
            uart_name=uart_name,
            timer_uptime=True,
        )
        self.rom, self.sram = LineRom(ROM_BYTES), RegisteredRam(SRAM_BYTES)
        for name, size, mode in (("rom", ROM_BYTES, "rx"), ("sram", SRAM_BYTES, "rwx")):
            region = SoCRegion(origin=self.mem_map[name], size=size, mode=mode)
            self.bus.add_slave(name=name, slave=getattr(self, name).bus, region=region)
        self.units = [unit for spec in engines for unit in spec.units]
        for index, spec in enumerate(engines):
            add_core(self, core_name(index), spec)
