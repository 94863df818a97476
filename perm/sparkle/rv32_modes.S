/*
 * Schwaemm and Esch on RV32: bulk loops and one-shot calls. perm/backend.h has their signatures,
 * and perm/target/rv32/sponge.h their plan.
 *
 * Both treat the last block specially even if it is full. So a one-shot call gives `blocks` a count
 * that is one byte short, and `part` then takes one byte more than the remainder.
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_RV32
#include "perm/sparkle/rv32.h"
#include "perm/target/rv32/sponge.h"

.macro SPARKLE256_RV32_RUN steps=SPARKLE256_SLIM
    li      TD, \steps
    jal     LINK, aglar_sparkle256_rv32_steps
.endm

.macro SPARKLE384_RV32_RUN steps=SPARKLE384_SLIM
    li      TD, \steps
    jal     LINK, aglar_sparkle384_rv32_steps
.endm

.macro SPARKLE512_RV32_RUN steps=SPARKLE512_SLIM
    li      TD, \steps
    jal     LINK, aglar_sparkle512_rv32_steps
.endm

.macro SPARKLE_RV32_BULK name, blocks, width, rate
    FUNCTION \name
    SPARKLE_RV32_FRAME \width, RV32_ENTER, RV32_MODE_SAVED
    RV32_BULK_ARGUMENTS \rate
    SPARKLE_RV32_STATE_WORDS \width, lw, TA
    SPARKLE_RV32_LOAD_CONSTANTS \width
    call    \blocks
    lw      TA, RV32_STATE(sp)
    SPARKLE_RV32_STATE_WORDS \width, sw, TA
    RV32_CLEAR \rate
    SPARKLE_RV32_FRAME \width, RV32_RETURN, RV32_MODE_SAVED
    END_FUNCTION \name
.endm

/*
 * Schwaemm
 *
 * A word `left` of the rate's first half goes with the word `right` at the same place in its
 * second, and each has a word of the capacity that whitens it. The macros for such a pair are given
 * its two offsets in a block, and those four registers.
 */

/* (left, right) = (right ^ plain, left ^ cipher), whitened: `plain` is the plaintext at left, and
 * `cipher` the ciphertext at right. */
.macro SCHWAEMM_RV32_MIX plain, cipher, left, right, left_whitening, right_whitening
    xor     \plain, \plain, \right
    xor     \cipher, \cipher, \left
    xor     \left, \plain, \left_whitening
    xor     \right, \cipher, \right_whitening
.endm

.macro SCHWAEMM_RV32_FROM_NONCE left_at, right_at, left, right, whitening:vararg
    lw      \left, \left_at(RV32_ALIGNED)
    lw      \right, \right_at(RV32_ALIGNED)
.endm

.macro SCHWAEMM_RV32_TO_BUFFER left_at, right_at, left, right, whitening:vararg
    sw      \left, RV32_BUFFER + \left_at(sp)
    sw      \right, RV32_BUFFER + \right_at(sp)
.endm

.macro SCHWAEMM_RV32_FROM_BUFFER left_at, right_at, left, right, whitening:vararg
    lw      TA, RV32_BUFFER + \left_at(sp)
    lw      TB, RV32_BUFFER + \right_at(sp)
    xor     TA, TA, \left
    SCHWAEMM_RV32_MIX TA, TB, \left, \right, \whitening
.endm

/* Leaves the input in TA and TB, and the output in TC and TD. */
.macro SCHWAEMM_RV32_CRYPT left_at, right_at, left, right, writes=1
    lw      TA, \left_at(IN)
    lw      TB, \right_at(IN)
    xor     TC, TA, \left
    xor     TD, TB, \right
    .if \writes
    sw      TC, \left_at(OUT)
    sw      TD, \right_at(OUT)
    .endif
.endm

#ifdef AGLAR_SMALL
.macro SCHWAEMM_RV32_ANY_OP left_at, right_at, left, right, whitening:vararg
    SCHWAEMM_RV32_CRYPT \left_at, \right_at, \left, \right, 0
    bltz    OP, .Lschwaemm_rv32_mix\@
    sw      TC, \left_at(OUT)
    sw      TD, \right_at(OUT)
    beqz    OP, .Lschwaemm_rv32_mix\@
    mv      TA, TC
    mv      TD, TB
.Lschwaemm_rv32_mix\@:
    SCHWAEMM_RV32_MIX TA, TD, \left, \right, \whitening
.endm

.macro SCHWAEMM_RV32_BLOCK each_pair
    \each_pair SCHWAEMM_RV32_ANY_OP
.endm
#else
.macro SCHWAEMM_RV32_ABSORB left_at, right_at, left, right, whitening:vararg
    lw      TB, \right_at(IN)
    lw      TA, \left_at(IN)
    xor     TB, TB, \right
    SCHWAEMM_RV32_MIX TA, TB, \left, \right, \whitening
.endm

.macro SCHWAEMM_RV32_ENCRYPT left_at, right_at, left, right, whitening:vararg
    SCHWAEMM_RV32_CRYPT \left_at, \right_at, \left, \right
    SCHWAEMM_RV32_MIX TA, TD, \left, \right, \whitening
