// Either permutation core, by a parameter.
`default_nettype none

module aglar_gimli_either #(
    parameter SERIAL = 0,
    parameter ROUNDS_PER_CYCLE = 1  // unless SERIAL
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        shift,
    input  wire        start,
    input  wire [31:0] din,
    output wire [31:0] dout,
    output wire        busy,
    output wire        done
);
    generate
        if (SERIAL != 0) begin : serial
            aglar_gimli_serial core (
                .clk(clk), .rst(rst), .shift(shift), .start(start), .din(din),
                .dout(dout), .busy(busy), .done(done)
            );
        end else begin : parallel
            aglar_gimli #(.ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)) core (
                .clk(clk), .rst(rst), .shift(shift), .start(start), .din(din),
                .dout(dout), .busy(busy), .done(done)
            );
        end
    endgenerate
endmodule

`default_nettype wire
