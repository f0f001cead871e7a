"""A core as one Verilog module, with readable names.

Verilator's lint objects to a file of several modules, so this is the form that fits in one file.
"""

from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.ports.core import PortedCore
from litepair.gateware.ports.pins import BusAdapter
from litepair.gateware.verilog.module import driven_by, printed, rewritten
from litepair.gateware.verilog.names import identifier, names_in, proposed_names
from litepair.gateware.verilog.rams import cut_rams
from litepair.gateware.verilog.units import unit_ports
from litepair.gateware.verilog.variables import finding_variables


def flat_verilog(spec: EngineSpec, adapter: type[BusAdapter], *, name: str) -> dict[str, str]:
    """Return the module, and any contents of its memories, as text by file name."""
    with finding_variables():
        core = PortedCore(spec, adapter)
        fragment, engine = core.get_fragment(), core.core.engine
        proposed = proposed_names(core) | {core.cd_sys.rst: "reset"}
        for label, unit, port in zip(engine.units, spec.units, engine.unit_ports, strict=True):
            proposed |= {x.signal: identifier(label, x.name) for x in unit_ports(unit, port)}
        pins = {pin.signal: pin.name for pin in core.adapter.pins}
        fragment, _ = rewritten(fragment, set(pins))
        names = names_in(fragment, proposed, pins)
        # Each RAM is cut out only to name its wires as `Hierarchy` does.
        for memory, part in list(cut_rams(fragment, pins.keys() & driven_by(fragment))):
            fragment.specials |= part.logic.specials
            for each in part.ports:
                names.give(each.signal, f"{names.get(memory, 'memory')}_ram_{each.name}")
        names.give_to_the_rest(fragment)
        names.apply()
        return printed(fragment, name=name, ports=set(pins))
