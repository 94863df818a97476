/*
 * Gimli for 8-bit AVR, for the least flash: one column of one round at a time.
 *
 *   void aglar_gimli(uint32_t state[12])          10 bytes of stack, none of it secret
 *
 *   r18-r21  x     r10-r13  z                 Z    the column
 *   r14-r17  y     r22-r25  a term or a sum   r26  the round;  r27  a count
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_AVR) && defined(AGLAR_SMALL)
#include "perm/gimli/constants.h"
#include "perm/target/avr/words.h"

/* x and y are rotated by their whole bytes as they load. */
#define GIMLI_SMALL_X 18
#define GIMLI_SMALL_Y 14
#define GIMLI_SMALL_Z 10
#define GIMLI_SMALL_SUM 22
#define GIMLI_SMALL_ROUND r26
#define GIMLI_SMALL_COUNT r27

/* Swaps `bytes` bytes at Z with those that follow them, and moves Z on by `bytes`. */
.macro GIMLI_SMALL_SWAP bytes
    ldi     GIMLI_SMALL_COUNT, \bytes
9:  ld      r22, Z
    ldd     r23, Z + \bytes
    std     Z + \bytes, r22
    st      Z+, r23
    dec     GIMLI_SMALL_COUNT
    brne    9b
.endm

FUNCTION aglar_gimli_avr
PUBLIC aglar_gimli
    AVR_SAVE 10, with_y=0
    movw    r30, r24
    ldi     GIMLI_SMALL_ROUND, GIMLI_ROUNDS

.Lgimli_small_round:
    ldi     GIMLI_SMALL_COUNT, 4
.Lgimli_small_column:
    AVR_LOAD AVR_ROR8(GIMLI_SMALL_X,-1), Z, 0
    AVR_LOAD AVR_ROR8(GIMLI_SMALL_Y,1), Z, 16
    AVR_LOAD GIMLI_SMALL_Z, Z, 32
    AVR_ROL1 GIMLI_SMALL_Y

    AVR_COPY GIMLI_SMALL_SUM, GIMLI_SMALL_Y             /* x ^ ((z ^ ((y & z) << 1)) << 1) */
    AVR_EACH and, GIMLI_SMALL_SUM, GIMLI_SMALL_Z
    AVR_SHIFT GIMLI_SMALL_SUM
    AVR_EACH eor, GIMLI_SMALL_SUM, GIMLI_SMALL_Z
    AVR_SHIFT GIMLI_SMALL_SUM
    AVR_EACH eor, GIMLI_SMALL_SUM, GIMLI_SMALL_X
    AVR_STORE GIMLI_SMALL_SUM, Z, 32

    AVR_COPY GIMLI_SMALL_SUM, GIMLI_SMALL_X             /* y ^ x ^ ((x | z) << 1) */
    AVR_EACH or, GIMLI_SMALL_SUM, GIMLI_SMALL_Z
    AVR_SHIFT GIMLI_SMALL_SUM
    AVR_EACH eor, GIMLI_SMALL_SUM, GIMLI_SMALL_X
    AVR_EACH eor, GIMLI_SMALL_SUM, GIMLI_SMALL_Y
    AVR_STORE GIMLI_SMALL_SUM, Z, 16

    AVR_EACH and, GIMLI_SMALL_X, GIMLI_SMALL_Y          /* z ^ y ^ ((x & y) << 3) */
    AVR_SHIFT GIMLI_SMALL_X, 3
    AVR_EACH eor, GIMLI_SMALL_X, GIMLI_SMALL_Y
    AVR_EACH eor, GIMLI_SMALL_X, GIMLI_SMALL_Z
  .irp i, 0, 1, 2, 3
    st      Z+, GIMLI_SMALL_X + \i
  .endr

    dec     GIMLI_SMALL_COUNT
    breq    1f
    rjmp    .Lgimli_small_column
1:  sbiw    r30, 16

    sbrc    GIMLI_SMALL_ROUND, 0
    rjmp    .Lgimli_small_next
    sbrs    GIMLI_SMALL_ROUND, 1
    rjmp    .Lgimli_small_swap
    GIMLI_SMALL_SWAP 8                                  /* the big swap */
    sbiw    r30, 8
    rjmp    .Lgimli_small_next

.Lgimli_small_swap:
    GIMLI_SMALL_SWAP 4
    adiw    r30, 4
    GIMLI_SMALL_SWAP 4
    sbiw    r30, 12
    AVR_LOAD GIMLI_SMALL_X, Z, 0
    eor     GIMLI_SMALL_X, GIMLI_SMALL_ROUND
  .irp i, 1, 2, 3
    ldi     r22, (GIMLI_CONSTANT >> (8 * \i)) & 0xFF
    eor     GIMLI_SMALL_X + \i, r22
  .endr
    AVR_STORE GIMLI_SMALL_X, Z, 0

.Lgimli_small_next:
    dec     GIMLI_SMALL_ROUND
    breq    2f
    rjmp    .Lgimli_small_round
2:  AVR_RESTORE 10, with_y=0
    ret
END_FUNCTION aglar_gimli_avr
#endif
