/*
 * Ascon's cipher and hashes on RV32: bulk loops and one-shot calls. perm/backend.h has their
 * signatures, and perm/target/rv32/sponge.h their plan.
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_RV32
#include "perm/ascon/rv32.h"
#include "perm/target/rv32/sponge.h"

#define ASCON_RV32_RATE E0, O0, E1, O1
#define ASCON_RV32_KEY KEPT0, KEPT1, KEPT2, KEPT3

/* The cipher's first word, 0x00001000808c0001, in the form that the registers hold. */
#ifdef AGLAR_RV32_ROTATES
#define ASCON_RV32_IV_E (0x00400201 << ASCON_RV32_SKEW)
#define ASCON_RV32_IV_O 0x00008A00
#else
#define ASCON_RV32_IV_E ASCON_AEAD_IV_LOW
#define ASCON_RV32_IV_O ASCON_AEAD_IV_HIGH
#endif

.macro ASCON_RV32_RUN rounds, entry
#ifdef AGLAR_SMALL
    li      TA, \rounds
    jal     LINK, aglar_ascon_rv32_rounds
#else
    jal     LINK, \entry
#endif
.endm

.macro ASCON_RV32_SLIM
    ASCON_RV32_RUN ASCON_SLIM, aglar_ascon_rv32_slim
.endm

.macro ASCON_RV32_BIG
    ASCON_RV32_RUN ASCON_BIG, aglar_ascon_rv32_big
.endm

.macro ASCON_RV32_BULK name, blocks, rate
    FUNCTION \name
    ASCON_RV32_ENTER RV32_MODE_SAVED
    RV32_BULK_ARGUMENTS \rate
    ASCON_RV32_LOAD_STATE TA
    call    \blocks
    lw      KEPT0, RV32_STATE(sp)
    ASCON_RV32_STORE_STATE KEPT0
    RV32_CLEAR \rate
    ASCON_RV32_RETURN RV32_MODE_SAVED
    END_FUNCTION \name
.endm

/* The cipher */

    FUNCTION aglar_ascon_aead128_rv32_part
#ifndef AGLAR_SMALL
    bnez    TC, 1f
    xori    E0, E0, 0x01 << ASCON_RV32_SKEW
    ret
#endif
1:  ASCON_RV32_UNZIP ASCON_RV32_ONCE, ASCON_RV32_RATE
    RV32_WORDS sw, RV32_BUFFER, sp, ASCON_RV32_RATE
    RV32_DUPLEX_IN_BUFFER 0x01
    RV32_WORDS lw, RV32_BUFFER, sp, ASCON_RV32_RATE
    ASCON_RV32_ZIP ASCON_RV32_ONCE, ASCON_RV32_RATE
    ret
    END_FUNCTION aglar_ascon_aead128_rv32_part

.macro ASCON_RV32_CIPHER_BLOCK
    ASCON_RV32_UNZIP ASCON_RV32_EACH_BLOCK, ASCON_RV32_RATE
    RV32_DUPLEX_BLOCK ASCON_RV32_RATE
    ASCON_RV32_ZIP ASCON_RV32_EACH_BLOCK, ASCON_RV32_RATE
.endm

    RV32_BLOCKS aglar_ascon_aead128_rv32_blocks, ASCON_AEAD_RATE, OUT, \
                aglar_ascon_aead128_rv32_part, ASCON_RV32_SLIM, ASCON_RV32_CIPHER_BLOCK
    ASCON_RV32_BULK aglar_ascon_aead128_bulk_rv32, aglar_ascon_aead128_rv32_blocks, ASCON_AEAD_RATE

.macro ASCON_RV32_XOR_KEY first, second, third, fourth
    xor     \first, \first, KEPT0
    xor     \second, \second, KEPT1
    xor     \third, \third, KEPT2
    xor     \fourth, \fourth, KEPT3
.endm

    FUNCTION aglar_ascon_aead128_whole_rv32
    ASCON_RV32_ENTER RV32_MODE_SAVED, KEPT2, KEPT3
    RV32_AEAD_ARGUMENTS
    RV32_READ AGLAR_MESSAGE_KEY, 16, ASCON_RV32_KEY
    RV32_READ AGLAR_MESSAGE_NONCE, 16, E3, O3, E4, O4
    ASCON_RV32_ZIP ASCON_RV32_ONCE, ASCON_RV32_KEY, E3, O3, E4, O4
    li      E0, ASCON_RV32_IV_E
    li      O0, ASCON_RV32_IV_O
    mv      E1, KEPT0
    mv      O1, KEPT1
    mv      E2, KEPT2
    mv      O2, KEPT3
    ASCON_RV32_FLIP
    ASCON_RV32_BIG
    ASCON_RV32_XOR_KEY E3, O3, E4, O4

    RV32_TURN_TO_AD
    beqz    LEFT, 1f
    call    aglar_ascon_aead128_rv32_blocks
    call    aglar_ascon_aead128_rv32_part
    ASCON_RV32_SLIM
