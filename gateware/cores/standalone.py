"""A core or a unit alone, as Verilog with fixed port names, for synthesis and test benches."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from litex.gen.fhdl import verilog
from migen import Cat, ClockDomain, If, Module, Mux, Signal
from migen.fhdl.tools import list_targets

from litepair.gateware.cores.engine_core import EngineCore
from litepair.gateware.engine.engine import Engine
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.unit import Unit, UnitPort

TOP = "litepair_core"
UNIT_TAG_BITS = 8
_MASTER_DRIVES = ("adr", "dat_w", "sel", "cyc", "stb", "we")
_SLAVE_DRIVES = ("dat_r", "ack", "err")


@dataclass(frozen=True)
class Sources:
    """Verilog, with what is needed to share a netlist's energy out among its parts."""

    files: dict[str, str]  # Text by file name. The top module is `TOP`.
    # The part that each signal, memory and instance is in. Registers come before other signals.
    parts: dict[str, str]
    units: list[str]  # The parts that are arithmetic units.


class Standalone(Module):
    """A top level that gives its contents a clock, a reset and ports of fixed names."""

    def __init__(self, contents: Module) -> None:
        self.clock_domains.cd_sys = ClockDomain("sys")
        self.submodules.core = contents
        self.ports = {self.cd_sys.clk, self.cd_sys.rst}

    def expose(self, name: str, signal: Signal, *, output: bool) -> None:
        """Connect a signal of the contents to a new port."""
        port = Signal(len(signal), name_override=name)
        self.comb += port.eq(signal) if output else signal.eq(port)
        self.ports.add(port)

    def sources(
        self, units: Iterable[Unit], of_units: Mapping[str, Module], others: Mapping[str, Module]
    ) -> Sources:
        """A part that lies inside another must be listed before it."""
        converted = verilog.convert(self, ios=self.ports, name=TOP)
        parts = parts_by_name(converted.ns.get_name, [*{**of_units, **others}.items()])
        files = {"core.v": without_comments(converted.main_source), **converted.data_files}
        return Sources(files | wrapped_verilog(units), parts, list(of_units))


def parts_by_name(
    name_of: Callable[[object], str], modules: Sequence[tuple[str, Module]]
) -> dict[str, str]:
    """Return a `Sources.parts`, from converted modules with their parts. Inner ones come first."""
    parts: dict[str, str] = {}
    for members in (
        lambda fragment: list_targets(list(fragment.sync.values())),
        lambda fragment: list_targets(fragment.comb),
        lambda fragment: (x for x in fragment.specials if hasattr(x, "name_override")),
    ):
        # Conversion leaves each module's fragment holding those of its submodules too.
        for part, module in modules:
            for name in sorted(map(name_of, members(module._fragment))):
                parts.setdefault(name, part)
    return parts


def core_parts(core: EngineCore) -> dict[str, Module]:
    """Return a core's modules by the name of their part, with the units first."""
    engine = core.engine
    return {
        **engine.units,
        "register file": engine.registers,
        "sequencer": engine.sequencer,
        "decode and write-back": engine,
        "bus": core,
    }


def standalone_core(spec: EngineSpec, traced: bool = False) -> Sources:
    """The ports are sys_clk, sys_rst, irq, running, master_* and slave_*.

    With `traced`, further trace_* outputs show each issue and each write.
    """
    core = EngineCore(spec)
    top, engine = Standalone(core), core.engine
    if traced:
        _expose_trace(top, engine, spec)
    top.expose("irq", core.irq, output=True)
    top.expose("running", core.running, output=True)
    for name in _MASTER_DRIVES + _SLAVE_DRIVES:
        top.expose(f"master_{name}", getattr(core.master, name), output=name in _MASTER_DRIVES)
        top.expose(f"slave_{name}", getattr(core.slave, name), output=name in _SLAVE_DRIVES)
    return top.sources(spec.units, engine.units, core_parts(core))


def _expose_trace(top: Standalone, engine: Engine, spec: EngineSpec) -> None:
    sequencer, registers = engine.sequencer, engine.registers
    # The sequencer fetches ahead, and keeps no address for the word that it issues.
    program = sequencer.program
    held, address, *fetched = (Signal(spec.address_bits) for _ in range(3 + program.reads_ahead))
    top.sync += If(program.read, Cat(*fetched).eq(Cat(program.address, *fetched[:-1])))
    top.sync += held.eq(address)
    top.comb += address.eq(Mux(sequencer.issue, fetched[-1], held))
    for name, signal in {
        "issue": sequencer.issue,
        "address": address,
        "opcode": sequencer.field("code"),
        "operand_a": registers.ports[0].data,
        "operand_b": registers.ports[-1].data,
        "write": registers.write,
        "write_register": registers.write_address,
        "write_value": registers.write_data[: spec.datapath.width],
    }.items():
        top.expose(f"trace_{name}", signal, output=True)


def standalone_unit(unit: Unit) -> Sources:
    """The ports are sys_clk, sys_rst and those of `UnitPort`: unit_start_*, unit_a and so on."""
    port = UnitPort(operations=unit.operations, width=unit.datapath.width, tag_bits=UNIT_TAG_BITS)
    logic = unit.build(port)
    top = Standalone(logic)
    for operation, strobe in port.start.items():
        top.expose(f"unit_start_{operation.name}", strobe, output=False)
        top.comb += port.current[operation].eq(strobe)
    for name in ("a", "b", "c", "condition", "shift", "mode", "tag"):
        top.expose(f"unit_{name}", getattr(port, name), output=False)
    for name in ("done", "result", "result_tag"):
        top.expose(f"unit_{name}", getattr(port, name), output=True)
    return top.sources([unit], {unit.kind: logic}, {})


def wrapped_verilog(units: Iterable[Unit]) -> dict[str, str]:
    """Return the Verilog that these units instantiate, by file name."""
    kinds = {unit.verilog: unit.kind for unit in units if unit.verilog}
    return {f"unit_{kind}.v": text for text, kind in kinds.items()}


def without_comments(source: str) -> str:
    """Drop LiteX's comments, since builds are cached by content.

    They hold the date, and the hierarchy of whichever SoC this process built last.
    """
    return re.sub(r"^//.*?\n|^/\*\n.*?^\*/\n", "", source, flags=re.DOTALL | re.MULTILINE)
