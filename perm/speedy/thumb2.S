/*
 * Bit-sliced SPEEDY in Thumb-2. It follows c.c step for step.
 *
 *   void aglar_speedy_encrypt_thumb2(const aglar_speedy *ctx, uint8_t *out, const uint8_t *in)
 *   void aglar_speedy_decrypt_thumb2(the same)
 *
 * Registers   r0-r5: the columns x. r6-r11: the columns y between a round's two S-boxes, and the
 *             round key at other times. r12: t, a temporary. lr: the address of the next key.
 * Stack       44 bytes, with nothing of the key or the block.
 *
 * The rounds spend no instruction on a rotation. A register lags behind its value by
 * .Lspeedy_lag_<name> bits to the right, which the assembler tracks. A result takes the lag of
 * its left operand, and the barrel shifter brings the right one into line.
 */
#include "perm/asm.h"
#include "perm/speedy/circuits.h"
#include "perm/speedy/speedy.h"

#ifdef AGLAR_HAVE_THUMB2

#define SPEEDY_KEY_SIZE (4 * SPEEDY_COLUMNS)
#define SPEEDY_KEYS_END 4 /* on the stack, after `out` */

    speedy_x0 .req r0
    speedy_x1 .req r1
    speedy_x2 .req r2
    speedy_x3 .req r3
    speedy_x4 .req r4
    speedy_x5 .req r5
    speedy_y0 .req r6
    speedy_y1 .req r7
    speedy_y2 .req r8
    speedy_y3 .req r9
    speedy_y4 .req r10
    speedy_y5 .req r11
    speedy_t .req r12
    speedy_key .req lr

/* result = left OP (right, where row r takes row r + rows) */
.macro SPEEDY_OP op, result, left, right, rows=0
    .set .Lspeedy_bits, (.Lspeedy_lag_\right + SPEEDY_ROW_STRIDE * \rows - .Lspeedy_lag_\left) & 31
    .if .Lspeedy_bits
        \op speedy_\result, speedy_\left, speedy_\right, ror #.Lspeedy_bits
    .else
        \op speedy_\result, speedy_\left, speedy_\right
    .endif
    .set .Lspeedy_lag_\result, .Lspeedy_lag_\left
.endm

.macro SPEEDY_MOVE_ROWS name, rows
    .set .Lspeedy_lag_\name, (.Lspeedy_lag_\name + SPEEDY_ROW_STRIDE * (\rows)) & 31
.endm

/* Rotates a register, if need be, so that it has the given lag. */
.macro SPEEDY_ALIGN name, lag
    .set .Lspeedy_bits, (.Lspeedy_lag_\name - (\lag)) & 31
    .if .Lspeedy_bits
        ror speedy_\name, speedy_\name, #.Lspeedy_bits
    .endif
    .set .Lspeedy_lag_\name, (\lag) & 31
.endm

.macro SPEEDY_SHIFT bank, direction
    .irp column, 0, 1, 2, 3, 4, 5
        SPEEDY_MOVE_ROWS \bank\column, \direction * \column
    .endr
.endm

