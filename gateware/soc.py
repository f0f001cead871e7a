"""The LiteX SoC: a VexRiscv, its memories, a UART, a timer, SHA-256, the monitor and the cores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar
from zlib import crc32

from litespi.modules import S25FL128L
from litespi.opcodes import SpiNorFlashOpCodes
from litex.build.generic_platform import GenericPlatform
from litex.gen import LiteXModule
from litex.soc.cores.uart import UART
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect.csr import CSRStatus
from migen import Module

from litepair.gateware import sha256
from litepair.gateware.bus.layout import signature
from litepair.gateware.cores.engine_core import EngineCore
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.entropy import EntropySource
from litepair.gateware.integration import add_engines
from litepair.gateware.memories import LineRom, RegisteredRam, erase_when_empty
from litepair.gateware.monitors.ina import InaMonitor
from litepair.gateware.noise import RingOscillators, SeededNoise

BUSES = ("wishbone", "axi-lite")
# The address range. On a board, the ROM shrinks to the size of what it holds.
ROM_BYTES = 2 << 20
# For bare metal: the longest console line, the stack and the job buffers.
SRAM_BYTES = 56 << 10
BIOS_SRAM_BYTES = 8 << 10
# Room for what is typed while a command runs.
UART_FIFO_BYTES = 512
FLASH_CLOCK_HZ = 12.5e6
ENGINE_DOMAIN = "engine"
SHA256_BASE = 0xE000_0000


@dataclass(frozen=True, kw_only=True)
class SocOptions:
    """What a build chooses about the SoC, apart from its board and its engines."""

    clock_hz: int  # That of the CPU, the bus and the memories.
    engine_clock_hz: int | None = None
    # With DRAM, the ROM holds LiteX's BIOS, which loads the firmware. Else it holds the firmware.
    dram: bool = False
    sram_bytes: int = SRAM_BYTES  # For firmware that runs from the ROM.
    bus: str = BUSES[0]
    # The simulated board's DRAM is then the ULX3S's SDRAM, and not the Arty's DDR3.
    is_single_rate: bool = False

    @property
    def engine_hz(self) -> int:
        """The engines' clock, which is the CPU's unless another was given."""
        return self.engine_clock_hz or self.clock_hz

    @property
    def has_engine_clock(self) -> bool:
        """Whether the engines need a clock domain of their own, as their frequency differs."""
        return self.engine_hz != self.clock_hz


def flash_chip() -> Any:
    """Any chip of up to 16 MiB: boards' revisions differ, but all know the plain read command."""
    return S25FL128L(SpiNorFlashOpCodes.READ_1_1_1)


class _Identity(LiteXModule):
    """Lets firmware check what it runs on."""

    def __init__(self, *, simulated: bool) -> None:
        self.signature = CSRStatus(32, name="signature")
        self.simulated = CSRStatus(reset=int(simulated), name="simulated")


class LitePairSoC(SoCCore):
    """A board adds its clocks as `crg` and any DRAM, and then calls `add_engines`."""

    # The same in every SoC, so that firmware built for another can still say so.
    csr_map: ClassVar = {"ctrl": 0, "identity": 1, "uart": 2, "timer0": 3}
    interrupt_map: ClassVar = {"uart": 0, "timer0": 1}

    def __init__(
        self,
        platform: GenericPlatform,
        options: SocOptions,
        *,
        serial: Module,
        simulated: bool = False,
    ) -> None:
        super().__init__(
            platform,
            options.clock_hz,
            bus_standard=options.bus,
            cpu_type="vexriscv",
            cpu_variant="full",  # The smallest that can sleep until an interrupt.
            integrated_sram_size=0,
            with_uart=False,
            timer_uptime=True,
        )
        self.options = options
        self.specs: list[EngineSpec] = []
        self.cores: list[EngineCore] = []
        self.flash_offset = 0  # Where the BIOS looks for the firmware.

        sram_bytes = BIOS_SRAM_BYTES if options.dram else options.sram_bytes
        self.rom, self.sram = LineRom(ROM_BYTES), RegisteredRam(sram_bytes)
        for name, size, mode in (("rom", ROM_BYTES, "rx"), ("sram", sram_bytes, "rwx")):
            region = SoCRegion(origin=self.mem_map[name], size=size, mode=mode)
            self.bus.add_slave(name=name, slave=getattr(self, name).bus, region=region)
        self.sha256 = sha256.Sha256()
        region = SoCRegion(origin=SHA256_BASE, size=sha256.WINDOW_BYTES, cached=False)
        self.bus.add_slave(name="sha256", slave=self.sha256.bus, region=region)
        self.serial = serial
        self.uart = UART(serial, tx_fifo_depth=UART_FIFO_BYTES, rx_fifo_depth=UART_FIFO_BYTES)
        erase_when_empty(self.uart.rx_fifo)
        erase_when_empty(self.uart.tx_fifo)
        self.identity = _Identity(simulated=simulated)
        self.ina = InaMonitor(clock_hz=options.clock_hz)
        is_xilinx = platform.device.startswith("xc")
        self.entropy = EntropySource(
            SeededNoise() if simulated else RingOscillators(is_xilinx=is_xilinx)
        )

    def add_boot_flash(self, *, offset: int, phy: Module | None = None) -> None:
        """Map the SPI flash, and have the BIOS boot from `offset` bytes into it.

        A simulation passes its model as `phy`. Without one, the board's pins are used.
        """
        self.mem_map: dict[str, int] = {**self.mem_map, "spiflash": 0x2000_0000}
        self.add_spi_flash(
            mode="1x", module=flash_chip(), phy=phy, clk_freq=FLASH_CLOCK_HZ, with_master=False
        )
        self.flash_offset = offset
        self.add_constant("FLASH_BOOT_ADDRESS", self.mem_map["spiflash"] + offset)
        # The BIOS would raise the clock until reads fail, and then step back only once.
        self.add_constant("SPIFLASH_SKIP_FREQ_INIT")
        if phy is None:
            pads = self.platform.lookup_request("spiflash")
            self.comb += [pads.wp.eq(1), pads.hold.eq(1)]

    def add_engines(self, specs: Sequence[EngineSpec]) -> None:
        """Add a core for each spec. Call this once, after any DRAM, which decides on bridges."""
        domain = ENGINE_DOMAIN if self.options.has_engine_clock else "sys"
        direct = self.bus.standard == "wishbone" and "main_ram" not in self.bus.regions
        self.specs = list(specs)
        self.cores += add_engines(self, specs, domain=domain, direct=direct)

    def finalize(self) -> None:
        """Finish the SoC, and then fill in its signature, which needs the final register map."""
        super().finalize()
        self.identity.signature.status.reset.value = self.signature

    @property
    def signature(self) -> int:
        """A digest of all that firmware is compiled for."""
        registers = [
            (name, region.origin, [(csr.name, csr.size) for csr in region.obj])
            for name, region in self.csr.regions.items()
        ]
        regions = [(name, each.origin, each.size) for name, each in self.bus.regions.items()]
        clocks = self.options.clock_hz, self.options.engine_hz
        return crc32(repr(([*map(signature, self.specs)], clocks, registers, regions)).encode())
