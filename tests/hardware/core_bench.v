// Plays +trace=FILE into the core `CORE and prints its outputs in every cycle.
// A line of the trace is rst, shift, start and din, in hex.
module core_bench;
    reg clk = 0, rst, shift, start;
    reg [31:0] din;
    wire [31:0] dout;
    wire busy, done;

    `CORE core (
        .clk(clk), .rst(rst), .shift(shift), .start(start), .din(din),
        .dout(dout), .busy(busy), .done(done)
    );

    string path;
    integer trace;
    reg [33:0] after_edge;
    initial begin
        if (!$value$plusargs("trace=%s", path)) $fatal(1, "no +trace");
        trace = $fopen(path, "r");
        while ($fscanf(trace, "%h %h %h %h", rst, shift, start, din) == 4) begin
            #1 clk = 0;
            #1 if ($time > 2 && {busy, done, dout} !== after_edge) $fatal(1, "change between edges");
            clk = 1;
            #1 after_edge = {busy, done, dout};
            $display("%h %h %h", busy, done, dout);
        end
    end
endmodule
