/*
 * Ascon in A64 general registers: the permutation, the bulk loops and whole messages.
 *
 *   x0       state, message or out_len      x5-x9    the state: ascon_0 to ascon_4
 *   x1, x2   out, in                        x10-x14  the S-box's output, or scratch
 *   x3       blocks or bytes left           x15-x17  x1 ^ x2, x0 ^ x4 and x3 ^ x4, or scratch
 *   x4       the operation                  x19-x28  the constants that no immediate holds
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_A64
#include "perm/ascon/ascon.h"
#include "perm/ascon/constant_a64.h"

#define A64_ASCON_FRAME 96

ascon_0 .req x5
ascon_1 .req x6
ascon_2 .req x7
ascon_3 .req x8
ascon_4 .req x9
boxed_0 .req x10
boxed_1 .req x11
boxed_2 .req x12
boxed_3 .req x13
boxed_4 .req x14
sum_12  .req x15
sum_04  .req x16
sum_34  .req x17

/* In an order that never stalls an in-order core, and starts the rotations early: Cortex-A72 has
 * one pipe for them. A word's two take two steps, x ^ ror(x ^ ror(x, b - a), a). */
.macro A64_ASCON_ROUND constant
    eor     sum_34, ascon_3, ascon_4
    eor     ascon_2, ascon_2, \constant
    eor     sum_12, ascon_1, ascon_2
    orn     boxed_2, ascon_3, ascon_4
    orr     boxed_3, ascon_0, sum_34
    eor     boxed_2, boxed_2, sum_12
    eor     sum_04, ascon_0, ascon_4
    eor     boxed_3, boxed_3, sum_12
    bic     boxed_0, ascon_2, ascon_1
    bic     boxed_4, ascon_1, sum_04
    eor     boxed_1, ascon_1, ascon_3
    eor     ascon_2, boxed_2, boxed_2, ror #5
    eor     boxed_4, boxed_4, sum_34
    eor     boxed_0, boxed_0, sum_04
    orr     boxed_1, boxed_1, sum_12
    eor     boxed_0, boxed_0, boxed_4
    eor     boxed_1, boxed_1, sum_04
    eor     ascon_3, boxed_3, boxed_3, ror #7
    eor     ascon_2, boxed_2, ascon_2, ror #1
    eor     ascon_4, boxed_4, boxed_4, ror #34
    eor     ascon_1, boxed_1, boxed_1, ror #22
    eor     ascon_0, boxed_0, boxed_0, ror #9
    eor     ascon_4, boxed_4, ascon_4, ror #7
    eor     ascon_3, boxed_3, ascon_3, ror #10
    eor     ascon_0, boxed_0, ascon_0, ror #19
    eor     ascon_1, boxed_1, ascon_1, ror #39
.endm

