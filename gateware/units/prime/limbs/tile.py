"""A multiplier of up to 36 by 36 bits on four DSPs, as Verilog inside the engine's module.

Yosys does not infer the registers of an ECP5's DSP, so the macro LITEPAIR_ECP5 chooses primitives,
and adds their products in logic. Without it, each product is added to the one before, which a
DSP48E1 does with its own adder, for less energy.
"""

from collections.abc import Iterator
from typing import Any

from migen import ClockSignal, Signal
from migen.fhdl.specials import SPECIAL_INPUT, SPECIAL_OUTPUT, Special

DSP_BITS = 18
TILE_BITS = 2 * DSP_BITS

_VERILOG = """\
generate if (1) begin : {name}
    localparam BITS = {bits}, CUT = {cut};
    wire signed [CUT:0] x0 = {{1'b0, {x}[CUT-1:0]}}, y0 = {{1'b0, {y}[CUT-1:0]}};
    wire signed [BITS-CUT:0] x1 = {{1'b{signed:d} & {x}[BITS-1], {x}[BITS-1:CUT]}};
    wire signed [BITS-CUT:0] y1 = {{1'b{signed:d} & {y}[BITS-1], {y}[BITS-1:CUT]}};
    reg signed [BITS+1:0] middle;
    reg [CUT-1:0] lowest;
`ifdef LITEPAIR_ECP5
    wire signed [17:0] pins_x0 = x0, pins_x1 = x1, pins_y0 = y0, pins_y1 = y1;
    wire signed [35:0] x0y0, x0y1, x1y0, x1y1;
{primitives}
    reg signed [2*BITS-CUT-1:0] outer, above;
    always @(posedge {clock}) begin
        {{outer, lowest}} <= {{x1y1, x0y0[2*CUT-1:0]}};
        middle <= x0y1 + x1y0;
        above <= outer + middle;
    end
`else
    reg signed [2*CUT:0] x0y0;
    reg signed [BITS:0] x0y1, x1y0;
    reg signed [BITS-CUT:0] late_x1, late_y1;
    reg signed [2*(BITS-CUT)-1:0] x1y1, top;
    reg [CUT-1:0] second;
    wire signed [BITS+1:0] partial = x0y1 + \
$signed({{{{(BITS-CUT){{x0y0[2*CUT]}}}}, x0y0[2*CUT:CUT]}});
    wire [2*BITS-CUT-1:0] above = {{top, second}};
    always @(posedge {clock}) begin
        x0y0 <= {lowest_product};
        x0y1 <= x0 * y1;
        x1y0 <= x1 * y0;
        {{late_x1, late_y1}} <= {{x1, y1}};
        lowest <= x0y0[CUT-1:0];
        middle <= x1y0 + partial;
        x1y1 <= late_x1 * late_y1;
        second <= middle[CUT-1:0];
        top <= x1y1 + $signed({{{{(BITS-CUT-2){{middle[BITS+1]}}}}, middle[BITS+1:CUT]}});
    end
`endif
    reg [CUT-1:0] first;
    always @(posedge {clock}) first <= lowest;
    assign {product} = {{above, first}};
end endgenerate

"""
_PRIMITIVE = """\
    MULT18X18D #(.REG_OUTPUT_CLK("CLK0")) dsp_{x}{y} (
        .CLK0({clock}), .CE0(1'b1), .RST0(1'b0), .SOURCEA(1'b0), .SOURCEB(1'b0),
        .SIGNEDA(1'b{x_signed:d}), .SIGNEDB(1'b{y_signed:d}),
        {pins}
    );"""
# One port of a DSP48E1 has only 18 bits with a sign, so its adder takes the top row.
_TOP_ROW_APART = "x0 * $signed({1'b0, y0[16:0]}) + $signed(y0[17] ? {x0, 17'b0} : 36'b0)"


class Tile(Special):
    """`product` is x * y, three cycles later. The factors are alike, and fit 36 signed bits."""

    def __init__(self, x: Signal, y: Signal) -> None:
        super().__init__()
        self.name_override = "tile"
        self.clock, self.x, self.y = ClockSignal(), x, y
        self.product = Signal((2 * len(x), x.signed), name="tile_product")

    def iter_expressions(self) -> Iterator[tuple["Tile", str, int]]:
        """Tell Migen which attributes are its pins."""
        yield from ((self, name, SPECIAL_INPUT) for name in ("clock", "x", "y"))
        yield self, "product", SPECIAL_OUTPUT

    @staticmethod
    def emit_verilog(tile: "Tile", namespace: Any, add_data_file: object) -> str:
        """Return its text, as Migen asks of a special."""
        pins = {x: namespace.get_name(getattr(tile, x)) for _, x, _ in tile.iter_expressions()}
        # Unsigned halves of 17 bits suit every DSP, so only the widest tiles have more.
        cut = max(DSP_BITS - 1, len(tile.x) - DSP_BITS)
        fits_signed = cut < DSP_BITS
        return _VERILOG.format(
            name=namespace.get_name(tile),
            bits=len(tile.x),
            cut=cut,
            signed=tile.x.signed,
            primitives="\n".join(_primitives(pins["clock"], signs=(fits_signed, True))),
            lowest_product="x0 * y0" if fits_signed else _TOP_ROW_APART,
            **pins,
        )


def _primitives(clock: str, signs: tuple[bool, bool]) -> Iterator[str]:
    """`signs` says whether the lower and the upper halves are read as signed."""
    for x, x_signed in zip(("x0", "x1"), signs, strict=True):
        for y, y_signed in zip(("y0", "y1"), signs, strict=True):
            buses = (
                ("A", f"pins_{x}", DSP_BITS),
                ("B", f"pins_{y}", DSP_BITS),
                ("P", x + y, TILE_BITS),
            )
            pins = ",\n        ".join(
                ", ".join(f".{port}{bit}({name}[{bit}])" for bit in range(bits))
                for port, name, bits in buses
            )
            yield _PRIMITIVE.format(
                x=x, y=y, x_signed=x_signed, y_signed=y_signed, clock=clock, pins=pins
            )
