/*
 * Gimli's state in A64 general registers, and the duplex's work on it. Assembly only.
 *
 * Column j has the words x_j, y_j and z_j. Before a round, x_j and y_j are rotated into u_j and
 * v_j, so the round may write its new x to any column: the swaps cost nothing.
 *
 *   w4-w13, w19, w20   x, y, z
 *   w14-w17, w21-w24   u, v; x16 and x17, which a veneer may change, hold nothing across a call
 *   w0                 the round constant
 *   x1-x3              free for a loop's pointers and count
 */
#ifndef AGLAR_PERM_GIMLI_A64_H
#define AGLAR_PERM_GIMLI_A64_H

#include "perm/gimli/constants.h"

/* clang-format off */
.macro A64_GIMLI_COLUMN j, x, y, z, u, v
    x_\j .req \x
    y_\j .req \y
    z_\j .req \z
    u_\j .req \u
    v_\j .req \v
.endm

.macro A64_GIMLI_NAME_REGISTERS
    A64_GIMLI_COLUMN 0, w4, w8, w12, w14, w21
    A64_GIMLI_COLUMN 1, w5, w9, w13, w15, w22
    A64_GIMLI_COLUMN 2, w6, w10, w19, w16, w23
    A64_GIMLI_COLUMN 3, w7, w11, w20, w17, w24
.endm

.macro A64_GIMLI_RELEASE_REGISTERS
.irp j, 0, 1, 2, 3
    .unreq x_\j
    .unreq y_\j
    .unreq z_\j
    .unreq u_\j
    .unreq v_\j
.endr
.endm

/* SAVE_PAIR or RESTORE_PAIR for the callee-saved registers. */
.macro A64_GIMLI_PRESERVE action, at, size
    \action x19, x20, (\at), \size
    \action x21, x22, (\at+16), \size
    \action x23, x24, (\at+32), \size
.endm

/* `ldp` or `stp` of the whole state. */
.macro A64_GIMLI_TRANSFER move, state
    \move   x_0, x_1, [\state]
    \move   y_0, y_1, [\state, #16]
    \move   x_2, x_3, [\state, #8]
    \move   y_2, y_3, [\state, #24]
    \move   z_0, z_1, [\state, #32]
    \move   z_2, z_3, [\state, #40]
.endm

/* The duplex on one block. */
.macro A64_GIMLI_BLOCK op, in, out
    ldp     u_0, u_1, [\in]
    ldp     u_2, u_3, [\in, #8]
.irp j, 0, 1, 2, 3
    eor     x_\j, x_\j, u_\j
.endr
.ifnc \op, absorb
    stp     x_0, x_1, [\out]
    stp     x_2, x_3, [\out, #8]
.endif
.ifc \op, decrypt
.irp j, 0, 1, 2, 3
    mov     x_\j, u_\j
.endr
.endif
.endm
/* clang-format on */

#endif
