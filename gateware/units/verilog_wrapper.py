"""Connects a Verilog module to a unit's port."""

from migen import C, ClockSignal, Instance, Module, Signal

from litepair.gateware.engine.unit import UnitPort


class VerilogModule(Module):
    """The module's ports are clk, rst, start_OPERATION, a, b, tag, done, result and result_tag,
    with condition, c and shift if an operation reads them. It gets the parameters WIDTH and
    TAG_BITS, and any others given here.
    """

    def __init__(self, name: str, port: UnitPort, **parameters: int) -> None:
        # An engine also resets itself after a bad job, which reaches registers but no instance.
        reset = Signal(name="unit_reset", reset=1)
        self.sync += reset.eq(0)

        reads = "".join(operation.reads for operation in port.start)
        inputs = {"clk": ClockSignal(), "rst": reset, "a": port.a, "b": port.b, "tag": port.tag}
        inputs |= {f"start_{operation.name}": strobe for operation, strobe in port.start.items()}
        inputs |= {"condition": port.condition} if "c" in reads else {}
        inputs |= {"c": port.c} if any(each.whole_c for each in port.start) else {}
        inputs |= {"shift": port.shift} if "s" in reads else {}
        parameters |= {"WIDTH": len(port.a), "TAG_BITS": len(port.tag)}
        self.specials += Instance(
            name,
            # Migen would make each as narrow as its value, and sums of them would wrap.
            **{f"p_{key}": C(x, max(32, x.bit_length() + 1)) for key, x in parameters.items()},
            **{f"i_{pin}": signal for pin, signal in inputs.items()},
            **{f"o_{pin}": getattr(port, pin) for pin in ("done", "result", "result_tag")},
        )
