/*
 * SPARKLE's steps on five states; see perm/target/aarch64/five_lanes.h. Assembly only.
 *
 * The scalar lane has the registers of a64.h, and the vector lanes the same names after a v.
 *
 *   v16-v31   the states
 *   v0-v7     Alzette's constants; between runs of steps, the block
 *   v8-v13    temporaries
 *   v14       the order of bytes for tbl
 *   w30       the number of the step
 */
#ifndef AGLAR_PERM_SPARKLE_NEON_STEPS_H
#define AGLAR_PERM_SPARKLE_NEON_STEPS_H

#include "perm/sparkle/a64.h"
#include "perm/target/aarch64/five_lanes.h"

/* clang-format off */
.macro FIVE_SPARKLE_BRANCH b, x, y, c, t
    vx_\b .req v\x
    vy_\b .req v\y
    qx_\b .req q\x
    qy_\b .req q\y
    vc_\b .req v\c
    vt_\b .req v\t
.endm

.macro FIVE_SPARKLE_NAME_REGISTERS half
    A64_SPARKLE_NAME_REGISTERS \half
    FIVE_SPARKLE_BRANCH l0, 16, 17, 0, 8
    FIVE_SPARKLE_BRANCH l1, 18, 19, 1, 9
    FIVE_SPARKLE_BRANCH l2, 20, 21, 2, 10
    FIVE_SPARKLE_BRANCH l3, 22, 23, 3, 9
    FIVE_SPARKLE_BRANCH r0, 24, 25, 4, 11
    FIVE_SPARKLE_BRANCH r1, 26, 27, 5, 12
    FIVE_SPARKLE_BRANCH r2, 28, 29, 6, 13
    FIVE_SPARKLE_BRANCH r3, 30, 31, 7, 12
.endm

.macro FIVE_SPARKLE_RELEASE_REGISTERS
    A64_SPARKLE_RELEASE_REGISTERS
.irp b, l0, l1, l2, l3, r0, r1, r2, r3
    .unreq vx_\b
    .unreq vy_\b
    .unreq qx_\b
    .unreq qy_\b
    .unreq vc_\b
    .unreq vt_\b
.endr
.endm

.macro FIVE_SPLAT word
    dup     v\word\().4s, \word
.endm

/* A rotation to the right is this, then FIVE_ROR_FINISH, which whole bytes can do without.
 * More pipes add than shift. */
.macro FIVE_ROR_BEGIN to, from, bits
.if \bits == 31
    FIVE_ADD \to, \from, \from
.elseif \bits == 16
    rev32   v\to\().8h, v\from\().8h
.elseif \bits == 24
    tbl     v\to\().16b, {v\from\().16b}, v14.16b
.else
    shl     v\to\().4s, v\from\().4s, #32 - \bits
.endif
.endm

.macro FIVE_ROR_FINISH to, from, bits
.if \bits % 8
    sri     v\to\().4s, v\from\().4s, #\bits
.endif
.endm

.macro FIVE_ROTATE_Y r, branches:vararg
.irp b, \branches
    FIVE_ROR_BEGIN t_\b, y_\b, \r
    ror     t_\b, y_\b, #\r
.endr
.irp b, \branches
    FIVE_ROR_FINISH t_\b, y_\b, \r
.endr
.endm

/* x += ror(y, r); y ^= ror(x, s); x ^= c. The scalar lane runs beside the vector shifts and
 * additions. */
.macro FIVE_ALZETTE_ROUND r, s, branches:vararg
.if \r
    FIVE_ROTATE_Y \r, \branches
.irp b, \branches
    FIVE_ADD x_\b, x_\b, t_\b
    add     x_\b, x_\b, t_\b
.endr
.else
.irp b, \branches
    FIVE_ADD x_\b, x_\b, y_\b
    add     x_\b, x_\b, y_\b
.endr
.endif
.irp b, \branches
    FIVE_ROR_BEGIN t_\b, x_\b, \s
    eor     y_\b, y_\b, x_\b, ror #\s
.endr
.irp b, \branches
    FIVE_ROR_FINISH t_\b, x_\b, \s
    eor     x_\b, x_\b, c_\b
.endr
.irp b, \branches
    FIVE_XOR y_\b, y_\b, t_\b
    FIVE_XOR x_\b, x_\b, c_\b
.endr
.endm

/* Alzette up to its last addition, whose sum goes to t. */
.macro FIVE_ALZETTE branches:vararg
    FIVE_ALZETTE_ROUND 31, 24, \branches
    FIVE_ALZETTE_ROUND 17, 17, \branches
    FIVE_ALZETTE_ROUND 0, 31, \branches
    FIVE_ROTATE_Y 24, \branches
