/*
 * Ascon on RV32.
 *
 *   void aglar_ascon_up_to_12_rv32(uint32_t state[10], unsigned rounds)
 *
 * The routine `rounds` runs the last TA rounds on the registers, 1 to 12. In the fast profile it
 * changes neither TC, TD nor ra, and has entries of its own for 12 and for 8.
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_RV32
#include "perm/ascon/rv32.h"

/*
 * The S-box on one half of each word. With a = x0 ^ x4, b = x1 ^ x2 and c = x3 ^ x4:
 *
 *   y0 = c ^ (x1 | (a ^ b))   in x2        y3 = b ^ (x0 | c)     in x0
 *   y1 = a ^ (b | (x1 ^ x3))  in x3        y4 = c ^ (x1 & ~a)    in c
 *   y2 = b ^ (x3 | ~x4)       in x4; without ORN, its inverse b ^ (x4 & c)
 */
.macro ASCON_RV32_SBOX x0, x1, x2, x3, x4, a, c
    xor     \a, \x0, \x4
    xor     \x2, \x2, \x1
    xor     \c, \x3, \x4
#ifdef AGLAR_RV32_ROTATES
    orn     \x4, \x3, \x4
#else
    and     \x4, \x4, \c
#endif
    xor     \x4, \x4, \x2
    or      \x0, \x0, \c
    xor     \x0, \x0, \x2
    xor     \x3, \x3, \x1
    or      \x3, \x3, \x2
    xor     \x3, \x3, \a
    xor     \x2, \x2, \a
    or      \x2, \x2, \x1
    xor     \x2, \x2, \c
#ifdef AGLAR_RV32_ROTATES
    andn    \x1, \x1, \a
#else
    not     \a, \a
    and     \x1, \x1, \a
#endif
    xor     \c, \c, \x1
.endm

#ifdef AGLAR_RV32_ROTATES
.macro ASCON_RV32_XOR_ROTATED to, from, word, bits
    .if (\bits) % 32
    rori    \to, \word, (\bits) % 32
    xor     \to, \to, \from
    .else
    xor     \to, \from, \word
    .endif
.endm

/* (to_e, to_o) = (e, o) ^ ror((by_e, by_o), bits) */
.macro ASCON_RV32_XOR_ROTATED_WORD to_e, to_o, e, o, by_e, by_o, bits
    .if (\bits) % 2
    ASCON_RV32_XOR_ROTATED \to_e, \e, \by_o, ((\bits) / 2 + 32 - ASCON_RV32_SKEW)
    ASCON_RV32_XOR_ROTATED \to_o, \o, \by_e, ((\bits) / 2 + 1 + ASCON_RV32_SKEW)
    .else
    ASCON_RV32_XOR_ROTATED \to_e, \e, \by_e, ((\bits) / 2)
    ASCON_RV32_XOR_ROTATED \to_o, \o, \by_o, ((\bits) / 2)
    .endif
.endm

/* (to_e, to_o) = x ^ ror(x ^ ror(x, b - a), a), where x is (e, o) and a is odd. The inner sum has
 * its halves crossed, so that the outer one can work in place. */
.macro ASCON_RV32_LINEAR to_e, to_o, e, o, a, b
    ASCON_RV32_XOR_ROTATED_WORD \to_o, \to_e, \e, \o, \e, \o, (\b + 64 - \a)
    ASCON_RV32_XOR_ROTATED_WORD \to_e, \to_o, \e, \o, \to_o, \to_e, \a
.endm

/* Sets .Lascon_rv32_even and _odd to the zipped constant of the round `left` from the end. */
.macro ASCON_RV32_CONSTANT left
    .set    .Lascon_rv32_index, 12 - \left
    .set    .Lascon_rv32_even, 12 - 3 * ((.Lascon_rv32_index & 1) | ((.Lascon_rv32_index >> 1) & 2))
    .set    .Lascon_rv32_even, .Lascon_rv32_even << ASCON_RV32_SKEW
    .set    .Lascon_rv32_odd, 12 - 3 * (((.Lascon_rv32_index >> 1) & 1) | ((.Lascon_rv32_index >> 2) & 2))
.endm
#else
/* spare = the part of a half of ror(x, bits) that comes from `half`: the same half, or the other. */
.macro ASCON_RV32_SHIFT spare, half, is_same, bits
    .if \is_same == 1 - \bits / 32
    srli    \spare, \half, \bits % 32
    .else
    slli    \spare, \half, 32 - \bits % 32
    .endif
.endm

/* (to_e, to_o) = x ^ ror(x, a) ^ ror(x, b), where x is (e, o), which is lost. */
.macro ASCON_RV32_LINEAR to_e, to_o, e, o, a, b
    ASCON_RV32_SHIFT \to_e, \e, 1, \a
    xor     \to_e, \to_e, \e
    ASCON_RV32_SHIFT \to_o, \e, 1, \b
    xor     \to_e, \to_e, \to_o
    ASCON_RV32_SHIFT \to_o, \e, 0, \a
    ASCON_RV32_SHIFT \e, \e, 0, \b
    xor     \to_o, \to_o, \e
    xor     \to_o, \to_o, \o
    ASCON_RV32_SHIFT \e, \o, 1, \a
    xor     \to_o, \to_o, \e
    ASCON_RV32_SHIFT \e, \o, 1, \b
    xor     \to_o, \to_o, \e
    ASCON_RV32_SHIFT \e, \o, 0, \a
    xor     \to_e, \to_e, \e
    ASCON_RV32_SHIFT \o, \o, 0, \b
    xor     \to_e, \to_e, \o
