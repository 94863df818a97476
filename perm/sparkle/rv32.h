/* SPARKLE's registers on RV32. Branch j is (Xj, Yj), and Cj holds its constant. */
#ifndef AGLAR_PERM_SPARKLE_RV32_H
#define AGLAR_PERM_SPARKLE_RV32_H

#include "perm/sparkle/constants.h"
#include "perm/target/rv32/frame.h"

#define X0 a2
#define Y0 a3
#define X1 a4
#define Y1 a5
#define X2 a6
#define Y2 a7
#define X3 t1
#define Y3 t2
#define X4 t3
#define Y4 t4
#define X5 t5
#define Y5 t6
#define X6 s6
#define Y6 s7
#define X7 s8
#define Y7 s9

#define SPARKLE256_RV32_STATE X0, Y0, X1, Y1, X2, Y2, X3, Y3
#define SPARKLE384_RV32_STATE SPARKLE256_RV32_STATE, X4, Y4, X5, Y5
#define SPARKLE512_RV32_STATE SPARKLE384_RV32_STATE, X6, Y6, X7, Y7

/* In the fast profile, the two smaller widths hold their constants for a whole call. SPARKLE512
 * has no room for that, and its steps load their own. */
#define SPARKLE256_RV32_CONSTANTS t3, t4, t5, t6
#define SPARKLE384_RV32_CONSTANTS s6, s7, s8, s9, s10, s11

/* clang-format off */
.macro SPARKLE_RV32_STATE_WORDS width, operation, base
    .if \width == 256
    RV32_WORDS \operation, 0, \base, SPARKLE256_RV32_STATE
    .elseif \width == 384
    RV32_WORDS \operation, 0, \base, SPARKLE384_RV32_STATE
    .else
    RV32_WORDS \operation, 0, \base, SPARKLE512_RV32_STATE
    .endif
.endm

/* RV32_ENTER or RV32_RETURN, for these registers and those of the width. */
.macro SPARKLE_RV32_FRAME width, action, saved:vararg
#ifdef AGLAR_SMALL
    .if \width == 512
    \action \saved, X6, Y6, X7, Y7
    .else
    \action \saved
    .endif
#else
    .if \width == 256
    \action \saved
    .else
    \action \saved, s6, s7, s8, s9, s10, s11
    .endif
#endif
.endm

/* Changes TC. */
.macro SPARKLE_RV32_LOAD_CONSTANTS width
#ifndef AGLAR_SMALL
    .if \width == 256
    lla     TC, aglar_sparkle_rv32_rcon
    RV32_WORDS lw, 0, TC, SPARKLE256_RV32_CONSTANTS
    .elseif \width == 384
    lla     TC, aglar_sparkle_rv32_rcon
    RV32_WORDS lw, 0, TC, SPARKLE384_RV32_CONSTANTS
    .endif
#endif
.endm

.macro SPARKLE_RV32_ELL word, spare
    slli    \spare, \word, 16
    xor     \word, \word, \spare
#ifdef AGLAR_RV32_ROTATES
    rori    \word, \word, 16
#else
    srli    \word, \word, 16
    or      \word, \word, \spare
#endif
.endm
/* clang-format on */

#endif
