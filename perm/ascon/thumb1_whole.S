/*
 * Whole Ascon messages for ARMv6-M. The state is at sp, and is wiped.
 *
 *   void aglar_ascon_aead128_whole_thumb1(const aglar_message *, uint8_t tag[16], aglar_op)
 *                                                      at most 136 bytes of stack
 *   void aglar_ascon_hash_whole_thumb1(const uint32_t start[10], uint8_t *out, size_t out_len,
 *                                      const uint8_t *in, size_t in_len)
 *                                                      at most 128 bytes of stack
 *
 * Secrets stay in r0-r3, which no callee saves.
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_ASCON_THUMB1
#include "perm/ascon/ascon.h"

/* Offsets from sp. */
#define WHOLE_T1_KEY 40 /* the cipher's */
#define WHOLE_T1_MESSAGE 56
#define WHOLE_T1_TAG 60
#define WHOLE_T1_OPENING 64
#define WHOLE_T1_AEAD_FRAME 68

#define WHOLE_T1_ZEROS 40 /* the hash's */
#define WHOLE_T1_OUT 48
#define WHOLE_T1_OUT_LEN 52
#define WHOLE_T1_HASH_FRAME 60

count   .req r0
opening .req r3         /* all ones to decrypt, or else zero */
state   .req r4
out     .req r5         /* to absorb is to encrypt onto the state itself */
in      .req r6
left    .req r7

/* Words, or bytes if `size` is b, from the last to the first. */
.macro ASCON_T1_MIX_LOOP size, bytes
    subs    count, #\bytes
    bcc     9f
8:  ldr\size r1, [in, count]
    ldr\size r2, [state, count]
    eors    r1, r2
    str\size r1, [out, count]
    ands    r2, opening
    eors    r1, r2
    str\size r1, [state, count]
    subs    count, #\bytes
    bcs     8b
9:  bx      lr
.endm

/* Mixes `count` bytes into the state, and moves no pointer. */
FUNCTION aglar_ascon_thumb1_mix
    movs    r1, count
    orrs    r1, out
    orrs    r1, in
    lsls    r1, #30
    bne     1f
    ASCON_T1_MIX_LOOP , 4
1:  ASCON_T1_MIX_LOOP b, 1
END_FUNCTION aglar_ascon_thumb1_mix

