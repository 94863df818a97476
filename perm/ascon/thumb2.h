/*
 * The parts of Ascon in Thumb-2.
 *
 *   r0 to r8, r10   e0, o0, ... e4, o4: the state, in LDM's order
 *   r11, r12        tb, ta: temporaries. A linker's veneer may change r12 in a call.
 *   r9              never touched
 *
 * A word is "zipped" while it is at work: e holds its even bits and o its odd bits, so that a
 * 64-bit rotation is two 32-bit ones, which the barrel shifter does for nothing. Plain, e is its
 * low half and o its high half. Bits 0 and 63 have the same place in both forms.
 */
#ifndef AGLAR_PERM_ASCON_THUMB2_H
#define AGLAR_PERM_ASCON_THUMB2_H

#include "perm/ascon/ascon.h"

#define ASCON_T2_STATE r0 - r8, r10
#define ASCON_T2_SAVED r4 - r8, r10, r11

/* The even and the odd bits of the cipher's first word, 0x00001000808c0001. */
#define ASCON_T2_IV_EVEN 0x00400201
#define ASCON_T2_IV_ODD 0x00008a00

/* clang-format off */
.macro ASCON_T2_NAME_REGISTERS
    e0 .req r0
    o0 .req r1
    e1 .req r2
    o1 .req r3
    e2 .req r4
    o2 .req r5
    e3 .req r6
    o3 .req r7
    e4 .req r8
    o4 .req r10
    tb .req r11
    ta .req r12
.endm

.macro ASCON_T2_RELEASE_REGISTERS
    .irp name, e0, o0, e1, o1, e2, o2, e3, o3, e4, o4, ta, tb
    .unreq  \name
    .endr
.endm

/* Sets .Lascon_even and .Lascon_odd to the zipped constant of the round `left` from the end. */
.macro ASCON_T2_CONSTANT left
    .set    .Lascon_index, (12 - (\left)) & 15
    .set    .Lascon_even, 12 - 3 * ((.Lascon_index & 1) | ((.Lascon_index >> 1) & 2))
    .set    .Lascon_odd, 12 - 3 * (((.Lascon_index >> 1) & 1) | ((.Lascon_index >> 2) & 2))
.endm

/*
 * The S-box in 15 operations. With a = x0 ^ x4, b = x1 ^ x2 and c = x3 ^ x4:
 *
 *   y0 = c ^ (x1 | (a ^ b))   in x2        y3 = b ^ (x0 | c)     in x0
 *   y1 = a ^ (b | (x1 ^ x3))  in x3        y4 = c ^ (x1 & ~a)    in x4
 *   y2 = b ^ (x3 | ~x4)       in `y2`
 */
.macro ASCON_T2_SBOX x0, x1, x2, x3, x4, y2, a
    eors    \x2, \x1
    orn     \y2, \x3, \x4
    eors    \y2, \x2
    eor     \a, \x0, \x4
    eors    \x4, \x3
    orrs    \x0, \x4
    eors    \x0, \x2
    eors    \x3, \x1
    orrs    \x3, \x2
    eors    \x3, \a
    eors    \x2, \a
    orrs    \x2, \x1
    eors    \x2, \x4
    bics    \x1, \a
    eors    \x4, \x1
.endm

.macro ASCON_T2_XOR_ROTATED result, left, right, bits
    .if (\bits) % 32
    eor     \result, \left, \right, ror #(\bits) % 32
    .else
    eor     \result, \left, \right
    .endif
.endm

/* (to_e, to_o) = (e, o) ^ ror((by_e, by_o), bits), writing to_e first. */
.macro ASCON_T2_XOR_ROTATED_WORD to_e, to_o, e, o, by_e, by_o, bits
    .if (\bits) % 2
    ASCON_T2_XOR_ROTATED \to_e, \e, \by_o, (\bits)/2
    ASCON_T2_XOR_ROTATED \to_o, \o, \by_e, (\bits)/2+1
    .else
    ASCON_T2_XOR_ROTATED \to_e, \e, \by_e, (\bits)/2
    ASCON_T2_XOR_ROTATED \to_o, \o, \by_o, (\bits)/2
    .endif
