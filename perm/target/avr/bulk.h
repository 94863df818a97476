/*
 * The frame of a bulk loop on AVR: 10 bytes of stack, none of it secret.
 *
 * While a block is mixed in, Y is the state, Z the input and X the output. Secrets stay in
 * r0 and r18-r25, which no callee saves.
 */
#ifndef AGLAR_PERM_TARGET_AVR_BULK_H
#define AGLAR_PERM_TARGET_AVR_BULK_H

#include "perm/target/avr/words.h"

/* clang-format off */
/* `op` is absorb, encrypt or decrypt. `block op, arguments` must mix in one block, move X and
 * Z past it, and leave Y as it was. */
.macro AVR_BULK algorithm, op, permutation, steps, block, arguments:vararg
FUNCTION aglar_\algorithm\()_\op\()_avr
    AVR_SAVE 16
    movw    r28, r24
    movw    r26, r22
    movw    r30, r20
    movw    r16, r18                    /* blocks */
1:  \block  \op, \arguments
  .irp n, 26, 27, 30, 31
    push    \n
  .endr
    movw    r24, r28
    ldi     r22, \steps
    ldi     r23, 0
    AVR_CALL aglar_\permutation\()_avr
  .irp n, 31, 30, 27, 26
    pop     \n
  .endr
    subi    r16, 1
    sbci    r17, 0
    breq    2f
    rjmp    1b
2:  AVR_RESTORE 16
    ret
END_FUNCTION aglar_\algorithm\()_\op\()_avr
.endm
/* clang-format on */

#endif
