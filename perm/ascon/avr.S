/* Ascon for 8-bit AVR; avr_registers.h has the register map. */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_AVR) && !defined(AGLAR_SMALL)
#include "perm/ascon/avr_registers.h"

.macro ASCON_AVR_COPY to, from
  .irp i, 0, 2, 4, 6
    movw    ASCON_AVR_BYTE(\to, \i), ASCON_AVR_BYTE(\from, \i)
  .endr
.endm

/* word ^= other, rotated right by whole bytes */
.macro ASCON_AVR_XOR word, other, bytes
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    eor     ASCON_AVR_BYTE(\word, \i), ASCON_AVR_BYTE(\other, \i + \bytes)
  .endr
.endm

/* Rotates left or right. With fresh=0, it goes on from the previous rotation. */
.macro ASCON_AVR_ROTATE word, way, bits, fresh=1
  .ifc \way, left
    .if \fresh
    mov     ASCON_AVR_WRAP, ASCON_AVR_BYTE(\word, 7)
    .endif
    .rept \bits
    lsl     ASCON_AVR_WRAP
      .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    rol     ASCON_AVR_BYTE(\word, \i)
      .endr
    .endr
  .else
    .if \fresh
    mov     ASCON_AVR_WRAP, ASCON_AVR_BYTE(\word, 0)
    .endif
    .rept \bits
    lsr     ASCON_AVR_WRAP
      .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ror     ASCON_AVR_BYTE(\word, \i)
      .endr
    .endr
  .endif
.endm

/* sum = word ^ two rotations of it. Each is some bits one way, then some bytes to the right. */
.macro ASCON_AVR_SIGMA sum, word, way, near_bits, near_bytes, far_bits, far_bytes
    ASCON_AVR_COPY \sum, \word
    ASCON_AVR_ROTATE \word, \way, \near_bits
    ASCON_AVR_XOR \sum, \word, \near_bytes
    ASCON_AVR_ROTATE \word, \way, (\far_bits-\near_bits), fresh=0
    ASCON_AVR_XOR \sum, \word, \far_bytes
.endm

/* The same, with one bit to the right and some to the left. `sum` ends up turned by right_bytes. */
.macro ASCON_AVR_SIGMA_BOTH_WAYS sum, word, right_bytes, left_bits, left_bytes
    ASCON_AVR_COPY \sum, \word
    ASCON_AVR_ROTATE \sum, right, 1
    ASCON_AVR_XOR \sum, \word, (8-\right_bytes)
    ASCON_AVR_ROTATE \word, left, \left_bits
    ASCON_AVR_XOR \sum, \word, (8+\left_bytes-\right_bytes)
.endm

/* Byte i of every word. `a` and `c` hold copies of x1 and x3; r26-r29 are scratch. */
.macro ASCON_AVR_SLICE i, x0, a, c
    ldd     r26, Z + 16 + \i
    ldd     r27, Z + 32 + \i
  .if \i == 0
    eor     r26, ASCON_AVR_CONSTANT
  .elseif \i >= 4
    ldd     \x0, Z + \i
  .endif
    mov     r28, \x0
    ASCON_AVR_SBOX \x0, ASCON_AVR_BYTE(ASCON_AVR_A,\i), r26, ASCON_AVR_BYTE(ASCON_AVR_B,\i), r27, \
        \a, r28, \c
    std     Z + \i, r26
    std     Z + 16 + \i, r27
  .if \i >= 4
    std     Z + 24 + \i, \x0
  .endif
.endm

/* The subroutine that the permutation and the loops share: the rounds from r20's to the last. */
FUNCTION aglar_ascon_rounds_avr
1:
  .irp i, 0, 2, 4, 6
    movw    r22, ASCON_AVR_BYTE(ASCON_AVR_A, \i)
    movw    r24, ASCON_AVR_BYTE(ASCON_AVR_B, \i)
    .if \i < 4
    ASCON_AVR_SLICE \i, (ASCON_AVR_HALF+\i), r22, r24
    ASCON_AVR_SLICE (\i+1), (ASCON_AVR_HALF+\i+1), r23, r25
    .else
    ASCON_AVR_SLICE \i, r29, r22, r24
    ASCON_AVR_SLICE (\i+1), r29, r23, r25
    .endif
  .endr

    ASCON_AVR_SIGMA_BOTH_WAYS ASCON_AVR_SCRATCH, ASCON_AVR_A, 5, 1, 1           /* x4: 41, 7 */
    ASCON_AVR_MOVE std, ASCON_AVR_SCRATCH, 4, turn=5

    ASCON_AVR_MOVE ldd, ASCON_AVR_A, 2
    ASCON_AVR_SIGMA_BOTH_WAYS ASCON_AVR_SCRATCH, ASCON_AVR_A, 0, 2, 1           /* x2: 1, 6 */
    ASCON_AVR_MOVE std, ASCON_AVR_SCRATCH, 2

    ASCON_AVR_MOVE ldd, ASCON_AVR_A, 0
    ASCON_AVR_SIGMA ASCON_AVR_SCRATCH, ASCON_AVR_A, right, 3, 2, 4, 3           /* x0: 19, 28 */
    ASCON_AVR_MOVE std, ASCON_AVR_SCRATCH, 0, first=4

    ASCON_AVR_SIGMA ASCON_AVR_A, ASCON_AVR_B, left, 1, 5, 3, 8                  /* x1: 39, 61 */

    ASCON_AVR_MOVE ldd, ASCON_AVR_SCRATCH, 3, first=4                           /* x3: 17, 10 */
    ASCON_AVR_SIGMA ASCON_AVR_B, ASCON_AVR_WORD(ASCON_AVR_HALF,26), right, 1, 2, 2, 1
    movw    ASCON_AVR_HALF, r22
    movw    ASCON_AVR_HALF + 2, r24

    ASCON_AVR_NEXT_ROUND ASCON_AVR_CONSTANT, 1b
    ret
END_FUNCTION aglar_ascon_rounds_avr

/* How this function and the bulk loops end, with only their saved registers on the stack. */
FUNCTION aglar_ascon_leave_avr
    ASCON_AVR_TRANSFER std
    clr     r1
    AVR_RESTORE_AND_WIPE 2
    ret
END_FUNCTION aglar_ascon_leave_avr

/* void aglar_ascon(uint32_t state[10], unsigned rounds)        22 bytes of stack */
FUNCTION aglar_ascon_avr
PUBLIC aglar_ascon
    ASCON_AVR_FIRST_CONSTANT ASCON_AVR_CONSTANT
    AVR_SAVE 2
    movw    r30, r24
    ASCON_AVR_TRANSFER ldd
    AVR_CALL aglar_ascon_rounds_avr
    AVR_JUMP aglar_ascon_leave_avr
END_FUNCTION aglar_ascon_avr
#endif
