// The 7-series XADC as its registers show it, after UG480: the continuous sequence that the INIT
// parameters select, unipolar results, and reads through the DRP. In any other mode it converts
// nothing. The harness supplies each channel's voltage.

module XADC #(
    parameter [15:0] INIT_41 = 0, INIT_42 = 16'h0800, INIT_48 = 0, INIT_49 = 0, INIT_4F = 0
) (
    input DCLK, RESET, DEN, DWE, CONVST, CONVSTCLK, VP, VN,
    input [6:0] DADDR,
    input [15:0] DI, VAUXP, VAUXN,
    output reg DRDY, EOC,
    output reg [4:0] CHANNEL,
    output reg [15:0] DO
);
    // Negative if the board has no XADC.
    import "DPI-C" function real xadc_volts(input int channel);

    // By channel number: temperature, VCCINT, VCCAUX, VP/VN, two references, VCCBRAM, calibration.
    localparam [31:0] SELECTED = {INIT_49, 7'b0, INIT_48[0], 1'b0, INIT_48[14:8]};
    localparam [31:0] SLOW = {INIT_4F, 16'b0};
    localparam CONTINUOUS = INIT_41[15:12] == 2 && SELECTED != 0;
    localparam DIVIDER = INIT_42[15:8] < 2 ? 2 : INIT_42[15:8];

    reg [15:0] results[0:31];
    reg [4:0] converting;
    reg [3:0] reading;
    reg [6:0] address;
    integer clocks, code;
    real volts;

    always @(posedge DCLK) begin
        EOC <= 0;
        if (!SELECTED[converting]) begin
            converting <= converting + 1;
        end else if (clocks < DIVIDER * (SLOW[converting] ? 32 : 26)) begin
            clocks <= clocks + 1;
        end else begin
            volts = xadc_volts(converting);
            // Supplies reach the converter divided by three.
            if (converting == 1 || converting == 2 || converting == 6) volts = volts / 3;
            code = $rtoi(volts * 4096 + 0.5);
            results[converting] <= (code > 4095 ? 4095 : code) << 4;
            CHANNEL <= converting;
            EOC <= CONTINUOUS && volts >= 0;
            converting <= converting + 1;
            clocks <= 0;
        end

        // The data is valid only with DRDY, some cycles after the request.
        if (DEN) address <= DADDR;
        reading <= {reading[2:0], DEN};
        DRDY <= reading[3];
        DO <= reading[3] && address < 32 ? results[address[4:0]] : 16'hffff;
        if (RESET) {converting, reading, clocks, EOC} <= 0;
    end
endmodule
