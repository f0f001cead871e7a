"""Radiona ULX3S, with the ECP5 85F."""

from collections.abc import Sequence

from litex.build.generic_platform import GenericPlatform
from litex.gen import LiteXModule
from litex.soc.cores.clock import ECP5PLL
from litex_boards.platforms import radiona_ulx3s
from migen import ClockDomain, Signal

from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.soc import LitePairSoC

DEFAULT_DESIGN = "default"


class _Clocks(LiteXModule):
    def __init__(self, platform: GenericPlatform, clock_hz: int) -> None:
        self.rst = Signal()  # LiteX drives this from the SoC's reset register.
        self.cd_sys = ClockDomain("sys")
        self.pll = ECP5PLL()
        self.comb += self.pll.reset.eq(platform.request("rst") | self.rst)
        self.pll.register_clkin(platform.request("clk25"), 25e6)
        self.pll.create_clkout(self.cd_sys, clock_hz, margin=1e-9)


def make_soc(engines: Sequence[EngineSpec], clock_hz: int) -> LitePairSoC:
    platform = radiona_ulx3s.Platform(device="LFE5U-85F")
    soc = LitePairSoC(platform, engines=engines, clock_hz=clock_hz)
    soc.crg = _Clocks(platform, clock_hz)
    # Left floating, this pin lets the board's ESP32 reset the FPGA.
    soc.comb += platform.request("wifi_gpio0").eq(1)
    return soc
