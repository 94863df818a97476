/*
 * SPARKLE on RV32.
 *
 *   void aglar_sparkle256(uint32_t state[8], unsigned steps), and the same for 384 and 512
 *
 * A width's `steps` routine runs TD steps on the registers, at least one. The fast profile's takes
 * at most 12, and has a second entry, `steps_from`, for which STEP is a multiple of 8.
 *
 *   TA, TB   a spare branch            TC     the place in the table of constants
 *   TD       the step to stop at       STEP   the step
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_RV32
#include "perm/sparkle/rv32.h"

#define STEP ra

    .section .rodata.aglar_sparkle_rv32_rcon, "a", @progbits
    .balign 4
    .globl  aglar_sparkle_rv32_rcon
    .hidden aglar_sparkle_rv32_rcon
aglar_sparkle_rv32_rcon:
    .word   SPARKLE_RCON0, SPARKLE_RCON1, SPARKLE_RCON2, SPARKLE_RCON3
    .word   SPARKLE_RCON4, SPARKLE_RCON5, SPARKLE_RCON6, SPARKLE_RCON7
#ifndef AGLAR_SMALL
    .word   SPARKLE_RCON0, SPARKLE_RCON1, SPARKLE_RCON2, SPARKLE_RCON3
#endif

/* Alzette but for its last two XORs, from (old_x, old_y) to the free pair (x, y). If the constant
 * is in no register, pass old_y for it, with the instruction and the operand that load it. */
.macro SPARKLE_RV32_ALZETTE_START x, y, old_x, old_y, constant, load, source
    RV32_WITH_ROTATED add, \x, \old_x, \old_y, 31, \y
    RV32_WITH_ROTATED xor, \y, \old_y, \x, 24, \old_x
    .ifnb \load
    \load   \constant, \source
    .endif
    xor     \x, \x, \constant
    RV32_WITH_ROTATED add, \x, \x, \y, 17, \old_x
    RV32_WITH_ROTATED xor, \y, \y, \x, 17, \old_x
    xor     \x, \x, \constant
    add     \x, \x, \y
    RV32_WITH_ROTATED xor, \y, \y, \x, 31, \old_x
    xor     \x, \x, \constant
    RV32_WITH_ROTATED add, \x, \x, \y, 24, \old_x
.endm

.macro SPARKLE_RV32_ALZETTE x, y, old_x, old_y, constant, load, source
    SPARKLE_RV32_ALZETTE_START \x, \y, \old_x, \old_y, \constant, \load, \source
    RV32_WITH_ROTATED xor, \y, \y, \x, 16, \old_x
    xor     \x, \x, \constant
.endm

.macro SPARKLE_RV32_SUM sum, first, second, others:vararg
    xor     \sum, \first, \second
    .ifnb \others
    .irp word, \others
    xor     \sum, \sum, \word
    .endr
    .endif
.endm

#ifdef AGLAR_SMALL

/* Moves each register but the first two down by a branch. */
.macro SPARKLE_RV32_SHIFT to_x, to_y, x, y, others:vararg
    mv      \to_x, \x
    mv      \to_y, \y
    .ifnb \others
    SPARKLE_RV32_SHIFT \x, \y, \others
    .endif
.endm

.macro SPARKLE_RV32_FEISTEL_FROM previous, left, right, others:vararg
    .ifb \left
    xor     \previous, TB, TA
    .else
    xor     \previous, \right, \left
    xor     \previous, \previous, TA
    mv      \right, \left
    SPARKLE_RV32_FEISTEL_FROM \left, \others
    .endif
.endm

/* The linear layer on the x words or the y words, given as left, right, left, right... TA is the
 * sum of the other kind. */
.macro SPARKLE_RV32_FEISTEL left, right, others:vararg
    SPARKLE_RV32_ELL TA, TB
    xor     TB, \right, \left
    mv      \right, \left
    SPARKLE_RV32_FEISTEL_FROM \left, \others
.endm

.macro SPARKLE256_RV32_LINEAR
    SPARKLE_RV32_SUM TA, Y0, Y1
    SPARKLE_RV32_FEISTEL X0, X2, X1, X3
    SPARKLE_RV32_SUM TA, X2, X3
    SPARKLE_RV32_FEISTEL Y0, Y2, Y1, Y3
