// Two peripherals on one bus: the default core at 0x00 and the serial one at 0x10.
module apb_system (
    input  wire        pclk,
    input  wire        presetn,
    input  wire        psel,
    input  wire        penable,
    input  wire        pwrite,
    input  wire [ 4:0] paddr,
    input  wire [31:0] pwdata,
    output wire [31:0] prdata,
    output wire        pready,
    output wire        pslverr,
    output wire [ 1:0] irq
);
    wire [31:0] data[0:1];
    wire [1:0] ready, error;

    for (genvar i = 0; i < 2; i = i + 1) begin : devices
        aglar_gimli_apb #(.SERIAL(i)) device (
            .pclk(pclk), .presetn(presetn), .psel(psel && paddr[4] == i), .penable(penable),
            .pwrite(pwrite), .paddr(paddr[3:0]), .pwdata(pwdata),
            .prdata(data[i]), .pready(ready[i]), .pslverr(error[i]), .irq(irq[i])
        );
    end

    assign prdata = data[0] | data[1];
    assign pready = &ready;
    assign pslverr = |error;
endmodule