.irp b, \branches
    FIVE_ADD t_\b, t_\b, x_\b
    add     t_\b, t_\b, x_\b
.endr
.endm

/* Alzette's last XORs on both branches of each pair; see A64_SPARKLE_FEISTEL. */
.macro FIVE_SWAP_HALVES pairs:vararg
.irp j, \pairs
    FIVE_ROR_BEGIN x_r\j, t_l\j, 16
    eor     x_l\j, y_r\j, t_r\j, ror #16
    eor     x_r\j, t_l\j, c_l\j
    FIVE_ROR_BEGIN x_l\j, t_r\j, 16
    eor     y_r\j, y_l\j, t_l\j, ror #16
    eor     y_l\j, t_r\j, c_r\j
.endr
.irp j, \pairs
    FIVE_XOR x_l\j, x_l\j, y_r\j
    FIVE_XOR y_r\j, y_l\j, x_r\j
    FIVE_XOR x_r\j, t_l\j, c_l\j
    FIVE_XOR y_l\j, t_r\j, c_r\j
.endr
.endm

.macro FIVE_NEW_LEFT to, x, y
    FIVE_XOR y_\to, \y, t_l0
    FIVE_XOR x_\to, \x, t_l1
.endm

/* t_l0 and t_l1 take ell of the sums of the x and the y words that are now on the right. */
.macro FIVE_LINEAR half
    FIVE_XOR t_l0, x_r0, x_r1
    FIVE_XOR t_l1, y_r0, y_r1
.irp j, 2, 3
.if \j < \half
    FIVE_XOR t_l0, t_l0, x_r\j
    FIVE_XOR t_l1, t_l1, y_r\j
.endif
.endr
    shl     vt_r0.4s, vt_l0.4s, #16
    shl     vt_r1.4s, vt_l1.4s, #16
.irp j, 1, 2, 3
.if \j < \half
    FIVE_XOR x_l\j, x_l\j, y_r\j
    FIVE_XOR y_l\j, y_l\j, x_r\j
.endif
.endr
    FIVE_XOR t_l0, t_l0, t_r0
    FIVE_XOR t_l1, t_l1, t_r1
    FIVE_XOR t_r0, y_l0, x_r0
    FIVE_XOR t_r1, x_l0, y_r0
    rev32   vt_l0.8h, vt_l0.8h
    eor     t_l0, x_r0, x_r1
    rev32   vt_l1.8h, vt_l1.8h
    eor     t_l1, y_r0, y_r1
.irp j, 2, 3
.if \j < \half
    eor     t_l0, t_l0, x_r\j
    eor     t_l1, t_l1, y_r\j
    A64_SPARKLE_FEISTEL \j
.endif
.endr
    A64_SPARKLE_FEISTEL 1
    eor     t_l0, t_l0, t_l0, lsl #16
    eor     t_l1, t_l1, t_l1, lsl #16
    eor     t_r0, y_l0, x_r0
    eor     t_r1, x_l0, y_r0
    A64_SPARKLE_TURN_LEFT A64_SPARKLE_NEW_LEFT, \half
.endm

/* FIVE_SPARE holds the count of steps, at least one, and then the address of RCON. */
.macro FIVE_SPARKLE_STEPS half
    LOAD_ADDRESS x30, five_ror24
.irp j, 0, 1, 2, 3
.if \j < \half
    FIVE_SPLAT c_l\j
    FIVE_SPLAT c_r\j
.endif
.endr
    ldr     q14, [x30]
    mov     w30, #0
    FIVE_XOR y_l0, y_l0, c_l0
    eor     y_l0, y_l0, c_l0
    b       8f

7:  dup     vt_r1.4s, w30
    eor     y_l1, y_l1, w30
    FIVE_SPLAT t_r0
    eor     y_l0, y_l0, t_r0
    FIVE_XOR y_l1, y_l1, t_r1
    FIVE_XOR y_l0, y_l0, t_r0
8:  add     w30, w30, #1
.if \half == 3
    FIVE_ALZETTE r0, r1, r2, l0, l1, l2
    FIVE_SWAP_HALVES 0, 1, 2
.else
.if \half == 4
    FIVE_ALZETTE r2, r3, l2, l3
    FIVE_SWAP_HALVES 2, 3
.endif
    FIVE_ALZETTE r0, r1, l0, l1
    FIVE_SWAP_HALVES 0, 1
.endif
    FIVE_LINEAR \half
    ldp     x15, x16, [sp, #FIVE_SPARE]
    and     x17, x30, #7
    cmp     w30, w15
    ldr     t_r0, [x16, x17, lsl #2]
    A64_SPARKLE_TURN_LEFT FIVE_NEW_LEFT, \half
    b.ne    7b
.endm
/* clang-format on */

#endif