1:  li      TA, 1 << 31
    xor     O4, O4, TA

    RV32_TURN_TO_TEXT
    call    aglar_ascon_aead128_rv32_blocks
    call    aglar_ascon_aead128_rv32_part

    ASCON_RV32_XOR_KEY E2, O2, E3, O3
    ASCON_RV32_BIG
    ASCON_RV32_XOR_KEY E3, O3, E4, O4
    ASCON_RV32_UNZIP ASCON_RV32_ONCE, E3, O3, E4, O4
    RV32_WRITE_TAG 16, E3, O3, E4, O4
    RV32_CLEAR 16
    ASCON_RV32_RETURN RV32_MODE_SAVED, KEPT2, KEPT3
    END_FUNCTION aglar_ascon_aead128_whole_rv32

/* The hashes */

.macro ASCON_RV32_ABSORB from, often=ASCON_RV32_EACH_BLOCK
    RV32_WORDS lw, 0, \from, TA, TB
    ASCON_RV32_ZIP \often, TA, TB
    xor     E0, E0, TA
    xor     O0, O0, TB
.endm

    FUNCTION aglar_ascon_hash_rv32_part
    RV32_PAD_IN_BUFFER ASCON_HASH_RATE
    ASCON_RV32_ABSORB sp, ASCON_RV32_ONCE
    ret
    END_FUNCTION aglar_ascon_hash_rv32_part

    RV32_BLOCKS aglar_ascon_hash_rv32_blocks, ASCON_HASH_RATE, IN, aglar_ascon_hash_rv32_part, \
                ASCON_RV32_BIG, ASCON_RV32_ABSORB, IN
    ASCON_RV32_BULK aglar_ascon_hash_bulk_rv32, aglar_ascon_hash_rv32_blocks, ASCON_HASH_RATE

#ifdef AGLAR_RV32_ROTATES
#define ASCON_RV32_OUTPUT KEPT0, KEPT1
#else
#define ASCON_RV32_OUTPUT E0, O0
#endif

.macro ASCON_RV32_UNPACK
#ifdef AGLAR_RV32_ROTATES
    mv      KEPT0, E0
    mv      KEPT1, O0
    ASCON_RV32_UNZIP ASCON_RV32_ONCE, ASCON_RV32_OUTPUT
#endif
.endm

#ifndef AGLAR_SMALL
    FUNCTION aglar_ascon_hash_rv32_squeeze_blocks
1:  ASCON_RV32_BIG
    ASCON_RV32_UNPACK
    mv      TA, OUT
    li      TC, ASCON_HASH_RATE
    RV32_WRITE ASCON_HASH_RATE, ASCON_RV32_OUTPUT
    addi    OUT, OUT, ASCON_HASH_RATE
    addi    LEFT, LEFT, -ASCON_HASH_RATE
    bnez    LEFT, 1b
    ret
    END_FUNCTION aglar_ascon_hash_rv32_squeeze_blocks

    ASCON_RV32_BULK aglar_ascon_hash_squeeze_rv32, aglar_ascon_hash_rv32_squeeze_blocks, \
                    ASCON_HASH_RATE
#endif

    FUNCTION aglar_ascon_hash_whole_rv32
    ASCON_RV32_ENTER RV32_MODE_SAVED
    RV32_HASH_ARGUMENTS
    li      PADDING, 0x01
    ASCON_RV32_LOAD_STATE a0
    call    aglar_ascon_hash_rv32_blocks
    call    aglar_ascon_hash_rv32_part
    ASCON_RV32_BIG
    RV32_SQUEEZE ASCON_HASH_RATE, ASCON_RV32_BIG, ASCON_RV32_UNPACK, ASCON_RV32_OUTPUT
    ASCON_RV32_RETURN RV32_MODE_SAVED
    END_FUNCTION aglar_ascon_hash_whole_rv32
#endif