.endm

.macro SPARKLE384_RV32_LINEAR
    SPARKLE_RV32_SUM TA, Y0, Y1, Y2
    SPARKLE_RV32_FEISTEL X0, X3, X1, X4, X2, X5
    SPARKLE_RV32_SUM TA, X3, X4, X5
    SPARKLE_RV32_FEISTEL Y0, Y3, Y1, Y4, Y2, Y5
.endm

.macro SPARKLE512_RV32_LINEAR
    SPARKLE_RV32_SUM TA, Y0, Y1, Y2, Y3
    SPARKLE_RV32_FEISTEL X0, X4, X1, X5, X2, X6, X3, X7
    SPARKLE_RV32_SUM TA, X4, X5, X6, X7
    SPARKLE_RV32_FEISTEL Y0, Y4, Y1, Y5, Y2, Y6, Y3, Y7
.endm

/* The branches queue up for one copy of Alzette. LINK is the end of their constants. */
.macro SPARKLE_RV32_STEPS width, name, linear, state:vararg
    FUNCTION \name
    sw      LINK, RV32_ROUNDS_ROOM(sp)
    lla     LINK, aglar_sparkle_rv32_rcon + \width / 16
    li      STEP, 0
1:  addi    TC, LINK, -\width / 16
    andi    TA, STEP, 7
    slli    TA, TA, 2
    add     TA, TA, TC
    lw      TA, 0(TA)
    xor     Y1, Y1, STEP
    xor     Y0, Y0, TA
2:  SPARKLE_RV32_ALZETTE TA, TB, X0, Y0, Y0, lw, 0(TC)
    SPARKLE_RV32_SHIFT \state, TA, TB
    addi    TC, TC, 4
    bne     TC, LINK, 2b
    \linear
    addi    STEP, STEP, 1
    bne     STEP, TD, 1b
    lw      LINK, RV32_ROUNDS_ROOM(sp)
    jr      LINK
    END_FUNCTION \name
.endm

    SPARKLE_RV32_STEPS 256, aglar_sparkle256_rv32_steps, SPARKLE256_RV32_LINEAR, SPARKLE256_RV32_STATE
    SPARKLE_RV32_STEPS 384, aglar_sparkle384_rv32_steps, SPARKLE384_RV32_LINEAR, SPARKLE384_RV32_STATE
    SPARKLE_RV32_STEPS 512, aglar_sparkle512_rv32_steps, SPARKLE512_RV32_LINEAR, SPARKLE512_RV32_STATE

#else

/*
 * A step has no moves. Each Alzette writes to the pair that the one before has left, and that is
 * where the linear layer wants it: a left branch goes to the right, and a right branch to the left
 * one before its own. The first right branch waits in (TA, TB), and the last left pair is free.
 *
 * A right branch leaves Alzette's end to the linear layer, because both rotate by 16:
 * y ^ ror(x, 16) ^ ell(sum) is y ^ ror(x ^ spread, 16), where spread is sum ^ sum << 16.
 */
.macro SPARKLE_RV32_SPREAD spread, spare, left_xs:vararg
    SPARKLE_RV32_SUM \spread, \left_xs
    slli    \spare, \spread, 16
    xor     \spread, \spread, \spare
.endm

.macro SPARKLE_RV32_NEW_Y new_y, x, y, left_y, spread, spare, second_spare=LINK
    xor     \spare, \x, \spread
#ifdef AGLAR_RV32_ROTATES
    RV32_WITH_ROTATED xor, \y, \y, \spare, 16, \spare
#else
    RV32_WITH_ROTATED xor, \y, \y, \spare, 16, \second_spare
#endif
    xor     \new_y, \y, \left_y
.endm

.macro SPARKLE_RV32_NEW_X new_x, x, constant, left_x, ell
    xor     \x, \x, \constant
    xor     \x, \x, \left_x
    xor     \new_x, \x, \ell
.endm

