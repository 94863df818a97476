/*
 * Where the fast profile keeps Ascon's state on AVR. Assembly only.
 *
 * The S-box works on a byte of every word, and the linear layer on every byte of one word, so the
 * state passes through memory twice a round. Half of it is spared each trip:
 *
 *            before the S-box    after it
 *   r0-r3    low half of x0      low half of x3      r20      the round constant
 *   r4-r11   x1                  x4                  r21      bits that a rotation wraps around
 *   r12-r19  x3                  x1                  r22-r29  scratch;  Z  the rest of the state
 */
#ifndef AGLAR_PERM_ASCON_AVR_REGISTERS_H
#define AGLAR_PERM_ASCON_AVR_REGISTERS_H

#include "perm/ascon/avr.h"
#include "perm/target/avr/words.h"

/* clang-format off */
/* A word's registers are two runs of four, written as one number. No spaces: see words.h. */
#define ASCON_AVR_WORD(low, high) ((low)+32*(high))
#define ASCON_AVR_BYTE(word, i) (((word)>>(5*((i)%8/4)))%32+(i)%4)

#define ASCON_AVR_HALF 0
#define ASCON_AVR_A ASCON_AVR_WORD(4,8)
#define ASCON_AVR_B ASCON_AVR_WORD(12,16)
#define ASCON_AVR_SCRATCH ASCON_AVR_WORD(22,26)
#define ASCON_AVR_CONSTANT r20
#define ASCON_AVR_WRAP r21

/* Bytes `first` to `last` of x<index>, between memory and a word that is rotated left by `turn`. */
.macro ASCON_AVR_MOVE move, word, index, first=0, last=7, turn=0
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    .if \i >= \first && \i <= \last
      .ifc \move, ldd
    ldd     ASCON_AVR_BYTE(\word, \i + \turn), Z + 8 * \index + \i
      .else
    std     Z + 8 * \index + \i, ASCON_AVR_BYTE(\word, \i + \turn)
      .endif
    .endif
  .endr
.endm

.macro ASCON_AVR_TRANSFER move
    ASCON_AVR_MOVE \move, ASCON_AVR_HALF, 0, last=3
    ASCON_AVR_MOVE \move, ASCON_AVR_A, 1
    ASCON_AVR_MOVE \move, ASCON_AVR_B, 3
.endm
/* clang-format on */

#endif
