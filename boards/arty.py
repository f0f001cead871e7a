"""Digilent's Arty A7. An INA sensor goes on the shield connector's SCL and SDA."""

from collections.abc import Sequence

from litedram.modules import MT41K128M16
from litedram.phy.s7ddrphy import A7DDRPHY
from litex.build.generic_platform import IOStandard, Pins
from litex.soc.cores.clock import S7IDELAYCTRL, S7PLL
from litex_boards.platforms import digilent_arty
from migen import ResetSignal

from litepair.boards.board import Board
from litepair.boards.clocks import Clocks, Outputs
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.monitors.xadc import XadcMonitor
from litepair.gateware.serial_port import SerialPort, tuning_word
from litepair.gateware.soc import LitePairSoC, SocOptions

_VARIANTS = {"XC7A35T": "a7-35", "XC7A100T": "a7-100"}
# P and N of the XADC's channels: the 5 V rail, its current and the core's current. They are from
# Digilent's constraint file, since the platform's XADC connector has the wrong pins.
_SENSE_PINS = {1: "C12 B12", 9: "F13 F14", 10: "A15 A16"}
_FIRMWARE_OFFSET = 0x40_0000  # Past the 100T's largest bitstream.


def _ddr_clocks(hertz: int) -> Outputs:
    return {"sys4x": (4 * hertz, 0), "sys4x_dqs": (4 * hertz, 90), "idelay": (200e6, 0)}


def make_soc(engines: Sequence[EngineSpec], options: SocOptions, chip: str) -> LitePairSoC:
    """Return the SoC on the Arty that has `chip`, with the XADC on the board's sense circuits."""
    platform = digilent_arty.Platform(variant=_VARIANTS[chip])
    platform.add_extension(
        [("sense", number, Pins(x), IOStandard("LVCMOS33")) for number, x in _SENSE_PINS.items()]
    )
    uart, hertz = platform.request("serial"), options.clock_hz
    serial = SerialPort(rx=uart.rx, tx=uart.tx, tuning=tuning_word(hertz))
    soc = LitePairSoC(platform, options, serial=serial)

    soc.crg = crg = Clocks(
        platform,
        options,
        make_pll=S7PLL,
        # Not RESET: jumper JP2 can tie that to the serial port's DTR, which each opening toggles.
        button=platform.request("user_btn", 0),
        for_dram=_ddr_clocks,
    )
    # The SoC's reset register reaches the PLL, and the bridges synchronise what they pass.
    platform.add_false_path_constraints(crg.cd_sys.clk, crg.pll.clkin)
    if options.has_engine_clock:
        platform.add_false_path_constraints(crg.cd_sys.clk, crg.cd_engine.clk)
    if options.dram:
        soc.idelayctrl = S7IDELAYCTRL(crg.cd_idelay)
        soc.ddrphy = A7DDRPHY(platform.request("ddram"), memtype="DDR3", sys_clk_freq=hertz)
        soc.add_sdram(phy=soc.ddrphy, module=MT41K128M16(hertz, "1:4"))
        soc.add_boot_flash(offset=_FIRMWARE_OFFSET)
    soc.add_engines(engines)

    sense = {number: platform.request("sense", number) for number in _SENSE_PINS}
    soc.xadc = XadcMonitor({n: (pins[0], pins[1]) for n, pins in sense.items()}, clock_hz=hertz)
    i2c = platform.request("i2c")
    soc.ina.connect(i2c.scl, i2c.sda)
    soc.comb += [
        i2c.scl_pup.eq(1),
        i2c.sda_pup.eq(1),
        platform.request("user_led", 0).eq(~ResetSignal()),
    ]
    return soc


BOARDS = [
    Board(
        name=name,
        designs={chip: design},
        make_soc=make_soc,
        engine_clocks_hz={chip: engine_hz},
        dram_clock_hz=100_000_000,
        lowest_dram_clock_hz=80_000_000,  # Its DDR3 has been reported to fail at 70 MHz.
    )
    # No router has timed these. Each clock is about a fifth below its engines' estimated limit.
    for name, chip, design, engine_hz in (
        ("arty_a7_35t", "XC7A35T", "compact384", 80_000_000),
        ("arty_a7_100t", "XC7A100T", "default", 75_000_000),
    )
]
