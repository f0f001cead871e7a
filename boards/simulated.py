"""The board that Verilator runs. Its harness supplies the clocks, the console and the sensors."""

from collections.abc import Sequence

from litedram.modules import MT41K128M16, MT48LC16M16
from litedram.phy.model import SDRAMPHYModel
from litespi.phy.model import LiteSPIPHYModel
from litex.build.generic_platform import GenericPlatform, Pins
from litex.gen import LiteXModule
from litex.soc.interconnect import stream
from migen import Cat, ClockDomain, Constant, If, Memory, Module, Signal

from litepair.boards import ulx3s
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.monitors.xadc import XadcMonitor
from litepair.gateware.serial_port import SerialPort
from litepair.gateware.soc import ENGINE_DOMAIN, LitePairSoC, SocOptions, flash_chip

FLASH_MEMORY = "flash"
_PINS = {
    **dict.fromkeys(("cpu_clock", "engine_clock", "reset", "reset_wanted", "polling"), 1),
    **dict.fromkeys(("rx", "tx", "in_valid", "in_ready", "out_valid"), 1),
    **dict.fromkeys(("scl_out", "sda_out", "sda_in", "working"), 1),
    **dict.fromkeys(("in_data", "out_data"), 8),
    **dict.fromkeys(("tuning", "clock_hz", "engine_hz"), 32),
}
_ARTY_CHANNELS = (1, 9, 10)


class _Clocks(LiteXModule):
    def __init__(self, pins: dict[str, Signal], options: SocOptions) -> None:
        self.rst = pins["reset_wanted"]  # LiteX drives this from the SoC's reset register.
        clocks = {"sys": pins["cpu_clock"]}
        if options.has_engine_clock:
            clocks[ENGINE_DOMAIN] = pins["engine_clock"]
        for name, clock in clocks.items():
            domain = ClockDomain(name)
            setattr(self, f"cd_{name}", domain)
            self.comb += [domain.clk.eq(clock), domain.rst.eq(pins["reset"])]


class _Console(Module):
    """The boards' own serial port, or, while `tuning` is 0, a byte stream with no baud rate."""

    def __init__(self, pins: dict[str, Signal]) -> None:
        self.sink, self.source = (stream.Endpoint([("data", 8)]) for _ in range(2))
        self.submodules.port = SerialPort(rx=pins["rx"], tx=pins["tx"], tuning=pins["tuning"])
        self.comb += If(
            pins["tuning"] != 0,
            self.sink.connect(self.port.sink),
            self.port.source.connect(self.source),
        ).Else(
            self.source.valid.eq(pins["in_valid"]),
            self.source.data.eq(pins["in_data"]),
            pins["in_ready"].eq(self.source.ready),
            self.sink.ready.eq(1),
            pins["out_valid"].eq(self.sink.valid),
            pins["out_data"].eq(self.sink.data),
        )


def make_soc(
    engines: Sequence[EngineSpec], options: SocOptions, *, has_xadc: bool = True
) -> LitePairSoC:
    """Return the SoC with the pins that the Verilator harness drives, and models for any DRAM."""
    wiring = [(name, 0, Pins(width)) for name, width in _PINS.items()]
    platform = GenericPlatform("simulated", wiring, name="simulated")
    pins = {name: platform.request(name) for name in _PINS}
    soc = LitePairSoC(platform, options, serial=_Console(pins), simulated=True)
    soc.crg = _Clocks(pins, options)
    if options.dram:
        _add_memory_models(soc)
    soc.add_engines(engines)

    if has_xadc:
        grounded = (Constant(0, 1),) * 2  # The XADC's model asks the harness for its voltages.
        soc.xadc = XadcMonitor(dict.fromkeys(_ARTY_CHANNELS, grounded), clock_hz=options.clock_hz)
    empty, events = soc.uart._rxempty, soc.uart.ev.enable.fields
    # Bare metal polls. Zephyr enables this event alone, and sleeps; LiteX's BIOS enables both.
    wants_input = empty.we | events.rx & ~events.tx
    soc.comb += [
        pins["clock_hz"].eq(options.clock_hz),
        pins["engine_hz"].eq(options.engine_hz),
        # High when the firmware wants input and has none, so that the simulator can sleep.
        pins["polling"].eq(wants_input & empty.status),
        pins["working"].eq(Cat(0, *(core.running for core in soc.cores)) != 0),
        pins["scl_out"].eq(soc.ina.i2c.scl_out),
        pins["sda_out"].eq(soc.ina.i2c.sda_out),
        soc.ina.i2c.sda_in.eq(pins["sda_in"]),
    ]
    return soc


def _add_memory_models(soc: LitePairSoC) -> None:
    """Add LiteX's models of a board's DRAM, with its timings at that board's clock, and flash."""
    if soc.options.is_single_rate:
        module, cache = MT48LC16M16(50e6, "1:1"), {"l2_cache_size": ulx3s.CACHE_BYTES}
    else:
        module, cache = MT41K128M16(100e6, "1:4"), {}
    soc.sdrphy = SDRAMPHYModel(module, data_width=16, clk_freq=module.clk_freq)
    soc.add_sdram(phy=soc.sdrphy, module=module, **cache)
    for test in ("DATA", "ADDR"):
        soc.add_constant(f"MEMTEST_{test}_SIZE", 1024)
    # Contents make LiteX read the flash from a file, which is replaced once the firmware is built.
    soc.spiflash_phy = LiteSPIPHYModel(flash_chip(), init=[0])
    (memory,) = (x for x in soc.spiflash_phy.phy._fragment.specials if isinstance(x, Memory))
    memory.name_override = FLASH_MEMORY
    soc.add_boot_flash(offset=0x1000, phy=soc.spiflash_phy)
