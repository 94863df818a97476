/*
 * Gimli on RV32.
 *
 *   void aglar_gimli(uint32_t state[12])
 *
 *   TA, TB   a column's x and y, rotated
 *   TC, TD   the round constant, and its value at the end
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_RV32
#include "perm/gimli/rv32.h"

/* A column whose x is rotated already. The new x goes to another register. */
.macro GIMLI_RV32_SP_BOX new_x, x, y, z
    RV32_ROTATE TB, \y, 23
    or      \y, \x, \z
    slli    \y, \y, 1
    xor     \y, \y, \x
    xor     \y, \y, TB
    and     \new_x, \x, TB
    slli    \new_x, \new_x, 3
    xor     \new_x, \new_x, \z
    xor     \new_x, \new_x, TB
    and     TB, TB, \z
    slli    TB, TB, 1
    xor     TB, TB, \z
    slli    TB, TB, 1
    xor     \z, TB, \x
.endm

.macro GIMLI_RV32_COLUMN x, y, z
    RV32_ROTATE TA, \x, 8
    GIMLI_RV32_SP_BOX \x, TA, \y, \z
.endm

.macro GIMLI_RV32_ROUND first, second, third, fourth
    GIMLI_RV32_COLUMN \first, GY0, GZ0
    GIMLI_RV32_COLUMN \second, GY1, GZ1
    GIMLI_RV32_COLUMN \third, GY2, GZ2
    GIMLI_RV32_COLUMN \fourth, GY3, GZ3
.endm

.macro GIMLI_RV32_SWAP first, second
    mv      TA, \first
    mv      \first, \second
    mv      \second, TA
.endm

/* All 24 rounds on the registers, four in each pass. */
    FUNCTION aglar_gimli_rv32_rounds
    li      TC, GIMLI_CONSTANT + GIMLI_ROUNDS
    addi    TD, TC, -GIMLI_ROUNDS
#ifdef AGLAR_SMALL
1:  jal     2f
    GIMLI_RV32_SWAP GX0, GX1
    GIMLI_RV32_SWAP GX2, GX3
    xor     GX0, GX0, TC
    jal     2f
    jal     2f
    GIMLI_RV32_SWAP GX0, GX2
    GIMLI_RV32_SWAP GX1, GX3
    jal     2f
    addi    TC, TC, -4
    bne     TC, TD, 1b
    jr      LINK
2:  GIMLI_RV32_ROUND GX0, GX1, GX2, GX3
    ret
#else
    /* The swaps only rename the x words, which leaves them in reverse order. The fourth round
     * passes them through the one free register, and so brings them home without a move. */
1:  GIMLI_RV32_ROUND GX0, GX1, GX2, GX3
    xor     GX1, GX1, TC
    GIMLI_RV32_ROUND GX1, GX0, GX3, GX2
    GIMLI_RV32_ROUND GX1, GX0, GX3, GX2
    RV32_ROTATE TA, GX3, 8
    RV32_ROTATE GX3, GX2, 8
    RV32_ROTATE GX2, GX0, 8
    RV32_ROTATE GX0, GX1, 8
    GIMLI_RV32_SP_BOX GX1, GX3, GY1, GZ1
    GIMLI_RV32_SP_BOX GX3, GX2, GY3, GZ3
    GIMLI_RV32_SP_BOX GX2, GX0, GY2, GZ2
    GIMLI_RV32_SP_BOX GX0, TA, GY0, GZ0
    addi    TC, TC, -4
    bne     TC, TD, 1b
    jr      LINK
#endif
    END_FUNCTION aglar_gimli_rv32_rounds

#ifdef AGLAR_SMALL
#define GIMLI_RV32_SAVED TC, TD, ra
#else
#define GIMLI_RV32_SAVED TC, TD
#endif

    FUNCTION aglar_gimli_rv32
    PUBLIC  aglar_gimli
    RV32_ENTER GIMLI_RV32_SAVED
    sw      a0, RV32_STATE(sp)
    RV32_WORDS lw, 0, a0, GIMLI_RV32_STATE
    jal     LINK, aglar_gimli_rv32_rounds
    lw      TA, RV32_STATE(sp)
    RV32_WORDS lw, RV32_SAVED, sp, GIMLI_RV32_SAVED
    RV32_WORDS sw, 0, TA, GIMLI_RV32_STATE
    addi    sp, sp, RV32_FRAME_SIZE
    ret
    END_FUNCTION aglar_gimli_rv32
#endif