#ifdef AGLAR_HAVE_A64_LOOPS
.macro A64_ASCON_TRANSFER pair, single
    \pair   ascon_0, ascon_1, [x0]
    \pair   ascon_2, ascon_3, [x0, #16]
    \single ascon_4, [x0, #32]
.endm
#else
/* With -mstrict-align each word moves in halves, since a state is aligned only to 4 bytes. */
.macro A64_ASCON_TRANSFER pair, single
.irp i, 0, 1, 2, 3, 4
.ifc \pair, ldp
    ldp     w10, w11, [x0, #8 * \i]
    orr     ascon_\i, x10, x11, lsl #32
.else
    mov     x10, ascon_\i
    lsr     x11, ascon_\i, #32
    stp     w10, w11, [x0, #8 * \i]
.endif
.endr
.endm
#endif

/* Two moves side by side keep the pairs in which an in-order core issues a round. */
.macro A64_ASCON_TWO_ROUNDS first, second
    mov     x2, #\first
    mov     x3, #\second
    A64_ASCON_ROUND x2
    A64_ASCON_ROUND x3
.endm

/* void aglar_ascon(uint32_t state[10], unsigned rounds) */
FUNCTION aglar_ascon_a64, aglar_ascon
    cmp     w1, #ASCON_SLIM
    A64_ASCON_TRANSFER ldp, ldr
    b.eq    1f
    cmp     w1, #ASCON_BIG
    b.ne    3f
    A64_ASCON_TWO_ROUNDS 0xf0, 0xe1
    A64_ASCON_TWO_ROUNDS 0xd2, 0xc3
1:  A64_ASCON_TWO_ROUNDS 0xb4, 0xa5
    A64_ASCON_TWO_ROUNDS 0x96, 0x87
    A64_ASCON_TWO_ROUNDS 0x78, 0x69
    A64_ASCON_TWO_ROUNDS 0x5a, 0x4b
2:  A64_ASCON_TRANSFER stp, str
    ret

3:  cbz     w1, 2b
    A64_ASCON_CONSTANT w2, w1
    A64_ASCON_ROUND x2
    sub     w1, w1, #1
    b       3b
END_FUNCTION aglar_ascon_a64

#ifdef AGLAR_HAVE_A64_LOOPS
/* The subroutine that all the rest share, with two entries. Leaves x0-x4 and the flags alone. */
FUNCTION aglar_ascon_rounds_a64
.Lascon_a64_big:
.irp constant, 0xf0, x19, x20, x21
    A64_ASCON_ROUND \constant
.endr
.Lascon_a64_slim:
.irp constant, x22, x23, x24, x25, 0x78, x26, x27, x28
    A64_ASCON_ROUND \constant
.endr
    ret
END_FUNCTION aglar_ascon_rounds_a64

.macro A64_ASCON_CONSTANT_PAIR first, second, at, first_value, second_value
    SAVE_PAIR \first, \second, \at, A64_ASCON_FRAME
    mov     \first, #\first_value
    mov     \second, #\second_value
.endm

.macro A64_ASCON_ENTER
    OPEN_FRAME A64_ASCON_FRAME
    A64_ASCON_CONSTANT_PAIR x19, x20, 16, 0xe1, 0xd2
    A64_ASCON_CONSTANT_PAIR x21, x22, 32, 0xc3, 0xb4
    A64_ASCON_CONSTANT_PAIR x23, x24, 48, 0xa5, 0x96
    A64_ASCON_CONSTANT_PAIR x25, x26, 64, 0x87, 0x69
    A64_ASCON_CONSTANT_PAIR x27, x28, 80, 0x5a, 0x4b
.endm

.macro A64_ASCON_LEAVE
    ldr     x30, [sp, #8]
    RESTORE_PAIR x19, x20, 16, A64_ASCON_FRAME
    RESTORE_PAIR x21, x22, 32, A64_ASCON_FRAME
    RESTORE_PAIR x23, x24, 48, A64_ASCON_FRAME
    RESTORE_PAIR x25, x26, 64, A64_ASCON_FRAME
    RESTORE_PAIR x27, x28, 80, A64_ASCON_FRAME
    CLOSE_FRAME_AND_RETURN A64_ASCON_FRAME
.endm

/* One whole block and its rounds, for each operation. */
.macro A64_ASCON_BLOCK op
.ifc \op, hash
    ldr     x10, [x2], #8
    eor     ascon_0, ascon_0, x10
    bl      .Lascon_a64_big
.endif
.ifc \op, squeeze
    bl      .Lascon_a64_big
    str     ascon_0, [x1], #8
.endif
.ifc \op, absorb
    ldp     x10, x11, [x2], #16
    eor     ascon_0, ascon_0, x10
    eor     ascon_1, ascon_1, x11
    bl      .Lascon_a64_slim
.endif
.ifc \op, encrypt
    ldp     x10, x11, [x2], #16
    eor     ascon_0, ascon_0, x10
    eor     ascon_1, ascon_1, x11
    stp     ascon_0, ascon_1, [x1], #16
    bl      .Lascon_a64_slim
.endif
.ifc \op, decrypt
    ldp     x10, x11, [x2], #16
    eor     x12, ascon_0, x10
    eor     x13, ascon_1, x11
    mov     ascon_0, x10
    mov     ascon_1, x11
    stp     x12, x13, [x1], #16
    bl      .Lascon_a64_slim
.endif
.endm

/* void name(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks) */
.macro A64_ASCON_LOOP name, op
FUNCTION \name
    A64_ASCON_TRANSFER ldp, ldr
    A64_ASCON_ENTER
1:  subs    x3, x3, #1
    A64_ASCON_BLOCK \op
    b.ne    1b
    A64_ASCON_TRANSFER stp, str
    A64_ASCON_LEAVE
END_FUNCTION \name
.endm

A64_ASCON_LOOP aglar_ascon_aead128_absorb_a64, absorb
A64_ASCON_LOOP aglar_ascon_aead128_encrypt_a64, encrypt
A64_ASCON_LOOP aglar_ascon_aead128_decrypt_a64, decrypt
A64_ASCON_LOOP aglar_ascon_hash_absorb_a64, hash
A64_ASCON_LOOP aglar_ascon_hash_squeeze_a64, squeeze

#ifndef AGLAR_SMALL
/* x10 = the x3 % 8 bytes at x2. */
.macro A64_ASCON_LOAD_SHORT
    mov     x10, #0
    tbz     x3, #0, 7f
    and     x11, x3, #6
    ldrb    w10, [x2, x11]
7:  tbz     x3, #1, 7f
    and     x11, x3, #4
    ldrh    w11, [x2, x11]
    orr     x10, x11, x10, lsl #16
7:  tbz     x3, #2, 7f
    ldr     w11, [x2]
    orr     x10, x11, x10, lsl #32
7:
.endm

/* Writes `count` % 8 bytes of x10 at x1. */
.macro A64_ASCON_STORE_SHORT count
    tbz     \count, #2, 7f
    str     w10, [x1], #4
    lsr     x10, x10, #32
7:  tbz     \count, #1, 7f
    strh    w10, [x1], #2
    lsr     x10, x10, #16
7:  tbz     \count, #0, 7f
    strb    w10, [x1]
7:
.endm

/* The last x3 % 8 bytes of a string, and its padding. */
.macro A64_ASCON_LAST_WORD op, word
    lsl     x12, x3, #3
    mov     x13, #1
    lsl     x13, x13, x12               /* which counts modulo 64 */
    A64_ASCON_LOAD_SHORT
.ifc \op, decrypt
    sub     x12, x13, #1
    and     x12, x12, \word
    eor     x10, x10, x12
.endif
    eor     \word, \word, x10
.ifc \op, encrypt
    mov     x10, \word
    A64_ASCON_STORE_SHORT x3
.endif
.ifc \op, decrypt
    A64_ASCON_STORE_SHORT x3
.endif
    eor     \word, \word, x13
.endm

/* The whole blocks in `count` bytes. Keeps its remainder in the low bits. */
.macro A64_ASCON_BLOCKS op, rate, count
    subs    \count, \count, #\rate
    b.lo    9f
8:  subs    \count, \count, #\rate
    A64_ASCON_BLOCK \op
    b.hs    8b
9:
.endm

/* A string of x3 bytes and its padding, but for the last block's rounds. */
.macro A64_ASCON_STRING op
    A64_ASCON_BLOCKS \op, ASCON_AEAD_RATE, x3
    tbz     x3, #3, 8f
    ldr     x10, [x2], #8
    eor     ascon_0, ascon_0, x10
.ifnc \op, absorb
    str     ascon_0, [x1], #8
.endif
.ifc \op, decrypt
    mov     ascon_0, x10
.endif
    A64_ASCON_LAST_WORD \op, ascon_1
    b       9f
8:  A64_ASCON_LAST_WORD \op, ascon_0
9:
.endm

.macro A64_ASCON_ADD_KEY first, second
    ldr     x10, [x0, #AGLAR_MESSAGE_KEY]
    ldp     x10, x11, [x10]
    eor     \first, \first, x10
    eor     \second, \second, x11
.endm

/* void aglar_ascon_aead128_whole_a64(const aglar_message *message, uint8_t *tag, aglar_op op) */
FUNCTION aglar_ascon_aead128_whole_a64
    ldp     x10, x11, [x0, #AGLAR_MESSAGE_NONCE]
    mov     x12, x0
    mov     x0, x1                      /* the frame keeps the tag's address */
    mov     w4, w2
    A64_ASCON_ENTER
    ldp     ascon_1, ascon_2, [x11]
    ldp     ascon_3, ascon_4, [x10]
    mov     x0, x12
    LOAD_WORD w5, ASCON_AEAD_IV_LOW
    movk    ascon_0, #ASCON_AEAD_IV_HIGH, lsl #32
    ldp     x2, x3, [x0, #AGLAR_MESSAGE_AD]
    bl      .Lascon_a64_big
    A64_ASCON_ADD_KEY ascon_3, ascon_4

    cbz     x3, 1f
    A64_ASCON_STRING absorb
    bl      .Lascon_a64_slim
1:  ldp     x1, x2, [x0, #AGLAR_MESSAGE_OUT]
    ldr     x3, [x0, #AGLAR_MESSAGE_LEN]
    eor     ascon_4, ascon_4, #1 << 63

    tbnz    w4, #1, 2f
    A64_ASCON_STRING encrypt
    b       3f
2:  A64_ASCON_STRING decrypt

3:  A64_ASCON_ADD_KEY ascon_2, ascon_3
    ldr     x1, [sp]
    bl      .Lascon_a64_big
    A64_ASCON_ADD_KEY ascon_3, ascon_4
    stp     ascon_3, ascon_4, [x1]
    A64_ASCON_LEAVE
END_FUNCTION aglar_ascon_aead128_whole_a64

/* void aglar_ascon_hash_whole_a64(const uint32_t *start, uint8_t *out, size_t out_len,
 *                                 const uint8_t *in, size_t in_len) */
FUNCTION aglar_ascon_hash_whole_a64
    A64_ASCON_TRANSFER ldp, ldr
    A64_ASCON_ENTER
    mov     x0, x2
    mov     x2, x3
    mov     x3, x4
    A64_ASCON_BLOCKS hash, ASCON_HASH_RATE, x3
    A64_ASCON_LAST_WORD absorb, ascon_0
    A64_ASCON_BLOCKS squeeze, ASCON_HASH_RATE, x0
    tst     x0, #7
    b.eq    1f
    bl      .Lascon_a64_big
    mov     x10, ascon_0
    A64_ASCON_STORE_SHORT x0
1:  A64_ASCON_LEAVE
END_FUNCTION aglar_ascon_hash_whole_a64
#endif
#endif

.irp name, ascon_0, ascon_1, ascon_2, ascon_3, ascon_4, sum_12, sum_04, sum_34
    .unreq \name
.endr
.irp name, boxed_0, boxed_1, boxed_2, boxed_3, boxed_4
    .unreq \name
.endr

#endif
