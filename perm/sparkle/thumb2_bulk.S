/*
 * The fast build's bulk loops for Schwaemm and Esch. The state stays in registers from block to
 * block. Data moves by single LDR and STR, which take any alignment.
 *
 *   void loop(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks)
 *                                                      68 bytes of stack
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_THUMB2) && !defined(AGLAR_SMALL)
#include "perm/sparkle/thumb2.h"

    T2_NAME_REGISTERS

.macro T2_SPARKLE_LOOP_BEGIN name, width
    T2_BULK_BEGIN \name, aglar_sparkle\width\()_thumb2_steps
    .if \width == 256
    ldm     ta, {x0-y3}
    .elseif \width == 384
    ldm     ta, {x0-x5, y5}
    .else
    add     x0, ta, #T2_BRANCH6
    str     x0, [sp, #T2_STATE]
    T2_LOAD512
    .endif
    T2_BULK_BLOCK \name
.endm

/* The last linear layer of SPARKLE256, from pairs 1, 0, 3, 2 to pairs in order. */
.macro T2_LINEAR256_TO_ORDER w, sum
    eor     \w\()2, \w\()2, \sum, ror #16
    eor     \sum, \w\()3, \sum, ror #16
    mov     \w\()3, \w\()0
    eors    \w\()0, \w\()2
    mov     \w\()2, \w\()1
    eors    \w\()1, \sum
.endm

/* The two narrower bodies return before their last linear layer: done here, it also puts the
 * branches back in their first registers. */
.macro T2_SPARKLE_LOOP_END name, width
    T2_BULK_PERMUTE \name
    .if \width == 256
    T2_ELL  ta, y0, y1
    T2_ELL  tb, x0, x1
    T2_LINEAR256_TO_ORDER x, ta
    T2_LINEAR256_TO_ORDER y, tb
    T2_BULK_REPEAT \name
    stm     ta, {x0-y3}
    .elseif \width == 384
    T2_LINEAR384_IN_PLACE
    T2_BULK_REPEAT \name
    stm     ta, {x0-x5, y5}
    .else
    T2_BULK_REPEAT \name
    T2_STORE512
    .endif
    T2_BULK_END \name, aglar_sparkle\width\()_thumb2_steps
.endm

/* ---- Schwaemm ---- */

