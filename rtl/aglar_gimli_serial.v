// The Gimli permutation, a column in each of 96 cycles. docs/hardware.md has the protocol.
//
// Each row is a queue of four words. Its head feeds the one SP-box, whose result joins its tail.
// An exchange chains the three queues. For a swap, a word of row x jumps the queue.
`default_nettype none

module aglar_gimli_serial (
    input  wire        clk,
    input  wire        rst,
    input  wire        shift,
    input  wire        start,
    input  wire [31:0] din,
    output wire [31:0] dout,
    output wire        busy,
    output reg         done
);
    reg [31:0] x0, x1, x2, x3;
    // Kept as flip-flops: as shift registers they would take 64 more LUTs.
    (* keep *) reg [127:0] y, z;
    // A reset shifts zeros in, which takes less logic than a reset on each bit of the state.
    reg running, clearing;
    reg [2:0] groups_left;  // of four rounds, this one included
    reg [3:0] tick;         // within the group: four rounds of four columns

    // The next head of row x. The small swap takes columns in the order 1, 0, 3, 2 and the big
    // swap in the order 2, 3, 0, 1.
    localparam [1:0] X1 = 0, X2 = 1, X3 = 2, X2_WITH_CONSTANT = 3;
    reg [1:0] head;

    assign dout = x0;
    assign busy = running || clearing;

    wire group_ends = tick == 15;
    wire last = group_ends && groups_left == 1;

    always @(posedge clk) begin
        if (rst) tick <= 0;
        else if (busy) tick <= tick + 1;
        if (clearing || done) groups_left <= 6;
        else if (group_ends) groups_left <= groups_left - 1;
        running <= !rst && !clearing && !last && (running || start);
        clearing <= rst || clearing && !group_ends;
        done <= !rst && last;
        // Decoded a cycle early, as it drives 32 choices and two enables.
        head <= clearing ? X1
              : tick == 2 ? X2_WITH_CONSTANT
              : tick == 4 ? X2
              : tick == 10 || tick == 11 ? X3 : X1;
    end

    wire [31:0] x_new, y_new, z_new;
    aglar_gimli_sp_box sp_box (
        .x_in (x0),
        .y_in (y[31:0]),
        .z_in (z[31:0]),
        .x_out(x_new),
        .y_out(y_new),
        .z_out(z_new)
    );

    wire moves = busy || shift;
    wire [31:0] constant = 32'h9e377900 | {27'b0, groups_left, 2'b0};

    always @(posedge clk) begin
        if (moves) begin
            x0 <= head[0] ? x2 ^ (constant & {32{head[1]}}) : head[1] ? x3 : x1;
            x3 <= running ? x_new : y[31:0];
            y <= {running ? y_new : z[31:0], y[127:32]};
            z <= {running ? z_new : din, z[127:32]};
        end
        if (moves && head == X1) x1 <= x2;
        if (moves && head != X3) x2 <= x3;
        if (clearing) z[127:96] <= 0;
    end
endmodule

`default_nettype wire
