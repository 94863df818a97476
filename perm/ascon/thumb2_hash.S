/*
 * Ascon's hashes in Thumb-2: the fast build. The state stays zipped in registers from block to
 * block. Data moves by single LDR and STR, which take any alignment.
 *
 *   void loop(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks)
 *                                                      48 bytes of stack, none of it secret
 *   void aglar_ascon_hash_whole_thumb2(const uint32_t start[10], uint8_t *out, size_t out_len,
 *                                      const uint8_t *in, size_t in_len)
 *                                                      56 bytes of stack, the secret ones wiped
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_ASCON_THUMB2) && !defined(AGLAR_SMALL)
#include "perm/ascon/thumb2.h"

/* Offsets from sp. Both frames start alike. */
#define HASH_T2_OUT 0
#define HASH_T2_IN 4
#define HASH_T2_END 8 /* of the whole blocks */
#define HASH_T2_STATE 12

#define HASH_T2_LAST 12 /* the padded last block, zipped */
#define HASH_T2_OUT_LEFT 20
#define HASH_T2_FRAME 24

    ASCON_T2_NAME_REGISTERS

/* Absorbs one or more blocks, from lr on. */
.macro ASCON_T2_HASH_BLOCKS
9:  ldr     tb, [lr, #4]
    ldr     ta, [lr], #8
    str     lr, [sp, #HASH_T2_IN]
    ASCON_T2_ZIP ta, tb, lr
    eors    e0, ta
    eors    o0, tb
    bl      aglar_ascon_thumb2_p12
    ldr     lr, [sp, #HASH_T2_IN]
    ldr     ta, [sp, #HASH_T2_END]
    cmp     lr, ta
    bne     9b
.endm

/* Permutes, and leaves the next block of output in ta and tb. */
.macro ASCON_T2_SQUEEZE
    bl      aglar_ascon_thumb2_p12
    ASCON_T2_UNZIP ta, tb, e0, o0, lr
.endm

.macro ASCON_T2_OUTPUT
    ldr     lr, [sp, #HASH_T2_OUT]
    str     tb, [lr, #4]
    str     ta, [lr], #8
    str     lr, [sp, #HASH_T2_OUT]
.endm

.macro ASCON_T2_HASH_LOOP_BEGIN name, data
    FUNCTION \name
    ENTER   r0, ASCON_T2_SAVED
    add     r3, \data, r3, lsl #3
    push    {r1-r3}
    mov     tb, r0
    bl      aglar_ascon_thumb2_load
.endm

.macro ASCON_T2_HASH_LOOP_END name
    ldr     tb, [sp, #HASH_T2_STATE]
    add     sp, #16
    bl      aglar_ascon_thumb2_store
    RETURN  ASCON_T2_SAVED
    END_FUNCTION \name
.endm

    ASCON_T2_HASH_LOOP_BEGIN aglar_ascon_hash_absorb_thumb2, r2
    ldr     lr, [sp, #HASH_T2_IN]
    ASCON_T2_HASH_BLOCKS
    ASCON_T2_HASH_LOOP_END aglar_ascon_hash_absorb_thumb2

    ASCON_T2_HASH_LOOP_BEGIN aglar_ascon_hash_squeeze_thumb2, r1
1:  ASCON_T2_SQUEEZE
    ASCON_T2_OUTPUT
    ldr     ta, [sp, #HASH_T2_END]
    cmp     lr, ta
    bne     1b
    ASCON_T2_HASH_LOOP_END aglar_ascon_hash_squeeze_thumb2

    FUNCTION aglar_ascon_hash_whole_thumb2
    ENTER   r2, ASCON_T2_SAVED
    ldr     r2, [sp, #36 + ARM_SIGNATURE_SIZE]

/* The last block comes first, from its end, while there are registers to spare. */
    adds    r4, r3, r2
    movs    r5, #1
    movs    r6, #0
    lsls    r7, r2, #29
    beq     9f
    lsls    r7, r2, #31
    bpl     6f
    ldrb    r7, [r4, #-1]!
    orr     r5, r7, r5, lsl #8
6:  bcc     7f
    ldrh    r7, [r4, #-2]!
    orr     r5, r7, r5, lsl #16
7:  lsls    r7, r2, #29
    bpl     8f
    mov     r6, r5
    ldr     r5, [r4, #-4]!
8:  ASCON_T2_ZIP r5, r6, r7
9:  push    {r1, r3-r6}

    mov     tb, r0
    bl      aglar_ascon_thumb2_load
    ldrd    lr, ta, [sp, #HASH_T2_IN]
    cmp     lr, ta
    beq     1f
    ASCON_T2_HASH_BLOCKS
1:  ldrd    ta, tb, [sp, #HASH_T2_LAST]
    eors    e0, ta
    eors    o0, tb
    b       3f

2:  str     lr, [sp, #HASH_T2_OUT_LEFT]
    ASCON_T2_OUTPUT
3:  ASCON_T2_SQUEEZE
    ldr     lr, [sp, #HASH_T2_OUT_LEFT]
    subs    lr, #8
    bhi     2b

/* The last 0 to 8 bytes. */
    ldr     r0, [sp, #HASH_T2_OUT]
    bne     6f
    str     ta, [r0]
    str     tb, [r0, #4]
4:  .irp register, r0, r1, r2, r3, ta
    movs    \register, #0
    .endr
    str     r0, [sp, #HASH_T2_LAST]
    str     r0, [sp, #HASH_T2_LAST + 4]
    add     sp, #HASH_T2_FRAME
    RETURN  ASCON_T2_SAVED

6:  lsls    r1, lr, #29
    bpl     7f
    str     ta, [r0], #4
    mov     ta, tb
7:  lsls    r1, lr, #31
    bcc     8f
    strh    ta, [r0], #2
    lsr     ta, #16
8:  bpl     4b
    strb    ta, [r0]
    b       4b
    END_FUNCTION aglar_ascon_hash_whole_thumb2

    ASCON_T2_RELEASE_REGISTERS
#endif
