/*
 * What the modes share in RV32 assembly. Each algorithm has two routines:
 *
 *   part     mixes the next TC bytes at IN into the state, and pads them if they are short of a
 *            block. It takes any alignment, and goes through the frame's buffer.
 *   blocks   mixes in as many whole blocks as LEFT holds, each followed by slim steps, and leaves
 *            the remainder in TC. Aligned data goes straight into registers; other data takes
 *            `part`. So no access is ever unaligned.
 *
 * Its bulk loop is `blocks` between a load and a store of the state. Its one-shot call is `blocks`
 * and then `part`, for each input.
 */
#ifndef AGLAR_PERM_TARGET_RV32_SPONGE_H
#define AGLAR_PERM_TARGET_RV32_SPONGE_H

#include "perm/layout.h"
#include "perm/target/rv32/frame.h"

/* clang-format off */

/* Makes the `size` bytes at TB readable as words, at RV32_ALIGNED. */
#ifdef AGLAR_SMALL
#define RV32_ALIGNED sp
#else
#define RV32_ALIGNED TB
#endif

.macro RV32_ALIGN size
#ifndef AGLAR_SMALL
    andi    TA, TB, 3
    beqz    TA, .Lrv32_readable\@
#endif
    mv      TA, sp
    li      TC, \size
    jal     LINK, aglar_rv32_copy
#ifndef AGLAR_SMALL
    mv      TB, sp
.Lrv32_readable\@:
#endif
.endm

/* Loads the registers from the key or the nonce of the message at LEFT. */
.macro RV32_READ field, size, registers:vararg
    lw      TB, \field(LEFT)
    RV32_ALIGN \size
    RV32_WORDS lw, 0, RV32_ALIGNED, \registers
.endm

/* Stores the first TC bytes of the registers, which hold `size`, at TA. */
.macro RV32_WRITE size, registers:vararg
#ifndef AGLAR_SMALL
    andi    TB, TA, 3
    addi    TB, TB, \size
    beq     TB, TC, .Lrv32_writable\@   /* only if it is aligned and whole */
#endif
    RV32_WORDS sw, RV32_BUFFER, sp, \registers
    mv      TB, sp
    jal     LINK, aglar_rv32_copy
#ifndef AGLAR_SMALL
    j       .Lrv32_written\@
.Lrv32_writable\@:
    RV32_WORDS sw, 0, TA, \registers
.Lrv32_written\@:
#endif
.endm

/* Defines a `blocks` routine. `slim` is a macro that runs the steps. `block` is one that mixes in an
 * aligned block, given `argument`, or blank to leave all to `part`. A hash passes IN for `out`. */
.macro RV32_BLOCKS name, rate, out, part, slim, block, argument
    FUNCTION \name
    addi    LEFT, LEFT, -\rate
    bltz    LEFT, .Lrv32_none\@
    sw      ra, RV32_BLOCKS_RETURN(sp)
    .ifnb \block
    .ifc \out, IN
    andi    TA, IN, 3
    .else
    or      TA, IN, \out
    andi    TA, TA, 3
    .endif
    bnez    TA, .Lrv32_unaligned\@
.Lrv32_aligned\@:
    \block \argument
    addi    IN, IN, \rate
    .ifnc \out, IN
    addi    \out, \out, \rate
    .endif
    \slim
    addi    LEFT, LEFT, -\rate
    bgez    LEFT, .Lrv32_aligned\@
    j       .Lrv32_done\@
    .endif
.Lrv32_unaligned\@:
    li      TC, \rate
    call    \part
    \slim
    addi    LEFT, LEFT, -\rate
    bgez    LEFT, .Lrv32_unaligned\@
.Lrv32_done\@:
    lw      ra, RV32_BLOCKS_RETURN(sp)
.Lrv32_none\@:
    addi    TC, LEFT, \rate
    ret
    END_FUNCTION \name
.endm

