/*
 * Ascon for 8-bit AVR in the least flash: loops over a state that stays in memory.
 *
 *   r10-r17  a word's new value      r26  the round constant
 *   r18-r25  a rotated copy of it    r27  a count;  Z  the byte or word at work
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_AVR) && defined(AGLAR_SMALL)
#include "perm/ascon/avr.h"
#include "perm/target/avr/words.h"

#define ASCON_SMALL_SUM 10
#define ASCON_SMALL_COPY 18

/* The word at Z ^= itself rotated right by `first` and by `second` bits. Moves Z past it. */
.macro ASCON_SMALL_SIGMA first, second
    ldi     r27, \first
    ldi     r28, \second - \first
    rcall   .Lascon_small_sigma
.endm

/* void aglar_ascon(uint32_t state[10], unsigned rounds) */
FUNCTION aglar_ascon_avr
PUBLIC aglar_ascon
    ASCON_AVR_FIRST_CONSTANT r26
    AVR_SAVE 10
    movw    r30, r24

1:  ldd     r20, Z + 16
    eor     r20, r26
    ldi     r27, 8
    rjmp    3f
2:  ldd     r20, Z + 16
3:  ld      r18, Z
    ldd     r19, Z + 8
    ldd     r21, Z + 24
    ldd     r22, Z + 32
    movw    r24, r18
    mov     r23, r21
    ASCON_AVR_SBOX r18, r19, r20, r21, r22, r25, r24, r23
    std     Z + 8, r21
    std     Z + 16, r22
    std     Z + 24, r18
    std     Z + 32, r19
    st      Z+, r20
    dec     r27
    brne    2b
    sbiw    r30, 8

    ASCON_SMALL_SIGMA 19, 28
    ASCON_SMALL_SIGMA 39, 61
    ASCON_SMALL_SIGMA 1, 6
    ASCON_SMALL_SIGMA 10, 17
    ASCON_SMALL_SIGMA 7, 41
    sbiw    r30, 40
    ASCON_AVR_NEXT_ROUND r26, 1b

    AVR_RESTORE 10
    AVR_WIPE_STACK_IN_LOOP 10
    ret

.Lascon_small_sigma:
  .irp i, 0, 2, 4, 6
    ldd     ASCON_SMALL_SUM + \i, Z + \i
    ldd     ASCON_SMALL_SUM + \i + 1, Z + \i + 1
    movw    ASCON_SMALL_COPY + \i, ASCON_SMALL_SUM + \i
  .endr
    rcall   .Lascon_small_term
    mov     r27, r28
    rcall   .Lascon_small_term
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    st      Z+, ASCON_SMALL_SUM + \i
  .endr
    ret

/* Rotates the copy right by r27 bits, and adds it to the sum. Whole bytes take it as near as
 * they can, and single bits to either side do the rest. */
4:  mov     r0, ASCON_SMALL_COPY
  .irp i, 0, 1, 2, 3, 4, 5, 6
    mov     ASCON_SMALL_COPY + \i, ASCON_SMALL_COPY + \i + 1
  .endr
    mov     ASCON_SMALL_COPY + 7, r0
    subi    r27, 8
.Lascon_small_term:
    cpi     r27, 5
    brge    4b
    tst     r27                         /* never 0 for Ascon's rotations */
    brmi    6f
    mov     r0, ASCON_SMALL_COPY
5:  lsr     r0
  .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ror     ASCON_SMALL_COPY + \i
  .endr
    dec     r27
    brne    5b
    rjmp    7f
6:  lsl     ASCON_SMALL_COPY
  .irp i, 1, 2, 3, 4, 5, 6, 7
    rol     ASCON_SMALL_COPY + \i
  .endr
    adc     ASCON_SMALL_COPY, r1
    inc     r27
    brne    6b
7:
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    eor     ASCON_SMALL_SUM + \i, ASCON_SMALL_COPY + \i
  .endr
    ret
END_FUNCTION aglar_ascon_avr
#endif