/* Moves a word at `at` in the block. The word at 0 goes last, and steps to the next block. */
.macro T2_MOVE instruction, word, pointer, at, rate
    .if \at
    \instruction \word, [\pointer, #\at]
    .else
    \instruction \word, [\pointer], #\rate
    .endif
.endm

/*
 * Feeds the rate words `left` and `right`, at `at` in each half, and XORs in the capacity words
 * that are given. One that is not in a register just now is left to the caller.
 */
.macro T2_FEED op, rate, at, left, right, left_capacity, right_capacity
    ldr     tb, [in, #\at + \rate / 2]
    T2_MOVE ldr, ta, in, \at, \rate
    .ifc \op, decrypt
    eors    ta, \left                   /* plain left */
    eors    \left, tb
    eors    tb, \right
    str     tb, [out, #\at + \rate / 2]
    T2_MOVE str, ta, out, \at, \rate
    eors    ta, \right
    T2_XOR_OR_MOVE \right, \left, \right_capacity
    .else
    eors    tb, \right                  /* cipher right */
    .ifc \op, encrypt
    str     tb, [out, #\at + \rate / 2]
    .endif
    eors    tb, \left
    .ifc \op, encrypt
    eors    \left, ta
    T2_MOVE str, \left, out, \at, \rate
    .endif
    eors    ta, \right
    T2_XOR_OR_MOVE \right, tb, \right_capacity
    .endif
    T2_XOR_OR_MOVE \left, ta, \left_capacity
.endm

.macro T2_XOR_OR_MOVE result, word, other
    .ifb \other
    mov     \result, \word
    .else
    eor     \result, \word, \other
    .endif
.endm

/* Lends pair b to the pointers. */
.macro T2_LOAD_POINTERS b
    out .req x\b
    in  .req y\b
    ldrd    out, in, [sp, #T2_OUT]
.endm

.macro T2_STORE_POINTERS
    strd    out, in, [sp, #T2_OUT]
    .unreq  out
    .unreq  in
.endm

.macro T2_SCHWAEMM128_128 op
    T2_LOAD_POINTERS 5
    T2_FEED \op, 16, 4,  y0, y1,  y2, y3
    T2_FEED \op, 16, 0,  x0, x1,  x2, x3
    T2_STORE_POINTERS
.endm

.macro T2_SCHWAEMM192_192 op
    strd    x5, y5, [sp, #T2_SPILL]
    T2_LOAD_POINTERS 5
    T2_FEED \op, 24, 8,  x1, y2,  x4
    T2_FEED \op, 24, 4,  y0, x2,  y3
    T2_FEED \op, 24, 0,  x0, y1,  x3, y4
    T2_STORE_POINTERS
    ldrd    x5, y5, [sp, #T2_SPILL]
    eors    x2, x5
    eors    y2, y5
.endm

.macro T2_SCHWAEMM256_128 op
    strd    x5, y5, [sp, #T2_SPILL]
    T2_LOAD_POINTERS 5
    T2_FEED \op, 32, 12, y1, y3
    T2_FEED \op, 32, 8,  x1, x3
    T2_FEED \op, 32, 4,  y0, y2,  y4, y4
    T2_FEED \op, 32, 0,  x0, x2,  x4, x4
    T2_STORE_POINTERS
    ldrd    x5, y5, [sp, #T2_SPILL]
    eors    x1, x5
    eors    y1, y5
    eors    x3, x5
    eors    y3, y5
.endm

/* The rate is in pairs 4, 5, 0, 1, and the second half of the capacity in the state. */
.macro T2_SCHWAEMM256_256 op
    strd    x3, y3, [sp, #T2_SPILL]
    T2_LOAD_POINTERS 3
    T2_FEED \op, 32, 12, y5, y1
    T2_FEED \op, 32, 8,  x5, x1
    T2_FEED \op, 32, 4,  y4, y0,  y2
    T2_FEED \op, 32, 0,  x4, x0,  x2
    T2_STORE_POINTERS
    ldr     ta, [sp, #T2_STATE]
    ldm     ta, {ta, tb, x3, y3}
    eors    x0, ta
    eors    y0, tb
    eors    x1, x3
    eors    y1, y3
    ldrd    x3, y3, [sp, #T2_SPILL]
    eors    x5, x3
    eors    y5, y3
.endm

.macro T2_SCHWAEMM_LOOP name, width, mix, op
    T2_SPARKLE_LOOP_BEGIN \name, \width
    \mix    \op
    T2_SPARKLE_LOOP_END \name, \width
.endm

    .irp op, absorb, encrypt, decrypt
    T2_SCHWAEMM_LOOP aglar_schwaemm128_128_\op\()_thumb2, 256, T2_SCHWAEMM128_128, \op
    T2_SCHWAEMM_LOOP aglar_schwaemm192_192_\op\()_thumb2, 384, T2_SCHWAEMM192_192, \op
    T2_SCHWAEMM_LOOP aglar_schwaemm256_128_\op\()_thumb2, 384, T2_SCHWAEMM256_128, \op
    T2_SCHWAEMM_LOOP aglar_schwaemm256_256_\op\()_thumb2, 512, T2_SCHWAEMM256_256, \op
    .endr

/* ---- Esch ---- */

/* XORs the block's x or y words, in ta and tb, into `first` and `second`, and their ell into
 * the left words of the other kind. */
.macro T2_INJECT first, second, others:vararg
    eors    \first, ta
    eors    \second, tb
    T2_ELL  ta, ta, tb
    .irp word, \others
    eor     \word, \word, ta, ror #16
    .endr
.endm

.macro T2_LOAD_X_WORDS
    ldr     tb, [sp, #T2_IN]
    ldr     ta, [tb], #16
    str     tb, [sp, #T2_IN]
    ldr     tb, [tb, #-8]
.endm

.macro T2_LOAD_Y_WORDS
    ldr     tb, [sp, #T2_IN]
    ldr     ta, [tb, #-12]
    ldr     tb, [tb, #-4]
.endm

    T2_SPARKLE_LOOP_BEGIN aglar_esch256_absorb_thumb2, 384
    T2_LOAD_X_WORDS
    T2_INJECT x0, x1,  y0, y1, y2
    T2_LOAD_Y_WORDS
    T2_INJECT y0, y1,  x0, x1, x2
    T2_SPARKLE_LOOP_END aglar_esch256_absorb_thumb2, 384

    T2_SPARKLE_LOOP_BEGIN aglar_esch384_absorb_thumb2, 512
    T2_LOAD_X_WORDS
    T2_INJECT x4, x5,  y4, y5, y0, y1
    T2_LOAD_Y_WORDS
    T2_INJECT y4, y5,  x4, x5, x0, x1
    T2_SPARKLE_LOOP_END aglar_esch384_absorb_thumb2, 512

    T2_RELEASE_REGISTERS
#endif
