"""A core alone, as Verilog with fixed port names, for synthesis and test benches."""

import re

from litex.gen.fhdl import verilog
from migen import ClockDomain, Module, Signal

from litepair.gateware.cores.engine_core import EngineCore
from litepair.gateware.engine.spec import EngineSpec

TOP = "litepair_core"
_MASTER_DRIVES = ("adr", "dat_w", "sel", "cyc", "stb", "we")
_SLAVE_DRIVES = ("dat_r", "ack", "err")


class _Standalone(Module):
    def __init__(self, spec: EngineSpec) -> None:
        self.clock_domains.cd_sys = ClockDomain("sys")
        self.submodules.core = core = EngineCore(spec)
        self.ports = {self.cd_sys.clk, self.cd_sys.rst}

        self._expose("irq", core.irq, output=True)
        self._expose("running", core.running, output=True)
        for name in _MASTER_DRIVES + _SLAVE_DRIVES:
            self._expose(f"master_{name}", getattr(core.master, name), name in _MASTER_DRIVES)
            self._expose(f"slave_{name}", getattr(core.slave, name), name in _SLAVE_DRIVES)

    def _expose(self, name: str, signal: Signal, output: bool) -> None:
        port = Signal(len(signal), name_override=name)
        self.comb += port.eq(signal) if output else signal.eq(port)
        self.ports.add(port)


def core_verilog(spec: EngineSpec) -> str:
    """Return module `TOP`, with ports sys_clk, sys_rst, irq, running, master_* and slave_*."""
    top = _Standalone(spec)
    source = without_comments(verilog.convert(top, ios=top.ports, name=TOP).main_source)
    # LiteX also draws the hierarchy of whichever SoC this process built last.
    return re.sub(r"^/\*\n.*?^\*/\n", "", source, flags=re.DOTALL | re.MULTILINE)


def without_comments(source: str) -> str:
    """Drop LiteX's comment lines: they hold the date, and builds are cached by content."""
    lines = source.splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith("//"))