.macro SPARKLE256_RV32_STEP c0, c1, c2, c3
    SPARKLE_RV32_ALZETTE_START TA, TB, X2, Y2, \c2
    SPARKLE_RV32_ALZETTE X2, Y2, X0, Y0, \c0
    SPARKLE_RV32_ALZETTE_START X0, Y0, X3, Y3, \c3
    SPARKLE_RV32_ALZETTE X3, Y3, X1, Y1, \c1

    SPARKLE_RV32_SPREAD X1, Y1, X2, X3
    SPARKLE_RV32_NEW_Y Y0, X0, Y0, Y3, X1, Y1
    SPARKLE_RV32_NEW_Y Y1, TA, TB, Y2, X1, X1, Y1

    SPARKLE_RV32_SUM X1, Y2, Y3
    SPARKLE_RV32_ELL X1, TB
    SPARKLE_RV32_NEW_X X0, X0, \c3, X3, X1
    SPARKLE_RV32_NEW_X X1, TA, \c2, X2, X1
.endm

.macro SPARKLE384_RV32_STEP c0, c1, c2, c3, c4, c5
    SPARKLE_RV32_ALZETTE_START TA, TB, X3, Y3, \c3
    SPARKLE_RV32_ALZETTE X3, Y3, X0, Y0, \c0
    SPARKLE_RV32_ALZETTE_START X0, Y0, X4, Y4, \c4
    SPARKLE_RV32_ALZETTE X4, Y4, X1, Y1, \c1
    SPARKLE_RV32_ALZETTE_START X1, Y1, X5, Y5, \c5
    SPARKLE_RV32_ALZETTE X5, Y5, X2, Y2, \c2

    SPARKLE_RV32_SPREAD X2, Y2, X3, X4, X5
    SPARKLE_RV32_NEW_Y Y0, X0, Y0, Y4, X2, Y2
    SPARKLE_RV32_NEW_Y Y1, X1, Y1, Y5, X2, Y2
    SPARKLE_RV32_NEW_Y Y2, TA, TB, Y3, X2, X2, Y2

    SPARKLE_RV32_SUM X2, Y3, Y4, Y5
    SPARKLE_RV32_ELL X2, TB
    SPARKLE_RV32_NEW_X X0, X0, \c4, X4, X2
    SPARKLE_RV32_NEW_X X1, X1, \c5, X5, X2
    SPARKLE_RV32_NEW_X X2, TA, \c3, X3, X2
.endm

/* The first two constants have no register. */
.macro SPARKLE512_RV32_STEP c2, c3, c4, c5, c6, c7
    SPARKLE_RV32_ALZETTE_START TA, TB, X4, Y4, \c4
    SPARKLE_RV32_ALZETTE X4, Y4, X0, Y0, Y0, li, SPARKLE_RCON0
    SPARKLE_RV32_ALZETTE_START X0, Y0, X5, Y5, \c5
    SPARKLE_RV32_ALZETTE X5, Y5, X1, Y1, Y1, li, SPARKLE_RCON1
    SPARKLE_RV32_ALZETTE_START X1, Y1, X6, Y6, \c6
    SPARKLE_RV32_ALZETTE X6, Y6, X2, Y2, \c2
    SPARKLE_RV32_ALZETTE_START X2, Y2, X7, Y7, \c7
    SPARKLE_RV32_ALZETTE X7, Y7, X3, Y3, \c3

    SPARKLE_RV32_SPREAD X3, Y3, X4, X5, X6, X7
    SPARKLE_RV32_NEW_Y Y0, X0, Y0, Y5, X3, Y3
    SPARKLE_RV32_NEW_Y Y1, X1, Y1, Y6, X3, Y3
    SPARKLE_RV32_NEW_Y Y2, X2, Y2, Y7, X3, Y3
    SPARKLE_RV32_NEW_Y Y3, TA, TB, Y4, X3, X3, Y3

    SPARKLE_RV32_SUM X3, Y4, Y5, Y6, Y7
    SPARKLE_RV32_ELL X3, TB
    SPARKLE_RV32_NEW_X X0, X0, \c5, X5, X3
    SPARKLE_RV32_NEW_X X1, X1, \c6, X6, X3
    SPARKLE_RV32_NEW_X X2, X2, \c7, X7, X3
    SPARKLE_RV32_NEW_X X3, TA, \c4, X4, X3
