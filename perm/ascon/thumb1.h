/*
 * The Ascon round for ARMv6-M, on plain halves: to interleave bits would save little where every
 * rotation needs a register.
 *
 * Only r0-r7 take logic operations. Between rounds they hold the five low halves, and the high
 * half of x4; the other high halves wait in r8 and r10 to r12. r9 is never touched.
 */
#ifndef AGLAR_PERM_ASCON_THUMB1_H
#define AGLAR_PERM_ASCON_THUMB1_H

#include "perm/ascon/ascon.h"

/* clang-format off */
/* In this order, one LDM loads two words. */
.macro ASCON_T1_NAME_REGISTERS
    low0  .req r0
    low2  .req r1
    ta    .req r2
    low1  .req r3
    low3  .req r4
    tb    .req r5
    low4  .req r6
    high4 .req r7
    high0 .req r12
    high1 .req r8
    high2 .req r10
    high3 .req r11
.endm

.macro ASCON_T1_RELEASE_REGISTERS
    .irp name, low0, low1, low2, low3, low4, high0, high1, high2, high3, high4, ta, tb
    .unreq  \name
    .endr
.endm

/* The S-box of thumb2.h. It leaves y0 in x2, y1 in x3, y3 in x0 and y4 in x4. */
.macro ASCON_T1_SBOX x0, x1, x2, x3, x4, y2, a
    eors    \x2, \x1
    mvns    \y2, \x4
    orrs    \y2, \x3
    eors    \y2, \x2
    movs    \a, \x0
    eors    \a, \x4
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

/* What a half gives to itself, or to the other half, when its word rotates right by `bits`. */
.macro ASCON_T1_SHARE result, half, bits, to_other
  .if (\bits / 32) == \to_other
    lsrs    \result, \half, #\bits % 32
  .else
    lsls    \result, \half, #32 - \bits % 32
  .endif
.endm

.macro ASCON_T1_ADD_SHARE sum, spare, share:vararg
    ASCON_T1_SHARE \spare, \share
    eors    \sum, \spare
.endm

/* (result, high) = x ^ ror(x, a) ^ ror(x, b), where x is (low, high). Destroys `low`. */
.macro ASCON_T1_LINEAR result, low, high, spare, a, b
    ASCON_T1_SHARE \result, \high, \a, 1
    ASCON_T1_ADD_SHARE \result, \spare, \high, \b, 1
    ASCON_T1_ADD_SHARE \result, \spare, \low, \a, 0
    ASCON_T1_ADD_SHARE \result, \spare, \low, \b, 0
    eors    \result, \low
    ASCON_T1_SHARE \spare, \low, \a, 1
    ASCON_T1_SHARE \low, \low, \b, 1
    eors    \low, \spare
    ASCON_T1_ADD_SHARE \low, \spare, \high, \a, 0
    ASCON_T1_ADD_SHARE \low, \spare, \high, \b, 0
    eors    \high, \low
.endm

/* Fetches what waits in a high register, and leaves another half there. */
.macro ASCON_T1_TRADE fetched, place, parked
    mov     \fetched, \place
    mov     \place, \parked
.endm

/* A round but for its constant: 130 instructions. */
.macro ASCON_T1_ROUND
    ASCON_T1_SBOX low0, low1, low2, low3, low4, ta, tb
    ASCON_T1_TRADE low1, high1, low0    /* parks the low half of y3; that of y1 stays */
    ASCON_T1_TRADE tb, high3, low2      /* y0 */
    ASCON_T1_TRADE low0, high0, ta      /* y2 */
    ASCON_T1_TRADE low2, high2, low4    /* y4 */
    ASCON_T1_SBOX low0, low1, low2, tb, high4, ta, low4
    ASCON_T1_LINEAR low1, low3, tb, low4, 61, 39
    ASCON_T1_TRADE low4, high1, tb
    ASCON_T1_LINEAR low3, low4, low0, tb, 10, 17
    ASCON_T1_TRADE low4, high3, low0
    ASCON_T1_LINEAR low0, low4, low2, tb, 19, 28
    ASCON_T1_TRADE low4, high0, low2
    ASCON_T1_LINEAR low2, low4, ta, tb, 1, 6
    ASCON_T1_TRADE tb, high2, ta
    ASCON_T1_LINEAR low4, tb, high4, ta, 7, 41
.endm

/* Saves what a function must, in 32 bytes. */
.macro ASCON_T1_ENTER
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r10
    mov     r6, r11
    push    {r4-r6}
.endm

/* It leaves nothing of the state in a register. */
.macro ASCON_T1_RETURN
    pop     {r1-r3}
    mov     r8, r1
    mov     r10, r2
    mov     r11, r3
    movs    r0, #0
    mov     r12, r0
    pop     {r4-r7, pc}
.endm

/* Loads the state from r0. */
.macro ASCON_T1_LOAD
    movs    high4, r0
    ldm     high4!, {low0, ta, low1, tb}
    mov     high0, ta
    mov     high1, tb
    ldm     high4!, {low2, ta, low3, tb}
    mov     high2, ta
    mov     high3, tb
    ldm     high4, {low4, high4}
.endm

/* Stores the state at ta. */
.macro ASCON_T1_STORE
  .irp i, 0, 1, 2, 3
    mov     tb, high\i
    stm     ta!, {low\i, tb}
  .endr
    stm     ta!, {low4, high4}
.endm
/* clang-format on */

#endif
