"""The manual of registers and instructions. Run this module to print docs/registers.md."""

from collections.abc import Iterable, Mapping

from litepair.gateware.bus.layout import WINDOW_BYTES, Register, Status, Step, signature
from litepair.gateware.engine.isa import TEST_WAIT, Control, InstructionTable
from litepair.gateware.engine.spec import CALL_DEPTH
from litepair.gateware.engine.unit import UNIT_KINDS, Unit
from litepair.gateware.ports.pins import BusAdapter
from litepair.host.design import Design, load_design
from litepair.host.export.templates import render

_JUMP_WAIT = "The engine's"
# What each does, and the least wait that it needs.
_CONTROLS: Mapping[Control, tuple[str, int | str]] = {
    Control.NOP: ("Only wait", 0),
    Control.CALL: (
        f"Run the routine at `target` 1 + `repeats` times, to a depth of {CALL_DEPTH}",
        _JUMP_WAIT,
    ),
    Control.RETURN: ("End a routine or, with no call outstanding, the program", _JUMP_WAIT),
    Control.TEST: ("Read the top bit of register `c`", TEST_WAIT),
    Control.CALL_IF: ("Right after a `test`: a `call`, if that bit was set", _JUMP_WAIT),
}


def manual(design: Design, adapter: BusAdapter | None = None) -> str:
    """Return a design's registers.md.

    With an adapter, it is an export's: it has the pins too, and only the design's own operations.
    """
    own = (unit for spec in design.specs for unit in spec.units)
    units: Iterable[Unit | type[Unit]] = own if adapter else UNIT_KINDS.values()
    return render(
        "registers.md",
        design=design,
        adapter=adapter,
        window_bytes=WINDOW_BYTES,
        registers=list(Register),
        statuses=list(Status),
        steps=list(Step),
        controls=[(each, *_CONTROLS[each]) for each in Control],
        operations=dict.fromkeys(x for unit in units for x in unit.operations),
        engines=[(InstructionTable(spec), signature(spec)) for spec in design.specs],
    )


if __name__ == "__main__":
    print(manual(load_design("default")), end="")
