"""Adds cores to any LiteX SoC."""

from collections.abc import Sequence
from types import SimpleNamespace

from litex.soc.integration.soc import SoC, SoCRegion
from litex.soc.interconnect import wishbone
from migen import Cat, ClockDomainsRenamer, Module, Signal
from migen.genlib.cdc import MultiReg

from litepair.gateware.bridge import Bridge
from litepair.gateware.bus.layout import WINDOW_BYTES
from litepair.gateware.cores.engine_core import EngineCore
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.memories import word_bus


def core_name(index: int) -> str:
    """Return the name of an engine's module and bus region in the SoC, counting from 0."""
    return f"engine{index}"


def add_engines(
    soc: SoC, specs: Sequence[EngineSpec], *, domain: str = "sys", direct: bool = False
) -> list[EngineCore]:
    """Give each engine a region for its registers, named by `core_name`, and a bus master.

    `direct` leaves out the master's bridge. That is safe on a shared Wishbone bus with no cache,
    where no access of the engine's is under way while the CPU writes STOP. The engines share one
    interrupt, since Zephyr 3.7 serves only one from a custom core.
    """
    cores = [_add_core(soc, core_name(i), spec, domain, direct) for i, spec in enumerate(specs)]
    soc.engines = Module()
    soc.engines.ev = SimpleNamespace(irq=Signal(name="engines_irq"))
    soc.comb += soc.engines.ev.irq.eq(Cat(0, *(core.ev.irq for core in cores)) != 0)
    if soc.irq.enabled:
        soc.irq.add("engines")
    return cores


def _add_core(soc: SoC, name: str, spec: EngineSpec, domain: str, direct: bool) -> EngineCore:
    core: EngineCore = ClockDomainsRenamer(domain)(EngineCore(spec))
    soc.add_module(name=name, module=core)
    slave, master = core.slave, core.master
    if domain != "sys":
        slave, core.ev.irq = word_bus(), Signal(name="irq")
        soc.submodules += Bridge(slave, core.slave, domains=("sys", domain))
        soc.specials += MultiReg(core.irq, core.ev.irq)
    if domain != "sys" or not direct:
        master = word_bus()
        soc.submodules += Bridge(core.master, master, domains=(domain, "sys"))
    if hasattr(soc, "ctrl"):
        master = _failing_on_timeout(soc, master)
    region = SoCRegion(origin=soc.mem_map.get(name), size=WINDOW_BYTES, cached=False)
    soc.bus.add_slave(name=name, slave=slave, region=region)
    soc.bus.add_master(name=name, master=master)
    return core


def _failing_on_timeout(soc: SoC, master: wishbone.Interface) -> wishbone.Interface:
    """LiteX's Wishbone acknowledges an access that no slave answers, and tells only `ctrl`."""
    bus, timed_out = word_bus(), getattr(soc.ctrl, "bus_error", 0)
    soc.comb += master.connect(bus, omit={"err"})
    soc.comb += master.err.eq(bus.err | bus.ack & timed_out)
    return bus
