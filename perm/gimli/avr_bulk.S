/* Gimli's bulk loops for AVR. */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_AVR) && !defined(AGLAR_SMALL)
#include "perm/gimli/constants.h"
#include "perm/target/avr/bulk.h"

/* The rate becomes the ciphertext. */
.macro GIMLI_AVR_BLOCK op, rate
    ldi     r24, \rate
9:  ld      r18, Z+
    ld      r19, Y
    eor     r19, r18
  .ifnc \op, absorb
    st      X+, r19
  .endif
  .ifc \op, decrypt
    st      Y+, r18
  .else
    st      Y+, r19
  .endif
    dec     r24
    brne    9b
    sbiw    r28, \rate
.endm

.irp op, absorb, encrypt, decrypt
    AVR_BULK gimli, \op, gimli, GIMLI_ROUNDS, GIMLI_AVR_BLOCK, 16
.endr
#endif
