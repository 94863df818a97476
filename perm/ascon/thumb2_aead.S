/*
 * Ascon-AEAD128 in Thumb-2: the fast build. The state stays zipped in registers from block to
 * block. Data moves by single LDR and STR, which take any alignment.
 *
 *   void loop(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks)
 *                                                      48 bytes of stack, none of it secret
 *   void aglar_ascon_aead128_whole_thumb2(const aglar_message *, uint8_t tag[16], aglar_op)
 *                                                      88 bytes of stack, the secret ones wiped
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_ASCON_THUMB2) && !defined(AGLAR_SMALL)
#include "perm/ascon/thumb2.h"

/* Offsets from sp. Both frames start alike. */
#define AEAD_T2_OUT 0
#define AEAD_T2_IN 4
#define AEAD_T2_END 8 /* of the input's whole blocks */
#define AEAD_T2_STATE 12

#define AEAD_T2_KEY 12  /* zipped */
#define AEAD_T2_RATE 28 /* plain, while a part block is mixed in */
#define AEAD_T2_MESSAGE 44
#define AEAD_T2_TAG 48
#define AEAD_T2_OP 52
#define AEAD_T2_FRAME 56

    ASCON_T2_NAME_REGISTERS

/* Each of these three mixes in the block at lr. */
.macro ASCON_T2_ABSORB_BLOCK
    ldr     tb, [lr, #4]
    ldr     ta, [lr], #16
    str     lr, [sp, #AEAD_T2_IN]
    ASCON_T2_ZIP ta, tb, lr
    ldr     lr, [sp, #AEAD_T2_IN]
    eors    e0, ta
    eors    o0, tb
    ldr     ta, [lr, #-8]
    ldr     tb, [lr, #-4]
    ASCON_T2_ZIP ta, tb, lr
    eors    e1, ta
    eors    o1, tb
.endm

.macro ASCON_T2_ENCRYPT_BLOCK
    ASCON_T2_UNZIP_WORDS 0, 1
    ldr     tb, [lr, #4]
    ldr     ta, [lr], #16
    str     lr, [sp, #AEAD_T2_IN]
    eors    e0, ta
    eors    o0, tb
    ldr     ta, [lr, #-8]
    ldr     tb, [lr, #-4]
    ldr     lr, [sp, #AEAD_T2_OUT]
    eors    e1, ta
    eors    o1, tb
    .irp half, e0, o0, e1, o1
    str     \half, [lr], #4
    .endr
    str     lr, [sp, #AEAD_T2_OUT]
    ASCON_T2_ZIP_WORDS 0, 1
.endm

.macro ASCON_T2_DECRYPT_BLOCK
    ASCON_T2_UNZIP_WORDS 0, 1
    ldr     tb, [sp, #AEAD_T2_OUT]
    .irp half, e0, o0, e1, o1
    ldr     ta, [lr], #4
    eors    \half, ta
    str     \half, [tb], #4
    mov     \half, ta
    .endr
    str     tb, [sp, #AEAD_T2_OUT]
    str     lr, [sp, #AEAD_T2_IN]
    ASCON_T2_ZIP_WORDS 0, 1
.endm

/* Runs one or more blocks, from lr on. Leaves lr at their end. */
.macro ASCON_T2_BLOCKS mix
9:  \mix
    bl      aglar_ascon_thumb2_p8
    ldr     lr, [sp, #AEAD_T2_IN]
    ldr     ta, [sp, #AEAD_T2_END]
    cmp     lr, ta
    bne     9b
.endm

.macro ASCON_T2_AEAD_LOOP name, mix
    FUNCTION \name
    ENTER   r0, ASCON_T2_SAVED
    add     r3, r2, r3, lsl #4
    push    {r1-r3}
    mov     tb, r0
    bl      aglar_ascon_thumb2_load
    ldr     lr, [sp, #AEAD_T2_IN]
    ASCON_T2_BLOCKS \mix
    ldr     tb, [sp, #AEAD_T2_STATE]
    add     sp, #16
    bl      aglar_ascon_thumb2_store
    RETURN  ASCON_T2_SAVED
    END_FUNCTION \name
.endm

    ASCON_T2_AEAD_LOOP aglar_ascon_aead128_absorb_thumb2, ASCON_T2_ABSORB_BLOCK
    ASCON_T2_AEAD_LOOP aglar_ascon_aead128_encrypt_thumb2, ASCON_T2_ENCRYPT_BLOCK
    ASCON_T2_AEAD_LOOP aglar_ascon_aead128_decrypt_thumb2, ASCON_T2_DECRYPT_BLOCK

/* Loads words i and j from the 16 bytes at `from`. */
.macro ASCON_T2_LOAD_WORDS i, j, from
    ldr     e\i, [\from]
    ldr     o\i, [\from, #4]
    ldr     e\j, [\from, #8]
    ldr     o\j, [\from, #12]
.endm

.macro ASCON_T2_ADD_KEY i, j
    ldrd    ta, tb, [sp, #AEAD_T2_KEY]
    eors    e\i, ta
    eors    o\i, tb
    ldrd    ta, tb, [sp, #AEAD_T2_KEY + 8]
    eors    e\j, ta
    eors    o\j, tb
.endm

/* Starts on the tb bytes at lr. Z is set if they hold no whole block. */
.macro ASCON_T2_BEGIN_INPUT
    bics    tb, #15
    add     tb, lr
    str     lr, [sp, #AEAD_T2_IN]
    str     tb, [sp, #AEAD_T2_END]
.endm

/* A word, or a byte if `size` is b, of a part block. Z means to decrypt. */
.macro ASCON_T2_MIX_PART size, bytes
    ldr\size r2, [r1], #\bytes
    ldr\size r3, [ta]
    eor     r3, r2
    str\size r3, [r0], #\bytes
    it      ne
    movne   r2, r3
    str\size r2, [ta], #\bytes
.endm

    FUNCTION aglar_ascon_aead128_whole_thumb2
    ENTER   r0-r2, ASCON_T2_SAVED
    sub     sp, #AEAD_T2_MESSAGE
    ldrd    ta, tb, [r0, #AGLAR_MESSAGE_NONCE]
    ASCON_T2_LOAD_WORDS 3, 4, ta
    ASCON_T2_LOAD_WORDS 1, 2, tb
    ASCON_T2_ZIP_WORDS 1, 2, 3, 4
    .irp i, 1, 2
    str     e\i, [sp, #AEAD_T2_KEY + 8 * \i - 8]
    str     o\i, [sp, #AEAD_T2_KEY + 8 * \i - 4]
    .endr
    MOVE_WORD e0, ASCON_T2_IV_EVEN
    MOVE_WORD o0, ASCON_T2_IV_ODD
    bl      aglar_ascon_thumb2_p12
    ldr     lr, [sp, #AEAD_T2_MESSAGE]
    ASCON_T2_ADD_KEY 3, 4
    ldr     tb, [lr, #AGLAR_MESSAGE_AD_LEN]
    cmp     tb, #0
    bne     .Lascon_t2_associated_data

.Lascon_t2_message:                     /* lr is the aglar_message */
    eor     o4, #0x80000000
    ldm     lr, {tb, ta}
    str     tb, [sp, #AEAD_T2_OUT]
    ldr     tb, [lr, #AGLAR_MESSAGE_LEN]
    mov     lr, ta
    ASCON_T2_BEGIN_INPUT
    beq     2f
    ldr     ta, [sp, #AEAD_T2_OP]
    cmp     ta, #AGLAR_OP_DECRYPT
    beq     1f
    ASCON_T2_BLOCKS ASCON_T2_ENCRYPT_BLOCK
    b       2f
1:  ASCON_T2_BLOCKS ASCON_T2_DECRYPT_BLOCK
2:  ldr     tb, [sp, #AEAD_T2_MESSAGE]
    ldr     tb, [tb, #AGLAR_MESSAGE_LEN]
    ands    tb, #15
    beq     3f
    ldr     ta, [sp, #AEAD_T2_OP]
    bl      .Lascon_t2_part_block
    b       4f
3:  eor     e0, #1

4:  ASCON_T2_ADD_KEY 2, 3
    bl      aglar_ascon_thumb2_p12
    ldr     lr, [sp, #AEAD_T2_TAG]
    ASCON_T2_ADD_KEY 3, 4
    ASCON_T2_UNZIP_WORDS 3, 4
    .irp half, e3, o3, e4, o4
    str     \half, [lr], #4
    .endr
    .irp register, r0, r1, r2, r3, ta
    movs    \register, #0
    .endr
    .irp at, 0, 4, 8, 12, 16, 20, 24, 28
    str     r0, [sp, #AEAD_T2_KEY + \at]
    .endr
    add     sp, #AEAD_T2_FRAME
    RETURN  ASCON_T2_SAVED

.Lascon_t2_associated_data:
    ldr     lr, [lr, #AGLAR_MESSAGE_AD]
    ASCON_T2_BEGIN_INPUT
    beq     5f
    ASCON_T2_BLOCKS ASCON_T2_ABSORB_BLOCK
5:  ldr     tb, [sp, #AEAD_T2_MESSAGE]
    ldr     tb, [tb, #AGLAR_MESSAGE_AD_LEN]
    ands    tb, #15
    beq     6f
    add     ta, sp, #AEAD_T2_RATE       /* to absorb is to encrypt onto the rate itself */
    str     ta, [sp, #AEAD_T2_OUT]
    mov     ta, #AGLAR_OP_ENCRYPT
    bl      .Lascon_t2_part_block
    b       7f
6:  eor     e0, #1
7:  bl      aglar_ascon_thumb2_p8
    ldr     lr, [sp, #AEAD_T2_MESSAGE]
    b       .Lascon_t2_message

/* Mixes in and pads the last tb bytes, 1 to 15, by the operation in ta. */
.Lascon_t2_part_block:
    orr     tb, ta, tb, lsl #8
    ASCON_T2_UNZIP_WORDS 0, 1
    add     ta, sp, #AEAD_T2_RATE
    stm     ta, {e0-o1}
    ldrd    r0, r1, [sp, #AEAD_T2_OUT]
    b       2f
1:  tst     tb, #AGLAR_OP_ENCRYPT
    ASCON_T2_MIX_PART , 4
2:  subs    tb, #4 << 8
    bcs     1b
    adds    tb, #3 << 8
    bcc     4f
3:  tst     tb, #AGLAR_OP_ENCRYPT
    ASCON_T2_MIX_PART b, 1
    subs    tb, #1 << 8
    bcs     3b
4:  ldrb    r2, [ta]
    eor     r2, #1
    strb    r2, [ta]
    ldrd    e0, o0, [sp, #AEAD_T2_RATE]
    ldrd    e1, o1, [sp, #AEAD_T2_RATE + 8]
    ASCON_T2_ZIP_WORDS 0, 1
    bx      lr
    END_FUNCTION aglar_ascon_aead128_whole_thumb2

    ASCON_T2_RELEASE_REGISTERS
#endif
