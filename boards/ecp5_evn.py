"""Lattice's ECP5 evaluation board. It has no DRAM, so the firmware is part of the bitstream.

Its USB UART works only after soldering, so the console is on the Pmod as well: pin 3 receives
and pin 4 sends. An INA sensor goes on pins 1 (SCL) and 2 (SDA).
"""

from collections.abc import Sequence

from litex.build.generic_platform import IOStandard, Misc, Pins
from litex.soc.cores.clock import ECP5PLL
from litex_boards.platforms import lattice_ecp5_evn
from migen import Replicate, ResetSignal, Signal

from litepair.boards.board import Board
from litepair.boards.clocks import Clocks
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.serial_port import SerialPort, tuning_word
from litepair.gateware.soc import LitePairSoC, SocOptions

_PINS = [
    (name, 0, Pins(sites), IOStandard("LVCMOS33"), Misc("PULLMODE=UP"))
    for name, sites in {
        "scl": "PMOD:1",
        "sda": "PMOD:2",
        "console_rx": "P2 PMOD:3",
        "console_tx": "P3 PMOD:4",
    }.items()
]


def make_soc(engines: Sequence[EngineSpec], options: SocOptions, chip: str) -> LitePairSoC:
    """Return the SoC with its console on both USB and the Pmod. The board has only one `chip`."""
    platform = lattice_ecp5_evn.Platform()
    platform.add_extension(_PINS)
    rx, tx = Signal(), Signal()
    serial = SerialPort(rx=rx, tx=tx, tuning=tuning_word(options.clock_hz))
    soc = LitePairSoC(platform, options, serial=serial)
    soc.crg = Clocks(platform, options, make_pll=ECP5PLL, button=~platform.request("rst_n"))
    soc.add_engines(engines)
    soc.ina.connect(platform.request("scl"), platform.request("sda"))
    soc.comb += [
        rx.eq(platform.request("console_rx") == 0b11),  # Whichever is unused idles high.
        platform.request("console_tx").eq(Replicate(tx, 2)),
        platform.request("user_led", 0).eq(ResetSignal()),  # Lit when low.
    ]
    return soc


BOARDS = [
    Board(
        name="ecp5_evn",
        designs={"LFE5UM5G-85F": "hydra"},
        make_soc=make_soc,
        engine_clocks_hz={"LFE5UM5G-85F": 80_000_000},
        profiles={"baremetal": "common", "zephyr": "basic"},
    )
]
