"""A core as a tree of Verilog modules: its units, and the RAMs and multipliers in it and them."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from migen import ClockDomain, Instance, Memory, Module, ResetSignal, Signal
from migen.fhdl.structure import _Fragment

from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.unit import Unit, UnitPort
from litepair.gateware.ports.core import PortedCore
from litepair.gateware.ports.pins import BusAdapter
from litepair.gateware.verilog.module import driven_by, printed, rewritten
from litepair.gateware.verilog.multipliers import cut_products, cut_tiles
from litepair.gateware.verilog.names import (
    Named,
    Names,
    identifier,
    names_in,
    proposed_names,
    signals_in,
)
from litepair.gateware.verilog.parts import Part, Port, clock_port
from litepair.gateware.verilog.rams import cut_rams
from litepair.gateware.verilog.units import unit_ports, unit_timing
from litepair.gateware.verilog.variables import finding_variables

# Stands for a module's name until its text is known to be unlike the others'.
_UNNAMED = "litepair_unnamed_module"


@dataclass(frozen=True)
class Definition:
    """A Verilog module. `instances` names the module of each instance in it."""

    text: str
    part: Part | None  # None for the top.
    instances: Mapping[str, str] = field(default_factory=dict)


class Hierarchy:
    """The modules of one core. Every name begins with the top's, so that cores can be mixed."""

    def __init__(self, spec: EngineSpec, adapter: type[BusAdapter], *, name: str) -> None:
        self.top = name
        self.modules: dict[str, Definition] = {}
        self.data_files: dict[str, str] = {}
        self._instantiated: dict[Instance, str] = {}
        with finding_variables():
            core = PortedCore(spec, adapter)
            top = self._top(core, spec)
        self.adapter: BusAdapter = core.adapter
        self.modules = {name: top, **dict(sorted(self.modules.items()))}

    def paths(self, module: str) -> list[str]:
        """Return the hierarchical name, below the top, of each instance of a module."""
        return [
            path
            for parent, definition in self.modules.items()
            for instance, child in definition.instances.items()
            if child == module
            for path in (
                [instance]
                if parent == self.top
                else [f"{x}.{instance}" for x in self.paths(parent)]
            )
        ]

    def _top(self, core: PortedCore, spec: EngineSpec) -> Definition:
        engine, known = core.core.engine, dict[Named, str]()
        # An engine also resets its units after a bad job.
        reset = Signal()
        core.comb += reset.eq(ResetSignal() | engine.reset)
        known |= {reset: "unit_reset", core.cd_sys.rst: "reset"}
        units = zip(engine.units.items(), spec.units, engine.unit_ports, strict=True)
        for (label, logic), unit, port in units:
            # Migen leaves a submodule out of its parent once its fragment has been taken.
            instance = self._add_unit(unit, logic, port, clock=core.cd_sys.clk, reset=reset)
            core.specials += instance
            known[instance] = identifier(label)
            for pin in instance.items:
                known.setdefault(pin.expr, identifier(label, pin.name))
        engine._submodules = [x for x in engine._submodules if x[0] not in engine.units]

        pins = {pin.signal: pin.name for pin in core.adapter.pins}
        fragment = core.get_fragment()
        logic, names = self._split(fragment, proposed_names(core) | known, pins)
        return self._definition(logic, names, set(pins), None, self.top)

    def _add_unit(
        self, unit: Unit, logic: Module, port: UnitPort, *, clock: Signal, reset: Signal
    ) -> Instance:
        domain = ClockDomain("sys")
        domain.clk, domain.rst = clock, reset
        fragment = logic.get_fragment()
        fragment.clock_domains.append(domain)
        ports = [
            clock_port(clock),
            Port("rst", reset, False, "Synchronous, active high. Drops every operation under way"),
            *(x._replace(name=identifier(x.name)) for x in unit_ports(unit, port)),
        ]
        pins = {each.signal: each.name for each in ports}
        fragment, names = self._split(fragment, proposed_names(logic), pins)
        used = signals_in(fragment) | {clock}
        part = Part(
            stem=identifier(unit.kind),
            summary=f"An arithmetic unit of the kind `{identifier(unit.kind)}`.",
            timing=list(unit_timing(unit)),
            ports=[each for each in ports if each.signal in used],
            logic=fragment,
        )
        return self._add(part, names)

    def _split(
        self, fragment: _Fragment, proposed: dict[Named, str], pins: Mapping[Signal, str]
    ) -> tuple[_Fragment, Names]:
        """Rewrite logic, put instances in the place of its RAMs and multipliers, and name it."""
        fragment, products = rewritten(fragment, set(pins))
        names = names_in(fragment, proposed, pins)
        parts = [
            (part, f"{names.get(memory, 'memory')}_ram")
            for memory, part in cut_rams(fragment, pins.keys() & driven_by(fragment))
        ]
        parts += [
            (part, f"{names.get(tile, 'tile')}_multiplier") for tile, part in cut_tiles(fragment)
        ]
        parts += [
            (part, f"{names.get(part.ports[-1].signal, 'product')}_multiplier")
            for part in cut_products(fragment, products)
        ]
        for part, label in parts:
            instance = self._add(part, _leaf_names(part))
            fragment.specials.add(instance)
            label = names.give(instance, label)
            for port in part.ports:
                names.give(port.signal, f"{label}_{port.name}")
        names.give_to_the_rest(fragment)
        return fragment, names

    def _add(self, part: Part, names: Names) -> Instance:
        """Parts that come out alike share a module."""
        stem = f"{self.top}_{part.stem}"
        ports = {port.signal for port in part.ports}
        new = self._definition(part.logic, names, ports, part, _UNNAMED)
        for name in (f"{stem}_{n}" if n > 1 else stem for n in count(1)):
            named = Definition(new.text.replace(_UNNAMED, name), part, new.instances)
            if self.modules.setdefault(name, named).text == named.text:
                break
        instance = part.instance(name)
        self._instantiated[instance] = name
        return instance

    def _definition(
        self, logic: _Fragment, names: Names, ports: set[Signal], part: Part | None, name: str
    ) -> Definition:
        names.apply()
        files = printed(logic, name=name, ports=ports)
        text = _with_initial_outputs(files.pop(f"{name}.v"), ports)
        for file, contents in files.items():
            own = f"{self.top}_contents{len(self.data_files)}.init"
            own = next((x for x, known in self.data_files.items() if known == contents), own)
            self.data_files[own], text = contents, text.replace(file, own)
        inner = sorted(logic.specials & self._instantiated.keys(), key=lambda each: each.duid)
        instances = {each.name_override: self._instantiated[each] for each in inner}
        return Definition(_comment(part) + text if part else text, part, instances)


def _leaf_names(part: Part) -> Names:
    names = Names({port.signal: port.name for port in part.ports})
    for special in part.logic.specials:
        if hasattr(special, "name_override"):
            names.give(special, "words" if isinstance(special, Memory) else "tile")
    names.give_to_the_rest(part.logic)
    return names


def _with_initial_outputs(text: str, ports: set[Signal]) -> str:
    """LiteX gives a register its initial value unless it is a port."""
    values = {x.name_override: f"{len(x)}'d{x.reset.value % (1 << len(x))}" for x in ports}
    return re.sub(r"(?m)^ *output reg .*?(\w+)(?=,?$)", lambda x: f"{x[0]} = {values[x[1]]}", text)


def _comment(part: Part) -> str:
    paragraphs: Sequence[str] = [
        " ".join([part.summary, *part.timing]),
        *(f"{port.name}: {port.meaning}." for port in part.ports),
    ]
    lines = (
        textwrap.fill(x, 100, initial_indent="// ", subsequent_indent="//   " if at else "// ")
        for at, x in enumerate(paragraphs)
    )
    return "\n".join(lines).replace("`", "") + "\n"
