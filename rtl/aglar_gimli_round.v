// One of the rounds that aglar_gimli chains within a cycle. The last also takes in the shift.
`default_nettype none

// Mapped on its own, an SP-box bit and the choice of `shifted` fill one 6-input LUT.
(* keep_hierarchy *)
module aglar_gimli_round #(
    parameter ROUNDS_PER_CYCLE = 1,
    parameter PLACE = 0  // in the chain, from 0
) (
    input  wire [383:0] state,
    input  wire [  4:0] cycles_left,  // this one included
    input  wire         running,      // if low, the last round hands on `shifted`
    input  wire [  1:0] last_swap,    // for the last round's aglar_gimli_swap, if it has one
    input  wire [383:0] shifted,
    output wire [383:0] result
);
    localparam LAST = PLACE == ROUNDS_PER_CYCLE - 1;
    localparam ODD = ROUNDS_PER_CYCLE % 2 == 1;
    // With 2 or 6 rounds in a cycle, a place makes small and big swaps in turn. Exchanging
    // columns 1 and 2 after every cycle turns one into the other, so both are the same wires.
    localparam EXCHANGES = LAST && ROUNDS_PER_CYCLE % 4 == 2;

    wire [127:0] x, y, z;
    genvar column;
    generate
        for (column = 0; column < 4; column = column + 1) begin : columns
            aglar_gimli_sp_box sp_box (
                .x_in (state[32*column+:32]),
                .y_in (state[32*column+128+:32]),
                .z_in (state[32*column+256+:32]),
                .x_out(x[32*column+:32]),
                .y_out(y[32*column+:32]),
                .z_out(z[32*column+:32])
            );
        end
    endgenerate

    function [127:0] exchange(input [127:0] row);
        exchange = EXCHANGES ? {row[127:96], row[63:32], row[95:64], row[31:0]} : row;
    endfunction

    // An OR-AND choice takes the fewest standard cells.
    function [127:0] choose(input first, input [127:0] a, input [127:0] b);
        choose = (a | {128{!first}}) & (b | {128{first}});
    endfunction

    // Rounds count down from 24. Modulo 4, number 0 has the small swap and 2 the big one.
    wire [4:0] number = cycles_left * ROUNDS_PER_CYCLE[4:0] - PLACE[4:0];
    wire [127:0] swapped;

    generate
        if (ODD) begin : chosen_swap
            aglar_gimli_swap row_x (
                .x(x),
                .shifted(shifted[127:0]),
                .swap(LAST ? last_swap : number[0] ? 2'd1 : {1'b1, number[1]}),
                .group(number[4:2]),
                .result(swapped)
            );
        end else if (PLACE % 2 == 0) begin : fixed_swap
            wire adds = ROUNDS_PER_CYCLE % 4 == 0 ? PLACE % 4 == 0 : !number[1];
            wire [31:0] constant = adds ? 32'h9e377900 | {27'b0, number[4:2], 2'b0} : 0;
            assign swapped = PLACE % 4 == 0 ? {x[95:64], x[127:96], x[31:0], x[63:32] ^ constant}
                                            : {x[63:0], x[127:96], x[95:64] ^ constant};
            wire unused = &{last_swap, number[0]};
        end else begin : no_swap
            assign swapped = x;
            wire unused = &{last_swap, number};
        end

        if (LAST) begin : with_shift
            assign result = {
                choose(running, exchange(z), shifted[383:256]),
                choose(running, exchange(y), shifted[255:128]),
                ODD ? swapped : choose(running, exchange(swapped), shifted[127:0])
            };
        end else begin : without_shift
            // Kept, or a mapper for 4-input LUTs cuts across the rounds and needs more.
            (* keep *) wire [383:0] next;
            assign next = {z, y, swapped};
            assign result = next;
            wire unused = &{running, shifted};
        end
    endgenerate
endmodule

`default_nettype wire
