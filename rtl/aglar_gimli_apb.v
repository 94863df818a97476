// The Gimli permutation as an APB3 peripheral. docs/hardware.md has the register map.
//
// Twelve writes start a run, and twelve reads take its result and leave zeros behind. STATUS
// tells a driver whether exactly that happened, with no reset or stray access in between.
`default_nettype none

module aglar_gimli_apb #(
    parameter SERIAL = 0,
    parameter ROUNDS_PER_CYCLE = 1  // unless SERIAL
) (
    input  wire        pclk,
    input  wire        presetn,  // counts at the rising edge of pclk
    input  wire        psel,
    input  wire        penable,
    input  wire        pwrite,
    input  wire [ 3:0] paddr,
    input  wire [31:0] pwdata,
    output wire [31:0] prdata,
    output wire        pready,
    output wire        pslverr,
    output wire        irq       // high while READY
);
    localparam [3:0] STATUS = 4'h0, CONTROL = 4'h4, DATA = 4'h8;
    localparam [15:0] SIGNATURE = 16'h4731;  // "G1"

    reg [3:0] count;  // words written, or while ready, read
    reg start, ready, finished, fault;

    wire [31:0] dout;
    wire core_busy, done;
    wire busy = start || core_busy || done;

    wire access = psel && penable;
    wire mapped = paddr == DATA || paddr == (pwrite ? CONTROL : STATUS);
    wire rst = !presetn || access && pwrite && paddr == CONTROL && pwdata[0];
    wire in_turn = !fault && (pwrite ? !busy && !ready : ready);
    wire touches_data = access && paddr == DATA;
    wire shift = touches_data && in_turn;

    aglar_gimli_either #(.SERIAL(SERIAL), .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)) permutation (
        .clk(pclk), .rst(rst), .shift(shift), .start(start), .din(pwrite ? pwdata : 32'b0),
        .dout(dout), .busy(core_busy), .done(done)
    );

    always @(posedge pclk) begin
        start <= 0;
        if (done) ready <= 1;
        if (touches_data && !in_turn) fault <= 1;
        if (shift) begin
            count <= count + 1;
            finished <= 0;
            if (count == 11) begin
                count <= 0;
                start <= pwrite;
                ready <= 0;
                finished <= !pwrite;
            end
        end
        if (rst) {count, start, ready, finished, fault} <= 0;
    end

    assign prdata = !psel || pwrite ? 0
                  : paddr == STATUS ? {SIGNATURE, 8'b0, count, fault, finished, ready, busy}
                  : paddr == DATA && in_turn ? dout : 0;
    assign pready = 1;
    assign pslverr = access && !mapped;
    assign irq = ready;
endmodule

`default_nettype wire
