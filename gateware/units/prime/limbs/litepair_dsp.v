// One hard multiplier, with its output register.
// Define LITEPAIR_ECP5 to instantiate the ECP5's primitive. Otherwise the product is inferred.
// SPDX-License-Identifier: BSD-2-Clause
`timescale 1ns / 1ps
module litepair_dsp #(
    parameter [0:0] A_SIGNED = 1'b1,
    parameter [0:0] B_SIGNED = 1'b1
) (
    input wire clk,
    input wire [17:0] a,
    input wire [17:0] b,
    output wire [35:0] p
);
`ifdef LITEPAIR_ECP5
    MULT18X18D #(.REG_OUTPUT_CLK("CLK0")) primitive_dsp (
        .CLK0(clk), .CE0(1'b1), .RST0(1'b0),
        .SIGNEDA(A_SIGNED), .SIGNEDB(B_SIGNED), .SOURCEA(1'b0), .SOURCEB(1'b0),
        .A0(a[0]), .A1(a[1]), .A2(a[2]), .A3(a[3]), .A4(a[4]), .A5(a[5]),
        .A6(a[6]), .A7(a[7]), .A8(a[8]), .A9(a[9]), .A10(a[10]), .A11(a[11]),
        .A12(a[12]), .A13(a[13]), .A14(a[14]), .A15(a[15]), .A16(a[16]), .A17(a[17]),
        .B0(b[0]), .B1(b[1]), .B2(b[2]), .B3(b[3]), .B4(b[4]), .B5(b[5]),
        .B6(b[6]), .B7(b[7]), .B8(b[8]), .B9(b[9]), .B10(b[10]), .B11(b[11]),
        .B12(b[12]), .B13(b[13]), .B14(b[14]), .B15(b[15]), .B16(b[16]), .B17(b[17]),
        .P0(p[0]), .P1(p[1]), .P2(p[2]), .P3(p[3]), .P4(p[4]), .P5(p[5]),
        .P6(p[6]), .P7(p[7]), .P8(p[8]), .P9(p[9]), .P10(p[10]), .P11(p[11]),
        .P12(p[12]), .P13(p[13]), .P14(p[14]), .P15(p[15]), .P16(p[16]), .P17(p[17]),
        .P18(p[18]), .P19(p[19]), .P20(p[20]), .P21(p[21]), .P22(p[22]), .P23(p[23]),
        .P24(p[24]), .P25(p[25]), .P26(p[26]), .P27(p[27]), .P28(p[28]), .P29(p[29]),
        .P30(p[30]), .P31(p[31]), .P32(p[32]), .P33(p[33]), .P34(p[34]), .P35(p[35])
    );
`else
    wire signed [18:0] x = {A_SIGNED & a[17], a};
    wire signed [18:0] y = {B_SIGNED & b[17], b};
    reg signed [35:0] product;
    generate
        if (A_SIGNED | B_SIGNED) begin : g_whole
            always @(posedge clk) product <= x * y;
        end else begin : g_top_row_apart
            // A DSP48E1 has one port of 18 bits with a sign, so its adder takes b's top row.
            wire signed [17:0] rest = {y[18], y[16:0]};
            wire signed [35:0] row = y[17] ? {x, 17'b0} : 36'b0;
            always @(posedge clk) product <= x * rest + row;
        end
    endgenerate
    assign p = product;
`endif
endmodule
