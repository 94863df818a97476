/*
 * Gimli-Cipher and Gimli-Hash on RV32: bulk loops and one-shot calls. perm/backend.h has their
 * signatures, and perm/target/rv32/sponge.h their plan.
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_RV32
#include "perm/gimli/rv32.h"
#include "perm/target/rv32/sponge.h"

.macro GIMLI_RV32_PERMUTE
    jal     LINK, aglar_gimli_rv32_rounds
.endm

.macro GIMLI_RV32_BULK name, blocks
    FUNCTION \name
    RV32_ENTER RV32_MODE_SAVED
    RV32_BULK_ARGUMENTS 16
    RV32_WORDS lw, 0, TA, GIMLI_RV32_STATE
    call    \blocks
    lw      TA, RV32_STATE(sp)
    RV32_WORDS sw, 0, TA, GIMLI_RV32_STATE
    RV32_CLEAR 16
    RV32_RETURN RV32_MODE_SAVED
    END_FUNCTION \name
.endm

/* The padding's second byte, which is the state's last. */
.macro GIMLI_RV32_END_PADDING
    li      TA, 0x01 << 24
    xor     GZ3, GZ3, TA
.endm

/* The cipher */

    FUNCTION aglar_gimli_cipher_rv32_part
#ifndef AGLAR_SMALL
    bnez    TC, 1f
    xori    GX0, GX0, 0x01
    ret
#endif
1:  RV32_WORDS sw, RV32_BUFFER, sp, GIMLI_RV32_RATE
    RV32_DUPLEX_IN_BUFFER 0x01
    RV32_WORDS lw, RV32_BUFFER, sp, GIMLI_RV32_RATE
    ret
    END_FUNCTION aglar_gimli_cipher_rv32_part

.macro GIMLI_RV32_CIPHER_BLOCK
    RV32_DUPLEX_BLOCK GIMLI_RV32_RATE
.endm

    RV32_BLOCKS aglar_gimli_cipher_rv32_blocks, 16, OUT, aglar_gimli_cipher_rv32_part, \
                GIMLI_RV32_PERMUTE, GIMLI_RV32_CIPHER_BLOCK
    GIMLI_RV32_BULK aglar_gimli_cipher_bulk_rv32, aglar_gimli_cipher_rv32_blocks

    FUNCTION aglar_gimli_cipher_whole_rv32
    RV32_ENTER RV32_MODE_SAVED
    RV32_AEAD_ARGUMENTS
    RV32_READ AGLAR_MESSAGE_NONCE, 16, GIMLI_RV32_RATE
    RV32_READ AGLAR_MESSAGE_KEY, 32, GIMLI_RV32_CAPACITY
    GIMLI_RV32_PERMUTE
    RV32_TURN_TO_AD
    j       2f
1:  RV32_TURN_TO_TEXT
2:  call    aglar_gimli_cipher_rv32_blocks
    call    aglar_gimli_cipher_rv32_part
    GIMLI_RV32_END_PADDING
    GIMLI_RV32_PERMUTE
    bltz    OP, 1b
    RV32_WRITE_TAG 16, GIMLI_RV32_RATE
    RV32_CLEAR 32
    RV32_RETURN RV32_MODE_SAVED
    END_FUNCTION aglar_gimli_cipher_whole_rv32

/* The hash */

.macro GIMLI_RV32_ABSORB from=IN
    RV32_WORDS lw, 0, \from, TA, TB, TC, TD
    xor     GX0, GX0, TA
    xor     GX1, GX1, TB
    xor     GX2, GX2, TC
    xor     GX3, GX3, TD
.endm

    FUNCTION aglar_gimli_hash_rv32_part
    RV32_PAD_IN_BUFFER 16
    GIMLI_RV32_ABSORB sp
    ret
    END_FUNCTION aglar_gimli_hash_rv32_part

    RV32_BLOCKS aglar_gimli_hash_rv32_blocks, 16, IN, aglar_gimli_hash_rv32_part, \
                GIMLI_RV32_PERMUTE, GIMLI_RV32_ABSORB
    GIMLI_RV32_BULK aglar_gimli_hash_bulk_rv32, aglar_gimli_hash_rv32_blocks

/* The XOF is the hash of 2017, which pads with 1F, and with 80 in the rate's last byte. */
    FUNCTION aglar_gimli_hash_whole_rv32
    RV32_ENTER RV32_MODE_SAVED
    RV32_HASH_ARGUMENTS
    li      PADDING, 0x01
    beqz    a0, 1f
    li      PADDING, 0x1F
1:  .irp word, GIMLI_RV32_STATE
    li      \word, 0
    .endr
    call    aglar_gimli_hash_rv32_blocks
    call    aglar_gimli_hash_rv32_part
    addi    TA, PADDING, -0x01
    bnez    TA, 2f
    GIMLI_RV32_END_PADDING
    j       3f
2:  li      TA, 0x80 << 24
    xor     GX3, GX3, TA
3:  GIMLI_RV32_PERMUTE
    RV32_SQUEEZE 16, GIMLI_RV32_PERMUTE, , GIMLI_RV32_RATE
    RV32_RETURN RV32_MODE_SAVED
    END_FUNCTION aglar_gimli_hash_whole_rv32
#endif