/* Takes the arguments of an aglar_bulk_fn, and leaves the state's address in TA. */
.macro RV32_BULK_ARGUMENTS rate
    sw      a0, RV32_STATE(sp)
    mv      OUT, a1
    mv      IN, a2
    .if \rate == 24
    slli    LEFT, a3, 1
    add     LEFT, LEFT, a3
    slli    LEFT, LEFT, 3
    .else
    slli    LEFT, a3, 3 + \rate / 16
    .endif
    addi    OP, a4, -AGLAR_OP_ENCRYPT
.endm

/* Ciphers */

/* Takes the arguments of an aglar_whole_aead_fn, and leaves the message's address in LEFT. */
.macro RV32_AEAD_ARGUMENTS
    addi    a2, a2, -AGLAR_OP_ENCRYPT
    RV32_WORDS sw, RV32_MESSAGE, sp, a0, a1, a2
    mv      LEFT, a0
.endm

/* Turns to the associated data of the message at LEFT. */
.macro RV32_TURN_TO_AD
    lw      IN, AGLAR_MESSAGE_AD(LEFT)
    lw      LEFT, AGLAR_MESSAGE_AD_LEN(LEFT)
    li      OUT, 0                      /* unused, but for its alignment */
    li      OP, AGLAR_OP_ABSORB - AGLAR_OP_ENCRYPT
.endm

.macro RV32_TURN_TO_TEXT
    lw      TA, RV32_MESSAGE(sp)
    lw      OP, RV32_OP(sp)
    lw      OUT, AGLAR_MESSAGE_OUT(TA)
    lw      IN, AGLAR_MESSAGE_IN(TA)
    lw      LEFT, AGLAR_MESSAGE_LEN(TA)
.endm

.macro RV32_WRITE_TAG size, registers:vararg
    lw      TA, RV32_TAG(sp)
    li      TC, \size
    RV32_WRITE \size, \registers
.endm

/* For `part`: the buffer holds the rate, and takes in the padded plaintext. */
.macro RV32_DUPLEX_IN_BUFFER padding
    jal     LINK, aglar_rv32_duplex
    lbu     TB, 0(TA)
    xori    TB, TB, \padding
    sb      TB, 0(TA)
.endm

/* An aligned block of Gimli's or Ascon's cipher, whose rate becomes the ciphertext. */
.macro RV32_DUPLEX_BLOCK first, second, third, fourth
    RV32_WORDS lw, 0, IN, TA, TB, TC, TD
    xor     \first, \first, TA
    xor     \second, \second, TB
    xor     \third, \third, TC
    xor     \fourth, \fourth, TD
    bltz    OP, .Lrv32_mixed\@
    RV32_WORDS sw, 0, OUT, \first, \second, \third, \fourth
    beqz    OP, .Lrv32_mixed\@
    mv      \first, TA
    mv      \second, TB
    mv      \third, TC
    mv      \fourth, TD
.Lrv32_mixed\@:
.endm

/* Hashes */

/* Takes the last four arguments of an aglar_whole_hash_fn. */
.macro RV32_HASH_ARGUMENTS
    mv      OUT, a1
    sw      a2, RV32_OUT_LEN(sp)
    mv      IN, a3
    mv      LEFT, a4
.endm

/* For `part`: the buffer becomes the padded input. */
.macro RV32_PAD_IN_BUFFER rate
    RV32_CLEAR \rate
    mv      TA, sp
    mv      TB, IN
    jal     LINK, aglar_rv32_copy
    mv      IN, TB
    sb      PADDING, 0(TA)
.endm

/* Gives all the output, and wipes the buffer. `slim` is a macro that runs the steps, and `unpack`,
 * unless blank, one that puts a block in the registers. */
.macro RV32_SQUEEZE rate, slim, unpack, registers:vararg
    lw      LEFT, RV32_OUT_LEN(sp)
    j       .Lrv32_give\@
.Lrv32_next\@:
    \slim
.Lrv32_give\@:
    \unpack
    li      TC, \rate
    bgeu    LEFT, TC, .Lrv32_whole\@
    mv      TC, LEFT
.Lrv32_whole\@:
    mv      TA, OUT
    add     OUT, OUT, TC
    sub     LEFT, LEFT, TC
    RV32_WRITE \rate, \registers
    bnez    LEFT, .Lrv32_next\@
    RV32_CLEAR \rate
.endm
/* clang-format on */

#endif
