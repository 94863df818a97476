/*
 * SPARKLE and its bulk loops in A64 general registers; a64.h has the register map.
 *
 * Each width unrolls its slim steps once, as a subroutine that the permutation and every loop
 * share. An instruction is repeated across four or six branches before the next that needs its
 * result, which keeps an in-order core busy.
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_A64
#include "perm/sparkle/a64.h"

/* The frame: the state's address, the return address, the loop's pointers, saved registers. */
#define A64_SPARKLE_POINTERS 16
#define A64_SPARKLE_END 32
#define A64_SPARKLE_SAVED 48
#define A64_SPARKLE_FRAME 128

    .set    .Lsparkle_rcon4, SPARKLE_RCON4
    .set    .Lsparkle_rcon5, SPARKLE_RCON5
    .set    .Lsparkle_rcon6, SPARKLE_RCON6
    .set    .Lsparkle_rcon7, SPARKLE_RCON7

/* `add` cannot rotate an operand, so y is rotated into the temporary. */
.macro A64_ALZETTE_ROTATE r, pairs:vararg
.irp side, r, l
.irp j, \pairs
    ror     t_\side\j, y_\side\j, #\r
.endr
.endr
.endm

/* x += addend; y ^= ror(x, s) */
.macro A64_ALZETTE_ADD addend, s, pairs:vararg
.irp side, r, l
.irp j, \pairs
    add     x_\side\j, x_\side\j, \addend\()_\side\j
.endr
.endr
.irp side, r, l
.irp j, \pairs
    eor     y_\side\j, y_\side\j, x_\side\j, ror #\s
.endr
.endr
.endm

.macro A64_ALZETTE_CONSTANT side, pairs:vararg
.irp j, \pairs
    eor     x_\side\j, x_\side\j, c_\side\j
.endr
.endm

/* Alzette, after its first rotation, on both branches of each pair; see A64_SPARKLE_FEISTEL. */
.macro A64_ALZETTE pairs:vararg
    A64_ALZETTE_ADD t, 24, \pairs
    A64_ALZETTE_CONSTANT r, \pairs

    A64_ALZETTE_ROTATE 17, \pairs
    A64_ALZETTE_CONSTANT l, \pairs
    A64_ALZETTE_ADD t, 17, \pairs
    A64_ALZETTE_CONSTANT r, \pairs

    A64_ALZETTE_CONSTANT l, \pairs
    A64_ALZETTE_ADD y, 31, \pairs
    A64_ALZETTE_CONSTANT r, \pairs

    A64_ALZETTE_ROTATE 24, \pairs
    A64_ALZETTE_CONSTANT l, \pairs
.irp side, r, l
.irp j, \pairs
    add     t_\side\j, t_\side\j, x_\side\j
.endr
.endr
.irp j, \pairs
    eor     x_r\j, t_l\j, c_l\j
.endr
.irp j, \pairs
    eor     x_l\j, y_r\j, t_r\j, ror #16
    eor     y_r\j, y_l\j, t_l\j, ror #16
.endr
.irp j, \pairs
    eor     y_l\j, t_r\j, c_r\j
.endr
.endm

/* into_y0 ^= RCON[step % 8]; into_y1 ^= step */
.macro A64_SPARKLE_STEP_CONSTANTS half, step, into_y0, into_y1, scratch
.if \step % 8 >= 2 * \half              /* not in a register */
.irp i, 4, 5, 6, 7
.if \i == \step
    LOAD_WORD \scratch, .Lsparkle_rcon\i
.endif
.endr
    eor     \into_y0, \into_y0, \scratch
.endif
.irp j, 0, 1, 2, 3
.if \j < \half && \step % 8 == \j
    eor     \into_y0, \into_y0, c_l\j
.elseif \j < \half && \step % 8 == \half + \j
    eor     \into_y0, \into_y0, c_r\j
.endif
.endr
.if \step == 5 || \step > 8             /* an immediate must be one run of ones */
    eor     \into_y1, \into_y1, #\step & 12
    eor     \into_y1, \into_y1, #\step & 3
.elseif \step > 0
    eor     \into_y1, \into_y1, #\step
.endif
.endm

/* Unless `next` is 0, this ends with that step's constants added. Work that nothing waits for
 * fills the gaps after the rotations and in the chain of ell. */
.macro A64_SPARKLE_STEP half, next
.if \half == 3
    A64_ALZETTE_ROTATE 31, 0, 1, 2
    A64_ALZETTE 0, 1, 2
.else
    A64_ALZETTE_ROTATE 31, 0, 1
    A64_ALZETTE 0, 1
.endif
.if \half == 4
    A64_ALZETTE_ROTATE 31, 2, 3
    A64_SPARKLE_FEISTEL 1
    A64_ALZETTE 2, 3
.endif

    eor     t_l0, x_r0, x_r1
    eor     t_l1, y_r0, y_r1
.irp j, 2, 3
.if \j < \half
    eor     t_l0, t_l0, x_r\j
    eor     t_l1, t_l1, y_r\j
    A64_SPARKLE_FEISTEL \j
.endif
.endr
.if \half < 4
    A64_SPARKLE_FEISTEL 1
.endif
    eor     t_r1, x_l0, y_r0
    eor     t_l0, t_l0, t_l0, lsl #16
    eor     t_l1, t_l1, t_l1, lsl #16
.if \next && \half == 2
    A64_SPARKLE_STEP_CONSTANTS \half, \next, x_l1, t_r1, t_r0
.elseif \next
    A64_SPARKLE_STEP_CONSTANTS \half, \next, x_l1, x_l2, t_r0
