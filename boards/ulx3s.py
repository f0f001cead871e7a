"""Radiona ULX3S. An INA sensor goes on GP0 (SCL) and GN0 (SDA)."""

from collections.abc import Sequence

from litedram.modules import MT48LC16M16
from litedram.phy import GENSDRPHY
from litex.build.generic_platform import IOStandard, Misc, Pins
from litex.build.io import DDROutput
from litex.soc.cores.clock import ECP5PLL
from litex_boards.platforms import radiona_ulx3s
from migen import ClockSignal, ResetSignal

from litepair.boards.board import Board
from litepair.boards.clocks import Clocks
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.serial_port import SerialPort, tuning_word
from litepair.gateware.soc import LitePairSoC, SocOptions

_PULLED_UP = IOStandard("LVCMOS33"), Misc("PULLMODE=UP")
_PINS = [
    ("scl", 0, Pins("B11"), *_PULLED_UP),
    ("sda", 0, Pins("C11"), *_PULLED_UP),
    # Versions of litex-boards disagree on which of these is `wifi_gpio0`, as the boards do.
    ("esp32_f1", 0, Pins("F1"), IOStandard("LVCMOS33")),
    ("esp32_l2", 0, Pins("L2"), *_PULLED_UP),
]
# Past the 85F's largest bitstream, and inside the 4 MiB of the smallest flash chip.
_FIRMWARE_OFFSET = 0x28_0000
# Its data fits LUT RAM. LiteX's 8 KiB takes 17 block RAMs across the die, and barely makes 50 MHz.
CACHE_BYTES = 1024


def make_soc(engines: Sequence[EngineSpec], options: SocOptions, chip: str) -> LitePairSoC:
    """Return the SoC on the ULX3S that has `chip`. With DRAM, its firmware boots from flash."""
    platform = radiona_ulx3s.Platform(device=chip)
    platform.add_extension(_PINS)
    uart = platform.request("serial")
    serial = SerialPort(rx=uart.rx, tx=uart.tx, tuning=tuning_word(options.clock_hz))
    soc = LitePairSoC(platform, options, serial=serial)
    soc.crg = Clocks(
        platform,
        options,
        make_pll=ECP5PLL,
        button=platform.request("rst"),
        for_dram=lambda hertz: {"sdram": (hertz, 90)},
    )
    if options.dram:
        soc.specials += DDROutput(1, 0, platform.request("sdram_clock"), ClockSignal("sdram"))
        soc.sdrphy = GENSDRPHY(platform.request("sdram"), options.clock_hz)
        module = MT48LC16M16(options.clock_hz, "1:1")
        soc.add_sdram(phy=soc.sdrphy, module=module, l2_cache_size=CACHE_BYTES)
        soc.add_boot_flash(offset=_FIRMWARE_OFFSET)
    soc.add_engines(engines)
    soc.ina.connect(platform.request("scl"), platform.request("sda"))
    soc.comb += platform.request("user_led", 0).eq(~ResetSignal())
    _keep_esp32_away(soc)
    return soc


def _keep_esp32_away(soc: LitePairSoC) -> None:
    """Hold the ESP32's GPIO0 high, since its stock firmware takes the FPGA over when that is low.

    Up to v3.1.4, GPIO0 is L2, and F1 is the ESP32's enable. From v3.1.6, GPIO0 is F1, and L2 is
    GPIO22. The ESP32 may drive that one, so L2 is an input that is only pulled up.
    """
    soc.comb += soc.platform.request("esp32_f1").eq(1)
    soc.platform.request("esp32_l2")


BOARDS = [
    Board(
        name="ulx3s",
        designs={
            "LFE5U-85F": "default",
            "LFE5U-45F": "hydra",
            "LFE5U-25F": "binary163",
            "LFE5U-12F": "binary163",
        },
        make_soc=make_soc,
        engine_clocks_hz={"LFE5U-85F": 80_000_000},
        dram_clock_hz=50_000_000,
        bootloader_bytes=2 << 20,
    )
]