.endm

/* Word i = x ^ ror(x ^ ror(x, b - a), a), where x is (e, o) and a is odd. The inner sum has its
 * halves crossed in (t, u), which may therefore be word i's own registers. */
.macro ASCON_T2_LINEAR i, e, o, t, u, a, b
    ASCON_T2_XOR_ROTATED_WORD \u, \t, \e, \o, \e, \o, (\b+64-\a)
    ASCON_T2_XOR_ROTATED_WORD e\i, o\i, \e, \o, \u, \t, \a
.endm

/* A round but for its constant: 50 instructions, none of which changes C or V. The linear layer
 * moves each word home as the word before leaves that place. */
.macro ASCON_T2_ROUND
    ASCON_T2_SBOX e0, e1, e2, e3, e4, ta, tb
    ASCON_T2_SBOX o0, o1, o2, o3, o4, tb, e1
    ASCON_T2_LINEAR 1, e3, o3, e1, o1, 39, 61
    ASCON_T2_LINEAR 3, e0, o0, e3, o3, 17, 10
    ASCON_T2_LINEAR 0, e2, o2, e0, o0, 19, 28
    ASCON_T2_LINEAR 2, ta, tb, e2, o2, 1, 6
    ASCON_T2_LINEAR 4, e4, o4, ta, tb, 7, 41
.endm

/* Trades groups of `bits` bits: the upper ones of from_e for the lower ones of from_o. */
.macro ASCON_T2_TRADE e, o, from_e, from_o, spare, bits
    eor     \spare, \from_o, \from_e, lsr #\bits
    and     \spare, \spare, #0xffffffff / ((1 << \bits) + 1)
    eor     \e, \from_e, \spare, lsl #\bits
    .ifc \o, \from_o
    eors    \o, \spare
    .else
    eor     \o, \from_o, \spare
    .endif
.endm

.macro ASCON_T2_TRADE_HALVES e, o, spare
    lsrs    \spare, \e, #16
    bfi     \e, \o, #16, #16
    bfi     \o, \spare, #0, #16
.endm

/* Zips a word in place: 19 instructions, or 18 with the DSP extension. */
.macro ASCON_T2_ZIP e, o, spare
#ifdef __ARM_FEATURE_DSP
    pkhtb   \spare, \o, \e, asr #16
    pkhbt   \e, \e, \o, lsl #16
    ASCON_T2_TRADE \e, \o, \e, \spare, \o, 8
#else
    ASCON_T2_TRADE_HALVES \e, \o, \spare
    ASCON_T2_TRADE \e, \o, \e, \o, \spare, 8
#endif
    .irp bits, 4, 2, 1
    ASCON_T2_TRADE \e, \o, \e, \o, \spare, \bits
    .endr
.endm

/* (low, high) = the plain form of (e, o), which may be the same registers. */
.macro ASCON_T2_UNZIP low, high, e, o, spare
    ASCON_T2_TRADE \low, \high, \e, \o, \spare, 1
    ASCON_T2_TRADE \low, \high, \low, \high, \spare, 2
    ASCON_T2_TRADE \low, \high, \low, \high, \spare, 4
#ifdef __ARM_FEATURE_DSP
    ASCON_T2_TRADE \low, \spare, \low, \high, \spare, 8
    pkhtb   \high, \spare, \low, asr #16
    pkhbt   \low, \low, \spare, lsl #16
#else
    ASCON_T2_TRADE \low, \high, \low, \high, \spare, 8
    ASCON_T2_TRADE_HALVES \low, \high, \spare
#endif
.endm

.macro ASCON_T2_ZIP_WORDS words:vararg
    .irp i, \words
    ASCON_T2_ZIP e\i, o\i, ta
    .endr
.endm

.macro ASCON_T2_UNZIP_WORDS words:vararg
    .irp i, \words
    ASCON_T2_UNZIP e\i, o\i, e\i, o\i, ta
    .endr
.endm
/* clang-format on */

#endif
