/* The parts of a SPARKLE step in Thumb-2. Arguments named b, l or r number a register pair. */
#ifndef AGLAR_PERM_SPARKLE_THUMB2_H
#define AGLAR_PERM_SPARKLE_THUMB2_H

#include "perm/sparkle/constants.h"
#include "perm/target/thumb2/frame.h"

/* clang-format off */

#define T2_FIRST_RCONS SPARKLE_RCON0, SPARKLE_RCON1, SPARKLE_RCON2, SPARKLE_RCON3
#define T2_RCONS T2_FIRST_RCONS, SPARKLE_RCON4, SPARKLE_RCON5, SPARKLE_RCON6, SPARKLE_RCON7

/* Loads RCON[i], which `table` has too. */
.macro T2_RCON register, table, i, load=ldr
    .set    .Lt2_rcon_index, 0
    .irp value, T2_RCONS
    .if .Lt2_rcon_index == (\i)
    LOAD_CONSTANT \register, \value, (\table + 4 * (\i)), \load
    .endif
    .set    .Lt2_rcon_index, .Lt2_rcon_index + 1
    .endr
.endm

/* RCON[i] and the next. LDRD reaches only 1 KiB. */
.macro T2_RCON_PAIR first, second, table, i
#ifdef AGLAR_PURE_CODE
    T2_RCON \first, \table, \i
    T2_RCON \second, \table, (\i + 1)
#else
    ldrd    \first, \second, \table + 4 * (\i)
#endif
.endm

/* EORS has a 16-bit form and, without a shift, keeps C and V. */
.macro T2_ALZETTE b, rcon
    add     x\b, x\b, y\b, ror #31
    eor     y\b, y\b, x\b, ror #24
    eors    x\b, \rcon
    add     x\b, x\b, y\b, ror #17
    eor     y\b, y\b, x\b, ror #17
    eors    x\b, \rcon
    add     x\b, y\b
    eor     y\b, y\b, x\b, ror #31
    eors    x\b, \rcon
    add     x\b, x\b, y\b, ror #24
    eor     y\b, y\b, x\b, ror #16
    eors    x\b, \rcon
.endm

/* sum = ell of the words' XOR, short of its rotation by 16, which each use supplies. */
.macro T2_ELL sum, first, second, others:vararg
    eor     \sum, \first, \second
    .ifnb \others
    .irp word, \others
    eors    \sum, \word
    .endr
    .endif
    eor     \sum, \sum, \sum, lsl #16
.endm

/* result = right ^ left ^ ell. Changes `right`. */
.macro T2_FEISTEL result, right, left, sum
    eors    \right, \left
    eor     \result, \right, \sum, ror #16
.endm

/*
 * Half a linear layer that leaves branch j in pair j: `w` is x or y. Only the left words have to
 * move. The first right word waits in `sum` for its register.
 */
.macro T2_LINEAR_IN_PLACE half, w, sum
    .if \half == 2
    eor     \w\()3, \w\()3, \sum, ror #16
    eor     \sum, \w\()2, \sum, ror #16
    mov     \w\()2, \w\()0
    eor     \w\()0, \w\()3, \w\()1
    mov     \w\()3, \w\()1
    eor     \w\()1, \sum, \w\()2
    .else
    eor     \w\()4, \w\()4, \sum, ror #16
    eor     \w\()5, \w\()5, \sum, ror #16
    eor     \sum, \w\()3, \sum, ror #16
    mov     \w\()3, \w\()0
    eor     \w\()0, \w\()4, \w\()1
    mov     \w\()4, \w\()1
    eor     \w\()1, \w\()5, \w\()2
    mov     \w\()5, \w\()2
    eor     \w\()2, \sum, \w\()3
    .endif
.endm

.macro T2_LINEAR384_IN_PLACE
    T2_ELL  ta, y0, y1, y2
    T2_ELL  tb, x0, x1, x2
    T2_LINEAR_IN_PLACE 3, x, ta
    T2_LINEAR_IN_PLACE 3, y, tb
.endm

/* Unrolled SPARKLE512 starts each even step with branches 0 to 5 in pairs 4, 5, 0, 1, 2, 3, and
 * leaves branches 6 and 7 in the state. T2_STATE holds their address. */
#define T2_BRANCH6 48

.macro T2_LOAD512
    ldm     ta!, {x4-x5, y5}
    ldm     ta, {x0-y3}
.endm

/* ta is the address of branch 6. */
.macro T2_STORE512
    stmdb   ta!, {x0-y3}
    stmdb   ta, {x4-x5, y5}
.endm

/* clang-format on */

#endif
