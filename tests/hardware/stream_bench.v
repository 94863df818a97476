// Plays the operations of +jobs=FILE into the streaming core `CORE, with stalls from +seed=N.
//
// A job, in hex: op, stalls in 16 for input and for output, the cycle of a reset (0 for none), the
// number of words, and the words as {last, bytes, data}. For each the bench prints a line: the
// output words in that form, then "done AUTHENTIC CYCLES" or "reset". It stops at a breach of the
// protocol, and if `STATE, the permutation's register, is not zero between operations.
module stream_bench;
    reg clk = 0, rst = 1, op_valid = 0, in_valid = 0, out_ready = 0;
    reg [1:0] op = 0;
    reg [35:0] in = 0;
    wire [35:0] out;
    wire op_ready, in_ready, out_valid, done, authentic;

    `CORE core (
        .clk(clk), .rst(rst), .op_valid(op_valid), .op_ready(op_ready), .op(op),
        .in_valid(in_valid), .in_ready(in_ready),
        .in_last(in[35]), .in_bytes(in[34:32]), .in_data(in[31:0]),
        .out_valid(out_valid), .out_ready(out_ready),
        .out_last(out[35]), .out_bytes(out[34:32]), .out_data(out[31:0]),
        .done(done), .authentic(authentic)
    );

    reg [31:0] noise;
    reg [35:0] words[0:1023];
    reg [35:0] held;
    reg [1:0] job_op;
    reg [3:0] in_stalls, out_stalls;
    reg started, taken, waiting, ended, verdict;
    integer jobs, reset_at, count, sent, cycles, i;
    string path;

    task tick;
        begin
            noise = noise ^ noise << 13;
            noise = noise ^ noise >> 17;
            noise = noise ^ noise << 5;
            clk = 1;
            #1 clk = 0;
        end
    endtask

    task check_cleared;
`ifdef STATE
        if (`STATE !== 0) $fatal(1, "the state is not cleared");
`endif
    endtask

    task play_cycle;
        begin
            // While not valid, the inputs carry noise.
            op_valid = !started || noise[8];
            op = started ? noise[10:9] : job_op;
            if (taken || !in_valid) in_valid = sent < count && noise[3:0] >= in_stalls;
            in = in_valid ? words[sent] : {noise[7:4], noise};
            out_ready = noise[7:4] >= out_stalls;
            rst = started && cycles + 1 == reset_at;
            #1;
            if (waiting && {out_valid, out} !== {1'b1, held}) $fatal(1, "output withdrawn");
            if (out_valid !== 1 && {out_valid, out} !== 0) $fatal(1, "output without out_valid");
            if (authentic !== (started ? 1'b0 : verdict)) $fatal(1, "verdict out of turn");
            if (started && op_ready !== 0) $fatal(1, "op_ready within an operation");
            if (cycles > 100000) $fatal(1, "stuck");
            if (out_valid && out_ready) $write("%h ", out);
            waiting = out_valid && !out_ready;
            held = out;
            taken = in_valid && in_ready;
            if (taken) sent = sent + 1;
            if (!started && op_ready) begin
                check_cleared;
                started = 1;
                cycles = 0;
            end else cycles = cycles + 1;
            tick;
            ended = rst || done !== 0;
        end
    endtask

    initial begin
        if (!$value$plusargs("jobs=%s", path) || !$value$plusargs("seed=%d", noise))
            $fatal(1, "no +jobs or +seed");
        jobs = $fopen(path, "r");
        verdict = 0;
        #1 tick;
        while ($fscanf(jobs, "%h %h %h %h %h", job_op, in_stalls, out_stalls, reset_at, count) == 5)
        begin
            for (i = 0; i < count; i = i + 1) begin
                if ($fscanf(jobs, "%h", held) != 1) $fatal(1, "short job");
                words[i] = held;
            end
            {started, taken, waiting, ended, in_valid, sent, cycles} = 0;
            while (!ended) play_cycle;
            verdict = authentic;
            if (rst) begin
                if ({done, authentic, out_valid, out} !== 0) $fatal(1, "output after a reset");
                $display("reset");
            end else begin
                check_cleared;
                if (sent != count || out_valid) $fatal(1, "done too early");
                $display("done %0d %0d", authentic, cycles);
            end
        end
        $finish;
    end
endmodule
