/* What the board needs in assembly: reset, the timer's switch, and the way to the host. */
#define THREAD_POINTER 0x7A5
#define MACHINE_TIMER 0x80
#define MACHINE_INTERRUPTS 0x8

    .option arch, +zicsr

    .section .reset, "ax", @progbits
    .globl  reset
reset:
    .option push
    .option norelax
    lla     gp, __global_pointer$
    .option pop
    lla     sp, stack_top
    li      tp, THREAD_POINTER
    lla     a0, on_trap
    csrw    mtvec, a0
    tail    board_start

/* Anything but the timer is a fault, and so is an interrupt that finds gp, tp or sp in other use. */
    .balign 4
on_trap:
    csrw    mscratch, a0
    csrr    a0, mcause
    bgez    a0, fault
    .option push
    .option norelax
    lla     a0, __global_pointer$
    .option pop
    bne     a0, gp, fault
    li      a0, THREAD_POINTER
    bne     a0, tp, fault
#ifdef __riscv_32e
    andi    a0, sp, 3
#else
    andi    a0, sp, 15
#endif
    bnez    a0, fault
    csrr    a0, mscratch
    j       board_on_timer
fault:
    lla     sp, stack_top
    tail    board_on_fault

    .text
    .globl  board_enable_timer
board_enable_timer:
    li      a0, MACHINE_TIMER
    csrs    mie, a0
    csrsi   mstatus, MACHINE_INTERRUPTS
    ret

/* The host knows a semihosting call by these three instructions, uncompressed and in one page. */
    .balign 16
    .globl  call_host
call_host:
    .option push
    .option norvc
    slli    zero, zero, 0x1F
    ebreak
    srai    zero, zero, 7
    .option pop
    ret
