// Gimli-Cipher and Gimli-Hash on valid/ready streams. docs/hardware.md has the protocol.
//
// Each block is one exchange with the permutation core: the state leaves a word at a time and
// goes back in with data and padding added. The last exchange puts zeros back.
`default_nettype none

module aglar_gimli_stream #(
    parameter SERIAL = 0,
    parameter ROUNDS_PER_CYCLE = 1  // unless SERIAL
) (
    input  wire        clk,
    input  wire        rst,

    input  wire        op_valid,
    output wire        op_ready,
    input  wire [ 1:0] op,         // 0 encrypt, 1 decrypt, 2 or 3 hash

    input  wire        in_valid,
    output wire        in_ready,
    input  wire [31:0] in_data,
    input  wire        in_last,    // ends the associated data or the message
    input  wire [ 2:0] in_bytes,   // 0 to 4, with in_last

    output reg         out_valid,
    input  wire        out_ready,
    output reg  [31:0] out_data,
    output reg         out_last,
    output reg  [ 2:0] out_bytes,

    output reg         done,       // one cycle: the output is taken and the state is zero
    output reg         authentic   // from `done` to the next operation: the tag was right
);
    localparam [2:0] IDLE = 0,
                     KEY = 1,      // nonce and key
                     ABSORB = 2,   // associated data, or the message to hash
                     TEXT = 3,
                     SQUEEZE = 4,  // the first half of a digest
                     TAG = 5,      // or its second half
                     FINISH = 6;

    reg [2:0] stage;
    reg [3:0] word;  // of the exchange
    reg hashing, decrypting;
    reg ended;       // the stage has had its last word
    reg padded;      // and its padding byte
    reg differs;     // a word of the tag was wrong
    reg start;

    wire [31:0] dout;
    wire busy, unused_done;

    // What this word of the exchange needs from the streams.
    wire in_rate = word < 4;
    wire has_data = (stage == ABSORB || stage == TEXT) && in_rate && !ended;
    wire compares = stage == TAG && in_rate && decrypting;
    wire squeezes = (stage == SQUEEZE || stage == TAG) && in_rate && !decrypting;
    wire takes = stage == KEY || has_data || compares;
    wire gives = stage == TEXT && has_data || squeezes;

    wire can_shift = stage != IDLE && stage != FINISH && !start && !busy
                     && (!gives || !out_valid || out_ready);
    wire shift = can_shift && (in_valid || !takes);
    assign in_ready = can_shift && takes;
    assign op_ready = stage == IDLE && !busy;

    wire partial = has_data && in_last && !in_bytes[2];
    wire [3:0] lanes = partial ? ~(4'b1111 << in_bytes[1:0]) : {4{has_data || squeezes}};
    wire [31:0] mask = {{8{lanes[3]}}, {8{lanes[2]}}, {8{lanes[1]}}, {8{lanes[0]}}};

    // The padding byte follows the data, in the next word or block if the last word is full.
    wire pads_late = in_rate && ended && !padded;
    wire [3:0] ones = partial ? 4'b0001 << in_bytes[1:0] : {padded && word == 11, 2'b0, pads_late};
    wire [31:0] padding = {7'b0, ones[3], 7'b0, ones[2], 7'b0, ones[1], 7'b0, ones[0]};

    wire [31:0] mixed = dout ^ (takes ? in_data : 0);
    wire [31:0] absorbed = stage == TEXT && decrypting ? in_data : mixed;
    wire [31:0] din = stage == TAG ? 0
                    : stage == KEY ? mixed  // with a state of zeros
                    : (absorbed & mask | dout & ~mask) ^ padding;

    aglar_gimli_either #(.SERIAL(SERIAL), .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)) permutation (
        .clk(clk), .rst(rst), .shift(shift), .start(start), .din(din),
        .dout(dout), .busy(busy), .done(unused_done)
    );

    always @(posedge clk) begin
        start <= 0;
        done <= 0;

        if (op_valid && op_ready) begin
            stage <= op[1] ? ABSORB : KEY;
            hashing <= op[1];
            decrypting <= op == 1;
            differs <= 0;
            authentic <= 0;
        end

        if (shift) begin
            word <= word + 1;
            if (has_data && in_last) ended <= 1;
            if (partial || pads_late) padded <= 1;
            if (compares) differs <= differs || |mixed;
            if (word == 11) begin
                word <= 0;
                start <= stage != TAG;
                if (padded) {ended, padded} <= 0;
                case (stage)
                    KEY: stage <= ABSORB;
                    ABSORB: if (padded) stage <= hashing ? SQUEEZE : TEXT;
                    TEXT: if (padded) stage <= TAG;
                    SQUEEZE: stage <= TAG;
                    default: stage <= FINISH;
                endcase
            end
        end

        if (stage == FINISH && !out_valid) begin
            stage <= IDLE;
            done <= 1;
            authentic <= decrypting && !differs;
        end

        if (rst) begin
            stage <= IDLE;
            {word, hashing, decrypting, ended, padded, differs, start, done, authentic} <= 0;
        end
    end

    // The output holds nothing but a valid word's own bytes: the others would be key stream.
    always @(posedge clk) begin
        if (rst || out_ready) {out_valid, out_data, out_last, out_bytes} <= 0;
        if (!rst && shift && gives) begin
            out_valid <= 1;
            out_data <= mixed & mask;
            out_last <= has_data ? in_last : stage == TAG && word == 3;
            out_bytes <= partial ? in_bytes : 4;
        end
    end
endmodule

`default_nettype wire
