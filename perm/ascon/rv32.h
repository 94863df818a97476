/*
 * Ascon's registers on RV32. Word i is (Ei, Oi).
 *
 * On a core that rotates, a word is "zipped" while it is at work: O holds its odd bits and E its
 * even bits, so that a 64-bit rotation is two 32-bit ones. E is also kept rotated left by
 * ASCON_RV32_SKEW, at which two of a round's rotations vanish. Elsewhere, and in memory, E is the
 * low half and O the high half. Bit 63 has the same place in both forms.
 */
#ifndef AGLAR_PERM_ASCON_RV32_H
#define AGLAR_PERM_ASCON_RV32_H

#include "perm/ascon/ascon.h"
#include "perm/target/rv32/frame.h"

/* Words 2 and 4 gain most from the registers that short instructions reach. */
#define E0 t1
#define O0 t2
#define E1 a6
#define O1 a7
#define E2 a2
#define O2 a3
#define E3 t3
#define O3 t4
#define E4 a4
#define O4 a5
#define ASCON_RV32_STATE E0, O0, E1, O1, E2, O2, E3, O3, E4, O4

/* The rounds leave these alone. */
#define KEPT0 t5
#define KEPT1 t6
#define KEPT2 s6
#define KEPT3 s7

#ifdef AGLAR_RV32_ROTATES
#define ASCON_RV32_SKEW 3
#else
#define ASCON_RV32_SKEW 0
#endif

/* Without Zbkb, zipping takes 26 instructions and four masks. */
#if defined(AGLAR_RV32_ROTATES) && !defined(__riscv_zbkb)
#define ASCON_RV32_MASKED 1
#define MASK1 s8
#define MASK2 s9
#define MASK4 s10
#define MASK8 s11
#endif

/* How often a word must be zipped, to be worth a copy of that code instead of a call. */
#define ASCON_RV32_ONCE 0
#define ASCON_RV32_EACH_BLOCK 1
#if defined(AGLAR_SMALL) && defined(ASCON_RV32_MASKED)
#define ASCON_RV32_COPY_FROM 2
#elif defined(AGLAR_SMALL) || defined(ASCON_RV32_MASKED)
#define ASCON_RV32_COPY_FROM ASCON_RV32_EACH_BLOCK
#else
#define ASCON_RV32_COPY_FROM ASCON_RV32_ONCE
#endif

/* clang-format off */
.macro ASCON_RV32_ENTER saved:vararg
#ifdef ASCON_RV32_MASKED
    RV32_ENTER \saved, MASK1, MASK2, MASK4, MASK8
    li      MASK8, 0x00FF00FF
    slli    MASK4, MASK8, 4
    xor     MASK4, MASK4, MASK8
    slli    MASK2, MASK4, 2
    xor     MASK2, MASK2, MASK4
    slli    MASK1, MASK2, 1
    xor     MASK1, MASK1, MASK2
#else
    RV32_ENTER \saved
#endif
.endm

.macro ASCON_RV32_RETURN saved:vararg
#ifdef ASCON_RV32_MASKED
    RV32_RETURN \saved, MASK1, MASK2, MASK4, MASK8
#else
    RV32_RETURN \saved
#endif
.endm

/* Rotates e right by `bits`, then trades its bits in `mask` for those of o. No mask is the low 16. */
.macro ASCON_RV32_TRADE e, o, spare, bits, mask
    rori    \e, \e, (\bits) & 31
    xor     \spare, \e, \o
    .ifb \mask
    zext.h  \spare, \spare
    .else
    and     \spare, \spare, \mask
    .endif
    xor     \e, \e, \spare
    xor     \o, \o, \spare
.endm

/* The trades are of e's upper groups of 16, 8, 4, 2 and 1 bits for o's lower ones. Each rotates e
 * on from where the last has left it. */
