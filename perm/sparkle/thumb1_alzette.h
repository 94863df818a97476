/*
 * Alzette for ARMv6-M, on two or three branches at once, which share each rotation distance.
 *
 * x never rotates. Instead y rotates in place, to wherever the next addition or XOR needs
 * it, so no word is copied. "Turned" y words are rotated by 16 bits, as the last XOR leaves them.
 *
 * The user of these macros names the registers x1, y1, x2 and y2.
 */
#ifndef AGLAR_PERM_SPARKLE_THUMB1_ALZETTE_H
#define AGLAR_PERM_SPARKLE_THUMB1_ALZETTE_H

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

/* The eight constants, rotated by `turn` bits: 0 or 16. */
.macro SPARKLE_T1_TABLE turn
  .irp word, SPARKLE_RCON0, SPARKLE_RCON1, SPARKLE_RCON2, SPARKLE_RCON3, \
             SPARKLE_RCON4, SPARKLE_RCON5, SPARKLE_RCON6, SPARKLE_RCON7
    .short  (\word >> \turn) & 0xFFFF, (\word >> (16 - \turn)) & 0xFFFF
  .endr
.endm
/* clang-format on */

#endif
