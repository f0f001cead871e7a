"""A core behind one of the bus adapters: the module that `litepair export` writes."""

from migen import ClockDomain, Module

from litepair.gateware.bridge import Bridge
from litepair.gateware.cores.engine_core import EngineCore
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.memories import word_bus
from litepair.gateware.ports.ahb import AhbAdapter
from litepair.gateware.ports.axi_lite import AxiLiteAdapter
from litepair.gateware.ports.pins import WHOLE_WORD, BusAdapter
from litepair.gateware.ports.wishbone import WishboneAdapter

ADAPTERS: dict[str, type[BusAdapter]] = {
    "wishbone": WishboneAdapter,
    "axi-lite": AxiLiteAdapter,
    "ahb": AhbAdapter,
}


class PortedCore(Module):
    """A core whose ports are `adapter.pins`. Writing part of a register gets a bus error."""

    def __init__(self, spec: EngineSpec, adapter: type[BusAdapter]) -> None:
        registers, memory = word_bus(), word_bus()
        self.submodules.core = core = EngineCore(spec)
        self.submodules.bridge = Bridge(core.master, memory, domains=("sys", "sys"))
        self.submodules.adapter = port = adapter(registers=registers, memory=memory)
        port.output("irq", core.irq)
        self.register_bus, self.memory_bus = registers, memory  # Their wires are named so.

        self.clock_domains.cd_sys = ClockDomain("sys")
        self.cd_sys.clk = port.input(adapter.clock)
        self.comb += self.cd_sys.rst.eq(port.input(adapter.reset) == adapter.reset_level)

        # The registers ignore byte selects, so part of a word would start a job at a stray address.
        partial = registers.we & (registers.sel != WHOLE_WORD)
        self.comb += [
            registers.connect(core.slave, omit={"stb", "err"}),
            core.slave.stb.eq(registers.stb & ~partial),
        ]
        self.sync += registers.err.eq(registers.cyc & registers.stb & partial & ~registers.err)
