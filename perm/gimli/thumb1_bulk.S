/* Gimli's bulk loops for ARMv6-M. */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_THUMB1) && !defined(AGLAR_SMALL)
#include "perm/gimli/constants.h"
#include "perm/target/thumb1/bulk.h"

/* One word, or one byte if `size` is b. The rate becomes the ciphertext. */
.macro GIMLI_T1_DUPLEX op, size, at, unused
    ldr\size r0, [THUMB1_IN, #\at]
    ldr\size r1, [THUMB1_STATE, #\at]
    eors    r1, r0
  .ifnc \op, absorb
    str\size r1, [THUMB1_OUT, #\at]
  .endif
  .ifc \op, decrypt
    str\size r0, [THUMB1_STATE, #\at]
  .else
    str\size r1, [THUMB1_STATE, #\at]
  .endif
.endm

.macro GIMLI_T1_BLOCK op, aligned, rate
  .if \aligned
    .irp at, 0, 4, 8, 12
    GIMLI_T1_DUPLEX \op, , \at
    .endr
    THUMB1_ADVANCE \op, \rate
  .else
    THUMB1_EACH_BYTE \rate, GIMLI_T1_DUPLEX, \op, \rate
  .endif
.endm

.irp op, absorb, encrypt, decrypt
    THUMB1_BULK gimli, \op, gimli, GIMLI_ROUNDS, GIMLI_T1_BLOCK, 16
.endr
#endif
