/* What both profiles of Ascon on AVR share: the S-box and the round constants. Assembly only. */
#ifndef AGLAR_PERM_ASCON_AVR_H
#define AGLAR_PERM_ASCON_AVR_H

#include "perm/ascon/ascon.h"

/* clang-format off */
/* Eight S-boxes. It takes copies of x1 in a, x0 in b and x3 in c, and spoils them. The new words
 * 0 to 4 come out in the registers x2, x3, x4, x0 and x1. */
.macro ASCON_AVR_SBOX x0, x1, x2, x3, x4, a, b, c
    eor     \a, \x2
    eor     \b, \x4
    eor     \c, \x4
    eor     \x3, \x1                    /* new 1 = b ^ (a | (x1 ^ x3)) */
    or      \x3, \a
    eor     \x3, \b
    and     \x4, \c                     /* new 2 = ~(a ^ (x4 & c)) */
    eor     \x4, \a
    com     \x4
    or      \x0, \c                     /* new 3 = a ^ (x0 | c) */
    eor     \x0, \a
    and     \x2, \a                     /* new 0 = b ^ (x2 & a) ^ new 4 */
    eor     \x2, \b
    com     \b                          /* new 4 = c ^ (x1 & ~b) */
    and     \x1, \b
    eor     \x1, \c
    eor     \x2, \x1
.endm

/* With this many rounds to go, up to 12. */
#define ASCON_AVR_CONSTANT_OF(rounds) (0x3c+0x0f*(rounds))

/* The constant for the count of rounds in r22. Returns from the function if that is 0. */
.macro ASCON_AVR_FIRST_CONSTANT constant
    cpse    r22, r1
    rjmp    9f
    ret
9:  subi    r22, -3
    andi    r22, 0x0f
    ldi     \constant, 0x0f
    eor     \constant, r22
    swap    r22
    or      \constant, r22
.endm

/* Goes to `round` with the next constant, unless this was the last. */
.macro ASCON_AVR_NEXT_ROUND constant, round
    cpi     \constant, ASCON_AVR_CONSTANT_OF(1)
    breq    9f
    subi    \constant, 0x0f
    breq    8f
    rjmp    \round
8:  ldi     \constant, 0xf0             /* follows 0x0f, with more than 12 rounds */
    rjmp    \round
9:
.endm
/* clang-format on */

#endif
