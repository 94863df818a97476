/*
 * The ChaCha permutation in Thumb-2.
 *
 *   void aglar_chacha_thumb2(uint32_t state[16], unsigned rounds)
 *
 * Registers   r0-r11: rows a, b and c (words 0-11). r12 and lr: half of row d, words 12 and 13
 *             or 14 and 15. The other half waits on the stack, and they change places in the
 *             middle of each round.
 * Stack       56 bytes, or 60 in the loop. The four words of row d are wiped.
 *
 * No instruction is spent on a rotation. A register lags behind its word by .Lchacha_lag_<word>
 * bits, which the assembler tracks and the barrel shifter makes up at each use. An XOR can either
 * start the lag afresh or add to it. Row d's last three rotations sum to 32 and row b's last seven
 * to 64, so adding those up leaves nothing to correct at the end.
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_THUMB2

#define CHACHA_SLOT(word) (4 * ((word) - 12))
#define CHACHA_SLOTS_SIZE 16
#define CHACHA_STATE 16
#define CHACHA_ROUNDS_LEFT 20

.irp word, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
    chacha_x\word .req r\word
.endr
    chacha_x13 .req lr
    chacha_x14 .req r12
    chacha_x15 .req lr

.macro CHACHA_SET_LAG bits, words:vararg
    .irp word, \words
        .set .Lchacha_lag_\word, \bits
    .endr
.endm

/* to = left OP (right rotated left) */
.macro CHACHA_OP op, to, left, right, bits
    .if (\bits) % 32
        \op \to, \left, \right, ror #(32 - (\bits) % 32)
    .else
        \op \to, \left, \right
    .endif
.endm

/* sum += addend; mixed = rol(mixed ^ sum, bits). Words that are sums never lag. */
.macro CHACHA_STEP sum, addend, mixed, bits, add_lag
    CHACHA_OP add, chacha_x\sum, chacha_x\sum, chacha_x\addend, .Lchacha_lag_\addend
    .if \add_lag
        CHACHA_OP eor, chacha_x\mixed, chacha_x\mixed, chacha_x\sum, (32-.Lchacha_lag_\mixed)
        .set .Lchacha_lag_\mixed, (.Lchacha_lag_\mixed + \bits) % 32
    .else
        CHACHA_OP eor, chacha_x\mixed, chacha_x\sum, chacha_x\mixed, .Lchacha_lag_\mixed
        .set .Lchacha_lag_\mixed, \bits
    .endif
.endm

.macro CHACHA_QUARTER a, b, c, d, add_b_lag, add_d_lag
    CHACHA_STEP \a, \b, \d, 16, \add_d_lag
    CHACHA_STEP \c, \d, \b, 12, \add_b_lag
    CHACHA_STEP \a, \b, \d, 8, \add_d_lag
    CHACHA_STEP \c, \d, \b, 7, \add_b_lag
.endm

/* Half rounds, in the order that they run, named by the words of row d that they need. */
.macro CHACHA_COLUMNS_12_13 add_b_lag=0
    CHACHA_QUARTER 0, 4, 8, 12, \add_b_lag, 0
    CHACHA_QUARTER 1, 5, 9, 13, \add_b_lag, 0
.endm

.macro CHACHA_COLUMNS_14_15 add_b_lag=0
    CHACHA_QUARTER 2, 6, 10, 14, \add_b_lag, 0
    CHACHA_QUARTER 3, 7, 11, 15, \add_b_lag, 0
.endm

.macro CHACHA_DIAGONALS_14_15 add_b_lag=0
    CHACHA_QUARTER 3, 4, 9, 14, \add_b_lag, 1
    CHACHA_QUARTER 0, 5, 10, 15, \add_b_lag, 1
.endm

.macro CHACHA_DIAGONALS_12_13 add_b_lag=0
    CHACHA_QUARTER 1, 6, 11, 12, \add_b_lag, 1
    CHACHA_QUARTER 2, 7, 8, 13, \add_b_lag, 1
.endm