.macro ASCON_RV32_ZIP_HERE e, o, spare
#ifdef ASCON_RV32_MASKED
    ASCON_RV32_TRADE \e, \o, \spare, 16
    ASCON_RV32_TRADE \e, \o, \spare, (8 - 16), MASK8
    ASCON_RV32_TRADE \e, \o, \spare, (4 - 8), MASK4
    ASCON_RV32_TRADE \e, \o, \spare, (2 - 4), MASK2
    ASCON_RV32_TRADE \e, \o, \spare, (1 - 2), MASK1
    rori    \e, \e, 32 - 1 - ASCON_RV32_SKEW
#else
    unzip   \e, \e                      /* Zbkb's name for parting the even bits from the odd */
    unzip   \o, \o
    srli    \spare, \e, 16
    pack    \e, \e, \o
    srli    \o, \o, 16
    pack    \o, \spare, \o
    rori    \e, \e, 32 - ASCON_RV32_SKEW
#endif
.endm

.macro ASCON_RV32_UNZIP_HERE e, o, spare
#ifdef ASCON_RV32_MASKED
    ASCON_RV32_TRADE \e, \o, \spare, (1 + ASCON_RV32_SKEW), MASK1
    ASCON_RV32_TRADE \e, \o, \spare, (2 - 1), MASK2
    ASCON_RV32_TRADE \e, \o, \spare, (4 - 2), MASK4
    ASCON_RV32_TRADE \e, \o, \spare, (8 - 4), MASK8
    ASCON_RV32_TRADE \e, \o, \spare, (16 - 8)
    rori    \e, \e, 16
#else
    rori    \e, \e, ASCON_RV32_SKEW
    srli    \spare, \e, 16
    pack    \e, \e, \o
    srli    \o, \o, 16
    pack    \o, \spare, \o
    zip     \e, \e
    zip     \o, \o
#endif
.endm

/* Converts a word in place. A call changes TA, TB and TD; a copy only TA, or TD if the word is
 * (TA, TB). */
.macro ASCON_RV32_CONVERT here, routine, often, e, o
#ifdef AGLAR_RV32_ROTATES
    .ifc \e, TA
      .if \often >= ASCON_RV32_COPY_FROM
    \here   TA, TB, TD
      .else
    jal     LINK, \routine
      .endif
    .elseif \often >= ASCON_RV32_COPY_FROM
    \here   \e, \o, TA
    .else
    mv      TA, \e
    mv      TB, \o
    jal     LINK, \routine
    mv      \e, TA
    mv      \o, TB
    .endif
#endif
.endm

/* Each takes any number of words. */
.macro ASCON_RV32_ZIP often, e, o, others:vararg
    ASCON_RV32_CONVERT ASCON_RV32_ZIP_HERE, aglar_ascon_rv32_zip, \often, \e, \o
    .ifnb \others
    ASCON_RV32_ZIP \often, \others
    .endif
.endm

.macro ASCON_RV32_UNZIP often, e, o, others:vararg
    ASCON_RV32_CONVERT ASCON_RV32_UNZIP_HERE, aglar_ascon_rv32_unzip, \often, \e, \o
    .ifnb \others
    ASCON_RV32_UNZIP \often, \others
    .endif
.endm

/* A core that does not rotate holds E2 inverted, which saves an instruction in each round. */
.macro ASCON_RV32_FLIP
#ifndef AGLAR_RV32_ROTATES
    not     E2, E2
#endif
.endm

.macro ASCON_RV32_LOAD_STATE from
    RV32_WORDS lw, 0, \from, ASCON_RV32_STATE
    ASCON_RV32_ZIP ASCON_RV32_ONCE, ASCON_RV32_STATE
    ASCON_RV32_FLIP
.endm

.macro ASCON_RV32_STORE_STATE to
    ASCON_RV32_FLIP
    ASCON_RV32_UNZIP ASCON_RV32_ONCE, ASCON_RV32_STATE
    RV32_WORDS sw, 0, \to, ASCON_RV32_STATE
.endm
/* clang-format on */

#endif
