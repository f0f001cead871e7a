// One engine works at a time, and `second` gives it the bus.
module two_engines (
    input second, wb_clk_i, wb_rst_i, wbs_cyc_i, wbs_stb_i, wbs_we_i, wbm_ack_i,
    input [3:0] wbs_sel_i,
    input [4:0] wbs_adr_i,
    input [31:0] wbs_dat_i, wbm_dat_i,
    output irq, wbs_ack_o, wbm_cyc_o, wbm_stb_o, wbm_we_o,
    output [31:0] wbs_dat_o, wbm_adr_o, wbm_dat_o
);
    wire [100:0] outputs[2];
    assign {wbm_dat_o, wbm_adr_o, wbs_dat_o, wbm_we_o, wbm_stb_o, wbm_cyc_o, wbs_ack_o, irq} =
        outputs[second];

`define PINS(n) .wbs_cyc_i(wbs_cyc_i && second == n), .wbm_ack_i(wbm_ack_i && second == n), \
    .irq(outputs[n][0]), .wbs_ack_o(outputs[n][1]), .wbm_cyc_o(outputs[n][2]), \
    .wbm_stb_o(outputs[n][3]), .wbm_we_o(outputs[n][4]), .wbs_dat_o(outputs[n][5+:32]), \
    .wbm_adr_o(outputs[n][37+:32]), .wbm_dat_o(outputs[n][69+:32]), \
    .wbm_err_i(1'b0), .wbs_err_o(), .wbm_sel_o(), .*

    litepair_engine0 engine0 (`PINS(0));
    litepair_engine1 engine1 (`PINS(1));
endmodule
