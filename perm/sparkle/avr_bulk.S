/* The bulk loops of Schwaemm and Esch for AVR. */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_AVR) && !defined(AGLAR_SMALL)
#include "perm/sparkle/constants.h"
#include "perm/target/avr/bulk.h"

#define BEETLE_AVR_LEFT r18
#define BEETLE_AVR_RIGHT r19
#define BEETLE_AVR_DATA r20
#define BEETLE_AVR_INNER r21            /* from the capacity */
#define ESCH_AVR_SUM_X 18
#define ESCH_AVR_SUM_Y 22

/* A byte of each half of the rate at a time: (L, R) becomes (R, R ^ L) ^ plaintext ^ capacity. */
.macro BEETLE_AVR_BLOCK op, rate, capacity
    ldi     r24, \rate / 2
9:  ld      BEETLE_AVR_LEFT, Y
    ldd     BEETLE_AVR_RIGHT, Y + \rate / 2
    ldd     BEETLE_AVR_DATA, Z + \rate / 2
    eor     BEETLE_AVR_DATA, BEETLE_AVR_RIGHT
  .ifnc \op, absorb
    adiw    r26, \rate / 2
    st      X, BEETLE_AVR_DATA
    sbiw    r26, \rate / 2
  .endif
  .ifc \op, decrypt
    eor     BEETLE_AVR_DATA, BEETLE_AVR_RIGHT
  .endif
    ldd     BEETLE_AVR_INNER, Y + \rate + (\rate / 2) % \capacity
    eor     BEETLE_AVR_DATA, BEETLE_AVR_LEFT
    eor     BEETLE_AVR_DATA, BEETLE_AVR_INNER
    std     Y + \rate / 2, BEETLE_AVR_DATA

    ld      BEETLE_AVR_DATA, Z+
  .ifc \op, encrypt
    eor     BEETLE_AVR_LEFT, BEETLE_AVR_DATA
    st      X+, BEETLE_AVR_LEFT
  .endif
  .ifc \op, decrypt
    eor     BEETLE_AVR_DATA, BEETLE_AVR_LEFT
    st      X+, BEETLE_AVR_DATA
  .endif
  .if \capacity == \rate
    ldd     BEETLE_AVR_INNER, Y + \rate
  .endif
    eor     BEETLE_AVR_DATA, BEETLE_AVR_RIGHT
    eor     BEETLE_AVR_DATA, BEETLE_AVR_INNER
    st      Y+, BEETLE_AVR_DATA
    dec     r24
    brne    9b

    sbiw    r28, \rate / 2
    adiw    r30, \rate / 2
    adiw    r26, \rate / 2
.endm

/* ell of the sum of the block's two x or y words, rotated by 16 bits. */
.macro ESCH_AVR_SUM sum, offset
    AVR_LOAD \sum, Z, \offset
  .irp i, 0, 1, 2, 3
    ldd     r0, Z + \offset + 8 + \i
    eor     \sum + \i, r0
  .endr
    AVR_TURNED_ELL \sum
.endm

/* The next word of the state ^= ell, and the next of the block too while there is one. */
.macro ESCH_AVR_WORD ell, with_block
  .irp i, 0, 1, 2, 3
    ld      r0, Y
    eor     r0, AVR_BYTE(\ell, \i)
    .if \with_block
    ld      r26, Z+
    eor     r0, r26
    .endif
    st      Y+, r0
  .endr
.endm

.macro ESCH_AVR_BLOCK op, half
    ESCH_AVR_SUM ESCH_AVR_SUM_X, 0
    ESCH_AVR_SUM ESCH_AVR_SUM_Y, 4
  .irp branch, 0, 1, 2, 3
    .if \branch < \half
    ESCH_AVR_WORD AVR_ROR8(ESCH_AVR_SUM_Y,2), (\branch<2)
    ESCH_AVR_WORD AVR_ROR8(ESCH_AVR_SUM_X,2), (\branch<2)
    .endif
  .endr
    sbiw    r28, 8 * \half
.endm

.irp op, absorb, encrypt, decrypt
    AVR_BULK schwaemm128_128, \op, sparkle256, SPARKLE256_SLIM, BEETLE_AVR_BLOCK, 16, 16
    AVR_BULK schwaemm192_192, \op, sparkle384, SPARKLE384_SLIM, BEETLE_AVR_BLOCK, 24, 24
    AVR_BULK schwaemm256_128, \op, sparkle384, SPARKLE384_SLIM, BEETLE_AVR_BLOCK, 32, 16
    AVR_BULK schwaemm256_256, \op, sparkle512, SPARKLE512_SLIM, BEETLE_AVR_BLOCK, 32, 32
.endr
AVR_BULK esch256, absorb, sparkle384, SPARKLE384_SLIM, ESCH_AVR_BLOCK, 3
AVR_BULK esch384, absorb, sparkle512, SPARKLE512_SLIM, ESCH_AVR_BLOCK, 4
#endif
