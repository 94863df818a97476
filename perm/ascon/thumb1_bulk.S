/*
 * Ascon's bulk loops for ARMv6-M. The state stays in registers from block to block. The core faults
 * on an unaligned word, so each loop has a second form, which moves bytes.
 *
 *   void loop(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks)
 *                                                      48 bytes of stack, none of it secret
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_ASCON_THUMB1) && !defined(AGLAR_SMALL)
#include "perm/ascon/thumb1.h"

#define ASCON_T1_STATE 0 /* offsets from sp */
#define ASCON_T1_OUT 4
#define ASCON_T1_IN 8
#define ASCON_T1_END 12

    ASCON_T1_NAME_REGISTERS

/* While a block is mixed in, tb is high0, ta points at the input, and these two are on loan. */
data0   .req r1
data1   .req r4

.macro ASCON_T1_WORDS_absorb rate
    ldm     ta!, {data0, data1}
    eors    low0, data0
    eors    tb, data1
  .if \rate == 16
    ldm     ta!, {data0, data1}
    eors    low1, data0
    mov     data0, high1
    eors    data1, data0
    mov     high1, data1
  .endif
    str     ta, [sp, #ASCON_T1_IN]
.endm

.macro ASCON_T1_WORDS_encrypt rate
    ASCON_T1_WORDS_absorb \rate
    ldr     ta, [sp, #ASCON_T1_OUT]
    stm     ta!, {low0, tb}
    stm     ta!, {low1, data1}
    str     ta, [sp, #ASCON_T1_OUT]
.endm

.macro ASCON_T1_WORDS_decrypt rate
    ldr     data1, [sp, #ASCON_T1_OUT]
    subs    data1, ta                   /* from just past an input word to its output */
    subs    data1, #4
  .irp half, low0, tb, low1, high1
    ldm     ta!, {data0}
    ASCON_T1_OPEN \half, ASCON_T1_PUT_WORD
  .endr
    str     ta, [sp, #ASCON_T1_IN]
    adds    data1, ta
    adds    data1, #4
    str     data1, [sp, #ASCON_T1_OUT]
.endm

.macro ASCON_T1_PUT_WORD half
    str     \half, [ta, data1]
.endm

/* Hands `put` the plaintext of the word in data0, which takes the place of `half`. x1's halves
 * pass through low1 in turn. */
.macro ASCON_T1_OPEN half, put
  .ifc \half, high1
    ASCON_T1_OPEN low1, \put
  .else
    eors    \half, data0
    \put    \half
    .ifc \half, low1
    ASCON_T1_TRADE low1, high1, data0
    .else
    movs    \half, data0
    .endif
  .endif
.endm

/* Gathers the next word of the input in data0. */
.macro ASCON_T1_GET_BYTES
    ldrb    data0, [ta]
  .irp byte, 1, 2, 3
    ldrb    data1, [ta, #\byte]
    lsls    data1, #8 * \byte
    orrs    data0, data1
  .endr
    adds    ta, #4
.endm

.macro ASCON_T1_PUT_BYTES half, out=data1, spare
    strb    \half, [\out]
  .irp byte, 1, 2, 3
    .ifb \spare
    lsrs    \half, #8
    strb    \half, [\out, #\byte]
    .else
    lsrs    \spare, \half, #8 * \byte
    strb    \spare, [\out, #\byte]
    .endif
  .endr
    adds    \out, #4
.endm

.macro ASCON_T1_BYTES_absorb rate
  .irp half, low0, tb
    ASCON_T1_GET_BYTES
    eors    \half, data0
  .endr
  .if \rate == 16
    ASCON_T1_GET_BYTES
    eors    low1, data0
    ASCON_T1_GET_BYTES
    mov     data1, high1
    eors    data1, data0
    mov     high1, data1
  .endif
    str     ta, [sp, #ASCON_T1_IN]
.endm

.macro ASCON_T1_BYTES_encrypt rate
    ASCON_T1_BYTES_absorb \rate
    ldr     ta, [sp, #ASCON_T1_OUT]
  .irp half, low0, tb, low1, data1
    ASCON_T1_PUT_BYTES \half, ta, data0
  .endr
    str     ta, [sp, #ASCON_T1_OUT]
.endm

.macro ASCON_T1_BYTES_decrypt rate
  .irp half, low0, tb, low1, high1
    ASCON_T1_GET_BYTES
    ldr     data1, [sp, #ASCON_T1_OUT]
    ASCON_T1_OPEN \half, ASCON_T1_PUT_BYTES
    str     data1, [sp, #ASCON_T1_OUT]
  .endr
    str     ta, [sp, #ASCON_T1_IN]
.endm

.macro ASCON_T1_BLOCKS mix, rate, rounds
9:  mov     r12, low3
    \mix    \rate
    mov     low2, lr
    mov     low3, r12
    bl      aglar_ascon_thumb1_p\rounds
    mov     lr, low2
    ldr     ta, [sp, #ASCON_T1_IN]
    ldr     data0, [sp, #ASCON_T1_END]
    cmp     ta, data0
    bne     9b
.endm

.macro ASCON_T1_BULK name, op, rate, rounds
FUNCTION \name
    ASCON_T1_ENTER
    lsls    r3, #\rate / 8 + 2
    adds    r3, r2
    push    {r0-r3}
    ASCON_T1_LOAD
    mov     tb, high0
    mov     lr, low2
    ldr     ta, [sp, #ASCON_T1_IN]
  .ifc \op, absorb
    lsls    data0, ta, #30
  .else
    ldr     data0, [sp, #ASCON_T1_OUT]
    orrs    data0, ta
    lsls    data0, #30
  .endif
    bne     2f
    ASCON_T1_BLOCKS ASCON_T1_WORDS_\op, \rate, \rounds
1:  mov     low2, lr
    mov     high0, tb
    ldr     ta, [sp, #ASCON_T1_STATE]
    add     sp, #16
    ASCON_T1_STORE
    ASCON_T1_RETURN
2:  ASCON_T1_BLOCKS ASCON_T1_BYTES_\op, \rate, \rounds
    b       1b
END_FUNCTION \name
.endm

ASCON_T1_BULK aglar_ascon_aead128_absorb_thumb1, absorb, ASCON_AEAD_RATE, ASCON_SLIM
ASCON_T1_BULK aglar_ascon_aead128_encrypt_thumb1, encrypt, ASCON_AEAD_RATE, ASCON_SLIM
ASCON_T1_BULK aglar_ascon_aead128_decrypt_thumb1, decrypt, ASCON_AEAD_RATE, ASCON_SLIM
ASCON_T1_BULK aglar_ascon_hash_absorb_thumb1, absorb, ASCON_HASH_RATE, ASCON_BIG

    .unreq  data0
    .unreq  data1
    ASCON_T1_RELEASE_REGISTERS
#endif