.macro ASCON_T1_MIX bytes, op
    movs    count, \bytes
  .ifc \op, message
    ldr     opening, [sp, #WHOLE_T1_OPENING]
  .else
    movs    opening, #0
  .endif
    bl      aglar_ascon_thumb1_mix
.endm

.macro ASCON_T1_PERMUTE rounds
    mov     r0, sp
    movs    r1, #\rounds
    bl      aglar_ascon_thumb1
.endm

/* Mixes in and pads the `left` bytes at `in`. `op` is the absorbing bulk loop, or `message`. */
.macro ASCON_T1_FEED op, rate, rounds
#ifdef AGLAR_SMALL
    b       2f
1:  ASCON_T1_MIX #\rate, \op
    adds    in, #\rate
  .ifc \op, message
    adds    out, #\rate
  .endif
    ASCON_T1_PERMUTE \rounds
2:  subs    left, #\rate
    bcs     1b
    adds    left, #\rate
#else
    lsrs    r3, left, #\rate / 8 + 2
    beq     2f
    movs    r1, out
    movs    r2, in
    lsls    r0, r3, #\rate / 8 + 2
    adds    in, r0
    subs    left, r0
  .ifc \op, message
    adds    out, r0
    ldr     r0, [sp, #WHOLE_T1_OPENING]
    cmp     r0, #0
    mov     r0, sp
    beq     1f
    bl      aglar_ascon_aead128_decrypt_thumb1
    b       2f
1:  bl      aglar_ascon_aead128_encrypt_thumb1
  .else
    mov     r0, sp
    bl      \op
  .endif
2:  cmp     left, #0
#endif
    beq     3f
    ASCON_T1_MIX left, \op
3:  ldrb    r0, [state, left]
    movs    r1, #1
    eors    r0, r1
    strb    r0, [state, left]
.endm

/* Wipes `words` words at sp, a multiple of two, and the registers that no callee saves. */
.macro ASCON_T1_WIPE_AND_RETURN words, frame
    mov     state, sp
  .irp register, r0, r1, r2, r3
    movs    \register, #0
  .endr
  .rept \words / 4
    stm     state!, {r0-r3}
  .endr
    stm     state!, {r0, r1}
    add     sp, #\frame
    pop     {r4-r7, pc}
.endm

/* Sets the 16 bytes at `offset` from sp to those at `in`: decryption replaces the state. */
.macro ASCON_T1_SET offset
    add     state, sp, #\offset
    movs    out, state
    movs    count, #16
    movs    opening, #0
    mvns    opening, opening
    bl      aglar_ascon_thumb1_mix
.endm

.macro ASCON_T1_XOR_KEY offset
    add     state, sp, #\offset
    bl      .Lascon_t1_xor_key
.endm

FUNCTION aglar_ascon_aead128_whole_thumb1
    lsls    r2, #30                     /* of the two, only AGLAR_DECRYPT has bit 1 */
    asrs    r2, #31
    push    {r0-r2, r4-r7, lr}
    sub     sp, #WHOLE_T1_MESSAGE
    movs    left, r0                    /* until there is input */
    ldr     in, [left, #AGLAR_MESSAGE_NONCE]
    ASCON_T1_SET 24
    ldr     in, [left, #AGLAR_MESSAGE_KEY]
    ASCON_T1_SET WHOLE_T1_KEY
    mov     out, sp
    movs    r0, #ASCON_AEAD_IV_LOW >> 24
    lsls    r0, #8
    adds    r0, #(ASCON_AEAD_IV_LOW >> 16) & 0xff
    lsls    r0, #16
    adds    r0, #ASCON_AEAD_IV_LOW & 0xffff
    movs    r1, #ASCON_AEAD_IV_HIGH >> 8
    lsls    r1, #8
    stm     out!, {r0, r1}
    ldm     state!, {r0-r3}
    stm     out!, {r0-r3}
    ASCON_T1_PERMUTE ASCON_BIG
    ASCON_T1_XOR_KEY 24

    mov     state, sp
    ldr     in, [left, #AGLAR_MESSAGE_AD]
    ldr     left, [left, #AGLAR_MESSAGE_AD_LEN]
    cmp     left, #0
    beq     4f
    mov     out, sp
    ASCON_T1_FEED aglar_ascon_aead128_absorb_thumb1, ASCON_AEAD_RATE, ASCON_SLIM
    ASCON_T1_PERMUTE ASCON_SLIM
4:  ldr     r0, [state, #36]
    movs    r1, #1
    lsls    r1, #31
    eors    r0, r1
    str     r0, [state, #36]

    ldr     left, [sp, #WHOLE_T1_MESSAGE]
    ldm     left, {out, in, left}
    ASCON_T1_FEED message, ASCON_AEAD_RATE, ASCON_SLIM
    ASCON_T1_XOR_KEY 16
    ASCON_T1_PERMUTE ASCON_BIG
    add     state, sp, #24              /* the tag is the key, encrypted by x3 and x4 */
    add     in, sp, #WHOLE_T1_KEY
    ldr     out, [sp, #WHOLE_T1_TAG]
    ASCON_T1_MIX #16
    ASCON_T1_WIPE_AND_RETURN 14, WHOLE_T1_AEAD_FRAME

.Lascon_t1_xor_key:
    add     in, sp, #WHOLE_T1_KEY
    movs    out, state
  .rept 2
    ldm     in!, {r0, r1}
    ldm     state!, {r2, r3}
    eors    r0, r2
    eors    r1, r3
    stm     out!, {r0, r1}
  .endr
    bx      lr
END_FUNCTION aglar_ascon_aead128_whole_thumb1

FUNCTION aglar_ascon_hash_whole_thumb1
    push    {r1-r7, lr}
    sub     sp, #WHOLE_T1_OUT
    movs    in, r3
    mov     state, sp
  .rept 2
    ldm     r0!, {r1-r3, out, left}
    stm     state!, {r1-r3, out, left}
  .endr
    movs    r0, #0
    movs    r1, #0
    stm     state!, {r0, r1}
    mov     state, sp
    mov     out, sp
    ldr     left, [sp, #WHOLE_T1_HASH_FRAME + 20]
    ASCON_T1_FEED aglar_ascon_hash_absorb_thumb1, ASCON_HASH_RATE, ASCON_BIG

    add     in, sp, #WHOLE_T1_ZEROS     /* to squeeze is to encrypt zeros */
    ldr     out, [sp, #WHOLE_T1_OUT]
    ldr     left, [sp, #WHOLE_T1_OUT_LEN]
    b       5f
4:  ASCON_T1_MIX #ASCON_HASH_RATE
    adds    out, #ASCON_HASH_RATE
5:  ASCON_T1_PERMUTE ASCON_BIG
    subs    left, #ASCON_HASH_RATE
    bhi     4b
    adds    left, #ASCON_HASH_RATE
    ASCON_T1_MIX left
    ASCON_T1_WIPE_AND_RETURN 10, WHOLE_T1_HASH_FRAME
END_FUNCTION aglar_ascon_hash_whole_thumb1

.irp name, count, opening, state, out, in, left
    .unreq  \name
.endr
#endif
