/* The bulk loops of Schwaemm and Esch for ARMv6-M. */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_THUMB1) && defined(AGLAR_TUNED_SPARKLE) && !defined(AGLAR_SMALL)
#include "perm/sparkle/constants.h"
#include "perm/target/thumb1/bulk.h"

left    .req r0
right   .req r1
data    .req r2
inner   .req r3         /* from the capacity */

/* A word of each half of the rate, or a byte if `size` is b:
 * (L, R) becomes (R, R ^ L) ^ plaintext ^ capacity. */
.macro SPARKLE_T1_BEETLE op, size, at, rate, capacity
    ldr\size left, [THUMB1_STATE, #\at]
    ldr\size right, [THUMB1_STATE, #\rate / 2 + \at]
    ldr\size data, [THUMB1_IN, #\rate / 2 + \at]
    eors    data, right
  .ifnc \op, absorb
    str\size data, [THUMB1_OUT, #\rate / 2 + \at]
  .endif
  .ifc \op, decrypt
    eors    data, right
  .endif
    SPARKLE_T1_LOAD_INNER \size, (\rate+(\rate/2+\at)%\capacity)
    eors    data, left
    eors    data, inner
    str\size data, [THUMB1_STATE, #\rate / 2 + \at]

    ldr\size data, [THUMB1_IN, #\at]
  .ifc \op, encrypt
    eors    left, data
    str\size left, [THUMB1_OUT, #\at]
  .endif
  .ifc \op, decrypt
    eors    data, left
    str\size data, [THUMB1_OUT, #\at]
  .endif
  .if \capacity == \rate
    SPARKLE_T1_LOAD_INNER \size, (\rate+\at)
  .endif
    eors    data, right
    eors    data, inner
    str\size data, [THUMB1_STATE, #\at]
.endm

/* The offset of a byte load ends at 31. */
.macro SPARKLE_T1_LOAD_INNER size, offset
  .ifb \size
    ldr     inner, [THUMB1_STATE, #\offset]
  .else
    movs    inner, #\offset
    ldrb    inner, [THUMB1_STATE, inner]
  .endif
.endm

.macro SPARKLE_T1_BEETLE_BLOCK op, aligned, rate, capacity
  .if \aligned
    .irp at, 0, 4, 8, 12
      .if \at < \rate / 2
    SPARKLE_T1_BEETLE \op, , \at, \rate, \capacity
      .endif
    .endr
    THUMB1_ADVANCE \op, \rate
  .else
    THUMB1_EACH_BYTE (\rate/2), SPARKLE_T1_BEETLE, \op, \rate, \capacity
    THUMB1_ADVANCE \op, (\rate/2)
  .endif
.endm

/* r1 = a word of the input. May use r0. */
.macro SPARKLE_T1_INPUT aligned, at
  .if \aligned
    ldr     r1, [THUMB1_IN, #\at]
  .else
    ldrb    r1, [THUMB1_IN, #\at]
    .irp i, 1, 2, 3
    ldrb    r0, [THUMB1_IN, #\at + \i]
    lsls    r0, r0, #8 * \i
    orrs    r1, r0
    .endr
  .endif
.endm

/* XORs the block's two x or y words into the state, and leaves ell of their sum. */
.macro SPARKLE_T1_ESCH_WORDS aligned, at, ell
    SPARKLE_T1_INPUT \aligned, \at
    movs    \ell, r1
    SPARKLE_T1_XOR_STATE \at, r1
    SPARKLE_T1_INPUT \aligned, (\at+8)
    eors    \ell, r1
    SPARKLE_T1_XOR_STATE (\at+8), r1
    uxth    r1, \ell
    movs    r0, #16
    rors    \ell, r0
    eors    \ell, r1
.endm

.macro SPARKLE_T1_XOR_STATE at, word
    ldr     r0, [THUMB1_STATE, #\at]
    eors    r0, \word
    str     r0, [THUMB1_STATE, #\at]
.endm

.macro SPARKLE_T1_ESCH_BLOCK op, aligned, half
    SPARKLE_T1_ESCH_WORDS \aligned, 0, r3
    SPARKLE_T1_ESCH_WORDS \aligned, 4, r2
  .irp branch, 0, 1, 2, 3
    .if \branch < \half
    SPARKLE_T1_XOR_STATE (8*\branch), r2
    SPARKLE_T1_XOR_STATE (8*\branch+4), r3
    .endif
  .endr
    THUMB1_ADVANCE \op, 16
.endm

.irp op, absorb, encrypt, decrypt
    THUMB1_BULK schwaemm128_128, \op, sparkle256, SPARKLE256_SLIM, SPARKLE_T1_BEETLE_BLOCK, 16, 16
    THUMB1_BULK schwaemm192_192, \op, sparkle384, SPARKLE384_SLIM, SPARKLE_T1_BEETLE_BLOCK, 24, 24
    THUMB1_BULK schwaemm256_128, \op, sparkle384, SPARKLE384_SLIM, SPARKLE_T1_BEETLE_BLOCK, 32, 16
    THUMB1_BULK schwaemm256_256, \op, sparkle512, SPARKLE512_SLIM, SPARKLE_T1_BEETLE_BLOCK, 32, 32
.endr
THUMB1_BULK esch256, absorb, sparkle384, SPARKLE384_SLIM, SPARKLE_T1_ESCH_BLOCK, 3
THUMB1_BULK esch384, absorb, sparkle512, SPARKLE512_SLIM, SPARKLE_T1_ESCH_BLOCK, 4

.irp name, left, right, data, inner
    .unreq  \name
.endr
#endif
