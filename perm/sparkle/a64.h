/*
 * SPARKLE's state in A64 general registers, and the modes' work on it. Assembly only.
 *
 * Branches are l0 to l3 in the left half and r0 to r3 in the right. Branch b has the words x_b
 * and y_b, its Alzette constant c_b and a temporary t_b. `half` counts the branches of a half.
 *
 *   w0-w17    all of SPARKLE256
 *   w19-w24   with these, SPARKLE384
 *   w25-w28   with these, SPARKLE512, whose last four branches borrow the first four's temporaries
 *
 * No register is left for pointers, so they wait in the frame. x18 and x29 are never touched,
 * and x16 and x17, which a linker's veneer may change, hold nothing across a call.
 */
#ifndef AGLAR_PERM_SPARKLE_A64_H
#define AGLAR_PERM_SPARKLE_A64_H

#include "perm/sparkle/constants.h"

/* clang-format off */
CONSTANTS a64_sparkle_rcon
    .long   SPARKLE_RCON0, SPARKLE_RCON1, SPARKLE_RCON2, SPARKLE_RCON3
    .long   SPARKLE_RCON4, SPARKLE_RCON5, SPARKLE_RCON6, SPARKLE_RCON7

.macro A64_SPARKLE_BRANCH b, x, y, c, t
    x_\b .req \x
    y_\b .req \y
    c_\b .req \c
    t_\b .req \t
.endm

.macro A64_SPARKLE_NAME_REGISTERS half
    A64_SPARKLE_BRANCH l0, w0, w1, w8, w14
    A64_SPARKLE_BRANCH l1, w2, w3, w9, w15
    A64_SPARKLE_BRANCH r0, w4, w5, w10, w16
    A64_SPARKLE_BRANCH r1, w6, w7, w11, w17
.if \half == 3
    A64_SPARKLE_BRANCH l2, w12, w13, w21, w23
    A64_SPARKLE_BRANCH r2, w19, w20, w22, w24
.else
    A64_SPARKLE_BRANCH l2, w12, w13, w21, w14
    A64_SPARKLE_BRANCH r2, w19, w20, w22, w16
.endif
    A64_SPARKLE_BRANCH l3, w23, w24, w27, w15
    A64_SPARKLE_BRANCH r3, w25, w26, w28, w17
    /* Between steps, t_r0 and t_r1 hold pointers. */
    in  .req x16
    out .req x17
.endm

.macro A64_SPARKLE_RELEASE_REGISTERS
.irp b, l0, l1, l2, l3, r0, r1, r2, r3
    .unreq x_\b
    .unreq y_\b
    .unreq c_\b
    .unreq t_\b
.endr
    .unreq in
    .unreq out
.endm

/* SAVE_PAIR or RESTORE_PAIR for the callee-saved registers that a width uses. */
.macro A64_SPARKLE_PRESERVE action, half, at, size
.if \half >= 3
    \action x19, x20, (\at), \size
    \action x21, x22, (\at+16), \size
    \action x23, x24, (\at+32), \size
.endif
.if \half == 4
    \action x25, x26, (\at+48), \size
    \action x27, x28, (\at+64), \size
.endif
.endm