.endm

/* The constant of the round `left` from the end. It also puts E2 right. */
#define ASCON_RV32_INVERTED_CONSTANT(left) (-1 - 15 * ((left) + 4))
#endif

/* A round but for its constant. The linear layer moves each word home as the word before leaves
 * that place. */
.macro ASCON_RV32_ROUND
    ASCON_RV32_SBOX E0, E1, E2, E3, E4, TB, TA
    ASCON_RV32_SBOX O0, O1, O2, O3, O4, E1, TB
    ASCON_RV32_LINEAR E1, O1, E3, O3, 39, 61
    ASCON_RV32_LINEAR E3, O3, E0, O0, 17, 10
    ASCON_RV32_LINEAR E0, O0, E2, O2, 19, 28
    ASCON_RV32_LINEAR E2, O2, E4, O4, 1, 6
    ASCON_RV32_LINEAR E4, O4, TA, TB, 7, 41
#ifndef AGLAR_RV32_ROTATES
    not     O2, O2
#endif
.endm

#define ASCON_RV32_COUNTDOWN 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1

#ifndef AGLAR_SMALL
    FUNCTION aglar_ascon_rv32_rounds
    slli    TA, TA, 2
    lla     TB, 1f - 4
    add     TA, TA, TB
    jr      TA
    .option push
    .option norvc                       /* so that each jump takes four bytes */
    .option norelax
1:  .irp left, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
    j       .Lascon_rv32_last_\left
    .endr
    .option pop

    .irp left, ASCON_RV32_COUNTDOWN
    .if \left == ASCON_BIG
    ENTRY   aglar_ascon_rv32_big
    .elseif \left == ASCON_SLIM
    ENTRY   aglar_ascon_rv32_slim
    .endif
.Lascon_rv32_last_\left:
#ifdef AGLAR_RV32_ROTATES
    ASCON_RV32_CONSTANT \left
    xori    E2, E2, .Lascon_rv32_even
    xori    O2, O2, .Lascon_rv32_odd
#else
    xori    E2, E2, ASCON_RV32_INVERTED_CONSTANT(\left)
#endif
    ASCON_RV32_ROUND
    .endr
    jr      LINK
    END_FUNCTION aglar_ascon_rv32_rounds

#elif defined(AGLAR_RV32_ROTATES)
    .section .rodata.aglar_ascon_rv32_constants, "a", @progbits
.Lascon_rv32_constants:
    .irp left, ASCON_RV32_COUNTDOWN
    ASCON_RV32_CONSTANT \left
    .byte   .Lascon_rv32_even, .Lascon_rv32_odd
    .endr

/* TC runs through the constants, up to TD. */
    FUNCTION aglar_ascon_rv32_rounds
    lla     TD, .Lascon_rv32_constants + 2 * ASCON_BIG
    slli    TA, TA, 1
    sub     TC, TD, TA
1:  lbu     TA, 0(TC)
    lbu     TB, 1(TC)
    xor     E2, E2, TA
    xor     O2, O2, TB
    ASCON_RV32_ROUND
    addi    TC, TC, 2
    bne     TC, TD, 1b
    jr      LINK
    END_FUNCTION aglar_ascon_rv32_rounds

#else
/* TC is the constant, and TD the one after the last. */
    FUNCTION aglar_ascon_rv32_rounds
    li      TD, ASCON_RV32_INVERTED_CONSTANT(0)
    add     TC, TD, TA
    slli    TA, TA, 4
    sub     TC, TC, TA
1:  xor     E2, E2, TC
    ASCON_RV32_ROUND
    addi    TC, TC, 15
    bne     TC, TD, 1b
    jr      LINK
    END_FUNCTION aglar_ascon_rv32_rounds
#endif

/* These two convert the word (TA, TB). */
#if defined(AGLAR_RV32_ROTATES) && ASCON_RV32_COPY_FROM != ASCON_RV32_ONCE
    FUNCTION aglar_ascon_rv32_zip
    ASCON_RV32_ZIP_HERE TA, TB, TD
    jr      LINK
    END_FUNCTION aglar_ascon_rv32_zip

    FUNCTION aglar_ascon_rv32_unzip
    ASCON_RV32_UNZIP_HERE TA, TB, TD
    jr      LINK
    END_FUNCTION aglar_ascon_rv32_unzip
#endif

    FUNCTION aglar_ascon_up_to_12_rv32
    beqz    a1, 1f
#if ASCON_RV32_COPY_FROM != ASCON_RV32_ONCE
    ASCON_RV32_ENTER TC, TD
#endif
    mv      KEPT0, a0
    mv      KEPT1, a1
    ASCON_RV32_LOAD_STATE KEPT0
    mv      TA, KEPT1
    jal     LINK, aglar_ascon_rv32_rounds
    ASCON_RV32_STORE_STATE KEPT0
#if ASCON_RV32_COPY_FROM != ASCON_RV32_ONCE
    ASCON_RV32_RETURN TC, TD
#endif
1:  ret
    END_FUNCTION aglar_ascon_up_to_12_rv32
#endif
