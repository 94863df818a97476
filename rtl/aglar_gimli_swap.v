// The swap and the constant that follow the SP-boxes in row x, where they differ between cycles.
`default_nettype none

// Mapped on its own, each bit is one 6-input LUT. Otherwise the SP-boxes are repeated inside it.
(* keep_hierarchy *)
module aglar_gimli_swap (
    input  wire [127:0] x,
    input  wire [127:0] shifted,
    input  wire [  1:0] swap,   // 0 hands on `shifted`; 1 no swap, 2 the small one, 3 the big one
    input  wire [  2:0] group,  // the round's number, over 4
    output wire [127:0] result
);
    wire [31:0] constant = 32'h9e377900 | {27'b0, group, 2'b0};
    wire [127:0] small_swap = {x[95:64], x[127:96], x[31:0], x[63:32] ^ constant};
    wire [127:0] big_swap = {x[63:0], x[127:64]};

    assign result = swap[1] ? (swap[0] ? big_swap : small_swap) : (swap[0] ? x : shifted);
endmodule

`default_nettype wire