/* `ldp` or `stp` of the whole state. */
.macro A64_SPARKLE_TRANSFER move, half, state
.irp j, 0, 1, 2, 3
.if \j < \half
    \move   x_l\j, y_l\j, [\state, #8 * \j]
    \move   x_r\j, y_r\j, [\state, #8 * (\half + \j)]
.endif
.endr
.endm

.macro A64_SPARKLE_LOAD_CONSTANTS half, rcon
    ldp     c_l0, c_l1, [\rcon]
    ldp     c_r0, c_r1, [\rcon, #4 * \half]
.if \half == 3
    ldr     c_l2, [\rcon, #8]
    ldr     c_r2, [\rcon, #20]
.elseif \half == 4
    ldp     c_l2, c_l3, [\rcon, #8]
    ldp     c_r2, c_r3, [\rcon, #24]
.endif
.endm

/* Alzette's last round swaps the halves at no cost, by its destinations: a left branch ends in
 * (x_r, y_r), and a right one crosswise in (y_l, x_l). This adds the first to the second. */
.macro A64_SPARKLE_FEISTEL j
    eor     x_l\j, x_l\j, y_r\j
    eor     y_l\j, y_l\j, x_r\j
.endm

/* Branch `to` takes a Feistel sum and ell, whose rotation is folded in. */
.macro A64_SPARKLE_NEW_LEFT to, x, y
    eor     y_\to, \y, t_l0, ror #16
    eor     x_\to, \x, t_l1, ror #16
.endm

/* Each left branch takes the next one's Feistel sum; the first one's is in (t_r0, t_r1). */
.macro A64_SPARKLE_TURN_LEFT new_left, half
    \new_left l0, y_l1, x_l1
.if \half == 2
    \new_left l1, t_r0, t_r1
.elseif \half == 3
    \new_left l1, y_l2, x_l2
    \new_left l2, t_r0, t_r1
.else
    \new_left l1, y_l2, x_l2
    \new_left l2, y_l3, x_l3
    \new_left l3, t_r0, t_r1
.endif
.endm

/* Beetle on words i and j, one in each half of the rate: (left, right) become
 * (right, right ^ left), and take the plaintext and the capacity. The block is at `in` and `out`. */
.macro A64_BEETLE_WORDS op, i, j, left, right, left_capacity, right_capacity
    ldr     t_l1, [in, #4 * \j]
    ldr     t_l0, [in, #4 * \i]
.ifc \op, decrypt
    eor     t_l0, t_l0, \left
    eor     \left, \left, t_l1
    eor     t_l1, t_l1, \right
    str     t_l0, [out, #4 * \i]
    eor     t_l0, t_l0, \right
    str     t_l1, [out, #4 * \j]
    eor     \right, \left, \right_capacity
    eor     \left, t_l0, \left_capacity
.else
    eor     t_l1, t_l1, \right
    eor     \right, \right, \left_capacity
.ifc \op, encrypt
    str     t_l1, [out, #4 * \j]
.endif
    eor     t_l1, t_l1, \left
.ifc \op, encrypt
    eor     \left, \left, t_l0
    str     \left, [out, #4 * \i]
.endif
    eor     \left, \right, t_l0
    eor     \right, t_l1, \right_capacity
.endif
.endm

/* Which words each Schwaemm variant hands to `words`, a macro like the one above. */
.macro A64_LAYOUT_schwaemm128_128 words, op
    \words  \op, 0, 2, x_l0, x_l1, x_r0, x_r1
    \words  \op, 1, 3, y_l0, y_l1, y_r0, y_r1
.endm

.macro A64_LAYOUT_schwaemm192_192 words, op
    \words  \op, 0, 3, x_l0, y_l1, x_r0, y_r1
    \words  \op, 1, 4, y_l0, x_l2, y_r0, x_r2
    \words  \op, 2, 5, x_l1, y_l2, x_r1, y_r2
.endm

.macro A64_LAYOUT_schwaemm256_128 words, op
    \words  \op, 0, 4, x_l0, x_l2, x_r1, x_r1
    \words  \op, 1, 5, y_l0, y_l2, y_r1, y_r1
    \words  \op, 2, 6, x_l1, x_r0, x_r2, x_r2
    \words  \op, 3, 7, y_l1, y_r0, y_r2, y_r2
.endm

.macro A64_LAYOUT_schwaemm256_256 words, op
    \words  \op, 0, 4, x_l0, x_l2, x_r0, x_r2
    \words  \op, 1, 5, y_l0, y_l2, y_r0, y_r2
    \words  \op, 2, 6, x_l1, x_l3, x_r1, x_r3
    \words  \op, 3, 7, y_l1, y_l3, y_r1, y_r3
.endm

/* Esch: the block at `in` goes into l0 and l1, and ell of its sums into every left branch. */
.macro A64_ESCH_BLOCK half
    ldp     t_l0, t_l1, [in]
    ldp     t_r0, t_r1, [in, #8]
    eor     x_l0, x_l0, t_l0
    eor     y_l0, y_l0, t_l1
    eor     t_l0, t_l0, t_r0
    eor     t_l1, t_l1, t_r1
    eor     x_l1, x_l1, t_r0
    eor     y_l1, y_l1, t_r1
    eor     t_l0, t_l0, t_l0, lsl #16
    eor     t_l1, t_l1, t_l1, lsl #16
.irp j, 0, 1, 2, 3
.if \j < \half
    eor     y_l\j, y_l\j, t_l0, ror #16
    eor     x_l\j, x_l\j, t_l1, ror #16
.endif
.endr
.endm
/* clang-format on */

#endif
