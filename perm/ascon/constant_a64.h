/* Ascon's round constant in A64, for loops. Assembly only. */
#ifndef AGLAR_PERM_ASCON_CONSTANT_A64_H
#define AGLAR_PERM_ASCON_CONSTANT_A64_H

/* clang-format off */
/* With `remaining` rounds to go: (remaining + 3) % 16 in the high digit, and its complement in
 * the low. */
.macro A64_ASCON_CONSTANT constant, remaining
    add     \constant, \remaining, #3
    and     \constant, \constant, #15
    add     \constant, \constant, \constant, lsl #4
    eor     \constant, \constant, #15
.endm
/* clang-format on */

#endif