.endif
    eor     t_r0, y_l0, x_r0

    A64_SPARKLE_TURN_LEFT A64_SPARKLE_NEW_LEFT, \half
.endm

/* Steps `first` to `end` - 1. Leaves the flags alone. */
.macro A64_SPARKLE_STEPS half, first, end
    A64_SPARKLE_STEP_CONSTANTS \half, \first, y_l0, y_l1, t_r0
.irp next, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
.if \next > \first && \next <= \end
    A64_SPARKLE_STEP \half, (\next%\end)
.endif
.endr
.endm

/* Takes the state's address in `in`, and the constants' in `out`. */
.macro A64_SPARKLE_ENTER half
    A64_SPARKLE_PRESERVE SAVE_PAIR, \half, A64_SPARKLE_SAVED, A64_SPARKLE_FRAME
    A64_SPARKLE_LOAD_CONSTANTS \half, out
    A64_SPARKLE_TRANSFER ldp, \half, in
.endm

/* Takes the state's address in x30. */
.macro A64_SPARKLE_LEAVE half
    A64_SPARKLE_TRANSFER stp, \half, x30
    ldr     x30, [sp, #8]
    A64_SPARKLE_PRESERVE RESTORE_PAIR, \half, A64_SPARKLE_SAVED, A64_SPARKLE_FRAME
    CLOSE_FRAME_AND_RETURN A64_SPARKLE_FRAME
.endm

/* void aglar_sparkle<bits>_a64(uint32_t *state, unsigned steps), and its subroutine */
.macro A64_SPARKLE_PERMUTATION bits, half, slim, big
FUNCTION aglar_sparkle\bits\()_slim_steps_a64
    A64_SPARKLE_STEPS \half, 0, \slim
    ret
END_FUNCTION aglar_sparkle\bits\()_slim_steps_a64

FUNCTION aglar_sparkle\bits\()_a64, aglar_sparkle\bits
    cmp     w1, #\big
    ccmp    w1, #\slim, #4, ne                  /* equal, if either count is */
    LOAD_ADDRESS out, a64_sparkle_rcon
    mov     in, x0
    b.eq    1f
    BRANCH_TO b, aglar_sparkle\bits\()_c        /* no mode asks for another count */
1:  OPEN_FRAME A64_SPARKLE_FRAME
    cmp     w1, #\slim
    A64_SPARKLE_ENTER \half
    BRANCH_TO bl, aglar_sparkle\bits\()_slim_steps_a64
    ldr     x30, [sp]
    b.eq    2f
    A64_SPARKLE_STEPS \half, \slim, \big
2:  A64_SPARKLE_LEAVE \half
END_FUNCTION aglar_sparkle\bits\()_a64
.endm

/* void aglar_<name>_<op>_a64(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks) */
.macro A64_SPARKLE_LOOP mode, name, op, bits, half, rate
#ifdef AGLAR_HAVE_A64_LOOPS
FUNCTION aglar_\name\()_\op\()_a64
    OPEN_FRAME A64_SPARKLE_FRAME
    LOAD_ADDRESS out, a64_sparkle_rcon
    mov     in, x0
    mov     x4, #\rate
    madd    x3, x3, x4, x2
    stp     x2, x1, [sp, #A64_SPARKLE_POINTERS]
    str     x3, [sp, #A64_SPARKLE_END]
    A64_SPARKLE_ENTER \half
1:  ldp     in, out, [sp, #A64_SPARKLE_POINTERS]
    ldr     x30, [sp, #A64_SPARKLE_END]
    add     x14, in, #\rate
    add     x15, out, #\rate
    cmp     x14, x30
    stp     x14, x15, [sp, #A64_SPARKLE_POINTERS]
.ifc \mode, esch
    A64_ESCH_BLOCK \half
.else
    A64_LAYOUT_\name A64_BEETLE_WORDS, \op
.endif
    BRANCH_TO bl, aglar_sparkle\bits\()_slim_steps_a64
    b.ne    1b
    ldr     x30, [sp]
    A64_SPARKLE_LEAVE \half
END_FUNCTION aglar_\name\()_\op\()_a64
#endif
.endm

.macro A64_SCHWAEMM_LOOPS name, bits, half, rate
.irp op, absorb, encrypt, decrypt
    A64_SPARKLE_LOOP beetle, \name, \op, \bits, \half, \rate
.endr
.endm

A64_SPARKLE_NAME_REGISTERS 2
A64_SPARKLE_PERMUTATION 256, 2, SPARKLE256_SLIM, SPARKLE256_BIG
A64_SCHWAEMM_LOOPS schwaemm128_128, 256, 2, 16
A64_SPARKLE_RELEASE_REGISTERS

A64_SPARKLE_NAME_REGISTERS 3
A64_SPARKLE_PERMUTATION 384, 3, SPARKLE384_SLIM, SPARKLE384_BIG
A64_SCHWAEMM_LOOPS schwaemm192_192, 384, 3, 24
A64_SCHWAEMM_LOOPS schwaemm256_128, 384, 3, 32
A64_SPARKLE_LOOP esch, esch256, absorb, 384, 3, 16
A64_SPARKLE_RELEASE_REGISTERS

A64_SPARKLE_NAME_REGISTERS 4
A64_SPARKLE_PERMUTATION 512, 4, SPARKLE512_SLIM, SPARKLE512_BIG
A64_SCHWAEMM_LOOPS schwaemm256_256, 512, 4, 32
A64_SPARKLE_LOOP esch, esch384, absorb, 512, 4, 16
A64_SPARKLE_RELEASE_REGISTERS

#endif
