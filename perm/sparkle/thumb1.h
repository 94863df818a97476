/*
 * The parts of SPARKLE for ARMv6-M. Alzette runs on two or three branches at once, which
 * share each rotation distance.
 *
 * x never rotates. Instead y rotates in place, to wherever the next addition or XOR needs
 * it, so no word is copied. "Turned" y words are rotated by 16 bits, as the last XOR leaves them.
 *
 * Each file that uses these macros names the registers that they mention.
 */
#ifndef AGLAR_PERM_SPARKLE_THUMB1_H
#define AGLAR_PERM_SPARKLE_THUMB1_H

/* clang-format off */
/* Rotates every y right, by the distance already in `scratch` if `bits` is "same". */
.macro SPARKLE_T1_ROTATE branches, y0, scratch, bits
  .ifnc \bits, same
    movs    \scratch, #\bits
  .endif
    rors    \y0, \scratch
    rors    y1, \scratch
  .if \branches == 3
    rors    y2, \scratch
  .endif
.endm

/* One round. With two branches, `c0` and `c1` are registers. With three, no register is
 * left for the other constants: `c1` and `c2` are values, fetched in every round. */
.macro SPARKLE_T1_ROUND branches, x0, y0, scratch, to_add, to_xor, c0, c1, c2
    SPARKLE_T1_ROTATE \branches, \y0, \scratch, \to_add
    adds    \x0, \y0
    adds    x1, y1
  .if \branches == 3
    adds    x2, y2
  .endif
    SPARKLE_T1_ROTATE \branches, \y0, \scratch, \to_xor
    eors    \y0, \x0
    eors    y1, x1
    eors    \x0, \c0
  .if \branches == 3
    eors    y2, x2
    ldr     \scratch, =\c1
    eors    x1, \scratch
    ldr     \scratch, =\c2
    eors    x2, \scratch
  .else
    eors    x1, \c1
  .endif
.endm

/* Takes y words rotated right by `turn` bits, and leaves them turned. On the way they stand
 * rotated right by 31, 8;  17, 15;  0, 1;  24, 16. */
.macro SPARKLE_T1_ALZETTE branches, x0, y0, scratch, turn, constants:vararg
    SPARKLE_T1_ROUND \branches, \x0, \y0, \scratch, (31-\turn), 9, \constants
  .if \branches == 3
    SPARKLE_T1_ROUND \branches, \x0, \y0, \scratch, 9, 30, \constants
  .else
    SPARKLE_T1_ROUND \branches, \x0, \y0, \scratch, same, 30, \constants
  .endif
    SPARKLE_T1_ROUND \branches, \x0, \y0, \scratch, 17, 1, \constants
    SPARKLE_T1_ROUND \branches, \x0, \y0, \scratch, 23, 24, \constants
.endm

/* y ^= RCON[step mod 8]. Destroys `step`, and leaves the address of `table` in `base`. */
.macro SPARKLE_T1_STEP_RCON y, step, base, table
    lsls    \step, \step, #29
    lsrs    \step, \step, #27
    adr     \base, \table
    ldr     \step, [\base, \step]
    eors    \y, \step
.endm

/* For a state in memory: Alzette on the left branch (x0, y0) and on the right one at `offset`,
 * whose place the left one takes. Leaves their XOR in (x1, y1). */
.macro SPARKLE_T1_PAIR base, offset
    ldr     x1, [\base, #\offset]
    ldr     y1, [\base, #\offset + 4]
    SPARKLE_T1_ALZETTE 2, x0, y0, scratch, 0, rcon0, rcon1
    SPARKLE_T1_ROTATE 2, y0, scratch, 16
    str     x0, [\base, #\offset]
    str     y0, [\base, #\offset + 4]
    eors    x1, x0
    eors    y1, y0
.endm

/* (x0, y0) ^= the sums so far. */
.macro SPARKLE_T1_ADD_TO_SUMS
    mov     rcon0, sum_x
    mov     rcon1, sum_y
    eors    x0, rcon0
    eors    y0, rcon1
.endm

/* ell(v) is v rotated by 16, XOR its low half. */
.macro SPARKLE_T1_ELL v, sixteen, temporary
    uxth    \temporary, \v
    rors    \v, \sixteen
    eors    \v, \temporary
.endm

/* The eight constants, rotated by `turn` bits: 0 or 16. */
.macro SPARKLE_T1_TABLE turn
  .irp word, SPARKLE_RCON0, SPARKLE_RCON1, SPARKLE_RCON2, SPARKLE_RCON3, \
             SPARKLE_RCON4, SPARKLE_RCON5, SPARKLE_RCON6, SPARKLE_RCON7
    .short  (\word >> \turn) & 0xFFFF, (\word >> (16 - \turn)) & 0xFFFF
  .endr
.endm
/* clang-format on */

#endif
