/*
 * The small build's bulk loops for Schwaemm and Esch. They mix a block into the state in memory
 * and call the permutation. Data moves by single LDR and STR, which take any alignment.
 * The permutation saves r4 to r11 on the stack, so no secret is left in them for it.
 *
 *   void loop(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks)
 *                                                      at most 80 bytes of stack
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_THUMB2) && defined(AGLAR_SMALL)
#include "perm/sparkle/thumb2.h"

    state   .req r8
    blocks  .req r9
    in      .req r4
    out     .req r5
    op      .req r6
    cursor  .req r7
    left    .req r0     /* a word of each half of the rate */
    right   .req r1
    ta      .req r2
    tb      .req r3

/* One loop serves all three operations. */
.macro T2_SMALL_SCHWAEMM name, width, slim, rate, capacity
    T2_SHARED_LOOP aglar_\name
    ENTER   r3-r9
    and     op, r0, #3
    sub     state, r0, op
    mov     out, r1
    mov     in, r2
    mov     blocks, r3

2:  mov     cursor, state
    add     r12, state, #\rate / 2
3:  ldr     tb, [in, #\rate / 2]
    ldr     ta, [in], #4
    ldr     left, [cursor]
    ldr     right, [cursor, #\rate / 2]
    eors    ta, left
    eors    tb, right
    cbz     op, 4f
    str     tb, [out, #\rate / 2]
    str     ta, [out], #4
4:  eors    ta, right
    eors    tb, left
    cmp     op, #AGLAR_OP_DECRYPT       /* the plaintext is the input, or else the output */
    ite     ne
    eorne   ta, left
    eoreq   tb, right
    ldr     left, [cursor, #\rate]
    .if \capacity == \rate
    ldr     right, [cursor, #\rate + \rate / 2]
    eors    tb, right
    .else
    eors    tb, left
    .endif
    eors    ta, left
    str     tb, [cursor, #\rate / 2]
    stm     cursor!, {ta}
    cmp     cursor, r12
    bne     3b

    adds    in, #\rate / 2
    adds    out, #\rate / 2
    mov     r0, state
    movs    r1, #\slim
    bl      aglar_sparkle\width\()_thumb2
    subs    blocks, #1
    bne     2b
    RETURN  r3-r9
    END_FUNCTION aglar_\name\()_decrypt_thumb2
.endm

    T2_SMALL_SCHWAEMM schwaemm128_128, 256, SPARKLE256_SLIM, 16, 16
    T2_SMALL_SCHWAEMM schwaemm192_192, 384, SPARKLE384_SLIM, 24, 24
    T2_SMALL_SCHWAEMM schwaemm256_128, 384, SPARKLE384_SLIM, 32, 16
    T2_SMALL_SCHWAEMM schwaemm256_256, 512, SPARKLE512_SLIM, 32, 32

    .irp name, state, blocks, in, out, op, cursor, left, right, ta, tb
    .unreq  \name
    .endr

    in      .req r4
    state   .req r5
    blocks  .req r6
    word    .req r7
    from_x  .req r12    /* ell of the block's x words, and of its y words */
    from_y  .req lr

.macro T2_SMALL_INJECT at, block_word, sum
    ldr     word, [state, #\at]
    .ifnb \block_word
    eors    word, \block_word
    .endif
    eor     word, word, \sum, ror #16
    str     word, [state, #\at]
.endm

.macro T2_SMALL_ESCH name, width, slim
    FUNCTION aglar_\name\()_absorb_thumb2
    ENTER   r3-r7
    mov     state, r0
    mov     in, r2
    mov     blocks, r3

1:  ldr     r0, [in]
    ldr     r1, [in, #4]
    ldr     r2, [in, #8]
    ldr     r3, [in, #12]
    adds    in, #16
    T2_ELL  from_x, r0, r2
    T2_ELL  from_y, r1, r3
    T2_SMALL_INJECT 0,  r0, from_y
    T2_SMALL_INJECT 4,  r1, from_x
    T2_SMALL_INJECT 8,  r2, from_y
    T2_SMALL_INJECT 12, r3, from_x
    T2_SMALL_INJECT 16, , from_y
    T2_SMALL_INJECT 20, , from_x
    .if \width == 512
    T2_SMALL_INJECT 24, , from_y
    T2_SMALL_INJECT 28, , from_x
    .endif

    movs    word, #0
    mov     r0, state
    movs    r1, #\slim
    bl      aglar_sparkle\width\()_thumb2
    subs    blocks, #1
    bne     1b
    RETURN  r3-r7
    END_FUNCTION aglar_\name\()_absorb_thumb2
.endm

    T2_SMALL_ESCH esch256, 384, SPARKLE384_SLIM
    T2_SMALL_ESCH esch384, 512, SPARKLE512_SLIM

    .irp name, in, state, blocks, word, from_x, from_y
    .unreq  \name
    .endr
#endif
