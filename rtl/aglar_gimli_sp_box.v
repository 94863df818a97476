// Gimli's SP-box: one round of one column.
`default_nettype none

module aglar_gimli_sp_box (
    input  wire [31:0] x_in,
    input  wire [31:0] y_in,
    input  wire [31:0] z_in,
    output reg  [31:0] x_out,
    output reg  [31:0] y_out,
    output reg  [31:0] z_out
);
    // XOR, spelled so that a mapper for standard cells shares its NAND with the AND terms below.
    function [31:0] add(input [31:0] a, input [31:0] b);
        add = (a | b) & ~(a & b);
    endfunction

    // One block, or in an event-driven simulator each round would multiply the glitches.
    reg [31:0] x, y, z;
    always @* begin
        x = {x_in[7:0], x_in[31:8]};
        y = {y_in[22:0], y_in[31:23]};
        z = z_in;
        x_out = add(add(z, y), (x & y) << 3);
        y_out = add(add(x, y), (x | z) << 1);
        z_out = add(x & ~(z << 1) | ~x & (z << 1), (y & z) << 2);  // no NAND to share
    end
endmodule

`default_nettype wire
