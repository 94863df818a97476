/*
 * Gimli in Thumb-2, with the whole state in registers.
 *
 *   void permute(uint32_t *state)                      at most 44 bytes of stack
 *
 *   r2 to r5   top0 to top3        r6 to r9   mid0 to mid3        r10 to lr   low0 to low3
 *
 * The middle row is never rotated: each use rotates it in the barrel shifter. The top row takes
 * one ROR a word, which also does the swap that the round before called for.
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_THUMB2
#include "perm/gimli/constants.h"
#include "perm/target/thumb2/frame.h"

    T2_NAME_REGISTERS
    top0 .req r2
    top1 .req r3
    top2 .req r4
    top3 .req r5
    mid0 .req r6
    mid1 .req r7
    mid2 .req r8
    mid3 .req r9
    low0 .req r10
    low1 .req r11
    low2 .req r12
    low3 .req lr

/*
 * Column j's SP-box, with its rotated top word in x. Rotating the middle word right by
 * .Lt2_lag gives y. An XOR can leave its result rotated as either operand is: the new middle
 * word keeps the old one's lag if .Lt2_keep_mid is set, and the new top word takes it if
 * .Lt2_keep_top is.
 */
.macro T2_SP_BOX j, x, spare
    orr     ta, \x, low\j
    eor     ta, \x, ta, lsl #1
    and     \spare, \x, mid\j, ror #.Lt2_lag
    eor     \spare, low\j, \spare, lsl #3
    eor     \x, \x, low\j, lsl #1
    and     low\j, low\j, mid\j, ror #.Lt2_lag
    eor     low\j, \x, low\j, lsl #2
    T2_ADD_MID top\j, \spare, mid\j, .Lt2_keep_top
    T2_ADD_MID mid\j, ta, mid\j, .Lt2_keep_mid
.endm

.macro T2_ADD_MID result, word, mid, keep_lag
    .if \keep_lag
    eor     \result, \mid, \word, ror #32 - .Lt2_lag
    .else
    eor     \result, \word, \mid, ror #.Lt2_lag
    .endif
.endm

.macro T2_PLAIN_ROUND rotate=1
    .irp j, 0, 1, 2, 3
    .if \rotate
    ror     top\j, top\j, #8
    .endif
    T2_SP_BOX \j, top\j, tb
    .endr
.endm

/* Two columns that first trade their top words. */
.macro T2_SWAPPED_COLUMNS j, k
    ror     tb, top\j, #8
    ror     top\j, top\k, #8
    T2_SP_BOX \k, tb, top\k
    T2_SP_BOX \j, top\j, tb
.endm

.macro T2_SMALL_SWAP_ROUND
    T2_SWAPPED_COLUMNS 0, 1
    T2_SWAPPED_COLUMNS 2, 3
.endm

.macro T2_BIG_SWAP_ROUND
    T2_SWAPPED_COLUMNS 0, 2
    T2_SWAPPED_COLUMNS 1, 3
.endm

    .set    .Lt2_lag, 23
    .set    .Lt2_keep_mid, 0
    .set    .Lt2_keep_top, 0

    FUNCTION aglar_gimli_thumb2
#if AGLAR_GIMLI_IS_PUBLIC
    PUBLIC  aglar_gimli
#endif

#ifdef AGLAR_SMALL

/* A loop over four rounds. The round constant, on the stack, counts them. */
    LOAD_CONSTANT tb, (GIMLI_CONSTANT ^ GIMLI_ROUNDS), .Lt2_gimli_constants
    ENTER   ta, tb, r4-r11
    ldm     ta, {top0-low2, low3}
1:  T2_PLAIN_ROUND
    ldr     ta, [sp, #4]
    eors    top1, ta
    subs    ta, #4
    str     ta, [sp, #4]
    lsls    ta, #24
    T2_SMALL_SWAP_ROUND
    T2_PLAIN_ROUND
    T2_BIG_SWAP_ROUND
    bne     1b
    ldr     ta, [sp], #8
    stm     ta, {top0-low2, low3}
    RETURN  r4-r11
    LITERALS .Lt2_gimli_constants, GIMLI_CONSTANT ^ GIMLI_ROUNDS

#else

.macro T2_ADD_CONSTANT round
    LOAD_CONSTANT ta, (GIMLI_CONSTANT ^ \round), (.Lt2_gimli_constants + GIMLI_ROUNDS - \round)
    eors    top1, ta
.endm

.macro T2_LAGGING round:vararg
    \round
    .set    .Lt2_lag, (.Lt2_lag + 23) % 32
.endm

/* Left to grow, the lag is 24 in the eighth round. A top word that takes that lag is rotated just
 * as the next round wants it, which saves that round its four RORs. */
.macro T2_EIGHT_ROUNDS round
    .set    .Lt2_lag, 23
    .set    .Lt2_keep_mid, 1
    .set    .Lt2_keep_top, 0
    T2_LAGGING T2_PLAIN_ROUND (\round == GIMLI_ROUNDS)
    T2_ADD_CONSTANT \round
    T2_LAGGING T2_SMALL_SWAP_ROUND
    T2_LAGGING T2_PLAIN_ROUND
    T2_LAGGING T2_BIG_SWAP_ROUND
    T2_LAGGING T2_PLAIN_ROUND
    T2_ADD_CONSTANT (\round - 4)
    T2_LAGGING T2_SMALL_SWAP_ROUND
    T2_LAGGING T2_PLAIN_ROUND
    .set    .Lt2_keep_mid, 0
    .set    .Lt2_keep_top, \round > 8
    T2_BIG_SWAP_ROUND
.endm

    ENTER   ta, r4-r11
    cmp     ta, ta                      /* clears V */
    ldm     ta, {top0-low2, low3}
    ENTRY   aglar_gimli_thumb2_rounds
    T2_EIGHT_ROUNDS 24
    T2_EIGHT_ROUNDS 16
    T2_EIGHT_ROUNDS 8
    T2_RESUME_BULK
    pop     {ta}
    stm     ta, {top0-low2, low3}
    RETURN  r4-r11
#ifndef AGLAR_PURE_CODE
    .balign 4
.Lt2_gimli_constants:
    .irp round, 24, 20, 16, 12, 8, 4
    .word   GIMLI_CONSTANT ^ \round
    .endr
#endif

#endif
    END_FUNCTION aglar_gimli_thumb2

    .irp j, 0, 1, 2, 3
    .unreq  top\j
    .unreq  mid\j
    .unreq  low\j
    .endr
    T2_RELEASE_REGISTERS
#endif