/* A round's first S-box goes from x to y. Its second has the names exchanged, and comes back. */
#define SPEEDY_OTHER_x0 y0
#define SPEEDY_OTHER_x1 y1
#define SPEEDY_OTHER_x2 y2
#define SPEEDY_OTHER_x3 y3
#define SPEEDY_OTHER_x4 y4
#define SPEEDY_OTHER_x5 y5
#define SPEEDY_OTHER_y0 x0
#define SPEEDY_OTHER_y1 x1
#define SPEEDY_OTHER_y2 x2
#define SPEEDY_OTHER_y3 x3
#define SPEEDY_OTHER_y4 x4
#define SPEEDY_OTHER_y5 x5
#define SPEEDY_OTHER_t t
#define SPEEDY_X_TO_Y(op, result, left, right) SPEEDY_OP op, result, left, right;
#define SPEEDY_Y_TO_X(op, result, left, right) \
    SPEEDY_X_TO_Y(op, SPEEDY_OTHER_##result, SPEEDY_OTHER_##left, SPEEDY_OTHER_##right)

.macro SPEEDY_MIX x
    SPEEDY_OP eor, t, \x, \x, 1
    SPEEDY_OP eor, t, t, \x, 15
    SPEEDY_OP eor, t, t, \x, 27
    SPEEDY_OP eor, t, t, t, 26
    SPEEDY_OP eor, \x, t, \x, 5
.endm

#define SPEEDY_UNMIX_ROWS 29

.macro SPEEDY_UNMIX x
    SPEEDY_OP eor, t, \x, \x, 22
    SPEEDY_OP eor, t, t, t, 2
    SPEEDY_OP eor, t, t, t, 17
    SPEEDY_OP eor, t, t, \x, 18
    SPEEDY_OP eor, t, t, t, 26
    SPEEDY_OP eor, t, t, t, 31
    SPEEDY_OP eor, \x, t, \x, 6
    SPEEDY_MOVE_ROWS \x, SPEEDY_UNMIX_ROWS
.endm

/* Keys have no lag, so this leaves none. */
.macro SPEEDY_ADD_KEY load
    \load   speedy_key!, {speedy_y0-speedy_y5}
    .irp column, 0, 1, 2, 3, 4, 5
        .set .Lspeedy_lag_y\column, 0
        SPEEDY_OP eor, x\column, y\column, x\column
    .endr
.endm

/* Exchanges the bits of `mask` in `low` with those `distance` higher in `high`. */
.macro SPEEDY_SWAP_BITS high, low, distance, mask:vararg
    .if \distance
        eor speedy_y0, speedy_\low, speedy_\high, lsr #\distance
    .else
        eor speedy_y0, speedy_\low, speedy_\high
    .endif
    and     speedy_y0, speedy_y0, \mask
    eor     speedy_\low, speedy_\low, speedy_y0
    eor     speedy_\high, speedy_\high, speedy_y0, lsl #\distance
.endm

/* One of the five stages that part the odd and the even bits of a pair of words. */
.macro SPEEDY_ZIP_STAGE first, second, distance
    .if \distance == 16
        lsr speedy_y0, speedy_\first, #16
        bfi speedy_\first, speedy_\second, #16, #16
        bfi speedy_\second, speedy_y0, #0, #16
    .elseif \distance == 2
        SPEEDY_SWAP_BITS \second, \first, 2, #0x33333333
    .else
        SPEEDY_SWAP_BITS \first, \second, \distance, #(0xffffffff / ((1 << \distance) + 1))
    .endif
.endm

.macro SPEEDY_ZIP_PAIR first, second, distances:vararg
    .irp distance, \distances
        SPEEDY_ZIP_STAGE \first, \second, \distance
    .endr
.endm

.macro SPEEDY_ZIP_STAGES distances:vararg
#ifdef AGLAR_SMALL
    /* Each pair in turn passes through x0 and x1, and joins the back of the queue. */
    movs    speedy_y1, #3
9:  SPEEDY_ZIP_PAIR x1, x0, \distances
    SPEEDY_QUEUE x0, x2, x4
    SPEEDY_QUEUE x1, x3, x5
    subs    speedy_y1, #1
    bne     9b
#else
    SPEEDY_ZIP_PAIR x1, x0, \distances
    SPEEDY_ZIP_PAIR x3, x2, \distances
    SPEEDY_ZIP_PAIR x5, x4, \distances
#endif
.endm

.macro SPEEDY_QUEUE front, middle, back
    mov     speedy_y0, speedy_\front
    mov     speedy_\front, speedy_\middle
    mov     speedy_\middle, speedy_\back
    mov     speedy_\back, speedy_y0
.endm

.macro SPEEDY_DEAL first, second, third
    SPEEDY_SWAP_BITS \second, \third, 0, speedy_y1
    SPEEDY_SWAP_BITS \first, \second, 0, speedy_y1, lsl #1
    SPEEDY_SWAP_BITS \first, \third, 0, speedy_y1, lsl #2
.endm

.macro SPEEDY_DEAL_ALL
    movw    speedy_y1, #SPEEDY_EVERY_THIRD_BIT & 0xffff
    movt    speedy_y1, #SPEEDY_EVERY_THIRD_BIT >> 16
    SPEEDY_DEAL x0, x2, x4
    SPEEDY_DEAL x1, x3, x5
.endm

/* Moves the block at t, whose words 0 to 5 belong in x1, x0, x3, x2, x5 and x4. */
.macro SPEEDY_BLOCK op
    .irp column, 1, 0, 3, 2, 5, 4
#ifdef __ARM_FEATURE_UNALIGNED
        \op speedy_x\column, [speedy_t, #4 * (\column ^ 1)]
#else
        SPEEDY_BYTEWISE_\op speedy_x\column, 4 * (\column ^ 1)
#endif
    .endr
.endm

.macro SPEEDY_BYTEWISE_ldr word, offset
    ldrb    \word, [speedy_t, #\offset]
    .irp byte, 1, 2, 3
        ldrb speedy_y0, [speedy_t, #\offset + \byte]
        orr \word, \word, speedy_y0, lsl #8 * \byte
    .endr
.endm

.macro SPEEDY_BYTEWISE_str word, offset
    .irp byte, 0, 1, 2, 3
        strb \word, [speedy_t, #\offset + \byte]
        lsr \word, \word, #8
    .endr
.endm

.macro SPEEDY_SLICE
    SPEEDY_BLOCK ldr
    SPEEDY_ZIP_STAGES 16, 8, 4, 2, 1
    SPEEDY_DEAL_ALL
    .irp column, 0, 1, 2, 3, 4, 5
        .set .Lspeedy_lag_x\column, \column / 2
    .endr
.endm

.macro SPEEDY_UNSLICE_AND_RETURN
    .irp column, 0, 1, 2, 3, 4, 5
        SPEEDY_ALIGN x\column, \column / 2
    .endr
    SPEEDY_DEAL_ALL
    SPEEDY_ZIP_STAGES 1, 2, 4, 8, 16
    ldr     speedy_t, [sp], #8
    SPEEDY_BLOCK str
    RETURN  r4-r11
.endm

/* `last` holds the context's round count, and becomes the address of the last key. */
.macro SPEEDY_FIND_LAST_KEY last, first
    add     \last, \last, \last, lsl #1
    add     \last, \first, \last, lsl #3
.endm

.macro SPEEDY_IS_LAST_ROUND
    ldr     speedy_t, [sp, #SPEEDY_KEYS_END]
    cmp     speedy_t, speedy_key
.endm

.macro SPEEDY_COPY_LAGS to, from
    .irp column, 0, 1, 2, 3, 4, 5
        .set .Lspeedy_lag_\to\column, .Lspeedy_lag_\from\column
    .endr
.endm

FUNCTION aglar_speedy_encrypt_thumb2
PUBLIC aglar_speedy_encrypt
    ldr     r3, [r0], #4                    /* the keys follow the count */
    SPEEDY_FIND_LAST_KEY r3, r0
    ENTER   r1, r3, r4-r11
    mov     speedy_t, r2
    mov     speedy_key, r0
    SPEEDY_SLICE
    SPEEDY_ADD_KEY ldmia
1:  SPEEDY_SBOX(SPEEDY_X_TO_Y)
    SPEEDY_SHIFT y, 1
    SPEEDY_SBOX(SPEEDY_Y_TO_X)
    SPEEDY_IS_LAST_ROUND
    beq     2f
    SPEEDY_COPY_LAGS exit, x
    SPEEDY_SHIFT x, 1
    .irp x, x0, x1, x2, x3, x4, x5
        SPEEDY_MIX \x
    .endr
    SPEEDY_ADD_KEY ldmia
    b       1b

2:  SPEEDY_COPY_LAGS x, exit
    SPEEDY_ADD_KEY ldmia
    SPEEDY_UNSLICE_AND_RETURN
END_FUNCTION aglar_speedy_encrypt_thumb2

/* The lags that undoing MixColumns and ShiftColumns leaves, which the first round must match. */
.macro SPEEDY_ALIGN_FOR_DECRYPTION
    .irp column, 0, 1, 2, 3, 4, 5
        SPEEDY_ALIGN x\column, SPEEDY_ROW_STRIDE * (SPEEDY_UNMIX_ROWS - \column)
    .endr
.endm

FUNCTION aglar_speedy_decrypt_thumb2
PUBLIC aglar_speedy_decrypt
    adds    r3, r0, #4
    ldr     r0, [r0]
    SPEEDY_FIND_LAST_KEY r0, r3
    ENTER   r1, r3, r4-r11
    mov     speedy_t, r2
    add     speedy_key, r0, #SPEEDY_KEY_SIZE
    SPEEDY_SLICE
    SPEEDY_ADD_KEY ldmdb
    SPEEDY_ALIGN_FOR_DECRYPTION
1:  SPEEDY_INVERSE_SBOX(SPEEDY_X_TO_Y)
    SPEEDY_SHIFT y, -1
    SPEEDY_INVERSE_SBOX(SPEEDY_Y_TO_X)
    SPEEDY_ADD_KEY ldmdb
    SPEEDY_IS_LAST_ROUND
    beq     2f
    SPEEDY_COPY_LAGS exit, x
    .irp x, x0, x1, x2, x3, x4, x5
        SPEEDY_UNMIX \x
    .endr
    SPEEDY_SHIFT x, -1
    SPEEDY_ALIGN_FOR_DECRYPTION
    b       1b

2:  SPEEDY_COPY_LAGS x, exit
    SPEEDY_UNSLICE_AND_RETURN
END_FUNCTION aglar_speedy_decrypt_thumb2

.irp name, x0, x1, x2, x3, x4, x5, y0, y1, y2, y3, y4, y5, t, key
    .unreq speedy_\name
.endr

#endif