/* Two STRs take a cycle less than STRD. */
.macro CHACHA_SPILL first
    str     r12, [sp, #CHACHA_SLOT(\first)]
    str     lr, [sp, #CHACHA_SLOT(\first + 1)]
.endm

.macro CHACHA_SWAP out, in
    CHACHA_SPILL \out
    ldrd    r12, lr, [sp, #CHACHA_SLOT(\in)]
.endm

/* Overwrites the slots with the state's address, which is in lr, and returns. */
.macro CHACHA_WIPE_AND_RETURN arguments
    .irp word, 12, 13, 14, 15
        str lr, [sp, #CHACHA_SLOT(\word)]
    .endr
    add     sp, #CHACHA_SLOTS_SIZE + 4 * \arguments
    RETURN  r4-r11
.endm

/* Any round count, two rounds at a time. */
.macro CHACHA_LOOP
    cbnz    r1, 1f
    bx      lr
1:  ENTER   r0, r1, r4-r11
    ldrd    r2, r3, [r0, #4 * 14]
    push    {r0-r3}
    ldm     r0, {r0-r12, lr}
    CHACHA_SET_LAG 0, 12, 13, 14, 15
    CHACHA_SET_LAG 7, 4, 5, 6, 7
    .irp word, 4, 5, 6, 7
        ror chacha_x\word, chacha_x\word, #7
    .endr

2:  CHACHA_COLUMNS_12_13
    CHACHA_SPILL 12
    ldr     lr, [sp, #CHACHA_ROUNDS_LEFT]
    subs    lr, #2                          /* nothing else sets the flags */
    str     lr, [sp, #CHACHA_ROUNDS_LEFT]
    ldrd    r12, lr, [sp, #CHACHA_SLOT(14)]
    CHACHA_COLUMNS_14_15
    CHACHA_DIAGONALS_14_15
    CHACHA_SWAP 14, 12
    CHACHA_DIAGONALS_12_13
    bhi     2b

    .irp word, 4, 5, 6, 7
        ror chacha_x\word, chacha_x\word, #32 - 7
    .endr
    str     lr, [sp, #CHACHA_SLOT(13)]
    ldr     lr, [sp, #CHACHA_STATE]
    stm     lr!, {r0-r12}
    add     r0, sp, #CHACHA_SLOT(13)
    ldm     r0, {r0-r2}
    stm     lr, {r0-r2}
    CHACHA_WIPE_AND_RETURN 2
.endm

/* A double round but for its second half of the diagonals. */
.macro CHACHA_ONE_AND_A_HALF_ROUNDS columns_add_b_lag=0, diagonals_add_b_lag=0
    CHACHA_COLUMNS_12_13 \columns_add_b_lag
    CHACHA_SWAP 12, 14
    CHACHA_COLUMNS_14_15 \columns_add_b_lag
    CHACHA_DIAGONALS_14_15 \diagonals_add_b_lag
.endm

.macro CHACHA_DOUBLE_ROUNDS count, diagonals_add_b_lag=0
    .rept \count
        CHACHA_ONE_AND_A_HALF_ROUNDS 0, \diagonals_add_b_lag
        CHACHA_SWAP 14, 12
        CHACHA_DIAGONALS_12_13 \diagonals_add_b_lag
    .endr
.endm

/* Words 14 and 15 come straight from the caller's state. */
.macro CHACHA_FIRST_DOUBLE_ROUND
    ENTER   r0, r4-r11
    sub     sp, #CHACHA_SLOTS_SIZE
    ldm     r0, {r0-r12, lr}
    CHACHA_SET_LAG 0, 4, 5, 6, 7, 12, 13, 14, 15
    CHACHA_COLUMNS_12_13
    CHACHA_SPILL 12
    ldr     lr, [sp, #CHACHA_STATE]
    ldrd    r12, lr, [lr, #4 * 14]
    CHACHA_COLUMNS_14_15
    CHACHA_DIAGONALS_14_15
    CHACHA_SWAP 14, 12
    CHACHA_DIAGONALS_12_13
.endm

/* The state's address takes lr early, and row d leaves through r12 one word at a time. */
.macro CHACHA_LAST_DOUBLE_ROUND
    CHACHA_ONE_AND_A_HALF_ROUNDS 1, 1
    str     chacha_x15, [sp, #CHACHA_SLOT(15)]
    ldr     lr, [sp, #CHACHA_STATE]
    str     chacha_x14, [lr, #4 * 14]
    .unreq  chacha_x13
    chacha_x13 .req r12
    ldr     chacha_x13, [sp, #CHACHA_SLOT(13)]
    CHACHA_QUARTER 2, 7, 8, 13, 1, 1
    str     chacha_x13, [lr, #4 * 13]
    .unreq  chacha_x13
    chacha_x13 .req lr
    ldr     chacha_x12, [sp, #CHACHA_SLOT(12)]
    CHACHA_QUARTER 1, 6, 11, 12, 1, 1
    stm     lr, {r0-r12}
    ldr     r0, [sp, #CHACHA_SLOT(15)]
    str     r0, [lr, #4 * 15]
    CHACHA_WIPE_AND_RETURN 1
.endm

/* 8, 12, 16 and 20 rounds share one straight run, and the flags say how much of it to skip. */
.macro CHACHA_UNROLLED other_counts
    subs    r2, r1, #8
    bics    r3, r2, #4 + 8
    bne     \other_counts
    orrs    r2, r2, r2, lsl #29             /* Z: 8 rounds; C: 16 or 20; N: 12 or 20 */
    CHACHA_FIRST_DOUBLE_ROUND
    beq     .Lchacha_8_rounds
    bcc     .Lchacha_12_rounds
    bpl     .Lchacha_16_rounds
    CHACHA_DOUBLE_ROUNDS 2
.Lchacha_16_rounds:
    CHACHA_DOUBLE_ROUNDS 2
.Lchacha_12_rounds:
    CHACHA_DOUBLE_ROUNDS 2
.Lchacha_8_rounds:
    CHACHA_DOUBLE_ROUNDS 1
    CHACHA_DOUBLE_ROUNDS 1, 1
    CHACHA_LAST_DOUBLE_ROUND
.endm

FUNCTION aglar_chacha_thumb2
PUBLIC aglar_chacha
#ifndef AGLAR_SMALL
    CHACHA_UNROLLED .Lchacha_loop
#endif
.Lchacha_loop:
    CHACHA_LOOP
END_FUNCTION aglar_chacha_thumb2

.irp word, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .unreq chacha_x\word
.endr

#endif
