"""One hard multiplier with its output register, as Verilog that lies inside the engine's module.

Yosys does not infer the registers of an ECP5's DSP, so the macro LITEPAIR_ECP5 chooses the
primitive. Without it the product is inferred.
"""

from collections.abc import Iterator
from typing import Any

from migen import ClockSignal, Signal
from migen.fhdl.specials import SPECIAL_INPUT, SPECIAL_OUTPUT, Special

DSP_BITS = 18

_VERILOG = """\
generate if (1) begin : {name}
`ifdef LITEPAIR_ECP5
    MULT18X18D #(.REG_OUTPUT_CLK("CLK0")) dsp (
        .CLK0({clock}), .CE0(1'b1), .RST0(1'b0), .SOURCEA(1'b0), .SOURCEB(1'b0),
        .SIGNEDA(1'b{a_signed:d}), .SIGNEDB(1'b{b_signed:d}),
        {pins}
    );
`else
    wire signed [18:0] factor_a = {{1'b{a_signed:d} & {a}[17], {a}}};
    reg signed [35:0] held_product;
{inferred}
    assign {product} = held_product;
`endif
end endgenerate

"""
_WHOLE = """\
    wire signed [18:0] factor_b = {{1'b{b_signed:d} & {b}[17], {b}}};
    always @(posedge {clock}) held_product <= factor_a * factor_b;"""
# One port of a DSP48E1 has only 18 bits with a sign, so its adder takes the top row.
_TOP_ROW_APART = """\
    wire signed [17:0] factor_b = {{1'b0, {b}[16:0]}};
    wire signed [35:0] top_row = {b}[17] ? {{factor_a, 17'b0}} : 36'b0;
    always @(posedge {clock}) held_product <= factor_a * factor_b + top_row;"""


class Dsp(Special):
    """`product` is a * b, a cycle later. Each factor has `DSP_BITS` bits, signed or not."""

    def __init__(self, a: Signal, b: Signal, *, a_signed: bool, b_signed: bool) -> None:
        super().__init__()
        self.name_override = "hard_multiplier"
        self.clock, self.a, self.b = ClockSignal(), a, b
        self.product = Signal(2 * DSP_BITS, name="dsp_product")
        self.signs = {"a_signed": a_signed, "b_signed": b_signed}

    def iter_expressions(self) -> Iterator[tuple["Dsp", str, int]]:
        """Tell Migen which attributes are its pins."""
        yield from ((self, name, SPECIAL_INPUT) for name in ("clock", "a", "b"))
        yield self, "product", SPECIAL_OUTPUT

    @staticmethod
    def emit_verilog(dsp: "Dsp", namespace: Any, add_data_file: object) -> str:
        """Return its text, as Migen asks of a special."""
        names = {pin: namespace.get_name(getattr(dsp, pin)) for _, pin, _ in dsp.iter_expressions()}
        pins = ",\n        ".join(
            ", ".join(f".{pin[0].upper()}{bit}({names[pin]}[{bit}])" for bit in range(bits))
            for pin, bits in (("a", DSP_BITS), ("b", DSP_BITS), ("product", 2 * DSP_BITS))
        )
        fields = names | dsp.signs
        inferred = (_WHOLE if any(dsp.signs.values()) else _TOP_ROW_APART).format(**fields)
        return _VERILOG.format(name=namespace.get_name(dsp), pins=pins, inferred=inferred, **fields)
