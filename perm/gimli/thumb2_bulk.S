/*
 * Gimli's bulk loops in Thumb-2. Data moves by single LDR and STR, which take any alignment.
 *
 *   void loop(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks)
 *                                                      68 bytes of stack
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_THUMB2
#include "perm/target/thumb2/frame.h"

#ifdef AGLAR_SMALL

    in      .req r4
    out     .req r5
    op      .req r6
    blocks  .req r7
    state   .req r0

/* One loop, on the state in memory, serves all three operations. */
    T2_SHARED_LOOP aglar_gimli
    ENTER   r3-r7
    and     op, state, #3
    subs    state, op
    str     state, [sp]
    mov     out, r1
    mov     in, r2
    mov     blocks, r3

2:  ldr     state, [sp]
    movs    r3, #0
3:  ldr     r1, [in], #4
    ldr     r2, [state, r3]
    eors    r2, r1
    cbz     op, 4f
    str     r2, [out], #4
    cmp     op, #AGLAR_OP_DECRYPT       /* the state takes the ciphertext */
    beq     5f
4:  mov     r1, r2
5:  str     r1, [state, r3]
    adds    r3, #4
    cmp     r3, #16
    bne     3b

    bl      aglar_gimli_thumb2
    subs    blocks, #1
    bne     2b
    RETURN  r3-r7
    END_FUNCTION aglar_gimli_decrypt_thumb2

    .irp name, in, out, op, blocks, state
    .unreq  \name
    .endr

#else

/* The state stays in registers from block to block. The rate is x0, y0, x1 and y1. */
    T2_NAME_REGISTERS

.macro T2_GIMLI_LOOP name, mix
    T2_BULK_BEGIN \name, aglar_gimli_thumb2_rounds
    ldm     ta, {x0-x5, y5}
    T2_BULK_BLOCK \name
    \mix
    T2_BULK_PERMUTE \name
    T2_BULK_REPEAT \name
    stm     ta, {x0-x5, y5}
    T2_BULK_END \name, aglar_gimli_thumb2_rounds
.endm

.macro T2_GIMLI_ABSORB
    ldr     tb, [sp, #T2_IN]
    ldr     ta, [tb], #16
    str     tb, [sp, #T2_IN]
    eors    x0, ta
    ldr     ta, [tb, #-12]
    eors    y0, ta
    ldr     ta, [tb, #-8]
    ldr     tb, [tb, #-4]
    eors    x1, ta
    eors    y1, tb
.endm

.macro T2_GIMLI_ENCRYPT
    T2_GIMLI_ABSORB
    ldr     tb, [sp, #T2_OUT]
    .irp word, x0, y0, x1, y1
    str     \word, [tb], #4
    .endr
    str     tb, [sp, #T2_OUT]
.endm

/* Both pointers are needed at once, so a state word makes room. */
.macro T2_GIMLI_DECRYPT
    str     y5, [sp, #T2_SPILL]
    ldrd    y5, tb, [sp, #T2_OUT]
    .irp word, x0, y0, x1, y1
    ldr     ta, [tb], #4
    eors    \word, ta
    str     \word, [y5], #4
    mov     \word, ta
    .endr
    strd    y5, tb, [sp, #T2_OUT]
    ldr     y5, [sp, #T2_SPILL]
.endm

    T2_GIMLI_LOOP aglar_gimli_absorb_thumb2, T2_GIMLI_ABSORB
    T2_GIMLI_LOOP aglar_gimli_encrypt_thumb2, T2_GIMLI_ENCRYPT
    T2_GIMLI_LOOP aglar_gimli_decrypt_thumb2, T2_GIMLI_DECRYPT

    T2_RELEASE_REGISTERS

#endif
#endif