.endm

.macro SCHWAEMM_RV32_DECRYPT left_at, right_at, left, right, whitening:vararg
    SCHWAEMM_RV32_CRYPT \left_at, \right_at, \left, \right
    SCHWAEMM_RV32_MIX TC, TB, \left, \right, \whitening
.endm

.macro SCHWAEMM_RV32_BLOCK each_pair
    beqz    OP, .Lschwaemm_rv32_encrypt\@
    bltz    OP, .Lschwaemm_rv32_absorb\@
    \each_pair SCHWAEMM_RV32_DECRYPT
    j       .Lschwaemm_rv32_mixed\@
.Lschwaemm_rv32_absorb\@:
    \each_pair SCHWAEMM_RV32_ABSORB
    j       .Lschwaemm_rv32_mixed\@
.Lschwaemm_rv32_encrypt\@:
    \each_pair SCHWAEMM_RV32_ENCRYPT
.Lschwaemm_rv32_mixed\@:
.endm
#endif

/* Each variant's layout, as a macro that calls `action` for each pair. */
.macro SCHWAEMM128_128_RV32_PAIRS action
    \action 0, 8, X0, X1, X2, X3
    \action 4, 12, Y0, Y1, Y2, Y3
.endm

.macro SCHWAEMM192_192_RV32_PAIRS action
    \action 0, 12, X0, Y1, X3, Y4
    \action 4, 16, Y0, X2, Y3, X5
    \action 8, 20, X1, Y2, X4, Y5
.endm

.macro SCHWAEMM256_128_RV32_PAIRS action
    \action 0, 16, X0, X2, X4, X4
    \action 4, 20, Y0, Y2, Y4, Y4
    \action 8, 24, X1, X3, X5, X5
    \action 12, 28, Y1, Y3, Y5, Y5
.endm

.macro SCHWAEMM256_256_RV32_PAIRS action
    \action 0, 16, X0, X2, X4, X6
    \action 4, 20, Y0, Y2, Y4, Y6
    \action 8, 24, X1, X3, X5, X7
    \action 12, 28, Y1, Y3, Y5, Y7
.endm

.macro SCHWAEMM_RV32_PART name, each_pair
    FUNCTION \name
    \each_pair SCHWAEMM_RV32_TO_BUFFER
    RV32_DUPLEX_IN_BUFFER 0x80
    \each_pair SCHWAEMM_RV32_FROM_BUFFER
    ret
    END_FUNCTION \name
.endm

/* `last` is the last of the capacity's registers. */
.macro SCHWAEMM_RV32_WHOLE name, blocks, part, each_pair, run, big, width, rate, last, capacity:vararg
    .set    .Lschwaemm_rv32_key_size, \width / 8 - \rate
    FUNCTION \name
    SPARKLE_RV32_FRAME \width, RV32_ENTER, RV32_MODE_SAVED
    RV32_AEAD_ARGUMENTS
    SPARKLE_RV32_LOAD_CONSTANTS \width
    lw      TB, AGLAR_MESSAGE_NONCE(LEFT)
    RV32_ALIGN \rate
    \each_pair SCHWAEMM_RV32_FROM_NONCE
    RV32_READ AGLAR_MESSAGE_KEY, .Lschwaemm_rv32_key_size, \capacity
    \run    \big
    RV32_TURN_TO_AD
    bnez    LEFT, 2f
1:  RV32_TURN_TO_TEXT
    beqz    LEFT, 4f
2:  addi    LEFT, LEFT, -1
    call    \blocks
    addi    TC, TC, 1

    /* The domain: 1 if the block is full, 2 for the text, and a bit that tells the key's size. */
    sltiu   TA, TC, \rate
    xori    TA, TA, 1 | 1 << (.Lschwaemm_rv32_key_size / 8)
    bltz    OP, 3f
    addi    TA, TA, 2
3:  slli    TA, TA, 24
    xor     \last, \last, TA
    call    \part
    \run    \big
    bltz    OP, 1b

4:  lw      TB, RV32_MESSAGE(sp)
    lw      TB, AGLAR_MESSAGE_KEY(TB)
    RV32_ALIGN .Lschwaemm_rv32_key_size
    .set    .Lschwaemm_rv32_at, 0
    .irp word, \capacity
    lw      TA, .Lschwaemm_rv32_at(RV32_ALIGNED)
    xor     \word, \word, TA
    .set    .Lschwaemm_rv32_at, .Lschwaemm_rv32_at + 4
    .endr
    RV32_WRITE_TAG .Lschwaemm_rv32_key_size, \capacity
    RV32_CLEAR \rate
    SPARKLE_RV32_FRAME \width, RV32_RETURN, RV32_MODE_SAVED
    END_FUNCTION \name
.endm

