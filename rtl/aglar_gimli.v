// The Gimli permutation in 24 / ROUNDS_PER_CYCLE cycles. docs/hardware.md has the protocol.
`default_nettype none

module aglar_gimli #(
    parameter ROUNDS_PER_CYCLE = 1  // 1, 2, 3, 4, 6, 8, 12 or 24
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        shift,
    input  wire        start,
    input  wire [31:0] din,
    output wire [31:0] dout,
    output wire        busy,
    output reg         done
);
    localparam CYCLES = 24 / ROUNDS_PER_CYCLE;
    // A reset shifts zeros in, which takes less logic than a reset on each bit of the state.
    localparam CLEAR_CYCLES = CYCLES > 12 ? CYCLES : 12;
    localparam [4:0] COUNTER_MASK = CLEAR_CYCLES > 15 ? 31 : 15;

    reg [383:0] state;
    reg running, clearing;
    reg [4:0] cycles_left;  // this one included
    reg [1:0] last_swap;    // as aglar_gimli_swap takes it

    assign dout = state[31:0];
    assign busy = running || clearing;

    wire last = cycles_left == 1;
    wire will_run = !rst && (busy ? running && !last : start);
    wire [4:0] next_left = busy ? cycles_left - 1 : CYCLES[4:0];
    // The last round's swap drives 128 choices, so it is decoded a cycle early.
    wire [1:0] next_phase = (next_left[1:0] - 1) * ROUNDS_PER_CYCLE[1:0] + 1;

    always @(posedge clk) begin
        cycles_left <= COUNTER_MASK & (rst ? CLEAR_CYCLES[4:0] : next_left);
        running <= will_run;
        clearing <= rst || clearing && !last;
        done <= !rst && running && last;
        if (!will_run || ROUNDS_PER_CYCLE % 2 == 0) last_swap <= 0;
        else last_swap <= next_phase[0] ? 2'd1 : {1'b1, next_phase[1]};
    end

    genvar place;
    generate
        if (CYCLES * ROUNDS_PER_CYCLE != 24) begin : refuse
            ROUNDS_PER_CYCLE_must_divide_24 no_such_module ();
        end

        for (place = 0; place < ROUNDS_PER_CYCLE; place = place + 1) begin : rounds
            wire [383:0] source, result;
            if (place == 0) begin : first
                assign source = state;
            end else begin : later
                assign source = rounds[place-1].result;
            end
            aglar_gimli_round #(
                .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE),
                .PLACE(place)
            ) round (
                .state(source),
                .cycles_left(cycles_left),
                .running(running),
                .last_swap(last_swap),
                .shifted({din, state[383:32]}),
                .result(result)
            );
        end
    endgenerate

    always @(posedge clk) begin
        if (busy || shift) state <= rounds[ROUNDS_PER_CYCLE-1].result;
        if (clearing) state[383:352] <= 0;
    end
endmodule

`default_nettype wire
