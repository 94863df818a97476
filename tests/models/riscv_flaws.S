/* Functions with one planted flaw each, which the checks must catch before they are believed.
 * Each takes the address of 16 secret bytes and leaves them unchanged. */
#include "perm/asm.h"

/* Defines a function of these instructions and a return. */
.macro FLAW name, instructions:vararg
    FUNCTION \name
    .irp instruction, \instructions
    \instruction
    .endr
1:  ret
    END_FUNCTION \name
.endm

    FLAW    flaw_none, "lbu a1, 0(a0)"
    FLAW    flaw_secret_branch, "lbu a1, 0(a0)", "beqz a1, 1f", "nop"
    FLAW    flaw_secret_address, "lbu a1, 0(a0)", "srli a1, a1, 4", "add a0, a0, a1", "lbu a1, 0(a0)"
    FLAW    flaw_secret_division, "lw a1, 0(a0)", "divu a1, a1, a0"
    FLAW    flaw_secret_left_on_stack, "lw a1, 0(a0)", "addi sp, sp, -16", "sw a1, 0(sp)", \
            "addi sp, sp, 16"
    FLAW    flaw_clobber, "li s11, 0"
    FLAW    flaw_borrowed_gp, "mv a1, gp", "li gp, 1", "mv gp, a1"
    FLAW    flaw_borrowed_tp, "mv a1, tp", "li tp, 1", "mv tp, a1"
    FLAW    flaw_overrun, "lbu a1, 16(a0)"
    FLAW    flaw_below_sp, "sw zero, -4(sp)"
    FLAW    flaw_unaligned, "lw a1, 2(a0)"
    FLAW    flaw_unknown_instruction, "fence"
    FLAW    flaw_wrong_result, "lbu a1, 0(a0)", "not a1, a1", "sb a1, 0(a0)"

/* For the price lists, with each instruction's cycles on Ibex and on Hazard3. */
    FUNCTION priced
    .option norelax
    .option norvc
    li      a2, 3                       /* 1, 1 */
1:  lw      a1, 0(a0)                   /* 2, 1 */
    sw      a1, 0(a0)                   /* 2, 1: a store's data does not wait */
    lw      a1, 0(a0)                   /* 2, 1 */
    mul     a1, a1, a1                  /* 3, 2 */
    addi    a2, a2, -1                  /* 1, 1 */
    bnez    a2, 1b                      /* 3 + 3 + 1, 2 + 1 + 2 */
    j       2f                          /* 2, 2 */
    .2byte  0
2:  addi    a2, a2, 1                   /* 1, 2: it is split over two words */
    ret                                 /* 2, 2 */
    END_FUNCTION priced