/* The two routines of a variant are known only in this file, by names made from its own. */
.macro SCHWAEMM_RV32 whole, bulk, each_pair, run, big, width, rate, last, capacity:vararg
    SCHWAEMM_RV32_PART \bulk\()_part, \each_pair
    RV32_BLOCKS \bulk\()_blocks, \rate, OUT, \bulk\()_part, \run, SCHWAEMM_RV32_BLOCK, \each_pair
    SPARKLE_RV32_BULK \bulk, \bulk\()_blocks, \width, \rate
    SCHWAEMM_RV32_WHOLE \whole, \bulk\()_blocks, \bulk\()_part, \each_pair, \run, \big, \width, \
                        \rate, \last, \capacity
.endm

    SCHWAEMM_RV32 aglar_schwaemm128_128_whole_rv32, aglar_schwaemm128_128_bulk_rv32, \
                  SCHWAEMM128_128_RV32_PAIRS, SPARKLE256_RV32_RUN, SPARKLE256_BIG, 256, 16, \
                  Y3, X2, Y2, X3, Y3
    SCHWAEMM_RV32 aglar_schwaemm192_192_whole_rv32, aglar_schwaemm192_192_bulk_rv32, \
                  SCHWAEMM192_192_RV32_PAIRS, SPARKLE384_RV32_RUN, SPARKLE384_BIG, 384, 24, \
                  Y5, X3, Y3, X4, Y4, X5, Y5
    SCHWAEMM_RV32 aglar_schwaemm256_128_whole_rv32, aglar_schwaemm256_128_bulk_rv32, \
                  SCHWAEMM256_128_RV32_PAIRS, SPARKLE384_RV32_RUN, SPARKLE384_BIG, 384, 32, \
                  Y5, X4, Y4, X5, Y5
    SCHWAEMM_RV32 aglar_schwaemm256_256_whole_rv32, aglar_schwaemm256_256_bulk_rv32, \
                  SCHWAEMM256_256_RV32_PAIRS, SPARKLE512_RV32_RUN, SPARKLE512_BIG, 512, 32, \
                  Y7, X4, Y4, X5, Y5, X6, Y6, X7, Y7

/* Esch */

.macro ESCH_RV32_ABSORB width, from=IN
    RV32_WORDS lw, 0, \from, TA, TB, TC, TD
    xor     X0, X0, TA
    xor     Y0, Y0, TB
    xor     X1, X1, TC
    xor     Y1, Y1, TD
    xor     TA, TA, TC
    xor     TB, TB, TD
    SPARKLE_RV32_ELL TA, TC
    SPARKLE_RV32_ELL TB, TC
    .irp word, X0, X1, X2
    xor     \word, \word, TB
    .endr
    .irp word, Y0, Y1, Y2
    xor     \word, \word, TA
    .endr
    .if \width == 512
    xor     X3, X3, TB
    xor     Y3, Y3, TA
    .endif
.endm

/* `last` is the last register of the left branches. */
.macro ESCH_RV32 whole, bulk, run, big, width, last, state:vararg
    FUNCTION \bulk\()_part
    RV32_PAD_IN_BUFFER 16
    ESCH_RV32_ABSORB \width, sp
    ret
    END_FUNCTION \bulk\()_part

#ifdef AGLAR_SMALL
    RV32_BLOCKS \bulk\()_blocks, 16, IN, \bulk\()_part, \run
#else
    RV32_BLOCKS \bulk\()_blocks, 16, IN, \bulk\()_part, \run, ESCH_RV32_ABSORB, \width
#endif
    SPARKLE_RV32_BULK \bulk, \bulk\()_blocks, \width, 16

    FUNCTION \whole
    SPARKLE_RV32_FRAME \width, RV32_ENTER, RV32_MODE_SAVED
    RV32_HASH_ARGUMENTS
    sw      a0, RV32_IS_XOF(sp)
    li      PADDING, 0x80
    SPARKLE_RV32_LOAD_CONSTANTS \width
    .irp word, \state
    li      \word, 0
    .endr
    addi    LEFT, LEFT, -1
    call    \bulk\()_blocks
    addi    TC, TC, 1

    /* The domain: 2 if the block is full and otherwise 1, and 4 for an XOF. */
    lw      TB, RV32_IS_XOF(sp)
    srli    TA, TC, 4
    addi    TA, TA, 1
    slli    TB, TB, 2
    or      TA, TA, TB
    slli    TA, TA, 24
    xor     \last, \last, TA
    call    \bulk\()_part
    \run    \big
    RV32_SQUEEZE 16, \run, , X0, Y0, X1, Y1
    SPARKLE_RV32_FRAME \width, RV32_RETURN, RV32_MODE_SAVED
    END_FUNCTION \whole
.endm

    ESCH_RV32 aglar_esch256_whole_rv32, aglar_esch256_bulk_rv32, SPARKLE384_RV32_RUN, \
              SPARKLE384_BIG, 384, Y2, SPARKLE384_RV32_STATE
    ESCH_RV32 aglar_esch384_whole_rv32, aglar_esch384_bulk_rv32, SPARKLE512_RV32_RUN, \
              SPARKLE512_BIG, 512, Y3, SPARKLE512_RV32_STATE
#endif