.endm

/* SPARKLE512 borrows the mode's registers for four of its constants. */
#define SPARKLE512_RV32_BORROWED IN, OUT, LEFT, OP

.macro SPARKLE_RV32_STEPS width, name, name_from, step, constants:vararg
    FUNCTION \name
    li      STEP, 0
    ENTRY   \name_from
#ifndef AGLAR_RV32_ROTATES
    sw      LINK, RV32_ROUNDS_ROOM(sp)
#endif
    lla     TC, aglar_sparkle_rv32_rcon
    .if \width == 512
    RV32_WORDS sw, (RV32_ROUNDS_ROOM + 4), sp, SPARKLE512_RV32_BORROWED
    RV32_WORDS lw, 8, TC, \constants
    .endif
1:  lw      TA, 0(TC)
    xor     Y1, Y1, STEP
    xor     Y0, Y0, TA
    \step   \constants
    addi    TC, TC, 4
    addi    STEP, STEP, 1
    bne     STEP, TD, 1b
#ifndef AGLAR_RV32_ROTATES
    lw      LINK, RV32_ROUNDS_ROOM(sp)
#endif
    .if \width == 512
    RV32_WORDS lw, (RV32_ROUNDS_ROOM + 4), sp, SPARKLE512_RV32_BORROWED
    .endif
    jr      LINK
    END_FUNCTION \name
.endm

    SPARKLE_RV32_STEPS 256, aglar_sparkle256_rv32_steps, aglar_sparkle256_rv32_steps_from, \
                       SPARKLE256_RV32_STEP, SPARKLE256_RV32_CONSTANTS
    SPARKLE_RV32_STEPS 384, aglar_sparkle384_rv32_steps, aglar_sparkle384_rv32_steps_from, \
                       SPARKLE384_RV32_STEP, SPARKLE384_RV32_CONSTANTS
    SPARKLE_RV32_STEPS 512, aglar_sparkle512_rv32_steps, aglar_sparkle512_rv32_steps_from, \
                       SPARKLE512_RV32_STEP, s10, s11, SPARKLE512_RV32_BORROWED
#endif

.macro SPARKLE_RV32_PERMUTATION width, public, name, steps, steps_from
    FUNCTION \name
    PUBLIC  \public
    beqz    a1, 3f
    SPARKLE_RV32_FRAME \width, RV32_ENTER, ra, TC, TD
    sw      a0, RV32_STATE(sp)
    SPARKLE_RV32_STATE_WORDS \width, lw, a0
    SPARKLE_RV32_LOAD_CONSTANTS \width
    mv      TD, a1
#ifndef AGLAR_SMALL
    li      TA, 12
    bltu    TA, TD, 4f
#endif
    jal     LINK, \steps
2:  lw      TA, RV32_STATE(sp)
    SPARKLE_RV32_STATE_WORDS \width, sw, TA
    SPARKLE_RV32_FRAME \width, RV32_RETURN, ra, TC, TD
3:  ret
#ifndef AGLAR_SMALL
    /* More steps than the table has constants for go eight at a time. */
4:  sw      TD, RV32_STEPS(sp)
    li      STEP, 0
5:  sub     TA, TD, STEP
    sltiu   TA, TA, 8
    bnez    TA, 6f
    addi    TD, STEP, 8
6:  jal     LINK, \steps_from
    lw      TD, RV32_STEPS(sp)
    bne     STEP, TD, 5b
    j       2b
#endif
    END_FUNCTION \name
.endm

    SPARKLE_RV32_PERMUTATION 256, aglar_sparkle256, aglar_sparkle256_rv32, \
                             aglar_sparkle256_rv32_steps, aglar_sparkle256_rv32_steps_from
    SPARKLE_RV32_PERMUTATION 384, aglar_sparkle384, aglar_sparkle384_rv32, \
                             aglar_sparkle384_rv32_steps, aglar_sparkle384_rv32_steps_from
    SPARKLE_RV32_PERMUTATION 512, aglar_sparkle512, aglar_sparkle512_rv32, \
                             aglar_sparkle512_rv32_steps, aglar_sparkle512_rv32_steps_from
#endif
