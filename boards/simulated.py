"""The board that Verilator runs: the UART is a byte stream, with no baud rate."""

from collections.abc import Sequence

from litex.build.generic_platform import GenericPlatform, Pins, Subsignal
from migen.genlib.io import CRG

from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.soc import LitePairSoC

_STREAM = {"valid": 1, "ready": 1, "data": 8}
_PINS = [
    ("sys_clk", 0, Pins(1)),
    ("polling", 0, Pins(1)),
    (
        "serial",
        0,
        *(
            Subsignal(f"{side}_{name}", Pins(width))
            for side in ("sink", "source")
            for name, width in _STREAM.items()
        ),
    ),
]


def make_soc(engines: Sequence[EngineSpec], clock_hz: int) -> LitePairSoC:
    platform = GenericPlatform("simulated", _PINS, name="simulated")
    soc = LitePairSoC(platform, engines=engines, clock_hz=clock_hz, uart_name="sim")
    soc.crg = CRG(platform.request("sys_clk"))
    # Pulses when the firmware looks for input and finds none, so that the simulator can sleep.
    empty = soc.uart._rxempty
    soc.comb += platform.request("polling").eq(empty.we & empty.status)
    return soc
